import shutil

import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.formats.fit import fit
from som_tui.glyph import LETTERS, SIDE
from som_tui.network import shipped, untrained
from som_tui.network.rule import normalise
from som_tui.network.shape import Shape
from som_tui.sample import Sample
from som_tui.training import __main__ as command
from som_tui.training import corpus, fonts, units
from som_tui.training.strokes import SKELETONS, penned, typeset
from som_tui.training.styles import STYLES, restyled
from tests.formats.conftest import DEJAVU, need
from tests.network.alphabets import ALPHABETS


def seeded(seed=0):
    return np.random.default_rng(seed)


def share_read(network, samples):
    readings = network.read_all([sample.glyph for sample in samples])
    return np.mean([r.letter == s.letter for r, s in zip(readings, samples, strict=True)])


def test_every_letter_has_a_skeleton_for_each_maker():
    assert {key for key, forms in SKELETONS.items() if forms} == {
        (letter, maker) for letter in LETTERS for maker in "ptc"
    }


@pytest.mark.parametrize("make", [penned, typeset, lambda k, rng: restyled(typeset(k, rng), rng)])
def test_drawn_letters_fit_the_grid_and_are_mostly_legible(make):
    rng = seeded(7)
    inks = [(letter, make(letter, rng)) for letter in LETTERS * 20]
    assert all(ink.any() and max(ink.shape) <= SIDE for _, ink in inks)
    samples = [Sample(fit(ink), "F", letter) for letter, ink in inks]
    assert share_read(untrained("shape"), samples) > 0.8


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style.__name__)
def test_each_style_makes_new_shapes_and_leaves_its_input_alone(style):
    rng, changed = seeded(), 0
    for letter in LETTERS:
        ink = typeset(letter, rng)
        ink.flags.writeable = False
        changed += fit(style(ink, rng)) != fit(ink)
    assert changed >= 5


def test_the_slopes_are_those_of_the_loss():
    rng = seeded()
    x, labels = rng.normal(size=(6, 5)), np.array([0, 3, 3, 25, units.NO_LETTER, 7])
    values = [rng.normal(size=(5, 4)), rng.normal(size=(26 * units.UNITS, 4))]

    def loss(projection, weights):
        total = 0
        for a, label in zip(normalise(x @ projection), labels, strict=True):
            own = np.arange(len(weights)) // units.UNITS == label
            above = normalise(weights) @ a - units.FLOOR - units.MARGIN * own
            shares = np.exp(units.SHARPNESS * above)
            total -= np.log((shares[own].sum() if own.any() else 1) / (1 + shares.sum()))
        return total / units.SHARPNESS

    steps = [1e-7 * rng.normal(size=each.shape) for each in values]
    slopes = units.slopes(x, labels, *values)
    expected = sum((slope * step).sum() for slope, step in zip(slopes, steps, strict=True))
    moved = [each + step for each, step in zip(values, steps, strict=True)]
    assert loss(*moved) - loss(*values) == pytest.approx(expected, rel=1e-3)


@pytest.fixture
def small(monkeypatch):
    for kind in ("PENNED", "TYPESET", "PLAIN", "SMALL", "IMPORTED", "RESIZED", "SCRIBBLES"):
        monkeypatch.setattr(corpus, kind, 520)
    monkeypatch.setattr(corpus, "TEMPLATE", 26)


def test_one_seed_gives_one_file_and_its_units_read_letters(small, tmp_path):
    for name in "ab":
        rng = seeded()
        units.train(corpus.drawn(rng), rng, steps=40).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    plain = [Sample(drawn, "F", letter) for letter, drawn in ALPHABETS["5x7"].items()]
    assert share_read(Shape(shipped.Shipped.load(tmp_path / "a")), plain) > 0.9


def test_a_package_gives_its_own_fonts_in_several_sizes():
    need(DEJAVU.exists() and shutil.which("dpkg"), "fonts-dejavu-core")
    paths = fonts.files(["fonts-dejavu-core"])
    assert {path.parent for path in paths} == {DEJAVU}
    assert len(fonts.imported(paths[0], untrained("shape"))) == 26
    resized = list(fonts.resized(paths[0], seeded()))
    assert {s.glyph.box()[3] - s.glyph.box()[1] + 1 for s in resized} >= {5, 6, 7}
    assert share_read(untrained("shape"), resized) > 0.9


def test_a_missing_package_is_named_with_the_command_that_installs_it():
    need(shutil.which("dpkg"), "dpkg")
    with pytest.raises(UserError, match="apt-get install fonts-that-nobody-has"):
        fonts.files(["fonts-that-nobody-has"])


def test_an_interrupted_rebuild_leaves_the_old_units(monkeypatch, tmp_path):
    def interrupted():
        shipped.PATH.write_bytes(b"draft")
        raise KeyboardInterrupt

    monkeypatch.setattr(shipped, "PATH", tmp_path / "shipped.bin")
    monkeypatch.setattr(command, "rebuild", interrupted)
    shipped.PATH.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        command.main()
    assert shipped.PATH.read_bytes() == b"old"
