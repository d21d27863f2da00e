"""Tunes and runs a Triton kernel with no card and no torch: gcnc makes its code, and the emulator runs it."""

import numpy as np
import triton
import triton.language as tl

import gcnc.triton

# With a card, this line is gcnc.triton.install().
emulator = gcnc.triton.emulate("gfx942", sanitize=True, profile=True)


@triton.autotune([triton.Config({"TILE": tile}, num_warps=2) for tile in (16, 32)], key=["size"])
@triton.jit
def matmul(c: tl.tensor, a: tl.tensor, b: tl.tensor, size: int, TILE: tl.constexpr) -> None:
    steps = tl.arange(0, TILE)
    rows = tl.program_id(0) * TILE + steps[:, None]
    columns = tl.program_id(1) * TILE + steps[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, size, TILE):
        left = tl.load(a + rows * size + start + steps[None, :])
        right = tl.load(b + (start + steps[:, None]) * size + columns)
        total = tl.dot(left, right, total)
    tl.store(c + rows * size + columns, total)


a, b = np.random.default_rng(1).normal(size=(2, 64, 64)).astype(np.float16)
c = np.empty((64, 64), np.float32)
matmul[lambda config: (64 // config["TILE"], 64 // config["TILE"])](c, a, b, 64)

np.testing.assert_allclose(c, a.astype(float) @ b, atol=1e-4)
assert emulator.last is not None
print(f"The product is right. The fewest cycles were those of {matmul.best_config}\n{emulator.last.profile}")
