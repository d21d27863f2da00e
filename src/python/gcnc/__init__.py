"""Compiles LLVM IR kernels to AMD GPU code, and runs them on an emulator.

    kernel = gcnc.Device().load(Path("saxpy.ll"), "-mcpu=gfx900").kernel("saxpy")
    kernel(2.0, x, y, len(x), global_size=len(x))

`gcnc.tinygrad` and `gcnc.triton` put gcnc behind those two front ends.
"""

from ._arguments import Argument, Local
from ._compiler import Compiler, CompileWarning, Output, Source, compile
from ._device import Device, Kernel, Outcome, Program
from ._emulator import Emulator
from ._memory import Buffer
from ._native import VERSION, CompileError, Error, Profile, RunError

__version__ = VERSION

__all__ = [
    "Argument",
    "Buffer",
    "CompileError",
    "CompileWarning",
    "Compiler",
    "Device",
    "Emulator",
    "Error",
    "Kernel",
    "Local",
    "Outcome",
    "Output",
    "Profile",
    "Program",
    "RunError",
    "Source",
    "__version__",
    "compile",
]
