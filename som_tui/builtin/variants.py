"""Bolder, wider, narrower and shorter copies of a font's pictures, and seven-segment digits."""

from itertools import product

from som_tui.glyph import SIDE

Pictures = dict[str, list[str]]  # each character's rows, from the top of the capitals down

# The segments that each digit lights: a is the top, b to f go on clockwise, and g is the middle.
SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg"


def bolder(font: Pictures) -> Pictures:
    """Ink the cell to the right of each stroke. Three close strokes, as in M, thicken outwards."""
    changed = {}
    for letter, rows in font.items():
        if "#.#.#" in rows:
            changed[letter] = [row[0] + row + row[-1] for row in rows]
        else:
            changed[letter] = [(row + "..").replace("#..", "##.")[:-1] for row in rows]
    return changed


def wider(font: Pictures) -> Pictures:
    """Repeat the middle column of each letter and digit, unless a stem stands there."""
    changed = dict(font)
    for letter, rows in font.items():
        width = len(rows[0])
        middle = rows[0].index(".") if letter in "Kk" else width // 2
        stem = "###" in "".join(row[middle] for row in rows)
        if letter.isalnum() and 3 <= width < SIDE and not stem:
            changed[letter] = [row[: middle + 1] + row[middle:] for row in rows]
    return changed


def narrower(font: Pictures) -> Pictures:
    """Take out a column that only repeats the one before it, where there is one."""
    changed = dict(font)
    for letter, rows in font.items():
        repeats = [x for x in range(1, len(rows[0])) if all(row[x] == row[x - 1] for row in rows)]
        if letter.isalnum() and repeats:
            changed[letter] = [row[: repeats[0]] + row[repeats[0] + 1 :] for row in rows]
    return changed


def shorter(font: Pictures) -> Pictures:
    """Take one row from above the baseline. Small letters keep their size."""
    last = len(font["A"]) - 1
    changed = {}
    for letter, rows in font.items():
        if letter == "$":  # A $ needs all its rows, so it hangs below the line instead.
            row_to_drop = len(rows)
        elif "#" not in rows[0]:
            row_to_drop = 0
        elif "#" not in rows[last]:
            row_to_drop = last
        else:  # Drop the inner row that is most like the next.
            steps = [sum(map(str.__ne__, rows[y], rows[y + 1])) for y in range(last)]
            row_to_drop = max(1, steps.index(min(steps)))
        changed[letter] = rows[:row_to_drop] + rows[row_to_drop + 1 :]
    return changed


def segments(width: int, height: int, stem: int, joined: bool) -> Pictures:
    """Draw the ten digits as a seven-segment display shows them, `width` by `height` cells.

    `stem` is the width of the upright segments. Unless `joined`, the corners are left blank.
    """
    middle, end = (height - 1) // 2, 0 if joined else 1
    left, right = range(stem), range(width - stem, width)
    across = range(end, width - end)
    upper, lower = range(end, middle + 1 - end), range(middle + end, height - end)
    places = {
        "a": (across, [0]),
        "b": (right, upper),
        "c": (right, lower),
        "d": (across, [height - 1]),
        "e": (left, lower),
        "f": (left, upper),
        "g": (across, [middle]),
    }
    digits = {}
    for digit, lit in enumerate(SEGMENTS.split()):
        ink = {cell for segment in lit for cell in product(*places[segment])}
        digits[str(digit)] = [
            "".join(".#"[(x, y) in ink] for x in range(width)) for y in range(height)
        ]
    return digits
