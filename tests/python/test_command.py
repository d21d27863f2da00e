"""What Rust's tests cannot see of the command: its progress on a terminal, and that NumPy reads its files."""

import os
import pty
import re
import subprocess
from pathlib import Path

import numpy as np

SAXPY = Path(__file__).parents[2] / "examples/saxpy.ll"


def test_numpy_reads_what_is_saved(tmp_path: Path) -> None:
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "right.npy", np.asfortranarray(3 * x, np.float64))
    arguments = ["f32:2", "x.npy", "x.npy", "i32:24", "--save=2=y.npy", "--expect=2=right.npy"]
    subprocess.run(["gcnc", "run", SAXPY, "--global=24", *arguments], cwd=tmp_path, check=True)
    np.testing.assert_array_equal(np.load(tmp_path / "y.npy"), 3 * x, strict=True)


def test_a_long_run_shows_progress_only_on_a_terminal(tmp_path: Path) -> None:
    spin = tmp_path / "spin.ll"
    spin.write_text("define amdgpu_kernel void @spin() {\nbr label %again\nagain:\nbr label %again\n}")
    command = ["gcnc", "run", str(spin), f"--step-limit={2**62}"]
    terminal, other_end = pty.openpty()
    piped = subprocess.Popen(command, stderr=subprocess.PIPE)
    watched = subprocess.Popen(command, stderr=other_end)
    os.close(other_end)
    try:
        shown = b""
        while not re.search(rb"\r\x1b\[K0 of 1 groups, \d+M instructions, [2-9] s", shown):
            shown += os.read(terminal, 1000)
    finally:
        watched.kill()
        watched.wait()
        piped.kill()
        os.close(terminal)
    assert piped.communicate()[1] == b""
