"""Whatever is done, the weights are those of a fresh replay."""

import random
from contextlib import suppress

import pytest

from som_tui.library import Conflict, Library, Query
from som_tui.library.changes import pending, trainer
from som_tui.library.drafts.drafts import Draft
from som_tui.network import NETWORKS
from tests.driving import SLAB_L, assert_equal_to_a_replay, smudged


@pytest.mark.parametrize("seed", range(3))
def test_weights_equal_a_replay_after_any_run_of_changes(data_dir, seed, monkeypatch):
    monkeypatch.setattr(pending, "QUICK_REPLAY", [3, 300][seed % 2])
    rng, glyphs = random.Random(seed), [sample.glyph for sample in smudged(12, seed)]
    libraries, edits = [Library(data_dir), Library(data_dir)], []
    for _ in range(60):
        library = rng.choice(libraries)
        library.network_name = rng.choice(list(NETWORKS))
        glyph, font, letter = rng.choice(glyphs), rng.choice("xyz"), rng.choice("AB7g°Ж")
        one = Query(ids=(rng.choice([0, *(sample.id for sample in library.samples())]),))
        some = rng.choice([one, one, Query(font=rng.choice("xyz"))])
        changes = [
            (library.apply, glyph, font),
            (library.apply, glyph, font),
            (library.teach, glyph, font, letter, rng.randrange(2), one.ids[0]),
            (library.apply, glyph, font, rng.randrange(2), one.ids[0]),
            (library.keep, glyph, font, letter, rng.randrange(2)),
            (library.accept, font, [Draft(letter, glyph, 0, "Plain", True)]),
            (library.accept_sure,),
            (library.confirm, some),
            (library.confirm, one, letter),
            (library.rename, some, font),
            (library.delete, some),
            (library.import_samples, smudged(6, rng.randrange(3), fonts=1), rng.random() < 0.5),
            *[(library.repeat, edit.inverse(), "undid") for edit in edits[-2:]],
        ]
        change, *arguments = rng.choice(changes)
        with suppress(Conflict):
            edits.append(change(*arguments))
        assert_equal_to_a_replay(library, [library.network_name])
    for library in [*libraries, Library(data_dir)]:
        assert_equal_to_a_replay(library)


def test_undoing_everything_in_turn_empties_the_library(library):
    edits = [
        library.import_samples(smudged(30), unlabelled=True),
        library.teach(SLAB_L, "Slab", "C"),
        library.teach(SLAB_L, "Slab", "°"),
        library.confirm(Query(font="Smudge 0.1")),
        library.rename(Query(font="Smudge 0.1"), "Slab"),
        library.delete(Query(font="Slab")),
    ]
    assert all(library.repeat(edit.inverse(), "undid") for edit in reversed(edits))
    assert library.samples() == []
    assert_equal_to_a_replay(library)


def test_starting_up_replays_nothing(library, data_dir, monkeypatch):
    library.import_samples(smudged(100))
    library.apply(SLAB_L, "Slab")
    monkeypatch.delattr(trainer, "learn")
    assert Library(data_dir).network().read(SLAB_L) == library.network().read(SLAB_L)
