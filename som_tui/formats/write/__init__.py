"""Turn samples into a file's contents. To add a format, write a module and list it in WRITERS."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from som_tui.characters import CAPITALS, LISTED, in_set, is_character
from som_tui.errors import UserError
from som_tui.font import Font, FontInfo, Spacing, current_glyphs
from som_tui.formats.write import bdf, columns, gfx, jsonl, png, text
from som_tui.formats.write.header import Sheet, Written
from som_tui.formats.write.saving import is_standard_output
from som_tui.sample import Sample, counted, printable

FONTS_SHOWN = 3  # how many font names are listed in the error that asks the user to choose one


class Writer(NamedTuple):
    """An export format. It has `write_samples` for any samples, or `write_font` for one font."""

    suffix: str  # A suffix that several formats share selects the first of them.
    key: str  # the key that chooses the format in the app's export menu; a and l are already used
    description: str
    write_samples: Callable[[Sequence[Sample], Mapping[str, FontInfo]], str] | None = None
    write_font: Callable[[Font], Written] | None = None


WRITERS = {
    "jsonl": Writer(".jsonl", "j", "JSON Lines: with its history, for programs", jsonl.write),
    "text": Writer(".txt", "t", "text: pictures in # and . to read, edit or paste", text.write),
    "bdf": Writer(".bdf", "b", "BDF: for X11 and font editors", write_font=bdf.write),
    "png": Writer(".png", "p", "PNG sheet: for game engines", write_font=png.write),
    "c": Writer(".h", "c", "C header: for Arduino's Adafruit GFX", write_font=gfx.write),
    "max72xx": Writer(
        ".h", "m", "C header: for Arduino's MD_MAX72XX", write_font=columns.write_max72xx
    ),
    "bytes": Writer(".h", "y", "C array: a byte for each column", write_font=columns.write_bytes),
}


class Rendered(NamedTuple):
    """An export's contents, and what the person should be told about it."""

    data: bytes
    glyphs: int
    missing: str  # the expected characters that the font has no glyph for
    moved: str = ""  # the characters that were raised or lowered to fit the format's rows
    cell: tuple[int, int] | None = None  # each character's width and height, in a sheet or an array
    sheet: Sheet | None = None  # how the characters are arranged, if the export is a PNG

    @property
    def text(self) -> str:
        try:
            return self.data.decode()
        except UnicodeDecodeError:
            raise UserError("a PNG can't be copied as text; give a path") from None

    def note(self, where: str, left_out: str = "") -> str:
        """Describe the export for the user. `left_out` is a sentence on what the caller omitted."""
        sentences = [f"Wrote {counted(self.glyphs, 'glyph')} to {where}."]
        if left_out:
            sentences.append(left_out)
        if self.cell:
            sentences.append(f"Each cell is {self.cell[0]}x{self.cell[1]}.")
        if self.sheet:
            sentences.append(str(self.sheet))
        if self.missing:
            sentences.append(f"Missing letters: {' '.join(self.missing)}.")
        if self.moved:
            sentences.append(f"Raised or lowered to fit 8 rows: {' '.join(self.moved)}.")
        return " ".join(sentences)


def format_for(path: str, named: str | None = None) -> str:
    """Return the key in `WRITERS` for the format or suffix `named`, or else for the path's suffix.

    Standard output gets JSON Lines by default.
    """
    if not named and (path == "-" or (not Path(path).suffix and is_standard_output(path))):
        return "jsonl"
    wanted = f".{named.removeprefix('.')}".lower() if named else Path(path).suffix.lower()
    for name, writer in WRITERS.items():
        if wanted.replace(".ndjson", ".jsonl") == writer.suffix or (named and wanted == f".{name}"):
            return name
    if named:
        raise UserError(printable(f"there is no format '{named}'; use {', '.join(WRITERS)}"))
    suffixes = ", ".join(dict.fromkeys(writer.suffix for writer in WRITERS.values()))
    raise UserError(printable(f"{path}: the name gives no format; end it in one of {suffixes}"))


def render(
    samples: Sequence[Sample],
    format: str,
    infos: Mapping[str, FontInfo] = {},
    spacing: Spacing | None = None,
    characters: str | None = None,
    only: str | None = None,
) -> Rendered:
    """Convert samples, oldest first, to the contents of a file in one of the `WRITERS` formats.

    `characters` limits the samples to a named set, and `only` to the characters of a text. `infos`
    holds each font's metrics by name, and `spacing` overrides their spacing.
    """
    if not samples:
        raise UserError("there is nothing to export; draw or import some letters first")
    expected = () if characters == "others" else LISTED.get(characters or "", CAPITALS)
    if characters and characters != "all":
        samples = [s for s in samples if s.letter and in_set(s.letter, characters)]
    if not samples:
        raise UserError(f"there is nothing to export in the set '{characters}'; choose another")
    chosen, wanted = samples, None
    if only is not None:
        expected = tuple(unicodedata.normalize("NFC", only))
        wanted = frozenset(expected)
        chosen = [sample for sample in samples if sample.letter in wanted]
    if not chosen:
        raise UserError(f"there is no glyph for any character of {only!r:.40}; give another text")
    letters, writer = {sample.letter for sample in chosen}, WRITERS[format]
    missing = "".join(c for c in dict.fromkeys(expected) if is_character(c) and c not in letters)
    if writer.write_font:
        font = _one_font(samples, infos).spaced(spacing)._replace(only=wanted)
        data, moved, cell, sheet = writer.write_font(font)
        return Rendered(data, len(letters - {None}), missing, moved, cell, sheet)
    assert writer.write_samples
    if spacing:
        names = {sample.font for sample in chosen}
        infos = {name: infos.get(name, FontInfo())._replace(spacing=spacing) for name in names}
    contents = writer.write_samples(chosen, infos)
    return Rendered(contents.encode(), len(chosen), missing if only else "")


def _one_font(samples: Sequence[Sample], infos: Mapping[str, FontInfo]) -> Font:
    """Build the font that the samples belong to, or raise `UserError` if they are of several."""
    names = list(dict.fromkeys(sample.font for sample in samples))
    if len(names) > 1:
        listed = ", ".join(names[:FONTS_SHOWN]) + (", ..." if len(names) > FONTS_SHOWN else "")
        raise UserError(
            printable(f"this format takes one font, not {len(names):,} ({listed}); use --font NAME")
        )
    font = Font(names[0], current_glyphs(samples), infos.get(names[0], FontInfo()))
    if not font.glyphs:
        raise UserError(printable(f"every glyph of {font.name} is unsure; teach their letters"))
    return font
