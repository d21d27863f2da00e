"""The package compiles, and launches kernels on NumPy arrays."""

import gc
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import gcnc

EXAMPLES = Path(__file__).parents[2] / "examples"
SAXPY = EXAMPLES / "saxpy.ll"
SPIN = """define amdgpu_kernel void @spin(ptr addrspace(1) %out) {
  br label %again
again:
  store volatile i32 1, ptr addrspace(1) %out
  br label %again
}"""


def kernel(source: gcnc.Source) -> gcnc.Kernel:
    return gcnc.Device().load(source, "-mcpu=gfx906").kernel()


def storer(name: str, ir_type: str) -> gcnc.Kernel:
    """A kernel that stores its second argument."""
    body = f"store {ir_type} %x, ptr addrspace(1) %out\nret void"
    return kernel(f"define amdgpu_kernel void @{name}(ptr addrspace(1) %out, {ir_type} %x) {{\n{body}\n}}")


def test_it_compiles_what_the_command_does() -> None:
    expected = subprocess.check_output(["gcnc", "-mcpu=fiji", SAXPY, "-o", "-"], text=True)
    for source in SAXPY, SAXPY.read_text(), SAXPY.read_bytes(), [SAXPY]:
        assert gcnc.compile(source, "-mcpu=fiji").text == expected
    output = gcnc.Compiler("-filetype=obj", "-report").compile(SAXPY)
    assert output.data.startswith(b"\x7fELF") and "saxpy" in (output.report or "")


def test_it_loads_assembly_and_code_objects() -> None:
    for file_type in "asm", "obj", "hsaco":
        code = gcnc.compile(SAXPY, "-mcpu=gfx1030", f"-filetype={file_type}").data
        y = np.ones(2, np.float32)
        gcnc.Device().load(code).kernel("saxpy")(2.0, np.array([1, 2], np.float32), y, 2, global_size=2)
        assert y.tolist() == [3, 5]


def test_errors_and_warnings_are_pythons_own() -> None:
    with pytest.raises(gcnc.CompileError, match="<input>:1:29"):
        gcnc.compile("define void @f() { br label %nowhere }")
    with pytest.raises(gcnc.CompileError, match="did you mean 'fiji'"):
        gcnc.compile(SAXPY, "-mcpu=fijj")
    with pytest.raises(TypeError, match="pass pathlib.Path"):
        gcnc.compile(str(SAXPY))
    with pytest.raises(ValueError, match="must not be negative"):
        kernel(SAXPY)(dynamic_lds=-1)
    with pytest.warns(gcnc.CompileWarning, match="not a recognized feature"):
        gcnc.compile(SAXPY, "-mattr=+nonesuch")
    with pytest.raises(gcnc.Error):
        gcnc.Device().load(b"\x7fELF and nonsense")
    with pytest.raises(gcnc.RunError, match="the program has: saxpy"):
        kernel(SAXPY).program.kernel("axpy")


@pytest.mark.parametrize(
    ("name", "ir_type", "value", "stored"),
    [
        ("k", "i8", -1, np.int8(-1)),
        ("k", "i32", 2**32 - 1, np.uint32(2**32 - 1)),
        ("k", "i64", -(2**40), np.int64(-(2**40))),
        ("k", "half", 1.5, np.float16(1.5)),
        ("k", "double", 0.1, np.float64(0.1)),
        ("k", "float", np.float32(3), np.float32(3)),
        ("k", "<2 x i16>", b"\1\0\2\0", np.uint32(0x20001)),
        ("_Z1kPff", "float", 2, np.float32(2)),
        ("_Z1kIiLi2EEvP4pairIT_iEd", "double", 2, np.float64(2)),
    ],
)
def test_a_number_takes_its_parameters_size(name: str, ir_type: str, value: gcnc.Argument, stored: np.generic) -> None:
    out = np.zeros(1, stored.dtype)
    storer(name, ir_type)(out, value)
    assert out[0] == stored


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ([np.zeros(1)], gcnc.RunError, "takes 2 arguments, not 1"),
        ([np.zeros(1), 2**32], OverflowError, r"argument 1 of 'k\(int\*, int\)': 4294967296 does not fit"),
        ([np.zeros(1), 1.5], TypeError, "its type is int, not a float"),
        ([np.zeros(1), np.int64(1)], gcnc.RunError, "not a value of 8 bytes"),
        ([1.5, 1], TypeError, "it is a pointer"),
        ([np.zeros(1), [1]], TypeError, "a list is no array"),
        ([np.zeros(4)[::2], 1], ValueError, "not contiguous"),
        ([np.zeros(1, ">i4"), 1], TypeError, "cannot read"),
        ([np.zeros(1, object), 1], TypeError, "cannot read"),
        ([np.frombuffer(bytes(4), np.int32), 1], gcnc.RunError, "read-only"),
        ([gcnc.Device().zeros(1, np.int32), 1], ValueError, "another device"),
    ],
)
def test_a_wrong_argument_is_explained(arguments: list[Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        storer("_Z1kPii", "i32")(*arguments)


def test_arrays_that_overlap_do_so_on_the_device() -> None:
    store_then_load = kernel("""define amdgpu_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b) {
      %a1 = getelementptr i32, ptr addrspace(1) %a, i32 1
      store volatile i32 7, ptr addrspace(1) %a1
      %seen = load volatile i32, ptr addrspace(1) %b
      %b1 = getelementptr i32, ptr addrspace(1) %b, i32 1
      store i32 %seen, ptr addrspace(1) %b1
      ret void
    }""")
    memory = np.arange(5, dtype=np.int32)
    store_then_load(memory[1:3], memory[2:4])
    assert memory.tolist() == [0, 1, 7, 7, 4]


def test_a_failed_launch_leaves_its_arrays_alone() -> None:
    y = np.ones(64, np.float32)
    with pytest.raises(gcnc.RunError, match="outside argument 2"):
        kernel(SAXPY)(2.0, np.ones(128, np.float32), y, 128, global_size=128)
    assert (y == 1).all()


def test_buffers_and_variables_last() -> None:
    device = gcnc.Device()
    ir = """@step = addrspace(1) global i32 1
    define amdgpu_kernel void @advance(ptr addrspace(1) %table) {
      %counter = load ptr addrspace(1), ptr addrspace(1) %table
      %step = atomicrmw add ptr addrspace(1) @step, i32 1 monotonic
      atomicrmw add ptr addrspace(1) %counter, i32 %step monotonic
      ret void
    }"""
    advance = device.load(ir, "-mcpu=gfx1100").kernel("advance")
    step = advance.program.variable("step", np.int32)
    counter = device.buffer(np.array([[100]], np.int32))
    table = np.array([counter.address], np.uint64)
    step.write(10)
    advance(table)
    advance(table)
    assert counter.read().tolist() == [[121]] and step.read().tolist() == [12]

    del counter
    gc.collect()
    with pytest.raises(gcnc.RunError):
        advance(table)


def test_the_profile_accounts_for_every_cycle() -> None:
    x = np.ones(16, np.float32)
    outcome = kernel(SAXPY)(2.0, x, x.copy(), 16, global_size=64, profile=True)
    assert outcome.profile is not None
    assert sum(outcome.profile.causes.values()) == outcome.cycles and outcome.profile.causes["idle lanes"] > 0
    assert "s_endpgm" in outcome.profile.text() and "s_endpgm" in outcome.profile.html()


def test_the_sanitizer_finds_a_race() -> None:
    racy = kernel("""define amdgpu_kernel void @k(ptr addrspace(1) %out) {
      %group = call i32 @llvm.amdgcn.workgroup.id.x()
      store i32 %group, ptr addrspace(1) %out
      ret void
    }""")
    racy(np.zeros(1, np.int32), global_size=2, local_size=1)
    with pytest.raises(gcnc.RunError, match="race"):
        racy(np.zeros(1, np.int32), global_size=2, local_size=1, sanitize=True)


def test_printf_goes_to_pythons_standard_output(capsys: pytest.CaptureFixture[str]) -> None:
    program = gcnc.Device().load(Path(__file__).parents[1] / "execution/services/services.ll", "-mcpu=gfx900")
    outcome = program.kernel("hip_printf")(np.zeros(2, np.int32), global_size=2, local_size=1)
    assert capsys.readouterr().out == outcome.printed == "n=9!\nn=10!\n"
    with pytest.raises(gcnc.RunError, match=r"(?s)trapped.*n=7!|n=7!.*trapped"):
        program.kernel("hip_assert")(0)


@pytest.mark.parametrize("groups", [1, 64])
def test_another_thread_runs_during_a_launch_and_ctrl_c_stops_it(groups: int) -> None:
    spin = kernel(SPIN)
    out = np.zeros(1, np.int32)
    # The timer's thread needs the GIL to send the signal.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as interruption:
            spin(out, global_size=groups, local_size=1, step_limit=10**8)
        # A launch that ran on to its limit would have raised that first.
        assert interruption.value.__context__ is None
    finally:
        signal.signal(signal.SIGINT, previous)
    with pytest.raises(gcnc.RunError, match="limit"):
        spin(out, step_limit=100)


def test_threads_take_turns_at_a_device() -> None:
    device = gcnc.Device()
    add_up = device.load(EXAMPLES / "sum.ll", "-mcpu=gfx906").kernel()
    total = device.zeros(1, np.int32)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda ones: add_up(total, ones, global_size=4096, local_size=128), np.ones((4, 4096), np.int32)))
    assert total.read()[0] == 4 * 4096


def test_the_installed_package_is_typed(tmp_path: Path) -> None:
    script = "import gcnc\ngcnc.compile('').text + 1"
    mypy = [sys.executable, "-m", "mypy", "-c", script]
    checked = subprocess.run(mypy, check=False, capture_output=True, text=True, cwd=tmp_path)
    assert 'Unsupported operand types for + ("str" and "int")' in checked.stdout
