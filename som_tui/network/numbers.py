"""Checks of the numbers that a caller gives to a `KohonenMap`."""

from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from som_tui.errors import UserError
from som_tui.network.rule import Floats

LARGEST = 1e100  # of any number, since its square must be a number too


def checked_array(name: str, given: ArrayLike, shape: tuple[int | str, ...]) -> Floats:
    """Return an array of finite floats, or raise `UserError`. A word in `shape` allows any size."""
    wanted = f"give an array of numbers of the shape ({', '.join(map(str, shape))})"
    try:
        # Unlike `np.asarray`, this keeps the masks of a list of masked rows.
        masked: np.ma.MaskedArray = np.ma.asarray(given)
        array = np.asarray(masked)
        if array.dtype.kind not in "biufO":
            raise TypeError
        array = array if array.dtype == np.float32 else array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise UserError(f"{name} holds other than numbers, or uneven rows; {wanted}") from None
    if not array.size:
        raise UserError(f"{name} is empty; {wanted}")
    sides = zip(array.shape, shape, strict=False)
    if array.ndim != len(shape) or any(isinstance(b, int) and a != b for a, b in sides):
        hint = "; put a single input in a list, as [[...]]" if array.ndim == 1 < len(shape) else ""
        raise UserError(f"{name} has the shape {array.shape}; {wanted}{hint}")
    if np.ma.is_masked(masked):
        place = np.argwhere(masked.mask)[0].tolist()
        raise UserError(f"{name}{place} is masked; leave it out, or fill it in")
    if not -LARGEST < float(array.min()) <= float(array.max()) < LARGEST:
        place = np.argwhere(~(np.abs(array, dtype=float) < LARGEST))[0].tolist()
        raise UserError(f"{name}{place} is {array[tuple(place)]}; leave it out, or fill it in")
    return array


def checked_labels(given: object, count: int) -> list[Hashable]:
    """Return a list of `count` labels, or raise `UserError`. An array gives Python's own values."""
    wanted = "give a list with one label, such as a word or a number, for each input"
    listed = given.tolist() if hasattr(given, "tolist") else given
    if not isinstance(listed, Iterable) or isinstance(listed, Set | Mapping):
        raise UserError(f"labels is {given!r:.40}; {wanted}")
    labels = list(listed)
    if len(labels) != count:
        raise UserError(f"there are {len(labels):,} labels for {count:,} inputs; {wanted}")
    try:
        set(labels)
    except TypeError:
        raise UserError(f"labels holds lists or arrays; {wanted}") from None
    return labels


def checked_whole(name: str, given: object, least: int, most: int) -> int:
    if not (isinstance(given, Integral) and least <= int(given) <= most):
        raise UserError(f"{name} is {given!r:.40}; give a whole number from {least} to {most:,}")
    return int(given)


def checked_number(name: str, given: object, most: float = LARGEST) -> float:
    if not (isinstance(given, Real) and 0 <= float(given) <= most):
        limit = f"from 0 to {most}" if most < LARGEST else "of 0 or more"
        raise UserError(f"{name} is {given!r:.40}; give a number {limit}")
    return float(given)
