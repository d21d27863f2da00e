#!/usr/bin/env python3
"""Makes a .ll file from each .cl file in these folders, with clang 22. They are checked in, so no test needs LLVM.

A source's marks go along. Each launch gets the kernel below it and `--sanitize`, and `{TEXT}` in a mark becomes the
file and the number of the next line of code that holds TEXT.
"""

import re
import subprocess
from pathlib import Path

CLANG = ["clang-22", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-cl-std=CL2.0", "-O2", "-w", "-gline-tables-only"]
CPUS = "tahiti gfx900 gfx942 gfx1030 gfx1100 gfx1201"


def marks(source: Path) -> list[str]:
    lines = source.read_text().splitlines()

    def find(text: str, start: int) -> int:
        return next(at for at in range(start, len(lines)) if text in lines[at] and not lines[at].startswith("//"))

    found = []
    for at, line in enumerate(lines):
        if line.startswith("// LAUNCH: "):
            kernel = lines[find("kernel void ", at)].split()[2].split("(")[0]
            found.append(f"; LAUNCH: --sanitize --kernel {kernel} {line.removeprefix('// LAUNCH: ')}")
        elif line.startswith("// FAILS: {"):
            found.append(f"; FAILS: {source.name}:{find(line.removeprefix('// FAILS: {')[:-1], at) + 1}")
        elif line.startswith(("// FAILS: ", "// EXPECT: ", "// PRINTS: ", "// CPUS: ")):
            found.append(";" + line.removeprefix("//"))
    return found


for source in sorted(Path(__file__).parent.glob("*/*.cl")):
    command = [*CLANG, "-fdebug-compilation-dir=.", "-fno-ident", "-S", "-emit-llvm", source.name, "-o", "-"]
    ir = subprocess.run(command, cwd=source.parent, check=True, stdout=subprocess.PIPE, text=True).stdout
    ir = re.sub(r"(?m)^; .*\n", "", ir)
    head = [f"; `../update.py` makes this file from {source.name}.", f"; CPUS: {CPUS}", *marks(source)]
    source.with_suffix(".ll").write_text("\n".join(head) + "\n\n" + ir)
