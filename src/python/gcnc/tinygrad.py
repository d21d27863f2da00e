"""gcnc behind tinygrad. Call `install` for a card or `emulate` for none, before the first tensor is made."""

import sys
from collections.abc import Callable
from types import ModuleType

import numpy as np
from numpy.typing import NDArray
from tinygrad import device
from tinygrad.helpers import DEV, Target
from tinygrad.renderer.llvmir import AMDLLVMRenderer
from tinygrad.runtime.support import compiler_llvm

from . import Argument, CompileError, Compiler, Emulator

__all__ = ["emulate", "install"]

# tinygrad takes any processor that it does not know for one with RDNA 3's matrix instructions.
_HAS_MATRIX_INSTRUCTIONS = ("gfx942", "gfx950", "gfx11", "gfx12")
# tinygrad compares kernels by their seconds. Only the ratios matter.
_SECONDS_PER_CYCLE = 1e-9
_MODULE = "tinygrad.runtime.ops_gcnc"


def install() -> None:
    """Makes the `AMD:LLVM` back end compile with gcnc, and not load libLLVM."""
    compiler_llvm.AMDLLVMCompiler = _Compiler  # type: ignore[assignment, misc]
    # tinygrad's worker processes make their own renderers, and so must install gcnc too.
    AMDLLVMRenderer.__reduce__ = _pickle_renderer  # type: ignore[method-assign, assignment]


def emulate(cpu: str, *, sanitize: bool = False, profile: bool = False) -> Emulator:
    """Makes an emulated processor the default device, `GCNC`."""
    if _MODULE in sys.modules:
        raise RuntimeError("tinygrad already has an emulated device, and keeps it for the life of the process")
    install()
    emulator = Emulator(cpu, sanitize=sanitize, profile=profile)

    class GCNCDevice(_Device):
        def __init__(self, name: str) -> None:
            super().__init__(name, emulator)

    # tinygrad finds a device's class by these two names.
    sys.modules[_MODULE] = ModuleType(_MODULE)
    vars(sys.modules[_MODULE])["GCNCDevice"] = GCNCDevice
    DEV.value = "GCNC"
    return emulator


class _Compiler(device.Compiler):
    for_running = False

    def __init__(self, arch: str) -> None:
        # With no key, nothing comes from tinygrad's cache on disk.
        super().__init__()
        self.arch = arch
        flags = "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={arch}", "-mattr=+cumode", "-filetype=obj"
        self._compiler = Compiler(*flags, for_running=self.for_running)

    def __reduce__(self) -> tuple[type["_Compiler"], tuple[str]]:
        return type(self), (self.arch,)

    def compile(self, src: str) -> bytes:
        try:
            return self._compiler.compile(src).data
        except CompileError as error:
            raise device.CompileError(str(error)) from None


class _EmulatorsCompiler(_Compiler):
    for_running = True


def _pickle_renderer(renderer: AMDLLVMRenderer) -> tuple[Callable[..., AMDLLVMRenderer], tuple[object, ...]]:
    return _unpickle_renderer, (type(renderer), renderer.target)


def _unpickle_renderer(kind: type[AMDLLVMRenderer], target: Target) -> AMDLLVMRenderer:
    install()
    return kind(target)


class _Renderer(AMDLLVMRenderer):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.compiler = _EmulatorsCompiler(target.arch)
        if not target.arch.startswith(_HAS_MATRIX_INSTRUCTIONS):
            self.tensor_cores = []


class _Device(device.Compiled):
    def __init__(self, name: str, emulator: Emulator) -> None:
        self.emulator = emulator
        super().__init__(name, _Allocator(self), [_Renderer], _Program, arch=emulator.cpu)


class _Allocator(device.Allocator[_Device]):
    def _alloc(self, size: int, options: device.BufferSpec) -> NDArray[np.uint8]:
        return np.zeros(size, np.uint8)

    def _offset(self, buf: NDArray[np.uint8], size: int, offset: int) -> NDArray[np.uint8]:
        return buf[offset : offset + size]

    def _as_buffer(self, src: NDArray[np.uint8]) -> memoryview:
        return src.data

    def _copyin(self, dest: NDArray[np.uint8], src: memoryview) -> None:
        dest.data[:] = src

    def _copyout(self, dest: memoryview, src: NDArray[np.uint8]) -> None:
        dest[:] = src.data


class _Program(device.Program[_Device]):
    def __init__(self, dev: _Device, obj: device.TinyELF) -> None:
        self._emulator = dev.emulator
        self._kernel = dev.emulator.load(obj.lib)

    def __call__(
        self,
        *bufs: NDArray[np.uint8],
        global_size: tuple[int, int, int] = (1, 1, 1),
        local_size: tuple[int, int, int] = (1, 1, 1),
        vals: tuple[int, ...] = (),
        wait: bool = False,
        **ignored: object,
    ) -> float:
        arguments: list[Argument] = [*bufs, *vals]
        return self._emulator.launch(self._kernel, arguments, global_size, local_size).cycles * _SECONDS_PER_CYCLE
