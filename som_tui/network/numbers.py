"""Checks the arguments that a caller gives to a `KohonenMap`."""

from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from som_tui.errors import UserError
from som_tui.network.rule import Floats

LARGEST = 1e100  # the limit on any number's size, so that its square doesn't overflow


def checked_array(name: str, argument: ArrayLike, shape: tuple[int | str, ...]) -> Floats:
    """Return the argument called `name` as an array of finite floats, or raise `UserError`.

    The array must have the given shape. A word in `shape`, such as "inputs", allows any size on
    that axis.
    """
    advice = f"give an array of numbers of the shape ({', '.join(map(str, shape))})"
    try:
        # Use `np.ma.asarray`, since `np.asarray` would lose the masks of a list of masked rows.
        masked: np.ma.MaskedArray = np.ma.asarray(argument)
        array = np.asarray(masked)
        if array.dtype.kind not in "biufO":
            raise TypeError
        array = array if array.dtype == np.float32 else array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        problem = "holds something other than numbers, or has uneven rows"
        raise UserError(f"{name} {problem}; {advice}") from None
    if not array.size:
        raise UserError(f"{name} is empty; {advice}")
    sides = zip(array.shape, shape, strict=False)
    if array.ndim != len(shape) or any(
        isinstance(required, int) and actual != required for actual, required in sides
    ):
        hint = "; put a single input in a list, as [[...]]" if array.ndim == 1 < len(shape) else ""
        raise UserError(f"{name} has the shape {array.shape}; {advice}{hint}")
    if np.ma.is_masked(masked):
        index = np.argwhere(masked.mask)[0].tolist()
        raise UserError(f"{name}{index} is masked; leave it out, or fill it in")
    if not -LARGEST < float(array.min()) <= float(array.max()) < LARGEST:
        index = np.argwhere(~(np.abs(array, dtype=float) < LARGEST))[0].tolist()
        raise UserError(f"{name}{index} is {array[tuple(index)]}; leave it out, or fill it in")
    return array


def checked_labels(argument: object, count: int) -> list[Hashable]:
    """Return the argument as a list of `count` hashable labels, or raise `UserError`.

    The items of a numpy array are converted to plain Python values.
    """
    advice = "give a list with one label, such as a word or a number, for each input"
    listed = argument.tolist() if hasattr(argument, "tolist") else argument
    if not isinstance(listed, Iterable) or isinstance(listed, Set | Mapping):
        raise UserError(f"labels is {argument!r:.40}; {advice}")
    labels = list(listed)
    if len(labels) != count:
        raise UserError(f"there are {len(labels):,} labels for {count:,} inputs; {advice}")
    try:
        set(labels)
    except TypeError:
        raise UserError(f"labels holds lists or arrays; {advice}") from None
    return labels


def checked_whole(name: str, argument: object, least: int, most: int) -> int:
    if not (isinstance(argument, Integral) and least <= int(argument) <= most):
        raise UserError(f"{name} is {argument!r:.40}; give a whole number from {least} to {most:,}")
    return int(argument)


def checked_number(name: str, argument: object, most: float = LARGEST) -> float:
    if not (isinstance(argument, Real) and 0 <= float(argument) <= most):
        limit = f"from 0 to {most}" if most < LARGEST else "of 0 or more"
        raise UserError(f"{name} is {argument!r:.40}; give a number {limit}")
    return float(argument)
