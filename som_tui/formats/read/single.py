"""One picture that is no file: pasted text, or rows from a Python program."""

from pathlib import Path

from som_tui.errors import UserError
from som_tui.formats.read import text
from som_tui.formats.read.cells import rows_as_text
from som_tui.formats.read.labels import unlabelled
from som_tui.formats.read.source import Source
from som_tui.formats.read.vectors import samples_from
from som_tui.glyph import Glyph
from som_tui.sample import counted


def parse_picture(pasted: str) -> Glyph:
    """Read one pasted picture. A heading above it is ignored."""
    source = Source(Path("/pasted"), "the pasted text", pasted.encode(errors="replace"))
    samples = list(text.read(source))
    if len(samples) != 1:
        raise source.error(f"it holds {counted(len(samples), 'picture')}; paste one, in # and .")
    return samples[0].glyph


def to_glyph(rows: object) -> Glyph:
    """Take rows of any size: strings, or sequences or an array of numbers or booleans."""
    if isinstance(rows, Glyph):
        return rows
    source = Source(Path("rows"), "the picture")
    samples = list(samples_from(rows_as_text(rows), unlabelled(source), source))
    if len(samples) != 1:
        raise UserError(f"these rows are {counted(len(samples), 'picture')}; give one at a time")
    return samples[0].glyph
