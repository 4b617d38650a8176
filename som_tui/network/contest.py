"""The units of all the characters that compete, stacked so that one product activates them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import CAPITALS, KINDS, character_order, kind_of
from som_tui.network.rule import Floats
from som_tui.network.units import Integers, Units

Flags = NDArray[np.bool_]


class Contest:
    """A character is known here by its column: its place in `letters`."""

    def __init__(self, units: Mapping[str, Units], start: Mapping[str, Units]) -> None:
        self.letters = sorted(units, key=character_order)
        self.units = [units[letter] for letter in self.letters]
        self.weights = np.concatenate([own.weights for own in self.units])  # (units, inputs)
        self.capital: Flags = np.array([letter in CAPITALS for letter in self.letters])
        self.kinds = np.array([KINDS.index(kind_of(letter)) for letter in self.letters])
        self.columns = {letter: column for column, letter in enumerate(self.letters)}
        # A character whose other case doesn't compete has its own column here.
        self.other_case = np.array(
            [self.columns.get(x.swapcase(), n) for x, n in self.columns.items()]
        )
        self._flags: dict[str, Flags] = {}
        self._counts = counts = np.array([own.count for own in self.units])
        self.owners = np.repeat(np.arange(len(counts)), counts)  # each unit's column
        # Each character has two runs of rows: the units it started with, then those it grew.
        started = np.array([start[each].count if each in start else 0 for each in self.letters])
        self.runs = np.column_stack([started, counts - started])
        # Each character's rows from its last to its first, which repeats to fill the width.
        back = np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        self._last_first = counts.cumsum()[:, None] - 1 - back

    @cached_property
    def born(self) -> Integers:
        return np.concatenate([own.born for own in self.units])

    @cached_property
    def _correction_rows(self) -> Integers:
        """The rows of `weights` that hold the units which corrections added."""
        firsts = self._counts.cumsum() - self._counts
        return np.concatenate([x + y.corrections for x, y in zip(firsts, self.units, strict=True)])

    @cached_property
    def taught(self) -> Integers:
        """Every character's table of taught pictures, with its column added to each row."""
        tables = [own.taught for own in self.units]
        columns = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
        return np.column_stack([np.concatenate(tables), columns])

    def flags(self, characters: str) -> Flags:
        """(characters,) true for those that are named."""
        if characters not in self._flags:
            self._flags[characters] = np.array([letter in characters for letter in self.letters])
        return self._flags[characters]

    def of_kind(self, kind: str) -> Flags:
        """(characters,) true for those of one kind, such as "digits"."""
        matching: Flags = self.kinds == KINDS.index(kind)
        return matching

    def unlike(self, columns: Integers) -> Flags:
        """(columns, characters) true where the two are of different kinds."""
        unlike: Flags = self.kinds != self.kinds[columns, None]
        return unlike

    def activations(self, inputs: Floats) -> Floats:
        """S = w . a, as (glyphs, units)."""
        return inputs @ self.weights.T

    def best(self, activations: Floats) -> tuple[Floats, Floats]:
        """The best activation of each character's starting units, and of its grown ones.

        Both are (glyphs, characters), and 0 where there is no such unit or the best is negative.
        """
        lengths = self.runs.ravel()
        firsts = (lengths.cumsum() - lengths)[lengths > 0]
        best = np.zeros((len(activations), len(lengths)), activations.dtype)
        best[:, lengths > 0] = np.maximum.reduceat(activations, firsts, axis=1).clip(0, 1)
        return best[:, 0::2], best[:, 1::2]

    def best_correction(self, activations: Floats) -> Floats:
        """(glyphs, characters): the best activation among a character's corrections, or 0."""
        rows = self._correction_rows
        best = np.zeros((len(activations), len(self.letters)), activations.dtype)
        if len(rows):
            columns, firsts = np.unique(self.owners[rows], return_index=True)
            best[:, columns] = np.maximum.reduceat(activations[:, rows], firsts, axis=1).clip(0, 1)
        return best

    def nearest(self, activations: Floats, columns: Integers) -> tuple[Integers, Floats]:
        """The number and the activation of the best unit of each of (glyphs, places) characters.

        Of two equal units, the later one is named.
        """
        rows = np.arange(len(columns))[:, None, None]
        own = activations[rows, self._last_first[columns]]  # (glyphs, places, units)
        return self._counts[columns] - own.argmax(axis=2), own.max(axis=2).clip(max=1)
