"""The settings that a student can change in a lesson, and how each is parsed and shown."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from som_tui.errors import UserError
from som_tui.ui.learn.kohonen import RADIUS

# The range of the learning rate. Below it training stops at once, and above it a unit overshoots.
RATES = (0.01, 1.0)
WIDEST = 10  # the largest radius, in nodes; at this radius the whole map moves together
_NUMBER = r"\d{0,9}[.,]?\d{1,9}"


class Setting(NamedTuple):
    title: str
    question: str
    read: Callable[[str], Any]
    shown: Callable[[Any], str]


def _seed(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text):
        raise UserError("a seed is a whole number of up to 9 digits, such as 7")
    return int(text)


def _rate(text: str) -> float:
    if not (re.fullmatch(_NUMBER, text) and RATES[0] <= _number(text) <= RATES[1]):
        raise UserError(f"the rate is a number from {RATES[0]} to {RATES[1]:g}")
    return _number(text)


def _radius(text: str) -> tuple[float, float]:
    """Parse a radius such as "1", "2 to 0.4" or "shrinking". Return its first and last values."""
    if text.lower() == "shrinking":
        return RADIUS
    match = re.fullmatch(rf"({_NUMBER})(?: *(?:to|-|,? ) *({_NUMBER}))?", text)
    if match:
        first, last = _number(match[1]), _number(match[2] or match[1])
        if max(first, last) <= WIDEST:
            return first, last
    raise UserError(f"a radius is a number from 0 to {WIDEST}, or two of them, such as 2 to 0.4")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _radius_shown(radius: tuple[float, float]) -> str:
    first, last = radius
    return f"{first:g}" if first == last else f"{first:g} to {last:g}"


SETTINGS = {
    "seed": Setting("Seed", "Each seed gives other random weights to start from.", _seed, str),
    "rate": Setting(
        "Learning rate",
        f"How far the winner moves toward the input: from {RATES[0]} to {RATES[1]:g}.",
        _rate,
        "{:g}".format,
    ),
    "radius": Setting(
        "Radius",
        "How far the neighbourhood reaches, in nodes. Two numbers, such as 2 to 0.4, make it "
        "shrink. One is a fixed radius, and with 0 the winner alone learns.",
        _radius,
        _radius_shown,
    ),
}
