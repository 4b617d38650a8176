"""The faces of a font file as samples: which characters are taken, and what is said of the rest."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from som_tui.characters import CAPITALS, DIGITS, character_order, in_set, is_character
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats.check import codes, layouts
from som_tui.formats.check.judging import Agreement, File, Judge, likenesses
from som_tui.formats.check.placing import Placer, within_limit
from som_tui.formats.fit import fit
from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.fonts.code import Array
from som_tui.formats.read.source import REPORT_EVERY, OtherKind
from som_tui.glyph import SIDE
from som_tui.sample import Sample, printable

DECLARED_SHARE = 0.75  # of its capitals must agree if it says it has symbols: half of Greek's do
BOX = 8  # capitals: a picture that this many share only stands in for missing characters
NAMED = 100  # characters that a message lists
MAX_ARRAYS = 32  # of a file's arrays are looked at; the longest come first
MAX_NOTICE = 10_000  # characters; a BSD licence has 1,500
MEASURED = (*CAPITALS, *DIGITS, "x")  # the characters that show a face's size and baseline

_GENERIC = re.compile(r"(?i)[\W_]*(?:fonts?|data|table|chars|glyphs|list|dict|_)*")  # as a name


def take(found: Iterable[Face | Array | UserError], file: File) -> None:
    """A file of several faces or arrays is read if any of them can be."""
    source, failures, names = file.source, list[UserError](), Counter[str]()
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
                name = source.font_name("" if _GENERIC.fullmatch(face.name) else face.name)
                face = layouts.face_of(face, name, file)
            names[face.name] += 1
            twin = f" #{names[face.name]}" if names[face.name] > 1 else ""
            face = _checked(face._replace(name=source.font_name(face.name + twin)), file)
            file.samples += _samples(file, face, f"{digest}/{number}")
        except UserError as error:
            failures.append(error)
        source.check_glyphs(len(file.samples))
    faults = [error for error in failures if not isinstance(error, OtherKind)]
    if failures and not file.samples:
        raise (faults or failures)[0]
    file.problems += dict.fromkeys(map(str, faults))


def _checked(face: Face, file: File) -> Face:
    """Mend a face whose capitals don't look like their letters, or refuse it."""
    judge = file.doubter
    if not (judge and face.inferred):
        return face
    capitals = _guides({c: face.draw(c) for c in CAPITALS if c in face.characters})
    glyphs = [fit(each.ink) for each in capitals.values()]
    read = likenesses(glyphs, judge, ["capitals"])
    given = Agreement.of(zip(capitals, read, strict=True))
    if face.declares_symbols:
        if given.agreed >= DECLARED_SHARE * given.given:
            return face
    elif given.mostly:
        return face
    elif mended := _mended(face, given, judge, file):
        return mended
    elif not given.is_wrong:
        return face
    raise file.source.error(
        f"{face.name} seems to be a symbol font, or illegible, as only {given.agreed} of its "
        f"{given.given} capitals look like their letters; use --force to import it anyway"
    )


def _mended(face: Face, given: Agreement, judge: Judge, file: File) -> Face | None:
    table = {ord(c): face.draw(c) for c in face.characters if len(c) == 1 and c < "\u0100"}
    if not (found := codes.legible(table, 0, judge)):
        return None
    drawn, order, slip = found
    if order.agreement.agreed <= 2 * given.agreed or not (slip or order.first):
        return None
    moved = f", with A at code {ord('A') - order.first}" if order.first else ""
    file.notes.append(f"Read {face.name}{slip}{moved}, as only so is it legible.")
    unnamed = sum(each.inked for each in table.values()) - len(drawn)
    face = face._replace(characters=drawn, draw=drawn.__getitem__)
    return face._replace(has_baseline=False, unnamed=unnamed)


def _guides(drawn: Mapping[str, Raster]) -> dict[str, Raster]:
    """Without blanks, and boxes that stand in for missing characters."""
    boxes = _boxes(drawn)
    return {c: each for c, each in drawn.items() if each.inked and each.picture not in boxes}


def _boxes(drawn: Mapping[str, Raster]) -> set[tuple[int, bytes]]:
    uses = Counter(drawn[c].picture for c in CAPITALS if c in drawn)
    return {picture for picture, count in uses.items() if count >= BOX}


def _samples(file: File, face: Face, digest: str) -> list[Sample]:
    source = file.source
    present = sorted(filter(is_character, face.characters), key=character_order)
    wanted_set = source.options.characters or source.options.from_fonts
    if face.grid_top is not None and wanted_set == "latin" and not source.options.characters:
        wanted_set = "all"  # Its maker chose each of them.
    wanted = [c for c in present if in_set(c, wanted_set)]
    measured = {c: face.draw(c) for c in MEASURED if c in face.characters}
    boxes, guides = _boxes(measured), _guides(measured)
    others = (each for each in map(face.draw, wanted[:NAMED]) if each.inked)
    placer = Placer.measure(guides or dict(zip(wanted, others, strict=False)), face.has_baseline)
    if face.grid_top is not None:
        placer = placer._replace(grid_top=face.grid_top, baseline=-face.grid_top)

    samples, shrunk = [], []
    spaces = {c: face.draw(c).advance for c in sorted(filter(_is_space, face.characters))}
    for count, character in enumerate(wanted, 1):
        if count % REPORT_EVERY == 0:
            source.progress(count, len(wanted))
        drawn = measured.get(character) or face.draw(character)
        if not drawn.inked:
            if drawn.advance != spaces.get(" "):  # Text sets a lacking character as a space anyway.
                spaces[character] = drawn.advance
        elif drawn.picture not in boxes:
            samples.append(placer.sample(drawn, face.name, character))
            if max(drawn.ink.shape) > SIDE:
                shrunk.append(character)
    if not samples:
        raise source.error(_none_wanted(face.name, wanted_set, sorted(set(present) - set(wanted))))

    file.left_out += len(present) - len(wanted)
    file.unnamed += face.unnamed
    if shrunk:
        which = "every character" if placer.is_scaled else _listed(shrunk)
        file.shrunk.append(printable(f"Shrank {which} of {face.name} to fit the grid."))
    notice = face.notice.strip()[:MAX_NOTICE].encode(errors="replace").decode()
    info = FontInfo(baseline=placer.baseline, notice=notice, source=digest)
    if not placer.is_scaled:
        spaces = {c: within_limit(max(0, advance)) for c, advance in spaces.items()}
        line = within_limit(face.line) if face.line and face.line > 0 else None
        info = info._replace(spacing="imported", spaces=spaces, line=line)
    file.fonts[face.name] = info
    return samples


def _is_space(character: str) -> bool:
    return len(character) == 1 and unicodedata.category(character) == "Zs"


def _none_wanted(font: str, wanted: str, others: Sequence[str]) -> str:
    lacks = "Latin capitals" if wanted == "capitals" else f"characters of the set '{wanted}'"
    if not others:
        return f"{font} has no {lacks}, or only boxes or blanks in their places"
    return f"{font} has no {lacks}; it has {_listed(others)}; use --characters all to take those"


def _listed(characters: Sequence[str]) -> str:
    more = len(characters) - NAMED
    return " ".join(characters[:NAMED]) + (f" and {more:,} more" if more > 0 else "")
