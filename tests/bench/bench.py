"""Measures gcnc beside llc in one run: compile time, memory, code, scaling, and the emulator's speed.

Compile time is measured twice: through the two libraries in this process, and through the two commands.

A kernel also runs if it has a `LAUNCH:` comment, or if NAME.json lists cases that each hold a `launch`.
"""

import argparse
import json
import re
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import in_process
from in_process import TRIPLE
from matplotlib.figure import Figure
from shapes import SHAPES

HERE = Path(__file__).resolve().parent
# In wave instructions. A shorter run times the start of the process, not the emulator.
LONG_RUN = 10_000


@dataclass
class Figures:
    # Of the command, which starts a process.
    milliseconds: float
    megabytes: float
    instructions: int
    vgprs: float
    library_milliseconds: float = 0
    cycles: float | None = None
    # Millions of wave instructions that the emulator ran in a second.
    emulation: float | None = None


@dataclass
class Bench:
    gcnc: Path
    llvm_suffix: str
    cpu: str
    work: Path

    def run(self, *command: str | Path) -> tuple[float, str]:
        """The CPU seconds that a command takes, and what it prints."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode:
            raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout

    def command(self, compiler: str | Path, ir: Path) -> list[str | Path]:
        return [compiler, "-O2", f"-mtriple={TRIPLE}", f"-mcpu={self.cpu}", ir]

    def compile(self, compiler: str | Path, ir: Path) -> Figures:
        assembly, peak = self.work / "kernel.s", self.work / "peak"
        command = [*self.command(compiler, ir), "-o", assembly]
        times = [self.run("/usr/bin/time", "-f%M", "-o", peak, *command)[0]]
        while len(times) < 8 and sum(times) < 1:
            times.append(self.run(*command)[0])
        text = assembly.read_text()
        # The hardware hands out VGPRs in fours.
        vgprs = [max(4, (int(count) + 3) // 4 * 4) for count in re.findall(r"\.vgpr_count:\s+(\d+)", text)]
        instructions = len(re.findall(r"(?m)^\t[a-z]+_", text))
        return Figures(min(times) * 1000, int(peak.read_text()) / 1024, instructions, geometric_mean(vgprs or [4]))

    def launches(self, source: Path) -> list[list[str]]:
        launches = [line.split() for line in re.findall(r"LAUNCH: (.*)", source.read_text())]
        cases = source.with_suffix(".json")
        for index, case in enumerate(json.loads(cases.read_text()) if cases.exists() else []):
            launch = self.work / f"launch{index}.json"
            launch.write_text(json.dumps(case["launch"]))
            launches.append(["--launch", str(launch)])
        return launches

    def emulate(self, compiler: str | Path, ir: Path, launches: list[list[str]]) -> tuple[float, float | None]:
        """The estimated cycles, and the emulator's speed if the runs are long enough to show it."""
        relocatable, linked = self.work / "kernel.o", self.work / "kernel.hsaco"
        self.run(*self.command(compiler, ir), "-filetype=obj", "-o", relocatable)
        self.run("ld.lld" + self.llvm_suffix, "-shared", relocatable, "-o", linked)
        cycles, all_seconds, all_executed = [], 0.0, 0
        # Only the speed on gcnc's code is reported.
        runs = 5 if compiler == self.gcnc else 1
        for launch in launches:
            seconds, output = min(self.run(self.gcnc, "run", linked, *launch) for _ in range(runs))
            executed, estimate = map(int, re.findall(r"\d+", output[-80:])[-2:])
            cycles.append(estimate)
            all_seconds, all_executed = all_seconds + seconds, all_executed + executed
        is_long = all_executed >= LONG_RUN * len(launches)
        return geometric_mean(cycles), all_executed / all_seconds / 1e6 if is_long else None

    def compare(self, source: Path) -> tuple[Figures, Figures]:
        """gcnc's figures and llc's."""
        ir = source
        if source.suffix == ".cl":
            ir = self.work / f"{source.stem}.ll"
            flags = ["-target", TRIPLE, f"-mcpu={self.cpu}", "-nogpulib", "-O2", "-S", "-emit-llvm"]
            self.run("clang" + self.llvm_suffix, *flags, "-I", HERE / "../../examples/opencl", source, "-o", ir)
        launches = self.launches(source)

        def measure(compiler: str | Path, library: in_process.Compiler) -> Figures:
            figures = self.compile(compiler, ir)
            figures.library_milliseconds = in_process.least_milliseconds(library, ir.read_bytes())
            if launches:
                figures.cycles, figures.emulation = self.emulate(compiler, ir, launches)
            return figures

        own = measure(self.gcnc, in_process.gcnc(self.gcnc.with_name("libgcnc.so"), self.cpu))
        return own, measure("llc" + self.llvm_suffix, in_process.llvm(self.llvm_suffix, self.cpu))

    def scale(self) -> None:
        print("\n| Ten times the | Size | CPU ms | Time grows | MB | Memory grows |\n|---|---|---|---|---|---|")
        for name, (generate, size) in SHAPES.items():
            ir, figures = self.work / "grown.ll", []
            for count in (size, 10 * size):
                ir.write_text(generate(count))
                figures.append(self.compile(self.gcnc, ir))
            small, large = figures
            time = (
                f"{small.milliseconds:.0f} to {large.milliseconds:.0f} | {large.milliseconds / small.milliseconds:.1f}"
            )
            memory = f"{small.megabytes:.0f} to {large.megabytes:.0f} | {large.megabytes / small.megabytes:.1f}"
            print(f"| {name} | {size:,} to {10 * size:,} | {time} | {memory} |", flush=True)


def ratios(own: Figures, peer: Figures) -> dict[str, float]:
    found = {
        "speed": peer.library_milliseconds / own.library_milliseconds,
        "command's speed": peer.milliseconds / own.milliseconds,
        "memory": own.megabytes / peer.megabytes,
        "instructions": own.instructions / peer.instructions,
        "VGPRs": own.vgprs / peer.vgprs,
    }
    return found | ({"cycles": own.cycles / peer.cycles} if own.cycles and peer.cycles else {})


COLUMNS = ["speed", "command's speed", "memory", "instructions", "VGPRs", "cycles"]


def cells(row: dict[str, float]) -> str:
    return " | ".join(f"{row[column]:.2f}" if column in row else "" for column in COLUMNS)


def plot(pairs: list[tuple[Figures, Figures]], cpu: str, path: Path) -> None:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    time, code = figure.subplots(1, 2)
    sizes = [peer.instructions for _, peer in pairs]
    for side, name in enumerate(["gcnc", "llc -O2"]):
        time.scatter(sizes, [pair[side].library_milliseconds for pair in pairs], label=name, s=16)
    time.set(
        xscale="log", yscale="log", xlabel="instructions in llc's code", ylabel="CPU ms", title=f"Compile time, {cpu}"
    )
    time.tick_params(which="minor", labelbottom=False, labelleft=False)
    time.legend()
    rows = [ratios(*pair) for pair in pairs]
    columns = [column for column in COLUMNS[3:] if any(column in row for row in rows)]
    code.boxplot([[row[column] for row in rows if column in row] for column in columns], tick_labels=columns)
    code.axhline(1, color="grey", linewidth=0.8)
    code.set(ylabel="gcnc over llc (lower is better)", title="Code")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="?", type=Path, default=HERE / "kernels", help="a folder of .ll or .cl files")
    parser.add_argument("--gcnc", type=Path, required=True, help="the command, with libgcnc.so beside it")
    parser.add_argument("--cpu", default="gfx900")
    parser.add_argument("--llvm-suffix", default="-22", help="what follows llc, clang and ld.lld in their names")
    parser.add_argument("--plot", type=Path, required=True)
    args = parser.parse_args()
    sources = sorted([*args.kernels.glob("*.ll"), *args.kernels.glob("*.cl")])
    if not sources:
        parser.error(f"{args.kernels} holds no .ll or .cl file")

    with TemporaryDirectory() as work:
        bench, pairs = Bench(args.gcnc.resolve(), args.llvm_suffix, args.cpu, Path(work)), []
        print("The times are those of the libraries in one process. A speed is LLVM's CPU time over gcnc's.")
        print("The other ratios are gcnc's figure over llc's.\n")
        print(f"| Kernel | gcnc ms | LLVM ms | {' | '.join(COLUMNS)} |\n{'|---' * (3 + len(COLUMNS))}|")
        for source in sources:
            own, peer = bench.compare(source)
            pairs.append((own, peer))
            times = f"{own.library_milliseconds:.2f} | {peer.library_milliseconds:.1f}"
            print(f"| {source.stem} | {times} | {cells(ratios(own, peer))} |", flush=True)
        rows = [ratios(*pair) for pair in pairs]
        means = {
            column: geometric_mean(values)
            for column in COLUMNS
            if (values := [row[column] for row in rows if column in row])
        }
        print(f"| geometric mean | | | {cells(means)} |")
        print("\n| The emulator on | Million wave instructions a second |\n|---|---|")
        for source, (own, _) in zip(sources, pairs, strict=True):
            if own.emulation:
                print(f"| {source.stem} | {own.emulation:.1f} |")
        plot(pairs, args.cpu, args.plot)
        bench.scale()
    print(f"\nThe plot is in {args.plot}.")


if __name__ == "__main__":
    main()
