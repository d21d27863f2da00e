"""gcnc behind Triton. Call `install` for a card or `emulate` for none, before the first kernel runs."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import triton.language as tl
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray
from triton import knobs
from triton.backends.amd.compiler import HIPBackend, HIPOptions
from triton.backends.compiler import GPUTarget
from triton.backends.driver import DriverBase
from triton.compiler import ASTSource
from triton.runtime import JITFunction, driver

from . import Argument, Compiler, Emulator, Kernel, __version__

__all__ = ["emulate", "install"]

# Triton compares kernels by their milliseconds. Only the ratios matter.
_MILLISECONDS_PER_CYCLE = 1e-6
_MOST_WORK_ITEMS = 1024
# Triton's names for the types of NumPy and ml_dtypes, where the two differ.
_TYPE_NAMES = {
    "bool": "int1",
    "float8_e4m3fn": "float8e4nv",
    "float8_e4m3fnuz": "float8e4b8",
    "float8_e5m2": "float8e5",
    "float8_e5m2fnuz": "float8e5b16",
}

_Metadata = dict[str, Any]


def install() -> None:
    """Makes Triton's AMD back end take its code from gcnc, in place of LLVM's code generator, assembler and linker."""
    knobs.runtime.add_stages_inspection_hook = _replace_stages


def emulate(cpu: str, *, sanitize: bool = False, profile: bool = False) -> Emulator:
    """Makes Triton launch its kernels on an emulated processor, with NumPy arrays for tensors."""
    install()
    emulator = Emulator(cpu, sanitize=sanitize, profile=profile)
    driver.set_active(_Driver(emulator))
    JITFunction.run = _run_on_arrays
    HIPBackend.is_within_2gb = staticmethod(lambda tensor: tensor.ptr_range() < 2**31)
    return emulator


def _replace_stages(
    backend: object = None, stages: dict[str, object] | None = None, options: HIPOptions = None, *others: object
) -> tuple[str, int]:
    """Triton also calls this with no arguments, for a text and a number that keep its caches apart."""
    if isinstance(backend, HIPBackend) and stages is not None:
        contraction = "fast" if options.enable_fp_fusion else "on"
        flags = "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={options.arch}", f"-fp-contract={contraction}"

        # An object that comes straight from the IR tells the sanitizer more. Assembly may also be the user's override.
        sources: dict[str, str] = {}

        def to_assembly(ir: str, metadata: _Metadata) -> str:
            assembly = Compiler(*flags).compile(ir).text
            sources[assembly] = ir
            [metadata["name"]] = re.findall(r"\.amdhsa_kernel (\S+)", assembly)
            return assembly

        def to_code_object(assembly: str, metadata: _Metadata) -> bytes:
            return Compiler(*flags, "-filetype=hsaco").compile(sources.get(assembly, assembly)).data

        stages.update(amdgcn=to_assembly, hsaco=to_code_object)
    return f"gcnc {__version__}", 0


class _Tensor:
    """An array, with what Triton asks of a tensor. A kernel gets the memory from its first element to its last."""

    def __init__(self, array: NDArray[Any]) -> None:
        if any(stride < 0 for stride in array.strides):
            raise ValueError("a tensor's strides must not be negative")
        last = sum((size - 1) * stride for size, stride in zip(array.shape, array.strides, strict=True))
        length = last // array.itemsize + 1 if array.size else 0
        self.memory = as_strided(array, (length,), (array.itemsize,))
        self.dtype = getattr(tl, _TYPE_NAMES.get(array.dtype.name, array.dtype.name))

    def data_ptr(self) -> int:
        return self.memory.ctypes.data

    def ptr_range(self) -> int:
        return self.memory.nbytes


def _with_tensors(value: object) -> object:
    if isinstance(value, np.ndarray):
        return _Tensor(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple):
        members = [_with_tensors(member) for member in value]
        return getattr(value, "_make", tuple)(members)
    return value


_run = JITFunction.run


def _run_on_arrays(function: JITFunction, *args: object, **kwargs: object) -> object:
    return _run(function, *map(_with_tensors, args), **{name: _with_tensors(arg) for name, arg in kwargs.items()})


def _arguments(types: Sequence[Any], values: Sequence[Any]) -> Iterator[Argument]:
    """What the compiled kernel takes: tuples are flattened, and constants are in its code."""
    for kind, value in zip(types, values, strict=True):
        if isinstance(kind, tuple):
            yield from _arguments(kind, value)
        elif kind == "constexpr":
            continue
        elif kind.startswith("*"):
            yield value.memory if isinstance(value, _Tensor) else _refuse(value)
        elif kind == "bf16":
            # Triton's own launcher also drops the low half.
            yield np.float32(value).tobytes()[2:]
        else:
            yield float(value) if kind.startswith("f") else int(value)


def _refuse(value: object) -> Argument:
    raise TypeError(f"on the emulator a tensor is a NumPy array, not a {type(value).__name__}")


class _Launcher:
    def __init__(self, emulator: Emulator, source: ASTSource, metadata: Any) -> None:  # noqa: ANN401
        self._emulator = emulator
        self._types = list(source.signature.values())
        self._metadata = metadata

    def __call__(self, x: int, y: int, z: int, stream: None, kernel: Kernel, *rest: object) -> None:
        _packed_metadata, _launch_metadata, _enter_hook, _exit_hook, *values = rest
        if 0 in (x, y, z):
            return
        self._emulator.launch(
            kernel,
            # Triton adds two pointers to scratch memory, which only its instrumentation uses.
            [*_arguments(self._types, values), None, None],
            (x, y, z),
            (self._metadata.num_warps * self._metadata.warp_size, 1, 1),
            dynamic_lds=self._metadata.shared,
            cooperative=self._metadata.launch_cooperative_grid,
        )


class _Driver(DriverBase):
    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator
        self.utils = self

    @classmethod
    def is_active(cls) -> bool:
        return True

    def get_current_target(self) -> GPUTarget:
        return GPUTarget("hip", self._emulator.cpu, HIPOptions(arch=self._emulator.cpu).warp_size)

    def get_current_device(self) -> object:
        """Triton keeps each device's compiled kernels apart, under this key."""
        return self

    def get_current_stream(self, device: object) -> None:
        return None

    def get_active_torch_device(self) -> None:
        raise NotImplementedError("on the emulator a tensor is a NumPy array")

    def map_python_to_cpp_type(self, ty: str) -> str:
        raise NotImplementedError("the emulator has no launcher in C")

    def get_device_properties(self, device: object) -> dict[str, int]:
        return {"max_shared_mem": (160 if self._emulator.cpu == "gfx950" else 64) << 10}

    def load_binary(self, name: str, code: bytes, lds: int, device: object) -> tuple[object, Kernel, int, int, int]:
        """A module, its kernel, counts of registers and spills that are only for show, and the largest group."""
        kernel = self._emulator.load(code)
        return kernel.program, kernel, 0, 0, _MOST_WORK_ITEMS

    def launcher_cls(self, source: ASTSource, metadata: object) -> _Launcher:
        return _Launcher(self._emulator, source, metadata)

    def get_benchmarker(self) -> Callable[..., list[float]]:
        """With this, `triton.autotune` picks the configuration of the fewest cycles."""

        def measure(launch: Callable[[], object], *, quantiles: Sequence[float], **ignored: object) -> list[float]:
            before = self._emulator.cycles
            launch()
            return [(self._emulator.cycles - before) * _MILLISECONDS_PER_CYCLE for _ in quantiles]

        return measure
