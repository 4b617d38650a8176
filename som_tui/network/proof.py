"""Demonstrates that the `growing` network can learn without labels.

At first it misreads a narrow form of each letter. It is then shown unlabelled drawings that lead
from the letter's template toward that form, and learns each as the letter that it reads. After a
few of them it reads the narrow form correctly, although it has never learnt from it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from som_tui.characters import CAPITALS
from som_tui.glyph import SIDE, Glyph
from som_tui.network import untrained
from som_tui.network.base import Network
from som_tui.network.reading import Change, Reading
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES, from_sheet

# A letter's run ends once the right letter's activation leads the next best by this much.
LEAD = 0.05

# These narrow forms were chosen so that the demonstration also works when one network learns all 26
# letters, in alphabetical order.
_SHEET = """
...##..  .####..  .###...  .###...  .#####.  .#####.  ...###.  .#...#.  .###...
..#..#.  ..#..#.  #...#..  .#..#..  .#.....  .#.....  ..#...#  .#...#.  ..#....
..#..#.  ..#..#.  #......  .#...#.  .#.....  .####..  .#.....  .#...#.  ..#....
..#..#.  ..###..  #......  .#...#.  .####..  .#.....  .#.###.  .#####.  ..#....
..####.  ..#..#.  #......  .#...#.  .#.....  .#.....  .#...#.  .#...#.  ..#....
..#..#.  ..#..#.  #...#..  .#..#..  .#.....  .#.....  #...#..  .#...#.  ..#....
..#..#.  .####..  .###...  .###...  .#####.  .#.....  .###...  .#...#.  .###...

.#####.  .#..#..  .#.....  .#...#.  ..#...#  ...###.  ####...  ..###..  .####..
....#..  .#..#..  .#.....  .##.##.  ..#...#  ..#...#  #...#..  .#...#.  .#...#.
....#..  .#.#...  .#.....  .#####.  ..##..#  ..#...#  #...#..  .#...#.  .#...#.
....#..  .##....  .#.....  .#.#.#.  ..#.#.#  ..#...#  #...#..  .#...#.  .####..
....#..  .#.#...  .#.....  .#...#.  ..#..##  ..#...#  ####...  .#..#..  .#...#.
.#..#..  .#..#..  .#.....  .#...#.  ..#...#  ..#...#  #......  ..###..  .#...#.
..##...  .#..#..  .#####.  .#...#.  ..#...#  ...###.  #......  ....##.  .#...#.

..####.  ..#####  ..#...#  #...#..  .#...#.  ..#...#  ..#...#  .####..
.#.....  ....#..  ..#...#  #...#..  .#...#.  ...#.#.  ..#...#  ....#..
.#.....  ....#..  .#...#.  #...#..  .#...#.  ...#.#.  ..#...#  ...#...
..###..  ....#..  .#...#.  .#.#...  .#.#.#.  ....#..  ...#.#.  ..##...
.....#.  ....#..  .#...#.  .#.#...  .#.#.#.  ...#.#.  ....#..  ..#....
.....#.  ....#..  #...#..  .#.#...  .##.##.  ...#.#.  ....#..  .#.....
.####..  ....#..  .###...  ..#....  .#...#.  ..#...#  ....#..  .####..
"""
FORMS = dict(zip(CAPITALS, from_sheet(_SHEET), strict=True))


class ProofStep(NamedTuple):
    """One drawing, filed under the letter that the network read."""

    glyph: Glyph
    reading: Reading  # how the network read the drawing before it learnt from it
    change: Change
    unit: Glyph  # a picture of the unit that was added, or else of the winner after it moved


class Proof(NamedTuple):
    """The record of one letter's demonstration, on a fresh `growing` and a fresh `classic`."""

    letter: str
    glyph: Glyph  # the letter's narrow form
    before: Reading
    steps: list[ProofStep]
    after: Reading
    winners: tuple[Glyph, Glyph]  # pictures of the unit that wins the form, before and after
    classic_steps: list[Reading]
    classic_after: Reading
    classic_template: Reading  # how `classic` reads the letter's template after the run


def prove(letter: str) -> Proof:
    """Show both networks drawings that lead to a letter's narrow form, until `growing` reads it."""
    form, template = FORMS[letter], TEMPLATES[letter]
    growing, classic = untrained("growing"), untrained("classic")
    before = after = growing.read(form)
    steps, classic_steps = [], []
    for sequence, glyph in enumerate(in_between(template, form), 1):
        growing, filing = _apply(growing, glyph, sequence)
        steps.append(filing)
        classic, filing = _apply(classic, glyph, sequence)
        classic_steps.append(filing.reading)
        after = growing.read(form)
        if after.letter == letter and after.winner.activation - after.best[1].activation >= LEAD:
            break
    winners = untrained("growing").picture(before.winner), growing.picture(after.winner)
    return Proof(
        letter,
        form,
        before,
        steps,
        after,
        winners,
        classic_steps,
        *classic.read_all([form, template]),
    )


def in_between(start: Glyph, end: Glyph) -> Iterator[Glyph]:
    """Yield the steps that turn `start` into `end` a row at a time, from the top down.

    Neither `start` nor `end` is yielded.
    """
    for row in range(SIDE):
        glyph = Glyph.from_rows(end.rows[: row + 1] + start.rows[row + 1 :])
        if start.rows[row] != end.rows[row] and glyph != end:
            yield glyph


def _apply(network: Network, glyph: Glyph, sequence: int) -> tuple[Network, ProofStep]:
    """Read a glyph and learn it as the letter read. Nothing tells the network what it is."""
    reading = network.read(glyph)
    sample = Sample(glyph, "Proof", reading.letter, sequence=sequence)
    units, change = network.learn(network.units[reading.letter], [sample])
    network = network.with_units({reading.letter: units})
    unit = reading.winner._replace(number=change.added or reading.winner.number)
    return network, ProofStep(glyph, reading, change, network.picture(unit))
