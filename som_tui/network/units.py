"""The units of one character, which are all that a network knows of it, and how they are saved."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.network.rule import Floats

Integers = NDArray[np.int64]


class Units(NamedTuple):
    """One character's units, in order. Learning makes new `Units` and never alters these."""

    weights: Floats  # a row of float32 weights for each unit
    # For each unit, the sequence number of the sample that added it, or 0 for a starting unit.
    born: Integers
    # Only the `shape` network uses the remaining fields. The others leave them empty.
    pictures: Integers = np.zeros(0, np.int64)  # for each unit, the bits of a glyph that it is like
    taught: Integers = np.zeros((0, 4), np.int64)  # the taught pictures; see `exact_matches.py`
    # The rows of the units that the user's latest corrections added, oldest first.
    corrections: Integers = np.zeros(0, np.int64)

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.born)

    def to_bytes(self) -> bytes:
        """Serialise the arrays one after another as `.npy`, which loads faster than a zip."""
        file = BytesIO()
        for array in self:
            np.save(file, array)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Units":
        """Load units that `to_bytes` saved. Raise `ValueError` for any other bytes."""
        file = BytesIO(data)
        return cls(*(np.lib.format.read_array(file) for _ in cls._fields))
