"""Stacks the units of all competing characters, so that one matrix product activates them all."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import CAPITALS, KINDS, character_order, kind_of
from som_tui.network.rule import Floats
from som_tui.network.units import Integers, Units

Flags = NDArray[np.bool_]


class Contest:
    """The characters that compete for a glyph, and all their units as the rows of `weights`.

    A character is identified by its column, which is its index in `letters` and in arrays of
    scores.
    """

    def __init__(self, units: Mapping[str, Units], start: Mapping[str, Units]) -> None:
        """Stack each character's `units`. `start` holds the units that it had before learning."""
        self.letters = sorted(units, key=character_order)
        self.units = [units[letter] for letter in self.letters]
        self.weights = np.concatenate([group.weights for group in self.units])  # (units, inputs)
        self.capital: Flags = np.array([letter in CAPITALS for letter in self.letters])
        self.kinds = np.array([KINDS.index(kind_of(letter)) for letter in self.letters])
        self.columns = {letter: column for column, letter in enumerate(self.letters)}
        # For each character, the column of its other case, or the same column if there is none.
        self.other_case = np.array(
            [self.columns.get(letter.swapcase(), column) for letter, column in self.columns.items()]
        )
        self._flags: dict[str, Flags] = {}
        self._counts = counts = np.array([group.count for group in self.units])
        # for each unit, its character's column
        self.owners = np.repeat(np.arange(len(counts)), counts)
        # For each character, how many units it started with and how many it has added since. They
        # are consecutive runs of rows in `weights`.
        started = np.array(
            [start[letter].count if letter in start else 0 for letter in self.letters]
        )
        self.runs = np.column_stack([started, counts - started])
        # For each character, its rows of `weights` in reverse order. The last entry is repeated to
        # make all the lists equally long.
        back = np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        self._last_first = counts.cumsum()[:, None] - 1 - back

    @cached_property
    def born(self) -> Integers:
        """Return, for each unit, the sequence number of the sample that added it, or 0 if none."""
        return np.concatenate([group.born for group in self.units])

    @cached_property
    def _correction_rows(self) -> Integers:
        """Return the rows of `weights` that hold the units added by the user's corrections."""
        firsts = self._counts.cumsum() - self._counts
        pairs = zip(firsts, self.units, strict=True)
        return np.concatenate([first + group.corrections for first, group in pairs])

    @cached_property
    def taught(self) -> Integers:
        """Join the characters' tables of taught pictures, adding each one's column to its rows."""
        tables = [group.taught for group in self.units]
        columns = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
        return np.column_stack([np.concatenate(tables), columns])

    def flags(self, characters: str) -> Flags:
        """Return a mask over the competing characters that is true for those in `characters`."""
        if characters not in self._flags:
            self._flags[characters] = np.array([letter in characters for letter in self.letters])
        return self._flags[characters]

    def of_kind(self, kind: str) -> Flags:
        """Return a mask over the competing characters, true for one kind, such as "digits"."""
        matching: Flags = self.kinds == KINDS.index(kind)
        return matching

    def unlike(self, columns: Integers) -> Flags:
        """Return a mask for each given column, true for the characters of a different kind."""
        unlike: Flags = self.kinds != self.kinds[columns, None]
        return unlike

    def activations(self, inputs: Floats) -> Floats:
        """Return every unit's activation, `w . a`, in an array of shape (glyphs, units)."""
        return inputs @ self.weights.T

    def best(self, activations: Floats) -> tuple[Floats, Floats]:
        """Return the best activation of each character's starting units, and of its added units.

        Both arrays have the shape (glyphs, characters). They hold 0 where there is no such unit, or
        where the best activation is negative.
        """
        lengths = self.runs.ravel()
        firsts = (lengths.cumsum() - lengths)[lengths > 0]
        best = np.zeros((len(activations), len(lengths)), activations.dtype)
        best[:, lengths > 0] = np.maximum.reduceat(activations, firsts, axis=1).clip(0, 1)
        return best[:, 0::2], best[:, 1::2]

    def best_correction(self, activations: Floats, newest: int | None = None) -> Floats:
        """Return the best activation among the units that corrections added to each character.

        The array has the shape (glyphs, characters), and holds 0 where there is no such unit.
        With `newest`, only that many of the most recent corrections count, over all characters.
        """
        rows = self._correction_rows
        if newest is not None and len(rows) > newest:
            rows = np.sort(rows[self.born[rows].argsort()[-newest:]])
        best = np.zeros((len(activations), len(self.letters)), activations.dtype)
        if len(rows):
            columns, firsts = np.unique(self.owners[rows], return_index=True)
            best[:, columns] = np.maximum.reduceat(activations[:, rows], firsts, axis=1).clip(0, 1)
        return best

    def nearest(self, activations: Floats, columns: Integers) -> tuple[Integers, Floats]:
        """Return the number, from 1, and the activation of each listed character's best unit.

        `columns` has a row of characters for each glyph, and both results have its shape. If two
        units are equally active, the later one is chosen.
        """
        rows = np.arange(len(columns))[:, None, None]
        by_unit = activations[rows, self._last_first[columns]]  # shape (glyphs, listed, units)
        return self._counts[columns] - by_unit.argmax(axis=2), by_unit.max(axis=2).clip(max=1)
