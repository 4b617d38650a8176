"""Make a bitmap font's name and copyright notice from what its file says about it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from statistics import mode
from typing import NamedTuple

from som_tui.characters import CAPITALS
from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.fonts.encodings import Stored
from som_tui.formats.write.bdf import FOUNDRY

# This many glyphs of a face stay decoded, as letters and digits are asked for repeatedly.
CACHED = 128
PLAIN_STYLES = ("", "normal", "regular", "roman")  # These are left out of a name.

_SIZE = re.compile(r"\dx\d")
_LEGAL = re.compile(r"(?i)copyright|licen[cs]e|public domain|©")


class Metadata(NamedTuple):
    """What a bitmap font's file says about the font. Most formats say only some of it."""

    family: str = ""
    full_name: str = ""
    styles: Sequence[str] = ()  # in small letters, such as "condensed", "bold" and "italic"
    pixel_size: int = 0  # the height to give in its name
    line: int | None = None  # pixels from one baseline to the next
    ascent: int | None = None  # pixels from the top of the font's line box down to the baseline
    has_baseline: bool = False
    foundry: str = ""
    copyright: str = ""
    licence: str = ""
    comment: str = ""  # the one that opens the file


def make_face(
    metadata: Metadata,
    glyphs: Mapping[str, Stored],
    decode: Callable[[Stored], Raster],
    unnamed: int = 0,
) -> Face:
    """Return a face that calls `decode` on a character's glyph only when it is drawn.

    `unnamed` is the number of other glyphs, whose characters are unknown.
    """

    @lru_cache(CACHED)
    def draw(character: str) -> Raster:
        return decode(glyphs[character])

    capitals = [draw(capital) for capital in CAPITALS if capital in glyphs]
    advance = mode([raster.advance for raster in capitals if raster.inked] or [0])
    face = Face(_name(metadata, advance), glyphs, draw, metadata.line, _notice(metadata))
    return face._replace(
        has_baseline=metadata.has_baseline, unnamed=unnamed, ascent=metadata.ascent
    )


def _name(metadata: Metadata, advance: int) -> str:
    """Return a name such as "Fixed Bold 6x13", where 6 is the usual `advance` of a capital."""
    if metadata.foundry == FOUNDRY:  # som-tui exports a font's whole name as its family.
        return metadata.family
    if not metadata.family:
        return metadata.full_name
    styles = [style.title() for style in metadata.styles if style not in PLAIN_STYLES]
    name = metadata.full_name or " ".join([metadata.family, *styles])
    needs_size = advance and not _SIZE.search(name)
    return f"{name} {advance}x{metadata.pixel_size}" if needs_size else name


def _notice(metadata: Metadata) -> str:
    """Join the copyright, the licence and the opening comment, if that has legal terms too."""
    has_terms = metadata.foundry == FOUNDRY or _LEGAL.search(metadata.comment)
    comment = metadata.comment.strip() if has_terms else ""
    comment_words = " ".join(comment.split())
    not_in_comment = [
        text
        for text in (metadata.copyright, metadata.licence)
        if " ".join(text.split()) not in comment_words
    ]
    return "\n".join([*not_in_comment, comment])
