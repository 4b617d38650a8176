"""Importing into a font that has changed loses none of a person's work, and says so."""

import pytest

from som_tui.formats import render
from som_tui.library import Query
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, assert_equal_to_a_replay, built_in

ORIGINALS = built_in("Plain", "Mine", "ELO")


def current(library):
    return {letter: sample.glyph for letter, sample in library.font("Mine").glyphs.items()}


@pytest.fixture(params=["text", "jsonl", "bdf", "image"])
def again(request, som, tmp_path):
    """Imports a file as the font Mine."""
    if request.param == "image":
        image = pytest.importorskip("PIL.Image")
        (path := tmp_path / "pictures").mkdir()
        for sample in ORIGINALS:
            cells = bytes(255 - 255 * cell for row in sample.glyph.cells for cell in row)
            padded = image.new("L", (9, 9), 255)
            padded.paste(image.frombytes("L", (7, 7), cells), (1, 1))
            padded.save(path / f"{sample.letter}.png")
    else:
        path = tmp_path / f"font.{request.param.replace('text', 'txt')}"
        path.write_text(render(ORIGINALS, request.param).text, "utf-8")
    return lambda: som("import", path, "--font", "Mine")


@pytest.mark.parametrize("how", ["keep", "teach", "apply"])
def test_a_file_imported_again_leaves_an_edit_current(library, again, how):
    again()
    source = library.font("Mine").glyphs["L"].id
    {
        "keep": lambda: library.keep(SLAB_L, "Mine", "L"),
        "teach": lambda: library.teach(SLAB_L, "Mine", "L", source=source),
        "apply": lambda: library.apply(SLAB_L, "Mine", source=source),
    }[how]()
    edited = current(library)
    assert "'Mine' differs from the file's in L, and stays so" in again()
    assert current(library) == edited and edited["L"] == SLAB_L
    assert again().startswith("Nothing new")
    assert_equal_to_a_replay(library)


def test_a_file_imported_again_leaves_a_correction_alone(library, again):
    again()
    library.confirm(Query("O"), "D")
    assert again().startswith("Nothing new")
    assert list(current(library)) == ["D", "E", "L"]


def test_a_new_drawing_becomes_a_spare_of_a_persons_and_one_undo_takes_it_back(library):
    library.keep(SLAB_L, "Mine", "L")
    before = library.samples()
    edit = library.import_samples(ORIGINALS)
    assert (current(library)["L"], library.count(Query("L"))) == (SLAB_L, 2)
    library.repeat(edit.inverse(), "Undid it.")
    assert library.samples() == before


def test_a_newer_file_replaces_what_an_older_one_gave(library):
    library.import_samples(ORIGINALS)
    assert not library.import_samples([Sample(SLAB_L, "Mine", "L")]).remarks
    assert current(library)["L"] == SLAB_L


def test_a_backup_over_a_changed_font_says_how_they_differ_and_how_to_get_it(
    som, library, tmp_path
):
    library.import_samples(ORIGINALS)
    saved = current(library)
    library.export(backup := tmp_path / "backup.jsonl")
    assert som("import", backup) == "Nothing new: 3 glyphs already in the library.\n"
    library.teach(SLAB_L, "Mine", "L")
    library.teach(ROUND_O, "Mine", "0")
    library.set_spacing("Mine", "fixed")
    said = som("import", backup)
    assert "in L 0 and its spacing" in said and "rename or remove the font" in said
    assert "L 0" in som("import", backup, "--json")[0]["notes"][0]
    library.rename(Query(font="Mine"), "Changed")
    som("import", backup)
    assert current(library) == saved


def test_a_backups_spare_that_was_deleted_comes_back_as_a_spare(som, library, tmp_path):
    library.import_samples([Sample(SLAB_L, "Mine", "L"), *ORIGINALS])
    saved = current(library)
    library.export(backup := tmp_path / "backup.jsonl")
    library.delete(Query(glyph=SLAB_L.bits))
    assert "differs" not in som("import", backup)
    assert (current(library), library.count()) == (saved, 4)
