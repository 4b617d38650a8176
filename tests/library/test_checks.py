"""Whatever a Python program gives the library, it stays readable and its backup imports."""

import inspect
import sqlite3
from contextlib import closing, suppress

import numpy as np
import pytest

from som_tui import Glyph, Library, Options, Query, Sample, UserError
from som_tui.library import Edit
from tests.driving import SLAB_L, THIN_T, built_in

WRONG = [object(), ["a"], {"a": 1}, 1.5, float("nan"), -1, 10**30, b"F", np.zeros((2, 2, 2)), None]
METHODS = [name for name, _ in inspect.getmembers(Library, inspect.isfunction) if name[0] != "_"]


def restored(library, tmp_path):
    library.export(backup := tmp_path / "backup.jsonl", force=True)
    other = Library(tmp_path / "other")
    other.import_samples(other.load(backup))
    return other.samples()


@pytest.mark.parametrize("method", METHODS)
def test_a_wrong_type_for_any_argument_is_a_user_error(library, tmp_path, method):
    library.import_samples(built_in("Plain", "F", "ABC"))
    (path := tmp_path / "in.txt").write_text("L\n#..\n#..\n###\n")
    pictures = dict.fromkeys(["picture", "glyph"], SLAB_L)
    texts = {"font": "F", "name": "G", "letter": "a", "letters": "a", "text": "A", "note": ""}
    lists = dict.fromkeys(["samples", "loaded"], library.samples()) | {"drafts": []}
    good = pictures | texts | lists | {"query": Query(font="none"), "grouping": "font", "value": 1}
    good["kind"] = "digits"
    good |= {"spacing": "fixed", "format": "jsonl", "original": library.font("F"), "done": Edit()}
    good |= {"paths": path, "path": path if method == "identify" else tmp_path / "out.jsonl"}
    call = getattr(library, method)
    parameters = inspect.signature(call).parameters.values()
    needed = {p.name: good[p.name] for p in parameters if p.default is p.empty}
    for parameter in parameters:
        for wrong in WRONG:
            given = needed | {parameter.name: wrong}
            paths = [given.pop("paths")] if "paths" in given else []
            with suppress(UserError):
                call(*paths, **given)
                assert wrong is not WRONG[0], parameter.name


@pytest.mark.parametrize("field", Query._fields)
def test_a_wrong_type_in_a_query_is_a_user_error(library, field):
    for wrong in (object(), [1.5], np.zeros((2, 2))):
        with pytest.raises(UserError):
            library.delete(Query(**{field: wrong}))


@pytest.mark.parametrize("field", Sample._fields[:-2])
def test_a_sample_with_a_bad_field_is_refused(library, data_dir, field):
    for wrong in (object(), 500, 1.5, " ", np.zeros(2)):
        with pytest.raises(UserError):
            library.import_samples([Sample(SLAB_L, "F", "L")._replace(**{field: wrong})])
    assert not data_dir.exists()


def test_numpys_numbers_are_taken(library, tmp_path):
    numbers = {"drop": np.int8(1), "bearing": np.float32(-1), "advance": np.int64(6)}
    glyph = Glyph(np.int64(SLAB_L.bits))
    library.import_samples([Sample(glyph, np.str_("F"), np.str_("L"), np.True_, **numbers)])
    library.teach(THIN_T, "F", "T", drop=np.int64(2))
    first, second = library.samples(Query(ids=np.array([1, 2])), newest=np.int64(2))
    assert (first.taught, first.drop, first.bearing, first.advance) == (True, 1, -1, 6)
    assert second.drop == 2
    assert restored(library, tmp_path) == library.samples()


def test_what_was_loaded_and_then_changed_is_checked_too(library, tmp_path):
    (path := tmp_path / "in.txt").write_text("#..\n#..\n###\n")
    loaded = library.load(path)
    (sample,) = loaded.samples
    for wrong in ("L", sample._replace(advance=500), sample._replace(letter="LL", taught=True)):
        with pytest.raises(UserError):
            library.import_samples(loaded._replace(samples=[wrong]))
    loaded.samples[0] = sample._replace(letter="X", advance=np.int64(6))
    library.import_samples(loaded)
    assert [(s.letter, s.advance) for s in library.samples()] == [("X", 6)]


def test_the_parts_of_a_font_and_of_an_edit_are_checked(library, tmp_path):
    edit = library.import_samples(built_in("Plain", "F", "ABC"))
    font = library.font("F")
    for wrong in (
        font._replace(glyphs=["A"]),
        font._replace(glyphs={"A": 3}),
        font._replace(glyphs={"AB": font.glyphs["A"]}),
        font._replace(info=font.info._replace(spacing="wide")),
    ):
        with pytest.raises(UserError):
            library.copy_font(wrong, "G")
    with pytest.raises(UserError):
        library.repeat(Edit(after=(edit.after[0]._replace(font="G", id=0, advance=500),)), "")
    library.copy_font(font._replace(info=font.info._replace(line=np.int64(9))), "G")
    assert library.font("G").line == 9
    assert library.drafts(font.name, ["", "DE"]) == {}


def test_a_library_is_opened_by_a_path_and_a_networks_name_whatever_was_remembered(library):
    for wrong in (5, ["a"], np.zeros(2)):
        for given in ({"directory": wrong}, {"network": wrong}):
            with pytest.raises(UserError):
                Library(**given)
    library.backend.remember("network", ["classic"])
    assert Library(library.store.path.parent).network_name == "shape"


def test_a_size_may_be_given_in_numpys_numbers(library, tmp_path):
    (path := tmp_path / "two.txt").write_text("#..###\n#...#.\n###.#.\n")
    assert len(library.load(path, options=Options(size=np.array([3, 3]))).samples) == 2


def test_a_samples_letter_is_taught_unless_it_is_a_networks_own_reading(library):
    applied = Sample(THIN_T, "F", "T", read_as="T", read_by="shape")
    library.import_samples([Sample(SLAB_L, "F", "X"), applied])
    assert [(s.letter, s.taught) for s in library.samples()] == [("X", True), ("T", False)]
    assert library.evaluate([Sample(THIN_T, "F", "T")]).tally() == (1, 1)


@pytest.mark.parametrize(
    ("field", "stored", "meant"),
    [
        ("advance", np.int64(6), 6),
        ("bearing", np.int32(-1), -1),
        ("advance", 500, None),
        ("advance", 5.7, 6),
        ("advance", "wide", None),
        ("taught", np.True_, True),
        ("pinned", np.False_, False),
    ],
)
def test_a_library_that_holds_a_bad_number_opens_whole(library, tmp_path, field, stored, meant):
    library.import_samples(built_in("Plain", letters="ABC"))
    first, *rest = library.samples()
    with closing(sqlite3.connect(library.store.path)) as connection, connection:
        connection.execute(f"UPDATE samples SET {field} = ? WHERE id = ?", (stored, first.id))
    opened = Library(library.store.path.parent)
    assert opened.samples() == [first._replace(**{field: meant}), *rest]
    assert restored(opened, tmp_path) == opened.samples()
