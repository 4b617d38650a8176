"""Generates training glyphs, as handwriting or as pixel type, from the strokes in skeletons.txt."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from som_tui.formats.fit import Ink, crop
from som_tui.glyph import SIDE
from som_tui.network.rule import Floats
from som_tui.network.units import Integers

LATTICE = 8  # the largest coordinate in a skeleton
SHORT = "acemnorsuvwxz"  # the small letters with no ascender or descender
JOINED_UP = 0.15  # the share of handwritten letters that take a joined-up form
UPRIGHT = 0.35  # the share of handwritten letters that are straightened, as people do on a grid
# The share of handwritten letters that has each width and height, in cells.
PEN_SIZES = {(4, 7): 0.04, (5, 7): 0.42, (6, 7): 0.2, (7, 7): 0.17, (7, 6): 0.1, (7, 5): 0.07}


class Stroke(NamedTuple):
    points: Floats  # a row of x and y for each point
    bends: list[bool]  # whether each point's corner is rounded


def _skeletons() -> dict[tuple[str, str], list[list[Stroke]]]:
    """Load each letter's forms, keyed by letter and maker: p (pen), t (type) or c (joined-up)."""
    forms = defaultdict(list)
    for line in Path(__file__).with_name("skeletons.txt").read_text().splitlines():
        if line[:1].isalnum():
            letter, makers, text = line.split(maxsplit=2)
            for maker in makers:
                forms[letter, maker].append([_stroke(part.split()) for part in text.split(",")])
    return dict(forms)


def _stroke(words: list[str]) -> Stroke:
    points = np.array([list(word[:2]) for word in words], float)
    return Stroke(points, [word.endswith("~") for word in words])


SKELETONS = _skeletons()


def typeset(letter: str, rng: Generator) -> Ink:
    """Draw a letter as pixel type of a random size, with thin lines and square or cut corners."""
    width = rng.choice(
        [5, 5, 6, 7, 7] if letter in "MWmw" else [3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7]
    )
    height = rng.choice([4, 5, 5, 5, 5, 6, 7, 7] if letter in SHORT else [5, 5, 6, 6, 7, 7, 7])
    last = np.array([width, height]) - 1
    cut = rng.choice([0, 1, 1, 1, 2 if width > 5 else 1])
    # This offset decides which way a point halfway between two cells is rounded.
    nudge = rng.uniform(-0.2, 0.2, 2)
    # Narrow type usually takes one of the first two forms, which are the plainest.
    forms = SKELETONS[letter, "t"][: 2 if width < 5 and rng.random() < 0.8 else None]
    paths = []
    for points, bends in forms[rng.integers(len(forms))]:
        snapped = np.rint(points / LATTICE * last + nudge)
        paths.append(np.rint(_rounded(Stroke(snapped, bends), cut, bulge=0) + nudge / 9))
    return _trace(paths, last / 2, rng)


def penned(letter: str, rng: Generator) -> Ink:
    """Draw a letter as unsteady handwriting, scaled to fill most of the grid."""
    shake = rng.uniform(0.2, 1.2)
    joined = rng.random() < JOINED_UP and (letter, "c") in SKELETONS
    forms = SKELETONS[letter, "c" if joined else "p"]
    paths = [
        _rounded(_shaken(stroke, shake, rng), rng.uniform(3, 5), bulge=0.5)
        for stroke in forms[rng.integers(len(forms))]
    ]
    # Sometimes the pen drags from the end of one stroke to the start of the next.
    if len(paths) > 1 and rng.random() < 0.1:
        first = rng.integers(len(paths) - 1)
        paths.append(np.array([paths[first][-1], paths[first + 1][0]]))

    ends = np.cumsum([len(path) for path in paths])
    points = _warped(np.vstack(paths) / LATTICE, shake, rng)
    if rng.random() < UPRIGHT:
        points = _upright(points, ends)
    points -= points.min(axis=0)
    span = points.max(axis=0)
    if span[0] < 0.35:  # Don't stretch a bare stem, such as an I, across the grid.
        span[0] = 1.3
    size = rng.choice(list(PEN_SIZES), p=list(PEN_SIZES.values()))
    cells = np.rint(points / span * (size - 1 + rng.uniform(0, 0.45)))
    return _trace(np.split(cells, ends[:-1]), np.zeros(2), rng)


def _shaken(stroke: Stroke, shake: float, rng: Generator) -> Stroke:
    """Return a stroke with its points jittered, its ends too long or short, and maybe a hook."""
    points = stroke.points + shake * rng.normal(0, 0.8, stroke.points.shape)
    points += shake * rng.normal(0, 0.35, 2)
    bends = [bend or rng.random() < 0.15 for bend in stroke.bends]
    for _ in ("end", "start"):
        heading = points[-1] - points[-2]
        points[-1] += heading / np.hypot(*heading) * shake * rng.normal(0.1, 1.1)
        if rng.random() < 0.1:
            points = np.vstack([points, points[-1] + rng.normal(0, 1.2, 2)])
            bends.append(False)
        points, bends = points[::-1], bends[::-1]
    return Stroke(points, bends)


def _warped(points: Floats, shake: float, rng: Generator) -> Floats:
    """Slant the whole letter, and bend it by a few long waves."""
    slant = np.eye(2) + shake * rng.normal(0, [[0, 0.17], [0.17, 0]])
    waves = np.sin(points @ rng.normal(0, 2.5, (2, 4)) + rng.uniform(0, 2 * np.pi, 4))
    warped: Floats = points @ slant + waves @ rng.normal(0, 0.06 * shake, (4, 2))
    return warped


def _upright(points: Floats, ends: Integers) -> Floats:
    """Shear a letter so that its steep lines are vertical on average.

    `ends` holds the index in `points` at which each stroke ends.
    """
    # Leave out the jumps from the end of one stroke to the start of the next.
    lines = np.delete(np.diff(points, axis=0), ends[:-1] - 1, axis=0)
    dx, dy = lines[np.abs(lines[:, 1]) > np.abs(lines[:, 0])].T
    slant = (dx * np.sign(dy)).sum() / max(np.abs(dy).sum(), 1e-9)
    sheared: Floats = points - np.outer(points[:, 1], [slant, 0])
    return sheared


def _rounded(stroke: Stroke, radius: float, bulge: float) -> Floats:
    """Return a stroke's points with its bends cut short, up to `radius` from each corner.

    With a `bulge` of 0 the cut is straight, and with 0.5 it is a curve.
    """
    points = stroke.points
    path = [points[0]]
    for number in range(1, len(points) - 1):
        corner = points[number]
        if stroke.bends[number]:
            back, on = (
                leg * min(0.5, radius / max(np.abs(leg).max(), 1e-9))
                for leg in points[[number - 1, number + 1]] - corner
            )
            middle = [corner + (back + on) * (1 - bulge) / 2] if bulge else []
            path += [corner + back, *middle, corner + on]
        else:
            path.append(corner)
    return np.array([*path, points[-1]])


def _trace(paths: list[Floats], centre: Floats, rng: Generator) -> Ink:
    """Draw lines of cells through each path's points, and return the cropped ink.

    A point halfway between two cells is rounded symmetrically about `centre`, so that a symmetric
    letter stays symmetric.
    """
    ink = np.zeros((SIDE, SIDE), bool)
    middle_x, middle_y = centre.tolist()
    lean_x, lean_y = rng.choice([-1e-6, 1e-6], 2).tolist()
    for path in paths:
        for (x0, y0), (x1, y1) in pairwise(path.tolist()):
            steps = max(abs(round(x1) - round(x0)), abs(round(y1) - round(y0)), 1)
            for step in range(steps + 1):
                x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                ink[round(y + lean_y * (y - middle_y)), round(x + lean_x * (x - middle_x))] = True
    return crop(ink)
