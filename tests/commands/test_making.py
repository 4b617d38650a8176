"""A maker's commands: `draft`, `show` and the exports of a font."""

import pytest

from som_tui.builtin import builtin_fonts
from som_tui.characters import ASCII
from som_tui.library import Library
from som_tui.options import Options
from som_tui.sample import Sample
from tests.driving import write_samples

PLAIN = builtin_fonts()["Plain"].glyphs


@pytest.fixture
def mine(som, tmp_path):
    """Plain with an ä, and with its H as a П."""
    samples = [PLAIN[c] for c in ASCII] + [Sample(PLAIN["H"].glyph, "Plain", "П", True)]
    som("import", write_samples(tmp_path / "plain.jsonl", samples), "--font", "Mine")
    library = Library(tmp_path / "data")
    library.accept("Mine", library.drafts("Mine", "ä", 1)["ä"])
    return library.font("Mine")


def test_draft_says_what_an_accented_letter_gave_up(som, mine):
    printed = som("draft", "Mine", "--characters", "latin")
    assert "È É Ê Ë: The E is shortened to fit the mark." in printed
    notes = {
        d["letter"]: d.get("note") for d in som("draft", "Mine", "--characters", "latin", "--json")
    }
    assert (notes["ö"], notes["é"]) == (None, "The gap under the mark is closed.")


def test_draft_takes_any_character_of_the_library(som, mine, tmp_path):
    som("import", write_samples(tmp_path / "a.jsonl", [PLAIN["A"]]), "--font", "New")
    drafts = som("draft", "New", "--characters", "all", "--json")
    assert (drafts[-1]["letter"], drafts[-1]["donor"]) == ("П", "Mine")


def test_an_export_says_its_cell_and_what_the_font_lacks_of_the_text(som, mine, tmp_path):
    (said,) = som("export", str(tmp_path / "a.png"), "--only", "12°C", "--json")
    assert (said["glyphs"], said["cell"], said["missing"]) == (3, [6, 10], ["°"])
    assert "Each cell is 5x8." in som("export", str(tmp_path / "a.h"), "--format", "bytes")


@pytest.mark.parametrize("only", [None, "12:48", "g", "Пä", "-"])
@pytest.mark.parametrize(("name", "format"), [("a.png", "png"), ("a.h", "bytes")])
def test_a_sheet_or_an_array_imports_again_as_the_same_glyphs(mine, tmp_path, name, format, only):
    written = Library(tmp_path / "data").export(tmp_path / name, format=format, only=only)
    other = Library(tmp_path / "other")
    other.import_samples(other.load(tmp_path / name, options=Options("all")))
    again = other.font("Mine").glyphs
    assert set(again) == set(only or mine.glyphs)
    for letter, sample in again.items():
        assert sample.glyph.flush_left() == mine.glyphs[letter].glyph.flush_left()
        assert letter in written.moved or sample.drop == mine.glyphs[letter].drop
