"""tinygrad and Triton compile with gcnc, and run on the emulator. Each script has a process to itself."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent


def run(folder: Path, script: str) -> None:
    # Triton reads a kernel from its file.
    (folder / "script.py").write_text(dedent(script))
    subprocess.run([sys.executable, folder / "script.py"], check=True)


def test_tinygrad_and_its_workers_compile_without_libllvm(tmp_path: Path) -> None:
    script = """
        import pickle, subprocess, sys
        import gcnc.tinygrad
        from tinygrad.helpers import Target
        from tinygrad.renderer.llvmir import AMDLLVMRenderer

        gcnc.tinygrad.install()
        renderer = AMDLLVMRenderer(Target("AMD", "LLVM", "gfx1201"))
        worker = '''if True:
            import pickle, sys
            code = pickle.load(sys.stdin.buffer).compiler.compile("define amdgpu_kernel void @k() { ret void }")
            assert code.startswith(b"\\\\x7fELF") and b"gcnc" in code
        '''
        subprocess.run([sys.executable, "-c", worker], input=pickle.dumps(renderer), check=True)
    """
    run(tmp_path, script)


def test_tinygrad_runs_where_there_are_no_matrix_instructions(tmp_path: Path) -> None:
    script = """
        import gcnc.tinygrad, numpy as np
        from tinygrad import Tensor, Variable

        gcnc.tinygrad.emulate("gfx906")
        a = np.arange(256).reshape(16, 16).astype(np.float16) % 5
        assert ((Tensor(a) @ Tensor(a)).numpy() == a @ a).all()
        rows = Variable("rows", 1, 16).bind(3)
        assert Tensor(a)[:rows].sum().numpy() == a[:3].sum()
    """
    run(tmp_path, script)


def test_triton_takes_strides_scalars_and_tuples(tmp_path: Path) -> None:
    script = """
        import gcnc.triton, numpy as np, triton, triton.language as tl

        @triton.jit
        def scale(arrays, stride, factor, negates, count, BLOCK: tl.constexpr):
            i = tl.arange(0, BLOCK)
            x = tl.load(arrays[1] + i * stride, i < count) * factor
            tl.store(arrays[0] + i, tl.where(negates, -x, x), i < count)

        for cpu in "gfx90a", "gfx1201":
            gcnc.triton.emulate(cpu, sanitize=True)
            out, x = np.zeros(50, np.float32), np.arange(150, dtype=np.float32)[::3]
            compiled = scale[(1,)]((out, x), 3, 0.5, True, count=50, BLOCK=64)
            assert (out == -x / 2).all()
            assert b"gcnc" in compiled.asm["hsaco"] and cpu in compiled.asm["amdgcn"]
    """
    run(tmp_path, script)
