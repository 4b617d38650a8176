from som_tui.library.views.tree import KnownClusters, LibraryTree, View
from tests.driving import smudged


def styles_of_a(library, known):
    tree = LibraryTree(View(), library.backend, known)
    return [(style.name, style.typical_glyph) for style in tree.children((("letter", "A"),))]


def test_styles_keep_their_places_until_a_letter_has_doubled(library):
    samples = [sample for sample in smudged(3000) if sample.letter == "A"]
    known = KnownClusters()
    library.import_samples(samples[:20])
    first = styles_of_a(library, known)
    library.import_samples(samples[20:30])
    assert styles_of_a(library, known) == first
    library.import_samples(samples[30:])
    assert styles_of_a(library, known) == styles_of_a(library, KnownClusters()) != first
