"""`import som_tui`, as a student's program uses it."""

import pydoc
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

import som_tui
from som_tui.formats import render
from tests.driving import SLAB_L, built_in

GUIDE = Path(__file__).parents[1] / "USER_GUIDE.txt"

LEAVES_STATE_ALONE = """
import csv, gc, locale, logging, os, random, signal, sys, threading, warnings
import numpy, PIL.Image

def state():
    return (
        dict(os.environ), os.getcwd(), gc.get_threshold(), gc.get_freeze_count(), random.getstate(),
        numpy.random.get_state()[1].tobytes(), numpy.geterr(), numpy.get_printoptions(),
        logging.root.level, logging.root.handlers[:], logging.root.manager.disable,
        warnings.filters[:], signal.getsignal(signal.SIGINT), sys.getswitchinterval(),
        sys.getrecursionlimit(), sys.stdout, sys.stderr, csv.field_size_limit(),
        locale.setlocale(locale.LC_ALL), threading.active_count(), PIL.Image.MAX_IMAGE_PIXELS,
    )

PIL.Image.frombytes("L", (3, 3), b"\\0\\xff\\xff" * 2 + b"\\0" * 3).save("fonts/L.png")
before = state()
import som_tui

library = som_tui.Library("data")
library.import_samples(loaded := library.load("fonts"))
assert len(library.fonts()) == 3, (library.fonts(), loaded.problems)
library.evaluate(loaded), library.clusters(), library.clusters("A"), library.draft("Plain", "latin")
library.export("out.h", "Plain")
assert [pair for pair in zip(before, state()) if pair[0] != pair[1]] == []
assert not {"textual", "rich"} & sys.modules.keys()
"""


def python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_guides_lab_prints_a_labelled_map_and_compares_radii(tmp_path):
    lab = re.search(r"^    import tempfile\n(    .*\n|\n)+", GUIDE.read_text("utf-8"), re.MULTILINE)
    printed = python(textwrap.dedent(lab[0]), tmp_path)
    picture = printed.partition("[[")[0]
    assert set(filter(str.isalpha, picture)) == set("AEHLOT") and "#" in picture
    maps = re.findall(r"^(?:\(5, 1\)|3|0) ([\d.]+) ([\d.]+) ", printed, re.MULTILINE)
    errors, tangles = ([float(number) for number in column] for column in zip(*maps, strict=True))
    assert len(errors) == 3 and max(errors) == errors[1] and max(tangles) == tangles[2], printed


def test_it_never_imports_textual_and_leaves_global_state_alone(tmp_path):
    (folder := tmp_path / "fonts").mkdir()
    (folder / "plain.bdf").write_text(render(built_in("Plain"), "bdf").text, "utf-8")
    (folder / "rows.csv").write_text(f"L,{','.join(f'{SLAB_L.bits:049b}')}\n")
    (folder / "broken.bdf").write_text("STARTFONT 2.1\nCHARS 1\nSTARTCHAR\n")
    assert python(LEAVES_STATE_ALONE, tmp_path) == ""


def test_importing_it_loads_nothing_heavy(tmp_path):
    code = "import som_tui, sys; print({'numpy', 'sqlite3'} & sys.modules.keys())"
    assert python(code, tmp_path) == "set()\n"
    assert all(getattr(som_tui, name) for name in som_tui.__all__)


def test_dir_and_help_show_a_newcomer_what_there_is():
    assert "Library" in dir(som_tui)
    assert re.search(r"data: '?ArrayLike\b", pydoc.render_doc(som_tui.KohonenMap))
    explained = {line.split()[0] for line in som_tui.Sample.__doc__.splitlines() if line.strip()}
    assert set(som_tui.Sample._fields) <= explained


L = np.array([[1, 0, 0], [1, 0, 0], [1, 0, 0], [1, 1, 1]])


@pytest.mark.parametrize(
    "picture",
    [["#..", "#..", "###"], SLAB_L, L, L.tolist(), L > 0, L * 2.0 - 1, L.repeat(9, 0).repeat(9, 1)],
)
def test_it_reads_rows_of_any_size_a_glyph_or_an_array(picture, tmp_path):
    assert som_tui.Library(str(tmp_path)).read(picture).letter == "L"


def test_what_python_teaches_is_in_the_apps_own_library(som, tmp_path):
    som_tui.Library().teach(["###", "#.#", "###"], "Mine", "°")
    assert som_tui.Library().read(["###", "#.#", "###"]).letter == "°"
    (line,) = som("list", "--json", "--data-dir", tmp_path / "share" / "som-tui")
    assert (line["font"], line["letter"]) == ("Mine", "°")


def test_weights_are_a_copy(library):
    library.weights("classic")["A"][:] = 0
    assert library.weights("classic")["A"].shape == (1, 49)
    assert np.linalg.norm(library.weights("classic")["A"]) == pytest.approx(1)


def test_export_replaces_a_file_only_by_force_and_never_the_library(library, tmp_path):
    library.import_samples(built_in("Plain"))
    library.export(path := tmp_path / "plain.h", format="max72xx", characters="digits")
    with pytest.raises(som_tui.UserError, match="exists"):
        library.export(path)
    assert library.export(path, force=True, spacing="fixed").text == path.read_text("utf-8")
    with pytest.raises(som_tui.UserError, match="library itself"):
        library.export(library.store.path, force=True, format="jsonl")
