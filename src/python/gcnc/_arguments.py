"""Turns Python's values into a kernel's arguments, and copies its results back into the arrays among them."""

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._memory import Buffer, SharedDevice, allocate, element_type

_FLOAT_FORMATS = {2: "<e", 4: "<f", 8: "<d"}
_FLOAT_TYPE = re.compile(r"(half|_Float16|__half|float|double)( |$)")
_INTEGER_TYPE = re.compile(r"(unsigned|signed|bool|u?char|u?short|u?int|u?long)( |$)")
# Arrays that overlap keep their addresses modulo this, which is the most that an access asks for.
_ALIGNMENT = 16


@dataclass(frozen=True)
class Local:
    """The argument for a pointer to this many bytes of dynamic LDS."""

    nbytes: int


Argument: TypeAlias = NDArray[Any] | Buffer | np.generic | int | float | bytes | Local | None
_Passed: TypeAlias = dict[str, bytes | int] | None


class Arguments:
    """One launch's arguments. Its arrays are copied to the device for the time of the launch."""

    def __init__(self, device: SharedDevice, signature: _native.Signature, values: Sequence[Argument]) -> None:
        self._device = device
        self._arrays: dict[int, NDArray[Any]] = {}
        self._shared: dict[int, Buffer] = {}
        self.passed: list[_Passed] = [None] * len(values)
        parameters = signature.parameters
        if len(values) != len(parameters):
            # The launch will be refused, with a list of the parameters.
            return

        types = _declared_types(signature)
        for index, value in enumerate(values):
            try:
                self.passed[index] = self._convert(index, value, parameters[index], types[index])
            except (TypeError, ValueError, OverflowError) as error:
                raise type(error)(f"argument {index} of '{signature.demangled}': {error}") from None
        for group in _overlapping(self._arrays):
            self._share(group)

    def _convert(self, index: int, value: Argument, parameter: _native.Parameter, declared: str) -> _Passed:
        is_value = parameter.kind == "by_value"
        if value is None:
            return None
        if isinstance(value, Local):
            return {"local": value.nbytes}
        if isinstance(value, Buffer):
            if value._device is not self._device:
                raise ValueError("the buffer is on another device")
            return {"address": value.address}
        if isinstance(value, np.ndarray):
            element_type(value.dtype)
            if not value.flags.c_contiguous:
                raise ValueError("the array is not contiguous in C's order; np.ascontiguousarray makes such a copy")
            self._arrays[index] = value
            return {"buffer": value.tobytes()}
        if not is_value and not isinstance(value, int | np.integer):
            raise TypeError(f"it is a pointer, not a {type(value).__name__}")
        if isinstance(value, np.generic):
            return {"value": value.tobytes()}
        if isinstance(value, bytes):
            return {"value": value}
        if isinstance(value, int | float):
            return {"value": _number(value, parameter.size, declared)}
        raise TypeError(f"a {type(value).__name__} is no array, buffer, number or bytes")

    def _share(self, group: dict[int, NDArray[Any]]) -> None:
        """Puts arrays that overlap into one buffer, so that they overlap on the device too."""
        start = min(array.ctypes.data for array in group.values()) // _ALIGNMENT * _ALIGNMENT
        end = max(array.ctypes.data + array.nbytes for array in group.values())
        whole = allocate(self._device, (end - start,), np.uint8)
        for index, array in group.items():
            part = Buffer(self._device, whole.address + array.ctypes.data - start, array.shape, array.dtype, whole)
            part.write(array)
            self._shared[index] = part
            self.passed[index] = {"address": part.address}

    def copy_back(self, buffers: Sequence[bytes | None]) -> None:
        """Gives the arrays their final contents: all of them, or after an error none."""
        results = {}
        for index, array in self._arrays.items():
            data = self._shared[index].read().tobytes() if index in self._shared else buffers[index] or b""
            if array.flags.writeable:
                results[index] = np.frombuffer(data, array.dtype).reshape(array.shape)
            elif index not in self._shared and data != array.tobytes():
                raise _native.RunError(f"the kernel has changed argument {index}, which is a read-only array")
        for index, result in results.items():
            self._arrays[index][...] = result


def _overlapping(arrays: dict[int, NDArray[Any]]) -> list[dict[int, NDArray[Any]]]:
    """The groups of two or more arrays that share memory."""
    groups: list[dict[int, NDArray[Any]]] = []
    end = 0
    for index, array in sorted(arrays.items(), key=lambda item: item[1].ctypes.data):
        if array.ctypes.data >= end:
            groups.append({})
        groups[-1][index] = array
        end = max(end, array.ctypes.data + array.nbytes)
    return [group for group in groups if len(group) > 1]


def _declared_types(signature: _native.Signature) -> list[str]:
    """Each parameter's type, if it is known: OpenCL's metadata has it, and so has a mangled name."""
    name = signature.demangled
    # Brackets nest and hold commas of their own, as in `f<int, 2>(pair<int, int>, float)`.
    while (flatter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = flatter
    listed = re.search(r"\(([^()]*)\)$", name)
    types = listed[1].split(", ") if listed else []
    if len(types) == len(signature.parameters):
        return types
    # A declaration is a type and a name, or a name alone.
    return [parameter.declaration.rpartition(" ")[0] for parameter in signature.parameters]


def _number(value: float, size: int, declared: str) -> bytes:
    """A number takes its parameter's size. Unless the parameter's type is known, it stays an integer or a float."""
    if isinstance(value, int) and not _FLOAT_TYPE.match(declared):
        if not -(1 << 8 * size - 1) <= value < 1 << 8 * size:
            raise OverflowError(f"{value} does not fit in {size} bytes")
        return value.to_bytes(size, "little", signed=value < 0)
    if _INTEGER_TYPE.match(declared) or size not in _FLOAT_FORMATS:
        raise TypeError(f"its type is {declared or f'one of {size} bytes'}, not a float")
    return struct.pack(_FLOAT_FORMATS[size], value)
