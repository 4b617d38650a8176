import random
from itertools import product

import pytest
from rich.cells import cell_len

from som_tui.ui.labels import distinct_labels


def test_names_that_fit_or_that_differ_early_keep_their_start():
    labels = distinct_labels(("Pica", "Elite Condensed Bold", "Gothic Condensed Bold"), 10)
    assert list(labels.values()) == ["Pica", "Elite Con…", "Gothic Co…"]


def test_names_with_a_long_shared_start_keep_the_word_that_differs():
    labels = distinct_labels(("roms/terminals/ADM3.F08", "roms/terminals/VT52.F08"), 15)
    assert list(labels.values()) == ["roms/t…ADM3.F08", "roms/t…VT52.F08"]


@pytest.mark.parametrize("width", range(12, 30, 3))
def test_names_that_differ_in_two_places_all_get_different_labels(width):
    names = tuple(
        f"{family} Sans Mono Condensed {weight}"
        for family, weight in product(
            ["Alpha", "Beta", "日本語"], ["", "Bold", "Bold Italic", "Thin"]
        )
    )
    assert len(set(distinct_labels(names, width).values())) == len(names)


def test_no_label_is_too_wide_whatever_the_names():
    rng = random.Random(0)
    for _ in range(300):
        start = "".join(rng.choices("ab /日\x1b8", k=rng.randrange(20)))
        names = tuple(start + "".join(rng.choices("ab /日8", k=rng.randrange(9))) for _ in range(9))
        width = rng.randrange(20)
        labels = distinct_labels(names, width)
        assert labels.keys() == set(names)
        assert all(cell_len(label) <= width and "\x1b" not in label for label in labels.values())


@pytest.mark.parametrize("width", range(4, 20))
def test_labels_differ_even_if_there_is_no_room_for_the_words_that_do(width):
    words = ["Sans", "Serif"], ["Mono", "Wide"], ["Bold", "Book", "Bold Italic"]
    names = tuple(f"7x7 light Long Name {' '.join(ending)}" for ending in product(*words))
    assert len(set(distinct_labels(names, width).values())) == len(names)
