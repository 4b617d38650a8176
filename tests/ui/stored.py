"""What a library holds, in forms that are easy to compare."""

from som_tui.library import Query


def filed(library):
    """The font and the letter of each sample."""
    return [(sample.font, sample.letter) for sample in library.samples()]


def letters(library, font):
    """The letters of a font's samples, sorted, with ? for an unsure one."""
    return sorted(sample.letter or "?" for sample in library.samples(Query(font=font)))
