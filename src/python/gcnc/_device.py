"""The emulator: a device, the programs on it, and their kernels."""

import json
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _native
from ._arguments import Argument, Arguments
from ._compiler import Compiler, Source
from ._memory import Buffer, SharedDevice, allocate, element_type

Sizes: TypeAlias = SupportsIndex | Sequence[SupportsIndex]

# The group size of a grid that names none, where the grid is that wide.
_DEFAULT_GROUP_SIZE = 64


class Device:
    """An emulated GPU, which is whatever processor a program was compiled for.

    Its buffers and its programs' global variables last between launches. Threads take turns at one device, and run side
    by side on different ones.
    """

    def __init__(self) -> None:
        self._shared = SharedDevice()

    def load(self, source: Source | Sequence[Source], *flags: str) -> "Program":
        """Loads what `gcnc run` takes: IR, assembly, a code object, or a bundle or host object that holds one.

        The flags are llc's. `-mcpu=gfx900` says what to compile for, or which code object to take from a bundle.
        """
        return Program(self._shared, Compiler(*flags, for_running=True).compile(source).data)

    def zeros(self, shape: Sizes, dtype: DTypeLike) -> Buffer:
        """A new buffer of zeros."""
        return allocate(self._shared, _sizes(shape), dtype)

    def buffer(self, values: ArrayLike) -> Buffer:
        """A new buffer with a copy of an array."""
        array = np.asarray(values)
        buffer = self.zeros(array.shape, array.dtype)
        buffer.write(array)
        return buffer


class Program:
    """A code object on a device."""

    def __init__(self, shared: SharedDevice, code: bytes) -> None:
        self._shared = shared
        with shared.use() as device:
            self._id = program = device.load(code)
            self.kernel_names = device.kernel_names(program)
            """Demangled."""
        shared.release_with(self, lambda device: device.unload(program))

    def kernel(self, name: str | None = None) -> "Kernel":
        """The kernel of this name, mangled or not, or else the only one."""
        with self._shared.use() as device:
            return Kernel(self, device.signature(self._id, name))

    def variable(self, name: str, dtype: DTypeLike) -> Buffer:
        """A global variable, as a buffer of such elements."""
        element = element_type(dtype)
        with self._shared.use() as device:
            address, size = device.variable(self._id, name)
        if size % element.itemsize:
            raise ValueError(f"the {size} bytes of '{name}' are no array of {element}")
        return Buffer(self._shared, address, (size // element.itemsize,), element, self)


@dataclass(frozen=True)
class Outcome:
    """What a launch gives, beside the contents of its arrays and buffers."""

    instructions: int
    """Counted once for each wave."""
    cycles: int
    """An estimate, for comparing two versions of a kernel."""
    printed: str
    """What the kernel has printed to `sys.stdout`."""
    profile: _native.Profile | None
    """Where the cycles went, if the launch asked for that."""


class Kernel:
    """A kernel on a device. Calling it launches it."""

    def __init__(self, program: Program, signature: _native.Signature) -> None:
        self.program = program
        self.name = signature.demangled
        self._signature = signature

    def __repr__(self) -> str:
        return f"<Kernel {self.name}>"

    def __call__(
        self,
        *arguments: Argument,
        global_size: Sizes = 1,
        local_size: Sizes | None = None,
        dynamic_lds: int = 0,
        cooperative: bool = False,
        sanitize: bool = False,
        profile: bool = False,
        stack_size: int | None = None,
        step_limit: int | None = None,
        threads: int | None = None,
        approx: Literal["nearest", "low", "high"] | None = None,
    ) -> Outcome:
        """Runs the kernel to its end, and leaves its results in the arrays among the arguments.

        `global_size` counts the grid's work-items along each axis, and `local_size` a group's. The other keywords are
        the flags of `gcnc run`. Other threads run meanwhile, and Ctrl-C stops the kernel. After a `RunError` the arrays
        are as they were, and buffers keep what the kernel has written.
        """
        grid = _sizes(global_size)
        group = tuple(min(size, _DEFAULT_GROUP_SIZE) for size in grid[:1]) if local_size is None else _sizes(local_size)
        if not all(1 <= len(sizes) <= 3 and all(0 < size < 2**32 for size in sizes) for sizes in (grid, group)):
            raise ValueError(f"a grid and a group have one to three positive sizes of 32 bits, not {grid} and {group}")
        if any(count < 0 for count in (dynamic_lds, stack_size or 0, step_limit or 0, threads or 0)):
            raise ValueError("dynamic_lds, stack_size, step_limit and threads must not be negative")
        settings = {
            "kernel": self._signature.symbol,
            "dimensions": max(len(grid), len(group)),
            "global": (*grid, 1, 1)[:3],
            "local": (*group, 1, 1)[:3],
            "dynamic_lds": dynamic_lds,
            "cooperative": bool(cooperative),
            "sanitize": bool(sanitize),
            "stack_size": stack_size,
            "step_limit": step_limit,
            "threads": threads,
            "approx": approx,
        }
        given = json.dumps({key: value for key, value in settings.items() if value is not None}, default=operator.index)

        shared = self.program._shared
        with shared.use() as device:
            converted = Arguments(shared, self._signature, arguments)
            outcome = device.launch(self.program._id, given, converted.passed, profile=profile)
            converted.copy_back(outcome.buffers)
        return Outcome(outcome.instructions, outcome.cycles, outcome.printed, outcome.profile)


def _sizes(sizes: Sizes) -> tuple[int, ...]:
    return tuple(map(operator.index, sizes if isinstance(sizes, Sequence) else [sizes]))
