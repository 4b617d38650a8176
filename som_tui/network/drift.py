"""Shows how learning without labels can make a network worse, if it often misreads.

A network is fed the capitals of the built-in fonts, a font at a time and with no labels. It learns
each glyph as the letter that it reads, right or wrong. After each font it is tested on other fonts.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from som_tui.builtin import NAMES, builtin_fonts, derived_fonts
from som_tui.characters import CAPITALS
from som_tui.network import untrained
from som_tui.network.base import Network
from som_tui.sample import Sample


class DriftResult(NamedTuple):
    """A network that has been fed some fonts, and its results on the test glyphs."""

    network: Network
    # The last font's glyphs that it misread, each with its true `letter` and the wrong `read_as`.
    misfiled: list[Sample]
    right: float  # the share of the test glyphs that it reads correctly
    answers: Counter[str]  # how many of the test glyphs the network reads as each letter


def fed_glyphs(font: str) -> list[Sample]:
    return [builtin_fonts()[font].glyphs[letter] for letter in CAPITALS]


@cache
def held_out() -> list[Sample]:
    """Return the test glyphs: the derived fonts' distinct capitals, except any that are fed."""
    fed = {sample.glyph.cornered() for font in NAMES for sample in fed_glyphs(font)}
    capitals = (font.glyphs[letter] for font in derived_fonts().values() for letter in CAPITALS)
    shapes = {sample.glyph.cornered(): sample for sample in capitals}
    return [sample for shape, sample in shapes.items() if shape not in fed]


@cache
def after(name: str, fonts: int) -> DriftResult:
    """Feed the network called `name` the first `fonts` built-in fonts, and then test it."""
    network = after(name, fonts - 1).network if fonts else untrained(name)
    misfiled = []
    for number, sample in enumerate(fed_glyphs(NAMES[fonts - 1]) if fonts else []):
        reading = network.read(sample.glyph, "capitals")
        if reading.sure:  # As in the library, nothing is learnt from an unsure glyph.
            filed = Sample(sample.glyph, "", reading.letter, sequence=fonts * 100 + number)
            units, _ = network.learn(network.units[reading.letter], [filed])
            network = network.with_units({reading.letter: units})
            if reading.letter != sample.letter:
                misfiled.append(sample._replace(read_as=reading.letter))
    test = held_out()
    answers = [reading.letter for reading in network.read_all([s.glyph for s in test], "capitals")]
    right = sum(answer == sample.letter for answer, sample in zip(answers, test, strict=True))
    return DriftResult(network, misfiled, right / len(test), Counter(answers))
