"""Turn an array of bytes into a font, by finding how it packs pixels and orders characters."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from som_tui.characters import CAPITALS, SMALL
from som_tui.errors import UserError
from som_tui.formats.check import positions
from som_tui.formats.check.choosing import (
    FEWEST,
    TIE,
    Judge,
    Trial,
    best_character,
    choose,
    some_of,
    verdict_on,
)
from som_tui.formats.check.file import File
from som_tui.formats.check.positions import CLEAR, MOST_POSITIONS, SPACE, TILDE, Characters, Order
from som_tui.formats.fit import Ink, fit
from som_tui.formats.read.face import Face
from som_tui.formats.read.layouts import FEWEST_GLYPHS, Array, Layout, layouts_of
from som_tui.formats.read.raw import face_of_cells
from som_tui.formats.read.source import OtherKind, Source
from som_tui.glyph import Glyph

# This many glyphs are decoded to see if a packing of the pixels is worth reading in full.
PROBED = 20
# For each number of bytes per glyph, at most this many packings of the pixels are read in full.
SHORTLIST = 8
# A way to decode an array's bytes as glyphs is tried in full only if its quick score from
# `_promise` is at least this share of the best way's. The best may be only the font's mirror image.
NEAR_BEST = 0.85
# A way to decode bytes as glyphs is skipped if its quick legibility score, `_promise`, is lower
# than this. Fonts score over 0.25, and most noise under 0.2.
PROMISING = 0.21
HALF_AN_ALPHABET = 12  # An array is surely a font if this many glyphs look like their labels.
# The starts of the suffixes, such as .ch8 and .f16, of files that hold only a font's bytes.
RAW_FONTS = (".ch", ".f")


def face_of(array: Array, name: str, file: File, judge: Judge | None) -> Face:
    """Turn an array into a font. Unless --force is given, an array that is illegible is refused."""
    source, options = file.source, file.source.options
    groups = list(layouts_of(array, options.size, options.force))
    found = _by_keys(array, groups[0], source, judge) if array.keys and groups else None
    if found:
        (layout, characters), how = found, "each under its key"
    elif array.keys and not array.keys_are_numbers:
        raise _no_font(source)
    else:
        layout, characters, first = _by_positions(array, groups, source, judge)
        how = f"from {positions.code_name(first)}"
        if array.keys:  # Its glyphs may be in any order, and only letters can be checked.
            characters = {at: c for at, c in characters.items() if c.isalnum()}
    file.notes.append(f"Read {name} as glyphs of {layout}, {how}.")
    face = face_of_cells(name, layout.cells(array.data), characters)
    return face._replace(notice=array.notice)


def _by_keys(
    array: Array, layouts: Sequence[Layout], source: Source, judge: Judge | None
) -> tuple[Layout, Characters] | None:
    """Find a decoding of the bytes in which glyphs look like their keys, as in {'A': ...}."""
    characters = {at: key for at, key in enumerate(array.keys) if key}
    if array.keys_are_numbers:  # Past ASCII, a code means nothing without its code page.
        characters = {at: key for at, key in characters.items() if ord(key) <= TILDE}
    letters = [at for at, key in characters.items() if key.isascii() and key.isalnum()]
    judged = some_of(letters, PROBED)

    def trial(layout: Layout) -> Trial[Layout]:
        cells = layout.cells(array.data)
        return Trial(layout, [fit(cells[at]) for at in judged], [characters[at] for at in judged])

    choice = choose(map(trial, layouts), judge)
    is_legible = choice.taken.agreed and not choice.taken.disagrees
    is_doubtful = choice.rival and choice.rival.agreed > choice.taken.agreed
    if (is_legible and not is_doubtful) or (judged and _is_forced(source, judge)):
        return choice.taken.way, _in_their_case(characters, trial(choice.taken.way), judge)
    return None


def _in_their_case(characters: Characters, trial: Trial[Layout], judge: Judge | None) -> Characters:
    """Make lower-case keys capitals, if no key is a capital and the glyphs look like capitals."""
    if not set(characters.values()).isdisjoint(CAPITALS):
        return characters
    raised = replace(trial, labels=[str(label).upper() for label in trial.labels])
    if verdict_on(raised, judge).score <= verdict_on(trial, judge).score + TIE:
        return characters
    return {at: key.upper() if key in SMALL else key for at, key in characters.items()}


def _by_positions(
    array: Array, groups: Sequence[Sequence[Layout]], source: Source, judge: Judge | None
) -> tuple[Layout, Characters, int]:
    """Return how to decode the bytes, the character at each index, and the first glyph's code."""
    fewest = FEWEST if source.options.size else FEWEST_GLYPHS
    for layouts in groups:
        source.progress(0, 1)
        if not (judge and (found := _best_layout(array, layouts, judge))):
            continue
        layout, order = found
        agreed, fault = order.verdict.agreed, "" if source.options.force else order.fault
        if fault and agreed >= HALF_AN_ALPHABET:
            advice = "make its alphabet complete, or give each glyph a key, as in ['A'] = {...}"
            raise source.error(f"{fault}; {advice}")
        if agreed >= max(fewest, CLEAR * order.verdict.labelled) and not fault:
            return _without_header(layout, order)
    if not (groups and _is_forced(source, judge)):
        raise _no_font(source)
    cells = groups[0][0].cells(array.data)
    first = positions.usual_first(len(cells))
    return groups[0][0], positions.in_ascii(positions.glyphs_at(list(cells)), first), first


def _without_header(layout: Layout, order: Order) -> tuple[Layout, Characters, int]:
    """Count one or two glyphs before the space as header bytes, since no font starts there."""
    extra = SPACE - order.first if SPACE - 2 <= order.first < SPACE else 0
    characters = {at - extra: character for at, character in order.characters.items()}
    header = layout.header + extra * layout.stride
    return layout._replace(header=header), characters, order.first + extra


def _best_layout(
    array: Array, layouts: Sequence[Layout], judge: Judge
) -> tuple[Layout, Order] | None:
    """Choose the most legible of some decodings that use the same number of bytes per glyph."""
    head = array.data[: (MOST_POSITIONS + 1) * max(layout.stride for layout in layouts)]
    probes = {layout: _probes(layout.cells(head)) for layout in layouts}
    judge.matches(list(chain.from_iterable(probes.values())))  # One call is quicker than many.
    promises = {layout: _promise(glyphs, judge) for layout, glyphs in probes.items()}
    shortlist = sorted(layouts, key=lambda layout: -promises[layout])[:SHORTLIST]

    def trial(layout: Layout) -> Trial[tuple[Layout, Order]]:
        glyphs = positions.glyphs_at(list(layout.cells(head)))
        usual = positions.usual_first(len(array.data) // layout.stride)
        order = positions.find_order(glyphs, usual, judge)
        return Trial((layout, order), list(glyphs.values()), [*map(order.characters.get, glyphs)])

    least = max(PROMISING, NEAR_BEST * promises[shortlist[0]])
    trials = [trial(layout) for layout in shortlist if promises[layout] >= least]
    # A decoding that is off by a byte or two is still legible, but it puts ink in the space.
    trials.sort(key=lambda each: _has_inked_space(*each.way, head))
    return choose(trials, judge).taken.way if trials else None


def _has_inked_space(layout: Layout, order: Order, data: bytes) -> bool:
    """Return whether the glyph that would be the space character has any ink."""
    position = SPACE - order.first
    return position >= 0 and bool(layout.cells(data)[position : position + 1].any())


def _probes(cells: Ink) -> list[Glyph]:
    """Return a few inked glyphs from the start of a font, where its ASCII characters are."""
    inked = np.flatnonzero(cells[:MOST_POSITIONS].any(axis=(1, 2)))[:128].tolist()
    return [fit(cells[at]) for at in some_of(inked, PROBED)]


def _promise(glyphs: Sequence[Glyph], judge: Judge) -> float:
    """Return a score that is high if the glyphs look like many different characters."""
    best_scores: dict[str, float] = {}
    for matches in judge.matches(glyphs):
        character = best_character(matches)
        best_scores[character] = max(matches[character], best_scores.get(character, 0))
    return sum(score**2 for score in best_scores.values()) / max(1, len(glyphs))


def _is_forced(source: Source, judge: Judge | None) -> bool:
    """Return whether to take an array even if it is illegible. One from a folder never is."""
    return (source.options.force or not judge) and not source.folder


def _no_font(source: Source) -> UserError:
    """Return the error for an illegible array.

    A folder's import shows it only if the file may be a font.
    """
    cause = "its bytes look like no font, by rows or by columns"
    error = source.error(
        f"{cause}; if it is one, give --size WxH, and --force if it has no letters"
    )
    mentions_font = "font" in source.path.name.lower() or b"font" in source.data.lower()
    if mentions_font or source.path.suffix.lower().startswith(RAW_FONTS):
        return NoFont(error)
    return OtherKind(error)


class NoFont(UserError):
    """An array in a font file is no font. That is no fault if the file's other arrays are."""
