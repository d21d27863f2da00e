"""IR in, assembly or an ELF file out."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from . import _native

Source: TypeAlias = str | bytes | os.PathLike[str]
"""The text itself, a file's contents, or a path object. A `str` is never taken for a path."""


class CompileWarning(UserWarning):
    """What the command line would print as a warning."""


@dataclass(frozen=True)
class Output:
    """What a compilation makes."""

    data: bytes = field(repr=False)
    """The assembly or the ELF file, as `-filetype` chose."""
    report: str | None
    """What `-report` asked for."""

    @property
    def text(self) -> str:
        """The assembly."""
        if self.data.startswith(b"\x7fELF"):
            raise ValueError("the output is an ELF file; -filetype=asm gives text")
        return self.data.decode()


class Compiler:
    """llc's flags, parsed once. It keeps the device libraries that it loads, and many threads may use it at once."""

    def __init__(self, *flags: str, for_running: bool = False) -> None:
        """`for_running` makes code objects for the emulator, as `gcnc run` would."""
        options = _native.Options(flags)
        self._options = options.for_running() if for_running else options

    def compile(self, source: Source | Sequence[Source]) -> Output:
        """Compiles IR, bitcode or assembly. Several sources of IR, also archives, are linked into one program."""
        sources = [source] if isinstance(source, str | bytes | os.PathLike) else source
        output = self._options.compile([_read(each) for each in sources])
        for message in output.warnings:
            warnings.warn(message, CompileWarning, stacklevel=2)
        return Output(output.data, output.report)


def compile(source: Source | Sequence[Source], *flags: str) -> Output:
    """Compiles with llc's flags, such as `-mcpu=gfx900` and `-filetype=obj`."""
    return Compiler(*flags).compile(source)


def _read(source: Source) -> tuple[str, bytes]:
    """A source's name for messages, and its contents."""
    if isinstance(source, str):
        if "\n" not in source and os.path.isfile(source):
            raise TypeError(f"a str is the source itself; to read that file, pass pathlib.Path({source!r})")
        return "<input>", source.encode()
    if isinstance(source, bytes):
        return "<input>", source
    return os.fspath(source), Path(source).read_bytes()
