"""Runs a tinygrad expression with gcnc in place of libLLVM, and the emulator in place of a GPU."""

import ctypes
import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tinygrad import Tensor
from tinygrad.codegen import to_program
from tinygrad.device import Buffer, CompileError, Compiler
from tinygrad.helpers import Target
from tinygrad.renderer.llvmir import AMDLLVMRenderer


class Result(ctypes.Structure):
    _fields_ = (("output", ctypes.c_void_p), ("size", ctypes.c_size_t), ("message", ctypes.c_char_p))


library = ctypes.CDLL(os.environ["GCNC_LIBRARY"])
library.gcnc_compile.argtypes = (ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t)
library.gcnc_compile.restype = ctypes.POINTER(Result)


class GcncCompiler(Compiler):
    def __init__(self, arch: str) -> None:
        super().__init__()
        # tinygrad's own loader takes `-filetype=obj`; the emulator takes a loadable code object.
        self.flags = [b"-mtriple=amdgcn-amd-amdhsa", f"-mcpu={arch}".encode(), b"-filetype=hsaco"]

    def compile(self, src: str) -> bytes:
        ir, flags = src.encode(), (ctypes.c_char_p * len(self.flags))(*self.flags)
        result = library.gcnc_compile(ir, len(ir), flags, len(flags))
        try:
            if not result.contents.output:
                raise CompileError(result.contents.message.decode())
            return ctypes.string_at(result.contents.output, result.contents.size)
        finally:
            library.gcnc_free(result)


def emulate(code: bytes, groups: tuple[int, ...], group_size: tuple[int, ...], buffers: list[Buffer]) -> None:
    memory = [buffer.ensure_allocated().as_memoryview(force_zero_copy=True) for buffer in buffers]
    launch = {
        "dimensions": 3,
        "global": [count * size for count, size in zip(groups, group_size)],
        "local": group_size,
        "args": [{"buffer": view.hex()} for view in memory],
    }
    with TemporaryDirectory() as folder:
        Path(folder, "kernel.hsaco").write_bytes(code)
        Path(folder, "launch.json").write_text(json.dumps(launch))
        outcome = json.loads(
            subprocess.check_output(["gcnc", "run", "kernel.hsaco", "--launch", "launch.json"], cwd=folder)
        )
    for view, data in zip(memory, outcome["buffers"]):
        view[:] = bytes.fromhex(data)


def main() -> None:
    with patch("tinygrad.runtime.support.compiler_llvm.AMDLLVMCompiler", GcncCompiler):
        renderer = AMDLLVMRenderer(Target("AMD", "LLVM", "gfx900"))

    inputs = [[float((row * 7 + column) % 5 - 2) for column in range(32)] for row in range(16)]
    weights = [[float((row + column * 3) % 7 - 3) for column in range(8)] for row in range(32)]
    layer = (Tensor(inputs).realize() @ Tensor(weights).realize() + 1).relu()

    schedule, variables = layer.linear_with_vars()
    for call in schedule.src:
        program = to_program(call.src[0], renderer)
        groups, group_size = program.arg.launch_dims(variables)
        buffers = [call.src[1 + slot].buffer for slot in program.arg.globals]
        emulate(program.src[-1].arg, groups, group_size, buffers)

    expected = [[max(0, 1 + sum(x * w for x, w in zip(row, column))) for column in zip(*weights)] for row in inputs]
    assert layer.tolist() == expected
    print(f"{len(schedule.src)} kernel(s) gave the right 16 x 8 result, which starts {expected[0]}")


if __name__ == "__main__":
    main()
