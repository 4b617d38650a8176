"""Turn the faces of a font file into samples, and count the characters that are left out."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from som_tui.characters import CAPITALS, DIGITS, character_order, in_set, is_character
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats.check import arrays
from som_tui.formats.check.choosing import FEWEST, Judge, Trial, choose
from som_tui.formats.check.file import File
from som_tui.formats.check.placing import Placer, within_limit
from som_tui.formats.fit import fit
from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.layouts import Array
from som_tui.formats.read.source import REPORT_EVERY, OtherKind
from som_tui.glyph import SIDE
from som_tui.sample import Sample, printable

# A font is refused unless at least this share of its capitals look like their letters.
LEGIBLE_SHARE = 0.25
# The same limit as `LEGIBLE_SHARE`, for a font whose file says that it holds symbols. It is higher
# because such fonts often hold Greek, and half of the Greek capitals look Latin.
SYMBOLS_SHARE = 0.75
# A bitmap that this many capitals share is only a placeholder for missing characters.
PLACEHOLDER = 8
MOST_LISTED = 100  # A message lists at most this many characters.
MAX_ARRAYS = 32  # Only this many of a source file's arrays are looked at, the longest first.
MAX_NOTICE = 10_000  # A copyright notice is cut to this many characters. A BSD licence has 1,500.
MEASURED = (*CAPITALS, *DIGITS, "x")  # the characters that show a face's size and baseline

# An array with a name like this gives its font the name of the file.
_GENERIC_NAME = re.compile(r"(?i)[\W_]*(?:fonts?|data|table|chars|glyphs|list|dict|_)*")


def add_faces(found: Iterable[Face | Array | UserError], file: File, judge: Judge | None) -> None:
    """Add each face's samples to `file`. The file is refused only if every face fails."""
    source, failures, name_counts = file.source, list[UserError](), Counter[str]()
    digest = hashlib.sha256(source.data).hexdigest()[:32]
    for number, face in enumerate(found):
        if isinstance(face, Array) and number == MAX_ARRAYS:
            only = f"Only the {MAX_ARRAYS} longest arrays of {source.name} were looked at"
            file.notes.insert(0, f"{only}; put any other font in a file of its own.")
            break
        try:
            if isinstance(face, UserError):
                raise face
            if isinstance(face, Array):
                name = source.font_name("" if _GENERIC_NAME.fullmatch(face.name) else face.name)
                face = arrays.face_of(face, name, file, judge)
            name_counts[face.name] += 1
            suffix = f" #{name_counts[face.name]}" if name_counts[face.name] > 1 else ""
            face = face._replace(name=source.font_name(face.name + suffix))
            if judge and not (face.is_exported or source.options.force):
                face = _legible(face, file, judge)
            _add_face(face, file, f"{digest}/{number}")
        except UserError as error:
            failures.append(error)
        source.check_glyphs(len(file.samples))
    if failures and not file.samples:
        raise next((error for error in failures if not isinstance(error, OtherKind)), failures[0])
    faults = [error for error in failures if not isinstance(error, OtherKind | arrays.NoFont)]
    file.problems += dict.fromkeys(map(str, faults))


def _legible(face: Face, file: File, judge: Judge) -> Face:
    """Return the typeface, inverted if only that is legible. A font of symbols is refused."""

    def draw_negative(character: str) -> Raster:
        raster = face.draw(character)
        return Raster.cropped(~raster.ink, raster.left, raster.top, raster.advance)

    negative = face._replace(draw=draw_negative, has_baseline=False)
    capitals = list(_real_glyphs({c: face.draw(c) for c in CAPITALS if c in face.characters}))
    ways = (face, negative)
    trials = (Trial(way, [fit(way.draw(c).ink) for c in capitals], capitals) for way in ways)
    taken = choose(trials, judge).taken
    share = SYMBOLS_SHARE if face.declares_symbols else LEGIBLE_SHARE
    can_tell = face.declares_symbols or taken.labelled >= FEWEST
    if can_tell and taken.agreed < share * taken.labelled:
        raise file.source.error(
            f"{face.name} seems to be a symbol font, or illegible, as only {taken.agreed} of its "
            f"{taken.labelled} capitals look like their letters; use --force to import it anyway"
        )
    if taken.way is negative:
        file.notes.append(f"Read {face.name} as a negative, as it is legible only that way.")
    return taken.way


def _real_glyphs(rasters: Mapping[str, Raster]) -> dict[str, Raster]:
    """Leave out blanks, and placeholders for missing characters."""
    placeholders = _placeholders(rasters)
    return {
        c: each for c, each in rasters.items() if each.inked and each.picture not in placeholders
    }


def _placeholders(rasters: Mapping[str, Raster]) -> set[tuple[int, bytes]]:
    """Return the bitmaps, usually boxes, that many capitals share."""
    uses = Counter(rasters[c].picture for c in CAPITALS if c in rasters)
    return {picture for picture, count in uses.items() if count >= PLACEHOLDER}


def _add_face(face: Face, file: File, digest: str) -> None:
    """Put the characters that were asked for on the grid, and record the font's spacing."""
    source = file.source
    present = sorted(filter(is_character, face.characters), key=character_order)
    wanted_set = source.options.characters or source.options.from_fonts
    if face.is_exported and wanted_set == "latin" and not source.options.characters:
        wanted_set = "all"  # The user chose each of its characters.
    wanted = [c for c in present if in_set(c, wanted_set)]
    measured = {c: face.draw(c) for c in MEASURED if c in face.characters}
    placeholders, placer = _placeholders(measured), _placer(face, measured, wanted)

    samples: list[Sample] = []
    shrunk = []
    spaces = {c: face.draw(c).advance for c in sorted(filter(_is_space, face.characters))}
    for count, character in enumerate(wanted, 1):
        if count % REPORT_EVERY == 0:
            source.progress(count, len(wanted))
        raster = measured.get(character) or face.draw(character)
        if not raster.inked:
            if raster.advance != spaces.get(" "):  # A missing character is set as a space anyway.
                spaces[character] = raster.advance
        elif not placeholders or raster.picture not in placeholders:
            samples.append(placer.sample(raster, face.name, character))
            if max(raster.ink.shape) > SIDE:
                shrunk.append(character)
    if not samples:
        raise source.error(_none_wanted(face.name, wanted_set, sorted(set(present) - set(wanted))))

    file.samples += samples
    file.fonts[face.name] = _font_info(face, placer, spaces, digest)
    file.left_out += len(present) - len(wanted)
    file.unnamed += face.unnamed
    if shrunk:
        which = "every character" if placer.is_scaled else _listed(shrunk)
        file.shrunk.append(printable(f"Shrank {which} of {face.name} to fit the grid."))


def _placer(face: Face, measured: Mapping[str, Raster], wanted: Sequence[str]) -> Placer:
    """Measure a typeface's heights from its capitals and digits, or else its other characters."""
    guides = _real_glyphs(measured) or _real_glyphs({c: face.draw(c) for c in wanted[:MOST_LISTED]})
    placer = Placer.measure(guides, face.has_baseline)
    if face.grid_top is not None:
        return placer._replace(grid_top=face.grid_top, baseline=-face.grid_top)
    return placer


def _font_info(face: Face, placer: Placer, spaces: Mapping[str, int], digest: str) -> FontInfo:
    """Return what the library keeps of a face besides its glyphs.

    A scaled face loses its spacing.
    """
    notice = face.notice.strip()[:MAX_NOTICE].encode(errors="replace").decode()
    info = FontInfo(baseline=placer.baseline, notice=notice, source=digest)
    if placer.is_scaled:
        return info
    if face.ascent is not None:
        info = info._replace(ascent=within_limit(face.ascent + placer.grid_top + placer.baseline))
    spaces = {character: within_limit(max(0, advance)) for character, advance in spaces.items()}
    line = within_limit(face.line) if face.line and face.line > 0 else None
    return info._replace(spacing="imported", spaces=spaces, line=line)


def _is_space(character: str) -> bool:
    return len(character) == 1 and unicodedata.category(character) == "Zs"


def _none_wanted(font: str, wanted: str, others: Sequence[str]) -> str:
    """Return the error message for a font that has no character of the set `wanted`."""
    lacks = "Latin capitals" if wanted == "capitals" else f"characters of the set '{wanted}'"
    if not others:
        return f"{font} has no {lacks}, or only boxes or blanks in their places"
    return f"{font} has no {lacks}; it has {_listed(others)}; use --characters all to take those"


def _listed(characters: Sequence[str]) -> str:
    more = len(characters) - MOST_LISTED
    return " ".join(characters[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
