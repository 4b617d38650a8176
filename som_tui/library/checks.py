"""Checks of the arguments that a user's program gives to `Library`.

Each function returns its argument in the form that the library uses, or raises `UserError`.
"""

from collections.abc import Callable, Iterable
from numbers import Real
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, TypeVar

from som_tui.characters import checked_character, checked_set, is_character
from som_tui.errors import BLANK_GRID, UserError
from som_tui.font import SPACINGS, Font, FontInfo, Spacing
from som_tui.glyph import CELLS, Glyph
from som_tui.library.changes.pending import Edit
from som_tui.library.store.query import Query
from som_tui.network import checked_network, recognise
from som_tui.options import MAX_SIDE, Options, parse_size
from som_tui.sample import FLAGS, MAX_OFFSET, Sample, font_name

if TYPE_CHECKING:
    from som_tui.formats import Loaded
    from som_tui.library.drafts.drafts import Draft

Picture = Any  # a `Glyph`, or rows of any size: strings of # and ., lists of numbers or an array
T = TypeVar("T")

MAX_INTEGER = 2**63 - 1  # the largest integer that SQLite can store
_PLAIN_TYPES = frozenset([Glyph, str, bool, int, type(None)])
_PLAIN_OFFSETS = frozenset([None, *range(-MAX_OFFSET, MAX_OFFSET + 1)])


def typed(given: object, kind: type[T], wanted: str) -> T:
    if not isinstance(given, kind):
        raise UserError(f"{given!r:.40} is not {wanted}")
    return given


def several(given: object, wanted: str) -> list[Any]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise UserError(f"{given!r:.40} is not {wanted}")
    return list(given)


def text(given: object) -> str:
    """Check a string. A lone surrogate, which stands for an undecodable byte, becomes a ?."""
    return typed(given, str, "text").encode(errors="replace").decode()


def whole(given: Any, what: str, most: int = MAX_INTEGER, least: int = 0) -> int:
    """Check a whole number within limits. A numpy number is converted to an int."""
    is_number = isinstance(given, Real)
    if not (is_number and least <= given <= most and given % 1 == 0):
        limits = f"from {least} up" + ("" if most == MAX_INTEGER else f" to {most}")
        raise UserError(f"{what} is a whole number {limits}, not {given!r:.40}")
    return int(given)


def offset(given: object, what: str = "a drop") -> int:
    return whole(given, what, MAX_OFFSET, -MAX_OFFSET)


def flag(given: Any, what: str) -> bool:
    if getattr(given, "ndim", 0) or given not in (False, True):
        raise UserError(f"{what} is True or False, not {given!r:.40}")
    return bool(given)


def glyph(picture: Picture) -> Glyph:
    if not isinstance(picture, Glyph):
        from som_tui.formats import to_glyph

        return to_glyph(picture, recognise)
    bits = whole(picture.bits, f"a glyph's {CELLS} bits", 2**CELLS - 1)
    if not bits:
        raise UserError(BLANK_GRID)
    return Glyph(bits)


def name(font: object) -> str:
    if not isinstance(font, str):
        raise UserError(f"a font is given by its name, not {font!r:.40}")
    return font_name(font)


def drawing(picture: Picture, font: str, letter: str | None, drop: int) -> Sample:
    return Sample(glyph(picture), name(font), letter, drop=offset(drop))


def sample(given: object) -> Sample:
    """Check a sample, and drop its id, which would be another library's.

    Its letter counts as taught, unless it is the one that a network read, as in an applied sample.
    """
    checked = typed(given, Sample, "a Sample; `Library.load` reads those from files")
    fields: dict[str, Any] = {
        field: flag(getattr(checked, field), f"a Sample's {field}") for field in FLAGS
    }
    optional: dict[str, Callable[[object], object]] = {
        "letter": checked_character,
        "read_as": checked_character,
        "read_by": checked_network,
        "donor": name,
        "bearing": lambda cells: offset(cells, "a bearing"),
        "advance": lambda cells: offset(cells, "an advance"),
    }
    for field, check in optional.items():
        value = getattr(checked, field)
        is_missing = value is None or (isinstance(value, str) and not value)
        fields[field] = None if is_missing else check(value)
    if fields["taught"] or fields["letter"] not in (None, fields["read_as"]):
        fields.update(letter=checked_character(checked.letter), taught=True)
    return Sample(glyph(checked.glyph), name(checked.font), drop=offset(checked.drop), **fields)


def is_plain(given: object) -> bool:
    """Return whether a sample holds only valid plain values. This is quicker than `sample`."""
    return (
        isinstance(given, Sample)
        and _PLAIN_TYPES.issuperset(map(type, given))
        and _PLAIN_OFFSETS.issuperset((given.drop, given.bearing, given.advance))
        and (given.letter is None or is_character(str(given.letter)))
    )


def font(given: object) -> Font:
    checked = typed(given, Font, "a Font; `Library.font` gives one by its name")
    glyphs = {
        checked_character(letter): entry if is_plain(entry) else sample(entry)
        for letter, entry in typed(checked.glyphs, dict, "a dict of Samples").items()
    }
    return checked._replace(glyphs=glyphs, info=info(checked.info))


def info(given: object) -> FontInfo:
    checked = typed(given, FontInfo, "a FontInfo")
    spaces = typed(checked.spaces, dict, "a dict of advances")
    return FontInfo(
        spacing=spacing(checked.spacing) or "proportional",
        spaces={text(space): offset(cells, "an advance") for space, cells in spaces.items()},
        baseline=None if checked.baseline is None else offset(checked.baseline, "a baseline"),
        line=None if checked.line is None else offset(checked.line, "a line's height"),
        notice=text(checked.notice),
        source=text(checked.source),
        ascent=None if checked.ascent is None else offset(checked.ascent, "an ascent"),
    )


def letters(given: object) -> list[str]:
    """Check a string or a list of characters, leaving out any item that is not one character."""
    items = given if isinstance(given, str) else several(given, "some letters")
    return list(filter(is_character, map(text, items)))


def edit(given: object) -> Edit:
    checked = typed(given, Edit, "an Edit")
    if not all(
        map(is_plain, several(checked.before, "samples") + several(checked.after, "samples"))
    ):
        raise UserError("give an Edit as the library returned it, or its inverse")
    return checked


def draft(given: object) -> "Draft":
    from som_tui.library.drafts.drafts import Draft

    checked = typed(given, Draft, "a Draft; `Library.draft` gives those")
    return checked._replace(
        letter=checked_character(checked.letter),
        glyph=glyph(checked.glyph),
        drop=offset(checked.drop),
        donor=name(checked.donor),
        built_in=flag(checked.built_in, "a Draft's built_in"),
        notice=text(checked.notice),
    )


def loaded(given: object) -> "Loaded":
    """Check what `Library.load` returned, or wrap a list of samples as if it had."""
    from som_tui.formats import Loaded

    if isinstance(given, Loaded):
        samples = [
            entry if is_plain(entry) and not entry.id else sample(entry)
            for entry in several(given.samples, "a list of Samples")
        ]
        return given._replace(
            samples=samples,
            fonts={face: info(face_info) for face, face_info in given.fonts.items()},
        )
    listed = several(given, "a list of Samples; `Library.load` reads those from files")
    return Loaded(list(map(sample, listed)), {}, {}, [], 0, [])


def query(given: object) -> Query:
    checked = typed(given, Query, 'a Query, such as som_tui.Query(font="Mine")')
    fonts = (
        None
        if checked.fonts is None
        else tuple(map(text, several(checked.fonts, "a list of names")))
    )
    ids = None if checked.ids is None else several(checked.ids, "a list of ids")
    return checked._replace(
        letter=None if checked.letter is None else text(checked.letter),
        font=None if checked.font is None else text(checked.font),
        read_as=None if checked.read_as is None else text(checked.read_as),
        needs_look=flag(checked.needs_look, "a Query's needs_look"),
        fonts=fonts,
        search=text(checked.search),
        ids=None
        if ids is None
        else tuple(number if type(number) is int else whole(number, "an id") for number in ids),
        glyph=None if checked.glyph is None else whole(checked.glyph, "a Query's glyph"),
        taught=None if checked.taught is None else flag(checked.taught, "a Query's taught"),
    )


def path(given: object) -> str:
    checked = fspath(given) if isinstance(given, PathLike) else given
    if not isinstance(checked, str) or "\0" in checked:
        raise UserError(f"{given!r:.40} is not a path; give each path as a separate argument")
    return checked


def options(given: object) -> Options:
    checked = typed(Options() if given is None else given, Options, "a som_tui.Options")
    size: object = checked.size
    if not (size is None or isinstance(size, str)):
        size = "x".join(str(whole(side, "a side", MAX_SIDE, 1)) for side in several(size, "a size"))
    return checked._replace(
        size=None if size is None else parse_size(size),
        ink=None if checked.ink is None else text(checked.ink),
        force=flag(checked.force, "force"),
        unlabelled=flag(checked.unlabelled, "unlabelled"),
    )


def progress(given: T) -> T:
    if not callable(given):
        raise UserError(f"progress is a function, not {given!r:.40}")
    return given


def characters(given: object) -> str | None:
    return None if given is None else checked_set(typed(given, str, "the name of a set"))


def spacing(given: Spacing | None) -> Spacing | None:
    if given is not None and typed(given, str, "a spacing") not in SPACINGS:
        raise UserError(f"there is no spacing {given!r:.40}; use {', '.join(SPACINGS)}")
    return given
