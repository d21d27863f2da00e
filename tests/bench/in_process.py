"""Calls gcnc's library and LLVM's in this process, as a JIT would: from the text of a module to an object file."""

import ctypes
import ctypes.util
import time
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

TRIPLE = "amdgcn-amd-amdhsa"
Compiler = Callable[[bytes], None]


def least_milliseconds(compiler: Compiler, text: bytes) -> float:
    """The CPU time of the quickest of a few compilations, which are fewer if they are slow."""
    times: list[float] = []
    while len(times) < 2 or (len(times) < 30 and sum(times) < 0.5):
        start = time.process_time()
        compiler(text)
        times.append(time.process_time() - start)
    return min(times) * 1000


def declare(library: ctypes.CDLL, name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((name, library))


class GcncResult(ctypes.Structure):
    _fields_ = (("output", c_void_p), ("size", c_size_t), ("message", c_char_p))


def gcnc(path: Path, cpu: str) -> Compiler:
    library = ctypes.CDLL(str(path))
    compile_ir = declare(library, "gcnc_compile", POINTER(GcncResult), c_char_p, c_size_t, POINTER(c_char_p), c_size_t)
    free = declare(library, "gcnc_free", None, POINTER(GcncResult))
    flags = [f"-mtriple={TRIPLE}".encode(), f"-mcpu={cpu}".encode(), b"-filetype=obj"]
    flag_array = (c_char_p * len(flags))(*flags)

    def compiler(text: bytes) -> None:
        result = compile_ir(text, len(text), flag_array, len(flags))
        if not result.contents.output:
            raise SystemExit(f"gcnc failed:\n{result.contents.message.decode()}")
        free(result)

    return compiler


def llvm(suffix: str, cpu: str) -> Compiler:
    """LLVM's back end at -O2. Its target machine is made once, outside the time."""
    name = ctypes.util.find_library("LLVM" + suffix)
    if not name:
        raise SystemExit(f"libLLVM{suffix} is not installed")
    library = ctypes.CDLL(name)
    for part in ["TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"]:
        declare(library, f"LLVMInitializeAMDGPU{part}", None)()

    handle, new_handle, new_text = c_void_p, POINTER(c_void_p), POINTER(c_char_p)
    find_target = declare(library, "LLVMGetTargetFromTriple", c_int, c_char_p, new_handle, new_text)
    new_machine = declare(library, "LLVMCreateTargetMachine", handle, handle, *[c_char_p] * 3, *[c_int] * 3)
    new_context = declare(library, "LLVMContextCreate", handle)
    handler_type = ctypes.CFUNCTYPE(None, handle, handle)
    set_handler = declare(library, "LLVMContextSetDiagnosticHandler", None, handle, handler_type, handle)
    new_buffer = declare(library, "LLVMCreateMemoryBufferWithMemoryRange", handle, c_char_p, c_size_t, c_char_p, c_int)
    parse = declare(library, "LLVMParseIRInContext", c_int, handle, handle, new_handle, new_text)
    set_triple = declare(library, "LLVMSetTarget", None, handle, c_char_p)
    emit = declare(library, "LLVMTargetMachineEmitToMemoryBuffer", c_int, handle, handle, c_int, new_text, new_handle)
    free_buffer = declare(library, "LLVMDisposeMemoryBuffer", None, handle)
    free_context = declare(library, "LLVMContextDispose", None, handle)

    target, message = c_void_p(), c_char_p()

    def check(has_failed: int) -> None:
        if has_failed:
            raise SystemExit(f"LLVM failed:\n{(message.value or b'').decode()}")

    level_2, position_independent, default_code_model, object_file = 2, 2, 0, 1
    check(find_target(TRIPLE.encode(), byref(target), byref(message)))
    machine = new_machine(target, TRIPLE.encode(), cpu.encode(), b"", level_2, position_independent, default_code_model)

    # llc has shown any error by now, and warnings would be repeated for each compilation.
    ignore = handler_type(lambda *_: None)

    def compiler(text: bytes) -> None:
        # The context comes to own the module, and the parser takes the buffer.
        context, module, output = new_context(), c_void_p(), c_void_p()
        set_handler(context, ignore, None)
        check(parse(context, new_buffer(text, len(text), b"kernel", True), byref(module), byref(message)))
        set_triple(module, TRIPLE.encode())
        check(emit(machine, module, object_file, byref(message), byref(output)))
        free_buffer(output)
        free_context(context)

    return compiler
