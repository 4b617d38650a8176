"""What a reader is given, and the limits that it keeps to."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from pathlib import Path

from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.glyph import Glyph
from som_tui.options import Options
from som_tui.sample import MAX_NAME, Sample, font_name, printable

MAX_BYTES = 64 * 2**20  # in a file, after unzipping too
MAX_PIXELS = 50_000_000  # in an image, or any other picture of one letter
MAX_GLYPHS = 200_000  # in an import
MAX_LINE = 1_000_000  # characters in a line of text
REPORT_EVERY = 512  # lines between reports of progress

TOO_MANY_BYTES = f"it is larger than {MAX_BYTES // 2**20} MB, the limit for a file (unzipped)"
TOO_MANY_PIXELS = f"it is larger than {MAX_PIXELS // 10**6} megapixels, the limit; scale it down"
NOT_UTF8 = 'this is not UTF-8 text; save it as UTF-8 (in Excel, "CSV UTF-8")'

Recogniser = Callable[[Sequence[Glyph], str], Sequence[tuple[str, float]]]
"""For each glyph, the character of the named set that it is most like, and that one's score."""

_UNDECODED = re.compile("[\udc80-\udcff]")


class OtherKind(UserError):
    """The file was never meant to hold glyphs, so in a folder it is passed over."""


@dataclass
class Source:
    """One file, already unzipped, and what its reader has to tell besides the samples."""

    path: Path  # without any .gz
    name: str  # for messages
    data: bytes = b""
    options: Options = Options()  # noqa: RUF009 (it is immutable)
    recognise: Recogniser | None = None
    folder: str | None = None  # the one that was named, unless this file was named itself
    progress: Callable[[int, int], None] = lambda done, total: None  # (0, 1) only lets it cancel
    problems: list[str] = field(default_factory=list)  # a line for each part that failed
    notes: list[str] = field(default_factory=list)  # sentences for the summary
    shrunk: list[str] = field(default_factory=list)  # a sentence for each font that was shrunk
    fonts: dict[str, FontInfo] = field(default_factory=dict)  # by name
    left_out: int = 0  # characters that it has, but that are not in the set that was asked for
    is_font: bool = False  # so another file may use the same font name by chance
    is_backup: bool = False  # so the limits on bytes and glyphs don't hold
    has_capitals: bool = False  # among its labels so far
    named: bool = False  # its label is in its name or its folder's
    white_paper: bool = False  # its high grey levels are the paper
    grey_pictures: list[list[str]] | None = None  # gathered to find that out

    def font_name(self, name: str = "") -> str:
        """A name from a file is cut to the limit, and an empty one becomes the file's own."""
        return font_name((name.strip() or self.path.stem.strip() or "Unnamed")[:MAX_NAME])

    def unlabelled(self) -> Sample:
        """What a sample of this file is like, until it has a glyph and a label."""
        return Sample(Glyph(), self.font_name())

    def lines(self) -> Iterator[str]:
        """One at a time and without their ends, so that a large file takes little memory."""
        data = BytesIO(self.data)
        text = TextIOWrapper(data, "utf-8-sig", "surrogateescape")
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
            if number % REPORT_EVERY == 0:
                self.progress(data.tell(), len(self.data))
            if "\0" in line or (not line.isascii() and _UNDECODED.search(line)):
                raise self.error(NOT_UTF8, number)
            if len(line) == MAX_LINE:
                raise self.error(f"it has {MAX_LINE:,} characters or more; shorten it", number)
            yield line.removesuffix("\n")

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def error(self, cause: object, line: int | None = None) -> UserError:
        where = self.name if line is None else f"{self.name} line {line}"
        return UserError(printable(f"{where}: {cause}"))

    def check_pixels(self, width: int, height: int) -> None:
        if width * height > MAX_PIXELS:
            raise self.error(TOO_MANY_PIXELS)

    def check_glyphs(self, count: int) -> None:
        if count > MAX_GLYPHS and not self.is_backup:
            raise self.error(f"more than {MAX_GLYPHS:,} glyphs, the limit; take them in parts")
