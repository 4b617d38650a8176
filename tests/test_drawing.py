from som_tui.drawing import Drawing


def test_the_cursor_stops_at_the_edges():
    assert Drawing().moved(-1, -1) == Drawing()
    assert Drawing(x=6, y=6).moved(1, 0) == Drawing(x=6, y=6)


def test_a_move_with_the_tool_down_marks_the_cell_it_leaves_and_the_one_it_enters():
    drawing = Drawing().holding("pen").moved(1, 1)
    assert drawing.glyph.rows[:3] == ["#......", ".#.....", "......."]
    assert drawing.holding("eraser").moved(-1, -1).glyph.blank


def test_taking_a_tool_again_lifts_it():
    assert Drawing().holding("pen").holding("pen").moved(1, 0).glyph.blank


def test_a_jump_of_the_mouse_leaves_no_gap():
    rows = Drawing().moved_to(60, 2, "pen").glyph.rows
    assert rows[:3] == ["##.....", "..###..", ".....##"]


def test_shifting_stops_at_the_edge_and_loses_no_ink():
    drawing = Drawing().flipped().shifted(-1, 0).shifted(0, 1)
    assert drawing.glyph.rows[:2] == [".......", "#......"]
