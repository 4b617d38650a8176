"""All that a network knows of one character, and its form on disk."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.network.rule import Floats

Integers = NDArray[np.int64]


class Units(NamedTuple):
    """One character's units, by number. Learning makes new `Units` and never alters these."""

    weights: Floats  # (units, inputs) float32
    born: Integers  # (units,) the sequence number of the sample that grew it; 0 if it started
    # The rest serve `shape`, and are left empty by the other networks.
    pictures: Integers = np.zeros(0, np.int64)  # (units,) the bits of the glyph that each is like
    taught: Integers = np.zeros((0, 4), np.int64)  # a row a picture; see `exact_matches`
    corrections: Integers = np.zeros(0, np.int64)  # rows of the full-strength units, in order

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.born)

    def to_bytes(self) -> bytes:
        """The arrays one after another, in numpy's `.npy` format. A zip of them loads slower."""
        file = BytesIO()
        for array in self:
            np.save(file, array)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Units":
        """Raises ValueError if the bytes are not from `to_bytes`."""
        file = BytesIO(data)
        return cls(*(np.lib.format.read_array(file) for _ in cls._fields))
