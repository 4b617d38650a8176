import shutil
from itertools import product

import numpy as np
import pytest

from som_tui.characters import ASCII, CAPITALS, DIGITS, LISTED, SMALL
from som_tui.errors import UserError
from som_tui.formats.fit import fit
from som_tui.glyph import SIDE
from som_tui.network import untrained
from som_tui.network.rule import normalise
from som_tui.network.shape import shipped
from som_tui.network.shape.network import Shape
from som_tui.sample import Sample
from som_tui.training import __main__ as command
from som_tui.training import corpus, fonts, units
from som_tui.training.strokes import SKELETONS, penned, typeset
from som_tui.training.styles import STYLES, restyled
from tests.formats.conftest import DEJAVU, need
from tests.network.alphabets import ALPHABETS


def seeded(seed=0):
    return np.random.default_rng(seed)


def share_read(network, samples, among="capitals"):
    readings = network.read_all([sample.glyph for sample in samples], among)
    return np.mean([r.letter == s.letter for r, s in zip(readings, samples, strict=True)])


def test_every_letter_has_a_skeleton_for_each_maker():
    assert {key for key, forms in SKELETONS.items() if forms} == {
        *product(CAPITALS, "ptc"),
        *product(DIGITS + SMALL, "pt"),
    }


@pytest.mark.parametrize("make", [penned, typeset, lambda k, rng: restyled(typeset(k, rng), rng)])
@pytest.mark.parametrize("kind", ["capitals", "digits", "small"])
def test_drawn_characters_fit_the_grid_and_are_mostly_legible(make, kind):
    rng = seeded(7)
    inks = [(letter, make(letter, rng)) for letter in LISTED[kind] * 20]
    assert all(ink.any() and max(ink.shape) <= SIDE for _, ink in inks)
    samples = [Sample(fit(ink), "F", letter) for letter, ink in inks]
    assert share_read(untrained("shape"), samples, kind) > 0.8


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style.__name__)
def test_each_style_makes_new_shapes_and_leaves_its_input_alone(style):
    rng, changed = seeded(), 0
    for letter in CAPITALS:
        ink = typeset(letter, rng)
        ink.flags.writeable = False
        changed += fit(style(ink, rng)) != fit(ink)
    assert changed >= 5


def test_the_slopes_are_those_of_the_loss():
    rng = seeded()
    x, labels = rng.normal(size=(6, 5)), np.array([*b"ADD7a", units.NO_LETTER])
    owners = np.repeat([*map(ord, CAPITALS), *b"7a"], units.UNITS["capitals"])
    values = [rng.normal(size=(5, 4)), rng.normal(size=(len(owners), 4))]

    def loss(projection, weights):
        total = 0
        for a, label in zip(normalise(x @ projection), labels, strict=True):
            own = owners == label
            above = normalise(weights) @ a - units.FLOOR - units.MARGIN * own
            shares = np.exp(units.SHARPNESS * above)
            total -= np.log((shares[own].sum() if own.any() else 1) / (1 + shares.sum()))
        return total / units.SHARPNESS

    steps = [1e-7 * rng.normal(size=each.shape) for each in values]
    slopes = units.slopes(units.Examples(x, labels), owners, *values)
    expected = sum((slope * step).sum() for slope, step in zip(slopes, steps, strict=True))
    moved = [each + step for each, step in zip(values, steps, strict=True)]
    assert loss(*moved) - loss(*values) == pytest.approx(expected, rel=1e-3)


@pytest.fixture
def small(monkeypatch):
    counts = {source: dict.fromkeys(kinds, 520) for source, kinds in corpus.COUNTS.items()}
    monkeypatch.setattr(corpus, "COUNTS", counts)
    monkeypatch.setattr(corpus, "SCRIBBLES", 520)
    monkeypatch.setattr(corpus, "TEMPLATE_COPIES", 1)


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
    assert {sample.letter for sample in fonts.imported(paths[0], untrained("shape"))} == set(ASCII)
    resized = list(fonts.resized(paths[0], CAPITALS, seeded()))
    assert {s.glyph.box()[3] - s.glyph.box()[1] + 1 for s in resized} >= {5, 6, 7}
    assert share_read(untrained("shape"), resized) > 0.9


def test_a_missing_package_is_named_with_the_command_that_installs_it():
    need(shutil.which("dpkg"), "dpkg")
    with pytest.raises(UserError, match="apt-get install fonts-that-nobody-has"):
        fonts.files(["fonts-that-nobody-has"])


def test_the_old_units_stay_until_the_new_ones_are_trained(small, monkeypatch, tmp_path):
    def interrupted(paths, rough, rng):
        assert rough.knows("7")
        raise KeyboardInterrupt

    monkeypatch.setattr(shipped, "PATH", tmp_path / "shipped.bin")
    monkeypatch.setattr(command, "ROUGH_STEPS", 1)
    monkeypatch.setattr(fonts, "files", lambda packages: [])
    monkeypatch.setattr(corpus, "printed", interrupted)
    with pytest.raises(KeyboardInterrupt):
        command.main()
    assert not shipped.PATH.exists()
