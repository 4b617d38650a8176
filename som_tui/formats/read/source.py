"""The input of every reader, the pictures that readers yield, and the limits on both."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Literal, NamedTuple

from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.options import Options
from som_tui.sample import MAX_NAME, Sample, font_name, printable

MAX_BYTES = 64 * 2**20  # the most bytes in a file, before and after unzipping
MAX_PIXELS = 50_000_000  # the most pixels in an image, or cells in any other picture
MAX_GLYPHS = 200_000  # the most glyphs in one import
MAX_FACES = 1000  # the most fonts in one file; the largest real collections have under 100
MAX_LINE = 1_000_000  # A line of text must have fewer characters than this.
# Progress is reported each time that this many lines or glyphs have been read.
REPORT_EVERY = 512

TOO_MANY_BYTES = f"it is larger than {MAX_BYTES // 2**20} MB, the limit for a file (unzipped)"
TOO_MANY_PIXELS = f"it is larger than {MAX_PIXELS // 10**6} megapixels, the limit; scale it down"
NOT_UTF8 = 'this is not UTF-8 text; save it as UTF-8 (in Excel, "CSV UTF-8")'

# Where a picture's label came from.
Origin = Literal[
    "exact",  # The label is exactly that character, or the picture has no label.
    "written",  # A person wrote the label, perhaps as a small letter that means its capital.
    "name",  # The label comes from the name of the file or of its folder.
    "class",  # The label is a class number, which has yet to be turned into a character.
    "counter",  # There is no label: a number beside the picture was taken as a counter.
    "columns",  # There is no label: the table has a column for each class, but no names for them.
]
# What # stands for in a picture's rows, when the file doesn't say which pixel value is the ink.
Tone = Literal[
    "",  # The # is certainly ink.
    "ones",  # 1, among 0 or -1
    "high",  # the higher numbers, among grey levels
    "dark",  # the darker pixels of an image
]
Form = Literal[
    "drawn",  # rows of pixels, written as text
    "vector",  # all the pixels in one row, so that the bitmap's width is unknown
    "folded",  # a flattened bitmap that has been cut into rows
    "image",  # pixels in two clear shades
    "photo",  # pixels in many shades
]

_UNDECODED = re.compile("[\udc80-\udcff]")


class OtherKind(UserError):
    """The file was never meant to hold glyphs, so a folder's import skips it without complaint."""


class Picture(NamedTuple):
    """A bitmap of any size from a file, before it is converted to a 7x7 glyph."""

    sample: Sample  # has the font and the label; its glyph is blank as long as there are `rows`
    origin: Origin = "exact"
    rows: Sequence[str] = ()  # strings of # and ., from the top down
    tone: Tone = ""
    form: Form = "drawn"
    line: int | None = None  # where it starts in its file
    # The labels in a header row above the picture, for use if each column proves to be a letter.
    column_labels: Sequence[str] = ()

    def with_label(self, letter: str | None) -> "Picture":
        """Return a copy with another label. With None, the sample is no longer marked as taught."""
        if letter:
            return self._replace(sample=self.sample._replace(letter=letter))
        sample = self.sample._replace(letter=None, taught=False, confirmed=False, corrected=False)
        return self._replace(sample=sample, origin="exact")


class Source(NamedTuple):
    """One file, already unzipped."""

    path: Path  # without any .gz
    name: str  # the file's name as messages show it
    data: bytes = b""
    options: Options = Options()
    folder: str | None = None  # the folder that the user named, if the file was found in one
    progress: Callable[[int, int], None] = lambda done, total: None  # (0, 1) only lets it cancel
    is_backup: bool = False  # The limits on bytes and glyphs don't apply to a backup.

    def font_name(self, name: str = "") -> str:
        """Cut a font's name to the limit. An empty name is replaced by the file's name."""
        return font_name((name.strip() or self.path.stem.strip() or "Unnamed")[:MAX_NAME])

    def unlabelled(self) -> Picture:
        """Return a picture with no rows and no label, in a font that is named after the file."""
        return Picture(Sample(Glyph(), self.font_name()))

    def lines(self, ends: bool = False) -> Iterator[str]:
        """Decode the file as UTF-8, a line at a time. With `ends`, lines keep their line ends."""
        data = BytesIO(self.data)
        text = TextIOWrapper(data, "utf-8-sig", "surrogateescape", newline="" if ends else None)
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE), ""), 1):
            if number % REPORT_EVERY == 0:
                self.progress(data.tell(), len(self.data))
            if "\0" in line or (not line.isascii() and _UNDECODED.search(line)):
                raise self.error(NOT_UTF8, number)
            if len(line) == MAX_LINE:
                raise self.error(f"it has {MAX_LINE:,} characters or more; shorten it", number)
            yield line if ends else line.removesuffix("\n")

    def error(self, cause: object, line: int | None = None) -> UserError:
        """Return an error that starts with the file's name, and the line if one is given."""
        where = self.name if line is None else f"{self.name} line {line}"
        return UserError(printable(f"{where}: {cause}"))

    def check_pixels(self, width: int, height: int) -> None:
        if width * height > MAX_PIXELS:
            raise self.error(TOO_MANY_PIXELS)

    def check_faces(self, count: int) -> None:
        if count > MAX_FACES:
            raise self.error(f"it has more than {MAX_FACES:,} fonts, the limit; split it")

    def check_glyphs(self, count: int) -> None:
        if count > MAX_GLYPHS and not self.is_backup:
            raise self.error(f"more than {MAX_GLYPHS:,} glyphs, the limit; take them in parts")
