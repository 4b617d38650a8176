from som_tui.builtin import builtin_fonts
from som_tui.drawing import Drawing
from som_tui.font import Font
from som_tui.glyph import Glyph
from som_tui.sample import Sample
from som_tui.ui.font import checks

PLAIN = builtin_fonts()["Plain"]


def test_the_verdicts_go_by_the_line_and_not_by_the_place_on_the_grid():
    ring = builtin_fonts()["Tiny"].glyphs["O"].glyph
    tiny = Font("Tiny", {"O": Sample(ring, "Tiny", "O")})
    moved = Drawing(ring.shifted(-2, -2), drop=2)
    assert checks.close_to(tiny, "0", moved) == [("O", frozenset())]
    assert checks.close_to(tiny, "O", moved) == []
    assert checks.off_baseline(checks.baseline_for(tiny, "0"), "0", moved) == ""
    assert checks.off_baseline(7, "0", moved._replace(drop=0)) == "2 rows above baseline"
    assert checks.off_baseline(7, "g", Drawing(ring, drop=2)) == ""
    assert checks.off_baseline(7, "°", moved._replace(drop=0)) == ""
    assert checks.baseline_for(tiny, "O") is None
    assert checks.close_to(PLAIN, "A", Drawing(Glyph(3))) == []
