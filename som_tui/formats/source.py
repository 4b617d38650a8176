"""What a reader is given, and the limits that it keeps to."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.sample import MAX_NAME, font_name, printable

MAX_BYTES = 64 * 2**20  # in a file, after unzipping too
MAX_PIXELS = 50_000_000  # in an image, or any other picture of one letter
MAX_GLYPHS = 200_000  # in an import
REPORT_EVERY = 2048  # lines between reports of progress, which is about 10 ms


class OtherKind(UserError):
    """The file was never meant to hold glyphs, so in a folder it is passed over."""


class Source(NamedTuple):
    """One file, already unzipped."""

    path: Path  # without any .gz
    name: str  # for messages
    data: bytes
    progress: Callable[[int, int], None]  # told the work done and the work in all
    problems: list[str]  # A reader adds a line for each part that it had to leave out.

    @property
    def font(self) -> str:
        """The name for a font that has none."""
        return self.font_called("")

    def font_called(self, name: str) -> str:
        """A name that nobody typed is cut to the limit, and an empty one is the file's."""
        return font_name((name.strip() or self.path.stem.strip() or "Unnamed")[:MAX_NAME])

    def lines(self) -> list[str]:
        try:
            text = self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.error("this is not UTF-8 text; save it as UTF-8", line) from None
        return split_lines(text)

    def error(self, cause: object, line: int | None = None) -> UserError:
        where = self.name if line is None else f"{self.name} line {line}"
        return UserError(printable(f"{where}: {cause}"))

    def check_glyphs(self, count: int) -> None:
        if count > MAX_GLYPHS:
            raise self.error(f"more than {MAX_GLYPHS:,} glyphs, the limit; take them in parts")

    def check_pixels(self, width: int, height: int) -> None:
        if width * height > MAX_PIXELS:
            raise self.too_many_pixels()

    def too_many_pixels(self) -> UserError:
        limit = f"{MAX_PIXELS // 10**6} megapixels, the limit"
        return self.error(f"the picture is larger than {limit}; scale it down")

    def check_bytes(self, size: int) -> None:
        if size > MAX_BYTES:
            limit = f"{MAX_BYTES // 2**20} MB, the limit for a file (unzipped)"
            raise self.error(f"it is larger than {limit}; use a smaller one")


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, leave alone the rarer separators, which a font's name may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
