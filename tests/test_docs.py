"""The documents say what the product does."""

import re

import pytest

from som_tui.commands import main
from som_tui.commands.usage import parse
from som_tui.drawing import Drawing
from som_tui.network import untrained
from som_tui.network.proof import prove
from som_tui.network.shape import network as shape
from som_tui.network.shape import scoring
from som_tui.ui.app import SomApp
from som_tui.ui.draw.screen import DrawPage
from som_tui.ui.font.screen import FontPage
from som_tui.ui.keys import explained
from som_tui.ui.learn.screen import LearnPage
from som_tui.ui.map.screen import MapPage
from som_tui.ui.score.screen import ScorePage
from tests.pty import ROOT

GUIDE = (ROOT / "USER_GUIDE.txt").read_text("utf-8")
WORDS = " ".join(GUIDE.split())


@pytest.mark.parametrize("page", [DrawPage, MapPage, LearnPage, ScorePage, FontPage])
async def test_the_guide_lists_every_key_as_the_help_does(page, library):
    groups = [*page(SomApp(library).session, False).key_groups().values(), SomApp.BINDINGS]
    rows = [f"{keys} {does}" for bindings in groups for keys, does in explained(bindings)]
    assert rows and [row for row in rows if row not in WORDS] == []


def test_the_guide_lists_every_command(capsys):
    with pytest.raises(SystemExit):
        parse(["--help"])
    commands = re.findall(r"^    (\w+) ", capsys.readouterr().out, re.MULTILINE)
    assert commands == re.findall(r"^  som-tui (\w+)", GUIDE, re.MULTILINE)


def test_the_guide_states_the_rule_that_shape_follows():
    match = re.search(r"match = .*", shape.__doc__)[0]
    match = match.replace("DISCOUNT", str(shape.DISCOUNT_IN_FONT)).replace(
        "POWER", str(shape.POWER)
    )
    section = WORDS[WORDS.index("6 THE NETWORKS") : WORDS.index("7 KEYS")]
    assert match in section and f"else {scoring.OTHER_KIND})" in section
    assert f"newest {shape.MAX_CORRECTIONS} count" in section
    assert all(str(x) in section for x in (scoring.WRONG_HEIGHT, scoring.SURE, shape.CLOSE))


@pytest.mark.parametrize("example", [r"    L: Slab\n(.+\n)+", r'    \{"letter.*\n'])
def test_the_guides_example_files_read_as_l(example, tmp_path, capsys):
    (tmp_path / "example").write_text(re.search(example, GUIDE)[0])
    assert main(["read", "--json", str(tmp_path / "example")]) == 0
    assert '"read_as": "L"' in capsys.readouterr().out


def test_the_lesson_turns_out_as_its_answers_say():
    narrow = Drawing(x=2).moved_to(2, 6, "pen").moved_to(4, 6, "pen").glyph
    assert untrained("classic").read(narrow).letter != "L"
    assert untrained("classic").read(narrow.shifted(-2, 0)).letter == "L"
    assert untrained("shape").read(narrow).letter == "L"
    proof = prove("B")
    assert proof.after.winner.unit == "B2" and proof.classic_after.letter != "B"


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r"\]\(([^)]+)\)", (ROOT / "README.md").read_text("utf-8"))
    assert links and [link for link in links if not (ROOT / link).exists()] == []
