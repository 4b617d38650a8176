"""The documents say what the product does."""

import re

import pytest

from som_tui.commands import main
from som_tui.commands.usage import parse
from som_tui.drawing import Drawing
from som_tui.network import untrained
from som_tui.network.proof import prove
from som_tui.ui.app import SomApp
from som_tui.ui.keys import explained
from som_tui.ui.screens import draw, learn, map, score
from tests.pty import ROOT

GUIDE = (ROOT / "USER_GUIDE.txt").read_text("ascii")
KEYED = [
    *(SomApp, draw.DrawPage, draw.Grid, draw.LetterTree, draw.Sheet),
    *(map.MapPage, map.MapPane, learn.Stage, score.ScorePage, score.Matrix),
]


@pytest.mark.parametrize("owner", KEYED)
def test_the_guide_lists_every_key_as_the_help_does(owner):
    rows = [f"{keys} {does}" for keys, does in explained(owner.BINDINGS)]
    assert rows and [row for row in rows if row not in " ".join(GUIDE.split())] == []


def test_the_guide_lists_every_command(capsys):
    with pytest.raises(SystemExit):
        parse(["--help"])
    commands = re.findall(r"^    (\w+) ", capsys.readouterr().out, re.MULTILINE)
    assert commands == re.findall(r"^  som-tui (\w+)", GUIDE, re.MULTILINE)


@pytest.mark.parametrize("example", [r"    L: Slab\n(.+\n)+", r'    \{"letter.*\n'])
def test_the_guides_example_files_read_as_l(example, tmp_path, capsys):
    (tmp_path / "example").write_text(re.search(example, GUIDE)[0])
    assert main(["read", "--json", str(tmp_path / "example")]) == 0
    assert '"read_as": "L"' in capsys.readouterr().out


def test_the_lesson_turns_out_as_its_answers_say():
    narrow = Drawing(x=2).moved_to(2, 6, "pen").moved_to(4, 6, "pen").glyph
    assert untrained("classic").read(narrow).letter != "L"
    assert untrained("classic").read(narrow.shifted(-2, 0)).letter == "L"
    proof = prove("B")
    assert proof.after.winner.unit == "B2" and proof.classic_after.letter != "B"


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r"\]\(([^)]+)\)", (ROOT / "README.md").read_text("utf-8"))
    assert links and [link for link in links if not (ROOT / link).exists()] == []
