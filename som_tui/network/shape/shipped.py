"""The units that `shape` starts with, and their file, which `som_tui.training` rebuilds."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from som_tui.network.rule import Floats
from som_tui.network.units import Integers

PATH = Path(__file__).with_name("shipped.bin")


class Shipped(NamedTuple):
    """On disk, these arrays follow one another, each in numpy's `.npy` format."""

    mean: Floats  # (features,) of the training glyphs
    projection: Floats  # (features, dimensions) keeps what tells characters apart
    weights: Floats  # (units, dimensions) float16
    letters: Integers  # (units,) the code point of each unit's character
    pictures: Integers  # (units,) the bits of each unit's most typical glyph

    @classmethod
    def load(cls, path: Path = PATH) -> "Shipped":
        with path.open("rb") as file:
            return cls(*(np.load(file) for _ in cls._fields))

    def save(self, path: Path = PATH) -> None:
        with path.open("wb") as file:
            for array in self:
                np.save(file, array)
