"""Loads and saves the units that `shape` starts with. `som_tui.training` rebuilds their file."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from som_tui.network.rule import Floats
from som_tui.network.units import Integers

PATH = Path(__file__).with_name("shipped.bin")


class Shipped(NamedTuple):
    """The trained starting state of `shape`. On disk, its arrays follow one another as `.npy`."""

    mean: Floats  # the mean of the training glyphs' features
    # a matrix that reduces features to the dimensions that tell characters apart
    projection: Floats
    weights: Floats  # a row of float16 weights for each unit
    letters: Integers  # the code point of each unit's character
    pictures: Integers  # the bits of each unit's most typical glyph

    @classmethod
    def load(cls, path: Path = PATH) -> "Shipped":
        with path.open("rb") as file:
            return cls(*(np.load(file) for _ in cls._fields))

    def save(self, path: Path = PATH) -> None:
        with path.open("wb") as file:
            for array in self:
                np.save(file, array)
