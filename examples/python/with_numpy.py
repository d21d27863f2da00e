"""Launches kernels on NumPy arrays, and chains two of them through a buffer on the device."""

from pathlib import Path

import numpy as np

import gcnc

examples = Path(__file__).parent.parent
device = gcnc.Device()
saxpy = device.load(examples / "saxpy.ll", "-mcpu=gfx906").kernel()
add_up = device.load(examples / "sum.ll", "-mcpu=gfx906").kernel()

# An array is changed in place.
x = np.arange(1000, dtype=np.float32)
y = np.ones(1000, np.float32)
outcome = saxpy(2.0, x, y, len(x), global_size=1024, local_size=256, sanitize=True)
np.testing.assert_array_equal(y, 2 * x + 1)
print(f"saxpy took about {outcome.cycles} cycles")

# A buffer stays on the device from one launch to the next.
numbers = np.random.default_rng(1).integers(-99, 99, (2, 512), np.int32)
total = device.zeros(1, np.int32)
add_up(total, numbers[0], global_size=512, local_size=128)
outcome = add_up(total, numbers[1], global_size=512, local_size=128, profile=True)
assert total.read()[0] == numbers.sum()
print(outcome.profile)
