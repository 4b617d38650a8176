"""Find which character stands at each position of a sheet or an array."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from som_tui.characters import LISTED, kind_of
from som_tui.formats.check.choosing import (
    FEWEST,
    KINDS,
    Judge,
    Trial,
    Verdict,
    choose,
    label_score,
    verdict_on,
)
from som_tui.formats.check.file import File
from som_tui.formats.check.placing import Placer
from som_tui.formats.fit import Ink, fit, ink_of
from som_tui.formats.read.face import Raster
from som_tui.formats.read.source import Picture
from som_tui.glyph import Glyph

Glyphs = Mapping[int, Glyph]  # A font's non-blank glyphs, by their index in a sheet or array.
Characters = dict[int, str]  # The character of each glyph, by its index in a sheet or array.

MOST_POSITIONS = 256  # Only this many of a table's glyphs are looked at.
SPACE, TILDE = 32, 126
# The first and last of the digits, of the capitals and of the small letters.
ENDS = "09AZaz"
# The number of guesses at the code of a table's first glyph that are tried, besides the usual one.
VOTED = 4
# An alphabet that is not where ASCII has it is accepted if this share of its glyphs look like their
# labels. The share is high because about half of the letters pass even when mirrored.
CLEAR = 0.8
# This many glyphs must look like their labels to place an alphabet that is not where ASCII has it.
SHORTEST_RUN = 6


class Order(NamedTuple):
    """The character that was found for each non-blank glyph of a sheet or an array."""

    characters: Characters
    first: int  # the ASCII code of position 0
    verdict: Verdict[None]
    fault: str = ""  # says where characters and glyphs get out of step, if they do


def usual_first(count: int) -> int:
    """Return the code that a table of so many glyphs most often starts at."""
    alphabets = {10: ord("0"), 26: ord("A"), 52: ord("A")}
    return alphabets.get(count, 0 if count in (127, 128, 255, 256) else SPACE)


def code_name(code: int) -> str:
    return "the space" if code == SPACE else chr(code) if SPACE < code <= TILDE else f"code {code}"


def glyphs_at(cells: Sequence[Ink]) -> Glyphs:
    return {at: fit(ink) for at, ink in enumerate(cells[:MOST_POSITIONS]) if ink.any()}


def in_ascii(glyphs: Glyphs, first: int, kinds: Sequence[str] = (*KINDS, "others")) -> Characters:
    """Map each glyph's index to the ASCII character with the code `first` + index.

    Codes past ASCII are left out, as their characters depend on an unknown encoding.
    """
    characters = {at: chr(first + at) for at in glyphs if SPACE < first + at <= TILDE}
    return {at: character for at, character in characters.items() if kind_of(character) in kinds}


def find_order(glyphs: Glyphs, usual: int, judge: Judge) -> Order:
    """Find the characters that best fit a sequence of glyphs. The caller checks how well.

    Many tables have A to Z and 0 to 9 in a row, but not where ASCII has them. Then each alphabet
    is found by itself, and the other positions get no label.
    """
    first = _choose_first(glyphs, usual, KINDS, judge)
    verdicts = {kind: _verdict(glyphs, in_ascii(glyphs, first, [kind]), judge) for kind in KINDS}
    faults = []
    if _is_ascii(glyphs, first, list(verdicts.values())):
        characters = in_ascii(glyphs, first)
    else:
        best_kind, *other_kinds = sorted(KINDS, key=lambda kind: -verdicts[kind].agreed)
        characters = in_ascii(glyphs, first, [best_kind])
        for kind in other_kinds:
            rest = {at: glyph for at, glyph in glyphs.items() if at not in characters}
            run = in_ascii(glyphs, _choose_first(rest, first, [kind], judge), [kind])
            overlap = {at: run.pop(at) for at in run.keys() & characters.keys()}
            verdict = _verdict(glyphs, run, judge)
            if verdict.agreed >= max(SHORTEST_RUN, CLEAR * verdict.labelled):
                characters |= run
                if overlap and not _verdict(glyphs, overlap, judge).disagrees:
                    faults.append("a character seems to be missing, as two alphabets overlap")
            elif verdict.agreed >= SHORTEST_RUN:
                faults.append(slip(glyphs, run, kind, judge))
        characters = _without_false_ends(glyphs, characters, judge)
    faults = [*(slip(glyphs, characters, kind, judge) for kind in KINDS), *faults]
    fault = next(filter(None, faults), "")
    return Order(characters, first, _verdict(glyphs, characters, judge), fault)


def label_sheet(tiles: Sequence[Picture], file: File, judge: Judge | None) -> list[Picture]:
    """Assign characters to a sheet's tiles from their order, and put them on one baseline.

    Returns nothing if the sheet is better left without labels.
    """
    source, options = file.source, file.source.options
    inks = [ink_of(tile.rows) for tile in tiles[:MOST_POSITIONS]]
    glyphs, first = glyphs_at(inks), SPACE if usual_first(len(tiles)) else 0
    characters, fault = in_ascii(glyphs, first), ""
    if judge and not options.force:
        characters, first, verdict, fault = find_order(glyphs, first, judge)
        if verdict.disagrees and verdict.labelled >= FEWEST:
            fault = "its cells don't look like ASCII in order"
    starts_with_ink = first == SPACE and 0 in glyphs
    has_letters = any(character.isalnum() for character in characters.values())
    if (starts_with_ink and not has_letters) or (fault and options.unlabelled):
        file.notes.append("A sheet that is not in the order of ASCII was given no labels.")
        return []
    if fault:
        raise source.error(
            f"{fault}; check --size, or use --unlabelled to let the network read its cells, or "
            "--force to label them anyway"
        )
    if first != SPACE:
        file.notes.append(f"Read the sheet {source.name} from {code_name(first)}.")
    rasters = {character: Raster.cropped(inks[at]) for at, character in characters.items()}
    file.unnamed += max(0, sum(len(set("".join(tile.rows))) > 1 for tile in tiles) - len(rasters))
    placer, font = Placer.measure(rasters, has_baseline=False), tiles[0].sample.font
    samples = (placer.sample(raster, font, character) for character, raster in rasters.items())
    return [Picture(sample._replace(bearing=None, advance=None)) for sample in samples]


def _verdict(glyphs: Glyphs, characters: Characters, judge: Judge) -> Verdict[None]:
    labelled = [glyphs[at] for at in characters]
    return verdict_on(Trial(None, labelled, list(characters.values())), judge)


def _choose_first(glyphs: Glyphs, usual: int, kinds: Sequence[str], judge: Judge) -> int:
    """Choose the first glyph's character code. Each glyph votes by the character it looks like."""
    votes = {
        at: {ord(character) - at for character in matches if kind_of(character) in kinds}
        for at, matches in zip(glyphs, judge.matches(list(glyphs.values())), strict=True)
    }
    counts = Counter(first for firsts in votes.values() for first in sorted(firsts))
    firsts = [usual, *(first for first, _ in counts.most_common(VOTED))]
    # Only the glyphs that support one of these codes can tell them apart.
    voters = {at: glyphs[at] for at in glyphs if not votes[at].isdisjoint(firsts)}
    trials = (
        Trial(first, list(voters.values()), list(map(in_ascii(voters, first, kinds).get, voters)))
        for first in firsts
    )
    return choose(trials, judge).taken.way


def _is_ascii(glyphs: Glyphs, first: int, verdicts: Sequence[Verdict[None]]) -> bool:
    """Return whether a table is in ASCII's order, given how well each of its alphabets fits.

    The network can't read punctuation marks, so they are trusted only where everything around them
    fits.
    """
    if any(each.labelled >= FEWEST and 3 * each.agreed < each.labelled for each in verdicts):
        return False
    if sum(each.agreed >= FEWEST and not each.disagrees for each in verdicts) > 1:
        return first != SPACE + 1 or 0 in glyphs
    return first == 0 or first == (SPACE + 1 if 0 in glyphs else SPACE)


def _without_false_ends(glyphs: Glyphs, characters: Characters, judge: Judge) -> Characters:
    """Remove a label at the end of an alphabet if it doesn't fit, in a table that is nearly ASCII.

    If such a table lacks 0 or Z, the other labels are still right, but a punctuation mark stands in
    that place.
    """
    firsts = {kind_of(character): ord(character) - at for at, character in characters.items()}
    if len(firsts) < 2 or max(firsts.values()) - min(firsts.values()) > 2:
        return characters
    return {
        at: character
        for at, character in characters.items()
        if character not in ENDS or _verdict(glyphs, {at: character}, judge).agreed
    }


def slip(glyphs: Glyphs, characters: Characters, kind: str, judge: Judge) -> str:
    """Return a message if one alphabet's labels are out of step with its glyphs, or else "".

    When a character is missing or added, every glyph from there to one end of the alphabet reads
    as a neighbour of its label.
    """
    run = sorted(at for at, character in characters.items() if kind_of(character) == kind)
    labels = [characters[at] for at in run]
    read = list(zip(labels, judge.matches([glyphs[at] for at in run]), strict=True))
    most, fault = 0, ""
    for from_end, outwards in (read, -1), (read[::-1], 1):
        for shift in outwards, 2 * outwards, -outwards:
            as_labelled = as_shifted = 0
            for count, (label, matches) in enumerate(from_end, 1):
                neighbour = chr(ord(label) + shift)
                as_labelled += label_score(label, matches) > 0
                as_shifted += kind_of(neighbour) == kind and neighbour in matches
                # If B or Y is missing, only the A or the Z can read as its label's neighbour.
                is_outermost = neighbour == LISTED[kind][min(0, -outwards)] and count <= 2
                needed = 1 if is_outermost and not as_labelled else 2 + 2 * as_labelled
                is_slip = as_shifted >= needed and 2 * as_shifted >= count
                if is_slip and as_shifted - as_labelled > most:
                    most = as_shifted - as_labelled
                    fault = f"the glyph in the place of {label} reads as {neighbour}"
    return fault and f"a character seems to be missing or added, as {fault}"
