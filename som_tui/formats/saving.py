"""Choose a format, turn samples into its text, and put that on disk whole or not at all."""

import os
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.formats.alphabet import choose
from som_tui.formats.table import WRITERS
from som_tui.glyph import LETTERS
from som_tui.sample import Sample, printable


class Exists(UserError):
    """The file is there already, and nobody has said to replace it."""


class Rendered(NamedTuple):
    text: str
    glyphs: int
    missing: str  # the letters that a BDF font or a C header lacks


def format_for(path: str, named: str | None = None) -> str:
    """The key in `WRITERS` for a format's name or suffix, or else for the path's suffix."""
    if not named and path == "-":
        return "jsonl"
    wanted = f".{named.removeprefix('.')}".lower() if named else Path(path).suffix.lower()
    for name, writer in WRITERS.items():
        if wanted in writer.suffixes or (named and wanted == f".{name}"):
            return name
    if named:
        raise UserError(printable(f"there is no format '{named}'; use {', '.join(WRITERS)}"))
    suffixes = ", ".join(writer.suffix for writer in WRITERS.values())
    raise UserError(printable(f"{path}: the name gives no format; end it in one of {suffixes}"))


def render(samples: Sequence[Sample], format: str) -> Rendered:
    """Take samples in their order of learning."""
    if not samples:
        raise UserError("there is nothing to export; draw or import some letters first")
    writer, missing = WRITERS[format], ""
    if writer.is_font:
        samples = choose(samples)
        missing = "".join(sorted(set(LETTERS) - {sample.letter for sample in samples}))
    return Rendered(writer.write(samples), len(samples), missing)


def save(path: Path, text: str, force: bool) -> None:
    try:
        mode = path.stat().st_mode if path.exists() else None
        if mode is not None and stat.S_ISDIR(mode):
            raise UserError(printable(f"{path} is a folder; give a file's name"))
        if mode is not None and not stat.S_ISREG(mode):
            path.write_bytes(text.encode())  # A pipe or a device is written to, never replaced.
        elif mode is not None and not force:
            raise Exists(printable(f"{path} exists; use --force to replace it, or another name"))
        else:
            _replace(Path(os.path.realpath(path)), text.encode(), mode)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise UserError(printable(f"can't write {path}: {cause}; try another place")) from None


def _replace(path: Path, data: bytes, mode: int | None) -> None:
    """Write beside the file and then rename, which either happens or doesn't."""
    draft = path.with_name(f".som-tui-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
