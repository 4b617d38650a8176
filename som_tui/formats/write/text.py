"""Write glyphs as pictures in # and ., under headings such as `L: Slab` or `'g' drop 2: Slab`."""

import json
from collections.abc import Mapping, Sequence

from som_tui.characters import CAPITALS
from som_tui.font import FontInfo
from som_tui.glyph import Glyph
from som_tui.sample import Sample, printable


def write(samples: Sequence[Sample], infos: Mapping[str, FontInfo]) -> str:
    """Return each sample's heading and picture. The format has no place for `infos`."""
    return "\n".join(f"{_heading(sample)}\n{picture(sample.glyph)}\n" for sample in samples)


def picture(glyph: Glyph) -> str:
    return "\n".join(glyph.rows)


def _heading(sample: Sample) -> str:
    """Return the line above a glyph: its letter, a ? if not taught, its offset and its font."""
    letter = sample.letter or ""
    mark = letter if letter in ("", *CAPITALS) else f"'{letter}'"
    mark += "" if sample.taught and letter else "?"
    drop = f" drop {sample.drop}" if sample.drop else ""
    return f"{mark}{drop}: {_quoted(sample.font)}"


def _quoted(name: str) -> str:
    """Quote a font's name as JSON if it has control characters, or could be mistaken for JSON."""
    looks_quoted = name.startswith('"') and "\\" in name
    return json.dumps(name) if looks_quoted or printable(name) != name else name
