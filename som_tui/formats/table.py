"""Every format, and the module that reads or writes it. A module is imported when first used."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from som_tui.formats.source import Source
from som_tui.sample import Sample


class Reader(NamedTuple):
    """Its module has `read(source)`, which returns or yields samples."""

    module: str
    suffixes: tuple[str, ...]
    is_font: bool = False  # its names are a designer's, so two files may use one by chance

    def read(self, source: Source) -> list[Sample]:
        return list(import_module(f"{__package__}.{self.module}").read(source))


class Writer(NamedTuple):
    """Its module has `write(samples)`, which returns the file's text."""

    module: str
    suffixes: tuple[str, ...]
    key: str  # chooses it in the app's export menu, where a and l are taken
    description: str
    is_font: bool = False  # it holds one font, with one glyph a letter

    @property
    def suffix(self) -> str:
        return self.suffixes[0]

    def write(self, samples: Sequence[Sample]) -> str:
        text: str = import_module(f"{__package__}.{self.module}").write(samples)
        return text


READERS = {
    "jsonl": Reader("jsonl", (".jsonl", ".ndjson")),
    "text": Reader("text", (".txt",)),
    "outline": Reader("outline", (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"), is_font=True),
    "bitmap": Reader("bitmap", (".bdf", ".pcf", ".psf", ".psfu", ".hex", ".yaff"), is_font=True),
    "image": Reader("image", (".png", ".jpg", ".jpeg", ".pbm", ".pgm", ".ppm")),
}

WRITERS = {
    "jsonl": Writer(
        "jsonl", (".jsonl", ".ndjson"), "j", "JSON Lines: with its history, for programs"
    ),
    "text": Writer("text", (".txt",), "t", "text: pictures in # and . to read, edit or paste"),
    "bdf": Writer("bdf", (".bdf",), "b", "BDF: for X11 and font editors", is_font=True),
    "c": Writer("gfx", (".h",), "c", "C header: for Arduino's Adafruit GFX", is_font=True),
}
