"""Tell one large letter from several, which must never be shrunk into one glyph."""

import numpy as np

from som_tui.formats.fit import Ink, crop, fit, strokes
from som_tui.formats.read.cells import BadPicture
from som_tui.formats.read.source import Recogniser, Source

LONG, VERY_LONG = 2, 4  # the long side over the short one
BUSY = 5  # strokes that a line across the ink meets, on average; a letter has under 4
MOST_PARTS = 32  # that are read one by one; more than this are the dots of one letter, or busy
LEAD = 0.15  # of score, by which the parts must look more like letters than the whole does
SAMPLED = 512  # pixels to a side; of more, every so many are taken


def check_one_letter(ink: Ink, labelled: bool, source: Source) -> None:
    """Refuse cropped ink that seems to be several letters. With a label, refuse only a strip."""
    if source.options.force:
        return
    height, width = ink.shape
    ink = ink[:: -(-height // SAMPLED), :: -(-width // SAMPLED)]
    length = max(height, width) / min(height, width)
    lines = np.sort(strokes(ink.T if height > width else ink))
    along = lines[len(lines) // 2 if labelled else len(lines) * 9 // 10]  # strokes in a busy line
    several = (length > VERY_LONG and along > 2) or (length > LONG and along > 4)
    if not labelled and not several:
        several = is_busy(ink) or bool(
            source.recognise and _parts_are_better(ink, source.recognise)
        )
    if several:
        raise BadPicture(
            f"this picture of {width}x{height} seems to hold several letters, or none; give the "
            "width and height of one with --size WxH, or --force to shrink it whole"
        )


def is_busy(ink: Ink) -> bool:
    return any(runs.sum() > BUSY * np.count_nonzero(runs) for runs in map(strokes, (ink, ink.T)))


def _parts_are_better(ink: Ink, recognise: Recogniser) -> bool:
    """Whether its parts look more like letters: cut at blank lines, or in two or three if tall."""
    cuts = [[part.T for band in _bands(ink) for part in _bands(band.T)][: MOST_PARTS + 1]]
    if len(ink) >= LONG * ink.shape[1]:
        cuts += [np.array_split(ink, count) for count in (2, 3)]
    for cut in cuts:
        parts = [crop(part) for part in cut if part.any()]
        drawn = sum(min(part.shape) > 2 and len(part) > 4 and part.mean() < 0.75 for part in parts)
        if 1 < len(parts) <= MOST_PARTS and drawn > len(parts) / 2:  # not just bars and dots
            readings = recognise([fit(each) for each in (ink, *parts)], "capitals")
            whole, *scores = (score for _, score in readings)
            if np.mean(scores) > whole + LEAD:
                return True
    return False


def _bands(ink: Ink) -> list[Ink]:
    """The runs of rows that have ink."""
    edges = np.flatnonzero(np.diff(ink.any(axis=1), prepend=False, append=False))
    return [ink[top:end] for top, end in edges.reshape(-1, 2)]
