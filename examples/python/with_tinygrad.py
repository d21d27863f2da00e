"""Runs a small network in tinygrad, with gcnc in place of libLLVM and the emulator in place of a GPU."""

import numpy as np
from tinygrad import Tensor

import gcnc.tinygrad

# With a card, this line is gcnc.tinygrad.install(), and the environment has DEV=AMD:LLVM.
emulator = gcnc.tinygrad.emulate("gfx1100", sanitize=True)

random = np.random.default_rng(1)
inputs, first, second = (random.normal(size=shape).astype(np.float16) for shape in [(16, 64), (64, 32), (32, 16)])
hidden = (Tensor(inputs) @ Tensor(first) / 8).relu()
chances = hidden.matmul(Tensor(second), dtype="float").softmax().numpy()

weights = np.exp(np.maximum(inputs.astype(float) @ first / 8, 0) @ second)
np.testing.assert_allclose(chances, weights / weights.sum(axis=1, keepdims=True), atol=5e-3)
assert emulator.cycles > 0
print(f"tinygrad's kernels gave the right 16 x 16 result in about {emulator.cycles} cycles")
