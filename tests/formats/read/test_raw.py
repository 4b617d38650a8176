"""Raw fonts, whose suffix and length state their layout."""

import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.formats import load
from som_tui.network import recognise
from tests.formats.pixel_text import cells_of, codes, shapes, shapes_of


def raw(characters, height=8):
    return np.packbits(cells_of(characters, 8, height), axis=2).tobytes()


@pytest.mark.parametrize("is_negative", [False, True])
def test_a_spectrum_font_has_a_pound_and_a_copyright_sign(read, is_negative):
    data = raw(codes(32, 95).replace("`", "L") + "C")
    found = shapes(read("a.ch8", bytes(255 - byte for byte in data) if is_negative else data))
    assert found.pop("£") == found["L"]
    assert found.pop("©") == found["C"]
    assert found == shapes_of(codes(32, 95).replace("`", ""))


def test_odd_glyphs_do_not_make_a_stated_layout_doubtful(read):
    characters = ["#" if c.islower() or c in "ABCDEFGHIJKLMN" else c for c in codes(32, 96)]
    characters[33:47] = "%&$#@*+=%&$#@*"
    assert len(read("a.ch8", raw(characters))) == 94


@pytest.mark.parametrize("height", [8, 9, 13, 18, 32])
def test_any_suffix_with_a_height_is_read(read, height):
    samples = read(f"a.F{height:02}", raw(codes(0, 256), height))
    assert shapes(samples) == shapes_of(codes(32, 95))
    assert {sample.advance for sample in samples} == {8}


def test_a_font_of_sprites_needs_force(load_with):
    data = np.random.default_rng(0).bytes(768)
    with pytest.raises(UserError, match=r"symbol font.*--force"):
        load_with("a.ch8", data)
    assert len(load_with("a.ch8", data, force=True).samples) == 95


def test_a_folder_names_each_font_file_that_cannot_be_read(put, tmp_path):
    noise = np.random.default_rng(0).bytes(700)
    table = f"// A font.\nchar arial[] = {{{', '.join(map(hex, noise))}}};"
    failing = [put(name, noise) for name in ("a.ch8", "b.F16", "c.fnt", "d.fon", "e.psf")]
    failing += [put("f.ch8", ""), put("g.bdf", ""), put("h.h", table)]
    put("i.h", table.replace("font", "logo"))
    put("j.ch8", raw(codes(32, 96)))
    loaded = load([str(tmp_path)], recognise=recognise)
    assert [problem.split(":")[0] for problem in loaded.problems] == failing
    assert loaded.passed_over == 1
