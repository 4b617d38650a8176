"""The faces of a font file as samples: which characters are taken, and what is said of the rest."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from som_tui.characters import CAPITALS, DIGITS, character_order, in_set, is_character
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats.fit import fit
from som_tui.formats.read.placing import Placer, Raster, within_limit
from som_tui.formats.read.source import REPORT_EVERY, Source
from som_tui.glyph import SIDE
from som_tui.sample import Sample, printable

LATIN_SHARE = 0.25  # of its capitals must be recognised, or the face holds symbols
DECLARED_SHARE = 0.75  # the same, if it says that it does: half of the Greek capitals look Latin
BOX = 8  # capitals: a picture that this many share only stands in for missing characters
NAMED = 100  # characters that a message lists
MAX_FACES = 1000  # in a collection; the largest in use have under a hundred
MAX_NOTICE = 10_000  # characters; a BSD licence has 1,500
MEASURED = (*CAPITALS, *DIGITS, "x")  # the characters that show a face's size and baseline


class Face(NamedTuple):
    name: str
    characters: Collection[str]  # all that it has, its spaces included
    draw: Callable[[str], Raster]  # asked only for characters that are `needed`
    line: int | None = None  # pixels from one baseline to the next
    notice: str = ""
    has_baseline: bool = True  # if not, its capitals show where that is
    declares_symbols: bool = False


def needed(source: Source, character: str) -> bool:
    """It was asked for, or is a space, or is used to measure the face."""
    return character.isspace() or character in MEASURED or in_set(character, _wanted_set(source))


def read_faces(source: Source, count: int, face_at: Callable[[int], Face]) -> list[Sample]:
    """A file of several faces is read if any of them can be."""
    source.is_font = True
    samples: list[Sample] = []
    failures, names = [], Counter[str]()
    digest = hashlib.sha256(source.data).hexdigest()[:32]
    for number in range(count):
        source.progress(number, count)
        try:
            face = face_at(number)
            names[face.name] += 1
            twin = f" #{names[face.name]}" if names[face.name] > 1 else ""
            face = face._replace(name=source.font_name(face.name + twin))
            samples += _samples(source, face, f"{digest}/{number}")
        except UserError as error:
            failures.append(str(error))
        source.check_glyphs(len(samples))
    if failures and not samples:
        raise UserError(failures[0])
    source.problems.extend(dict.fromkeys(failures))
    return samples


def _wanted_set(source: Source) -> str:
    return source.options.characters or source.options.from_fonts


def _samples(source: Source, face: Face, digest: str) -> list[Sample]:
    present = sorted(filter(is_character, face.characters), key=character_order)
    wanted = [c for c in present if in_set(c, _wanted_set(source))]
    measured = {c: face.draw(c) for c in MEASURED if c in face.characters}
    uses = Counter(measured[c].picture for c in CAPITALS if c in measured)
    boxes = {picture for picture, count in uses.items() if count >= BOX}
    guides = {c: each for c, each in measured.items() if each.inked and each.picture not in boxes}
    _check_letters(source, face, guides)
    others = (each for each in map(face.draw, wanted[:NAMED]) if each.inked)
    placer = Placer.measure(guides or dict(zip(wanted, others, strict=False)), face.has_baseline)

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
        raise _none_wanted(source, face.name, sorted(set(present) - set(wanted)))

    source.left_out += len(present) - len(wanted)
    if shrunk:
        which = "every character" if placer.is_scaled else _listed(shrunk)
        source.shrunk.append(printable(f"Shrank {which} of {face.name} to fit the grid."))
    notice = face.notice.strip()[:MAX_NOTICE].encode(errors="replace").decode()
    info = FontInfo(baseline=placer.baseline, notice=notice, source=digest)
    if not placer.is_scaled:
        spaces = {c: within_limit(max(0, advance)) for c, advance in spaces.items()}
        line = within_limit(face.line) if face.line and face.line > 0 else None
        info = info._replace(spacing="imported", spaces=spaces, line=line)
    source.fonts[face.name] = info
    return samples


def _is_space(character: str) -> bool:
    return len(character) == 1 and unicodedata.category(character) == "Zs"


def _check_letters(source: Source, face: Face, guides: Mapping[str, Raster]) -> None:
    """Refuse a face that has symbols in the places of its capitals."""
    letters = [c for c in CAPITALS if c in guides]
    if source.options.force or not source.recognise or not letters:
        return
    readings = source.recognise([fit(guides[c].ink) for c in letters], "capitals")
    right = sum(read_as == c for (read_as, _), c in zip(readings, letters, strict=True))
    if right < (DECLARED_SHARE if face.declares_symbols else LATIN_SHARE) * len(letters):
        raise source.error(
            f"{face.name} seems to be a symbol font, or illegible, as only {right} of its "
            f"{len(letters)} capitals look like their letters; use --force to import it anyway"
        )


def _none_wanted(source: Source, font: str, others: Sequence[str]) -> UserError:
    wanted = _wanted_set(source)
    lacks = "Latin capitals" if wanted == "capitals" else f"characters of the set '{wanted}'"
    if not others:
        return source.error(f"{font} has no {lacks}, or only boxes or blanks in their places")
    return source.error(
        f"{font} has no {lacks}; it has {_listed(others)}; use --characters all to take those"
    )


def _listed(characters: Sequence[str]) -> str:
    more = len(characters) - NAMED
    return " ".join(characters[:NAMED]) + (f" and {more:,} more" if more > 0 else "")
