"""All that a network knows of one letter, and its form on disk."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.network.rule import Floats

Integers = NDArray[np.int64]


class Cluster(NamedTuple):
    """One letter's units, by number. Learning makes a new cluster and never alters one."""

    weights: Floats  # (units, features) float32
    born: Integers  # (units,) the sequence number of the sample that grew it; 0 if it started
    # The rest serve `shape`, and are left empty by the other networks.
    falloff: Floats = np.zeros(0, np.float32)  # (units,) k in a grown unit's 1 - k * (1 - cos)
    free: Floats = np.zeros((0, 0), np.float32)  # (shipped units, features) copies off the leash
    pictures: Integers = np.zeros(0, np.int64)  # (units,) the bits of the glyph that each is like
    taught: Integers = np.zeros((0, 2), np.int64)  # (shapes, 2) cornered bits, sequence number

    def to_bytes(self) -> bytes:
        """The shapes of the arrays, then their numbers."""
        shapes = np.array([(*array.shape, -1)[:2] for array in self], "<i8")
        arrays = (array.astype(kind) for array, kind in zip(self, _KINDS, strict=True))
        return b"".join(array.tobytes() for array in (shapes, *arrays))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Cluster":
        shapes = np.frombuffer(data, "<i8", 2 * len(_KINDS)).reshape(-1, 2)
        arrays, offset = [], shapes.nbytes
        for (rows, columns), kind in zip(shapes.tolist(), _KINDS, strict=True):
            flat = np.frombuffer(data, kind, rows * abs(columns), offset)
            arrays.append(np.array(flat if columns < 0 else flat.reshape(rows, columns)))
            offset += flat.nbytes
        return cls(*arrays)


_KINDS = ("<f4", "<i8", "<f4", "<f4", "<i8", "<i8")
