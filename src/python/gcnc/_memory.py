"""A device's memory, and the buffers that stay in it between launches."""

import math
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native


class SharedDevice:
    """The native device, which one thread at a time may use."""

    def __init__(self) -> None:
        self._device = _native.Device()
        self._lock = threading.RLock()
        self._releases: deque[Callable[[_native.Device], None]] = deque()

    @contextmanager
    def use(self) -> Iterator[_native.Device]:
        with self._lock:
            while self._releases:
                self._releases.popleft()(self._device)
            yield self._device

    def release_with(self, owner: object, release: Callable[[_native.Device], None]) -> None:
        """The collector may drop `owner` in the middle of a launch, so `release` waits for the device's next use."""
        weakref.finalize(owner, self._releases.append, release)


def element_type(dtype: DTypeLike) -> np.dtype[Any]:
    """Refuses the types whose bytes a kernel would misread."""
    element = np.dtype(dtype)
    if element.hasobject or not element.isnative or element.itemsize == 0:
        raise TypeError(f"a kernel cannot read elements of type {element}")
    return element


class Buffer:
    """An array in a device's memory. It lasts while something refers to it."""

    def __init__(
        self, device: SharedDevice, address: int, shape: tuple[int, ...], dtype: np.dtype[Any], owner: object = None
    ) -> None:
        self._device = device
        self._owner = owner
        self.address = address
        """Where a kernel finds it, for use in a structure or in a table of pointers."""
        self.shape = shape
        self.dtype = dtype

    def __repr__(self) -> str:
        return f"<Buffer of {self.dtype}{list(self.shape)} at {self.address:#x}>"

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def read(self) -> NDArray[Any]:
        """A copy of its contents."""
        with self._device.use() as device:
            data = device.read(self.address, self.nbytes)
        return np.frombuffer(data, self.dtype).reshape(self.shape).copy()

    def write(self, values: ArrayLike) -> None:
        """Replaces its contents, as `array[...] = values` would."""
        array = np.empty(self.shape, self.dtype)
        array[...] = values
        with self._device.use() as device:
            device.write(self.address, array.tobytes())


def allocate(shared: SharedDevice, shape: tuple[int, ...], dtype: DTypeLike) -> Buffer:
    element = element_type(dtype)
    if any(size < 0 for size in shape):
        raise ValueError(f"the shape {shape} has a negative size")
    with shared.use() as device:
        address = device.allocate(math.prod(shape) * element.itemsize)
    buffer = Buffer(shared, address, shape, element)
    shared.release_with(buffer, lambda device: device.free(address))
    return buffer
