"""All that a network knows of one character, and its form on disk."""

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

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.born)

    def to_bytes(self) -> bytes:
        """The shapes of the arrays, then their numbers."""
        shapes = np.array([(*array.shape, -1)[:2] for array in self], "<i8")
        arrays = (array.astype(kind) for array, kind in zip(self, _KINDS, strict=True))
        return b"".join(array.tobytes() for array in (shapes, *arrays))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Units":
        """Raises ValueError if the bytes are not from `to_bytes`."""
        shapes = np.frombuffer(data, "<i8", 2 * len(_KINDS)).reshape(-1, 2)
        arrays, offset = [], shapes.nbytes
        for (rows, columns), kind in zip(shapes.tolist(), _KINDS, strict=True):
            size = min(max(rows * abs(columns), 0), len(data))
            flat = np.frombuffer(data, kind, size, offset)
            arrays.append(flat.reshape(rows) if columns < 0 else flat.reshape(rows, columns))
            offset += flat.nbytes
        units = cls(*arrays)
        dimensions = [array.ndim for array in units]
        if offset != len(data) or dimensions != [2, 1, 1, 2] or len(units.weights) != units.count:
            raise ValueError("these bytes are not a character's units")
        return units


_KINDS = ("<f4", "<i8", "<i8", "<i8")
