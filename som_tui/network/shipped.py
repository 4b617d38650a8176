"""The units that `shape` starts with, and their file, which `som_tui.training` rebuilds."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from som_tui.network.cluster import Integers
from som_tui.network.rule import Floats

PATH = Path(__file__).with_name("shipped.bin")


class Shipped(NamedTuple):
    """On disk, these arrays follow one another, each in numpy's `.npy` format."""

    mean: Floats  # (features,) of the training glyphs
    projection: Floats  # (features, inputs) keeps what tells letters apart
    weights: Floats  # (26, units, inputs)
    pictures: Integers  # (26, units) the bits of each unit's most typical glyph

    @classmethod
    def load(cls, path: Path = PATH) -> "Shipped":
        with path.open("rb") as file:
            return cls(*(np.load(file) for _ in cls._fields))

    def save(self, path: Path = PATH) -> None:
        with path.open("wb") as file:
            for array in self:
                np.save(file, array)
