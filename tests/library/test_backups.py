"""`export backup.jsonl` and one `import` give the same library."""

import json

import pytest

from som_tui.builtin import builtin_fonts
from som_tui.formats import render
from som_tui.library import Library, Query
from som_tui.network import NETWORKS
from som_tui.sample import Sample
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, alphabet, built_in, smudged


def contents(library):
    samples = [sample[:-2] for sample in library.samples()]
    weights = {
        name: {letter: own.tobytes() for letter, own in library.weights(name).items()}
        for name in NETWORKS
    }
    return samples, [library.font(name).info for name in library.fonts()], weights


@pytest.fixture
def used(som, library, data_dir, tmp_path):
    """A library with every kind of sample."""
    (tmp_path / "slim.bdf").write_text(render(built_in("Slim"), "bdf").text, "utf-8")
    som("import", tmp_path / "slim.bdf")
    library.import_samples([Sample(ROUND_O, "Doubted"), *alphabet("Doubted")[1:]], unlabelled=True)
    old = library.font("Slim").glyphs["E"]
    library.apply(old.glyph.painted(*old.glyph.box()[2:], False), "Slim", source=old.id)
    library.apply(SCRAWL, "Odd")
    library.apply(ROUND_O, "Odd")
    library.teach(ROUND_O, "Odd", "0")
    library.teach(SLAB_L, "Odd", "Ж", drop=2)
    library.teach(THIN_T, "Odd", "?")
    Library(data_dir, "growing").apply(SLAB_L, "Growing")
    library.confirm(Query(font="Doubted", letter="B"))
    library.accept("Odd", library.draft("Odd", "small"))
    library.copy_font(builtin_fonts()["Tiny"], "a\0b")
    library.set_spacing("Odd", "fixed")
    for field in Sample._fields:
        assert len({getattr(sample, field) for sample in library.samples()}) > 1, field
    return library


def test_a_backup_restores_everything_and_again_changes_nothing(som, used, tmp_path):
    som("export", backup := tmp_path / "all.jsonl")
    som("import", backup, "--data-dir", tmp_path / "new", "--network", "classic")
    assert contents(Library(tmp_path / "new")) == contents(used)
    assert som("import", backup).startswith("Nothing new")


def test_an_old_backup_doesnt_bring_back_a_misreading(som, library, tmp_path):
    library.apply(ROUND_O, "F")
    som("export", backup := tmp_path / "all.jsonl")
    library.confirm(Query(), "D")
    assert som("import", backup).startswith("Nothing new")


def test_a_backup_is_restored_past_the_limits_of_other_files(som, library, tmp_path, monkeypatch):
    library.import_samples(smudged(700))
    som("export", backup := tmp_path / "all.jsonl")
    monkeypatch.setattr("som_tui.formats.read.source.MAX_GLYPHS", 10)
    monkeypatch.setattr("som_tui.formats.read.files.MAX_BYTES", 1000)
    som("import", backup, "--data-dir", tmp_path / "new")
    assert Library(tmp_path / "new").samples() == library.samples()


def test_a_format_1_backup_restores_as_its_library_migrates(som, library):
    def line(glyph, letter, taught, confirmed, read_as):
        record = {"letter": letter, "font": "F", "rows": glyph.rows, "taught": taught}
        history = {"confirmed": confirmed, "corrected": confirmed, "read_as": read_as}
        return json.dumps(record | history | {"read_by": "shape"}) + "\n"

    lines = [(SCRAWL, None, False, False, "B"), (ROUND_O, "D", True, True, "O")]
    lines += [(SLAB_L, "L", False, False, "L"), (THIN_T, "T", True, False, "I")]
    som("import", "-", stdin="".join(line(*each) for each in lines))
    samples = library.samples()
    assert [(s.glyph, s.letter, s.taught, s.confirmed, s.read_as) for s in samples] == lines
    assert [sample.pinned for sample in samples] == [False, True, False, False]
