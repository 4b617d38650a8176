"""How files are to be read. The commands, the app's prompts and Python all give these options."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import NamedTuple

from som_tui.characters import SETS
from som_tui.errors import UserError

MAX_SIDE = 1000  # pixels in a `--size`, or in a bitmap font's glyph
INKS = ("dark", "light")


class Options(NamedTuple):
    """How to read files. Most fields stand for the command-line option of the same name."""

    characters: str | None = None  # one of `characters.SETS`: only these are taken
    size: tuple[int, int] | None = None  # the width and height of one picture
    force: bool = False  # take the file as it is, even if it seems to make no sense
    from_fonts: str = "latin"  # the set taken from a font file when `characters` is None
    pipes: bool = True  # whether a path may be a pipe or a device, which can wait for ever
    ink: str | None = None  # one of `INKS`: the tone of the ink, where low numbers are dark
    unlabelled: bool = False  # the labels won't be used, so wrong ones stop nothing

    @classmethod
    def of(cls, given: Namespace, importing: bool) -> "Options":
        """Make options from parsed arguments.

        Of a font file, an import with labels takes the Latin characters, and anything else takes
        only the capitals.
        """
        unlabelled = getattr(given, "unlabelled", False)
        from_fonts = "latin" if importing and not unlabelled else "capitals"
        options = cls(given.characters, given.size, given.force, from_fonts)
        return options._replace(ink=given.ink, unlabelled=unlabelled)


def parse_size(text: str) -> tuple[int, int]:
    """Parse a size such as `5x7` as its width and height."""
    found = re.fullmatch(r"\s*(\d{1,4})\s*[xX×]\s*(\d{1,4})\s*", text)
    if not found or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        sides = f"a width and a height from 1 to {MAX_SIDE:,}"
        raise UserError(f"{text!r:.40} is not a size; give {sides}, such as 5x7")
    return int(found[1]), int(found[2])


def argument_type(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Wrap a parser for argparse's `type`, so that its `UserError` is reported as bad usage."""

    def parsed(text: str) -> object:
        try:
            return parse(text)
        except UserError as error:
            raise ArgumentTypeError(error) from None

    return parsed


def add_characters(parser: ArgumentParser) -> None:
    parser.add_argument("--characters", choices=SETS, metavar="SET", help=f"only {', '.join(SETS)}")


def add_file_options(parser: ArgumentParser, importing: bool) -> None:
    """Add the options of every command that reads files, and of an import if `importing`."""
    add_characters(parser)
    size = argument_type(parse_size)
    parser.add_argument("--size", type=size, metavar="WxH", help="the size of one picture")
    parser.add_argument("--ink", choices=INKS, help="which tone is ink; low numbers are dark")
    parser.add_argument("--force", action="store_true", help="take a doubtful file as it is")
    if importing:
        parser.add_argument("--font", metavar="NAME", help="file them all under this font")
        parser.add_argument("--unlabelled", action="store_true", help="ignore letters: apply all")
