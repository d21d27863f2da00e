"""The commands of docs/tutorial.md print what the page shows, but for figures that move with the compiler."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def outline(line: str) -> str:
    """A line without its figures, its folders and its instruction. The numbers of source lines stay."""
    line = re.sub(r"\S*/", "", line)
    line = re.sub(r"\b(s|v|ds|global)_\w+.*", "", line)
    return " ".join(re.sub(r"(?<!cl:)\b(0x[0-9a-f]+|\d+(\.\d+)?)| -(?= )", " #", line).split())


def test_the_commands_print_what_the_page_shows(tmp_path: Path) -> None:
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    definitions = ""
    cycles = []
    for step in "".join(blocks).removeprefix("$ ").split("\n$ "):
        command, *shown = step.splitlines()
        # Each command has a shell of its own, so these are repeated.
        if re.match(r"cd |\w+\(\)", command):
            definitions += f"{command}\n"
            continue
        shell = ["bash", "-c", f"{definitions}{command} 2>&1"]
        done = subprocess.run(shell, check=False, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
        assert done.returncode == any(line.startswith("error:") for line in shown), done.stdout
        printed = iter(map(outline, done.stdout.splitlines()))
        for line in shown:
            assert line == "..." or outline(line) in printed, f"{command} does not print\n{line}\nin\n{done.stdout}"
        cycles += re.findall(r"instructions, about (\d+) cycles", done.stdout)
    assert int(cycles[0]) > 2 * int(cycles[-1])
