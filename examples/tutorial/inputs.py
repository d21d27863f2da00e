"""Writes two random matrices and their product."""

import numpy as np

a, b = np.random.default_rng(1).random((2, 64, 64), np.float32)
np.save("a.npy", a)
np.save("b.npy", b)
np.save("product.npy", a.astype(np.float64) @ b)
