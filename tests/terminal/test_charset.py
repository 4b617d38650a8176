from rich.segment import Segment
from textual.color import Color

from som_tui.terminal.charset import AsciiFilter


def test_ascii_keeps_every_column_in_its_place():
    segments = [Segment("┌─┏━█▀▄日x\u0301▶…·|"), Segment("│┃░▒▓▼✓←é\xa0"), Segment("")]
    plain = AsciiFilter().apply(segments, Color(0, 0, 0))
    assert [segment.text for segment in plain] == ['+-#=#"_???>~.|', "|#.:%v+<? ", ""]
