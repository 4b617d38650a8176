import re

import numpy as np
import pytest
from rich.segment import Segment

from som_tui.characters import CAPITALS
from som_tui.network.drift import after
from som_tui.ui.learn import drift, kohonen
from som_tui.ui.learn.screen import PARTS
from som_tui.ui.text import wrapped
from tests.ui.keys import DRAW_SCREEN, LEARN_SCREEN, RESTART, SET_RADIUS, SET_RATE, SET_SEED

DEFAULTS = {
    "The rule": {"seed": 0, "rate": 0.1},
    "26 templates": {"seed": 0, "rate": 0.1},
    "The map": {"seed": 0, "rate": kohonen.RATE, "radius": kohonen.RADIUS},
}


async def go_to(person, title):
    await person.press(LEARN_SCREEN, *["tab"] * list(PARTS).index(title))


async def change_setting(person, key, text):
    await person.press(key)
    await person.type(text)
    await person.press("enter")


def prose(person):
    """The screen's words, whatever their line breaks."""
    return " ".join(person.screen.replace("┃", " ").split())


def ink(person):
    return sum(map(person.screen.count, "░▒▓█▀▄"))


async def test_the_rule_ends_with_a_damaged_a_going_to_as_unit(open_app, data_dir):
    async with open_app() as person:
        await go_to(person, "The rule")
        await person.press("space")
        first = person.screen
        await change_setting(person, SET_SEED, "7")
        await person.press("space")
        assert re.findall("S = [0-9.]+", person.screen) != re.findall("S = [0-9.]+", first)
        await change_setting(person, SET_RATE, "7")
        await person.sees("The rate is a number from 0.01 to 1")
        await person.type("0,5")
        await person.press("enter")
        await person.sees("seed 7, rate 0.5")
        await person.press("end")
        assert "reads as A." in prose(person)
        await person.press(RESTART)
        await person.sees("step 0 of")
    assert not data_dir.exists()


async def test_a_student_can_check_an_activation_from_the_numbers_shown(open_app):
    async with open_app() as person:
        await go_to(person, "The rule")
        await person.press("space")
        rows = [re.findall(r"\d(?:\.\d\d)?", line) for line in person.lines]
        rows = [list(map(float, row)) for row in rows if len(row) == 9][:3]
        for unit, shown in enumerate(re.findall(r"S = (\d\.\d+)", person.screen), 1):
            total = sum(row[x] * row[3 * unit + x] for row in rows for x in range(3))
            assert total == pytest.approx(float(shown), abs=0.03)
        assert unit == 2


async def test_the_templates_lesson_runs_pauses_and_marks_every_letter(open_app):
    async with open_app() as person:
        await go_to(person, "26 templates")
        await person.press("enter")
        await person.sees("2 A")
        await person.press("enter")
        assert "Pause" not in person.screen
        await person.press("end")
        assert set(re.findall(r"\d ([A-Z])\b", person.screen)) == set(CAPITALS)


async def test_leaving_pauses_a_run(open_app):
    async with open_app() as person:
        await go_to(person, "26 templates")
        await person.press("enter", DRAW_SCREEN, LEARN_SCREEN)
        assert "one unit's weights" in prose(person) and "Pause" not in person.screen


async def test_the_proof_goes_as_the_guide_says_and_tells_how_its_drawings_are_made(open_app):
    async with open_app() as person:
        await go_to(person, "The proof")
        await person.press("down")
        assert "This narrow B is read as" in prose(person)
        assert "one row at a time from the top" in prose(person)
        await person.press("space")
        assert "Down to row 1 this is the narrow B" in prose(person)
        await person.press("space", "space", "space")
        assert "after" in person.screen and "new B2" in person.screen
        assert "Now growing reads the narrow B as B." in prose(person)
        assert "it still misreads it" in prose(person)
        await person.press("end")
        assert "Now growing reads the narrow Z as Z." in prose(person)


async def test_the_catch_reports_the_run_and_stores_nothing(open_app, data_dir):
    async with open_app() as person:
        await go_to(person, "The catch")
        await person.press("end")
        first, last = after("growing", 0).right, after("growing", 9).right
        assert f"growing has fallen: {first:.0%} to {last:.0%}" in prose(person)
        assert "shape has held" in prose(person)
        mistake = after("growing", 9).misfiled[0]
        assert f"{mistake.letter} as {mistake.read_as}" in person.screen
    assert not data_dir.exists()


def test_the_catch_would_say_so_if_the_run_went_otherwise(monkeypatch):
    def other(name, fonts):
        return after(name, 0)._replace(right=0.5 + fonts * (0.1 if name == "growing" else -0.1))

    monkeypatch.setattr(drift, "after", other)
    story = drift.lesson().story(1)
    assert "growing has risen: 50% to 60%" in story and "shape has fallen: 50% to 40%" in story


async def test_a_mouse_reaches_every_part_and_steps_through_it(open_app):
    async with open_app() as person:
        await person.click("3 Learn")
        for title in PARTS:
            await person.click(title)
            await person.sees("step 0 of")
            await person.click("▶  step")
            await person.sees("step 1 of")
        await person.click("The proof")
        await person.click("M N O")
        assert "This narrow M" in prose(person)


async def test_a_seed_typed_in_a_later_part_is_no_command(open_app):
    async with open_app() as person:
        await go_to(person, "The proof")
        await change_setting(person, SET_SEED, "12")
        await person.sees("seed 12")


@pytest.mark.parametrize("part", PARTS)
async def test_a_larger_window_gets_larger_pictures(open_app, part):
    async with open_app() as person:
        await go_to(person, part)
        await person.press("space", "space")
        small = ink(person)
        await person.pilot.resize_terminal(160, 50)
        await person.settle()
        assert ink(person) > 2 * small


@pytest.mark.parametrize("title", PARTS)
@pytest.mark.parametrize(("width", "height"), [(76, 17), (116, 28), (156, 43)])
def test_no_frame_is_cut_off(title, width, height):
    lesson = PARTS[title](**DEFAULTS.get(title, {}))
    height += title == "The map"  # Its caption has one line, not two.
    for frame in range(0, lesson.frames, 13 if lesson.frames > 180 else 1):
        lines = [Segment.simplify(line) for line in lesson.picture(frame, width, height - 2)]
        rows = "\n".join("".join(s.text for s in line).rstrip() for line in lines).rstrip()
        assert max(map(len, rows.splitlines())) <= width
        assert len(rows.splitlines()) + len(wrapped(lesson.story(frame), width)) <= height


@pytest.mark.parametrize("part", PARTS)
async def test_it_survives_any_size_and_comes_back_the_same(open_app, part):
    async with open_app() as person:
        await go_to(person, part)
        await person.press("space")
        before = person.screen
        for size in [(1, 1), (5, 6), (15, 30), (40, 12), (79, 23), (250, 4), (250, 80), (80, 24)]:
            await person.pilot.resize_terminal(*size)
            await person.settle()
        assert person.screen == before


def errors(person):
    return [float(figure) for figure in re.findall(r"(?:tion|phic) +(\d\.\d\d)", person.screen)]


def moves(person):
    """The table of how far each node moved."""
    rows = re.findall(r"((?: +(?:\d+|·)){6}) +┃", person.screen)
    return [[int(move.replace("·", "0")) for move in row.split()] for row in rows]


async def test_a_step_of_the_map_moves_each_neighbour_by_its_share_and_can_be_taken_back(open_app):
    async with open_app() as person:
        await go_to(person, "The map")
        await change_setting(person, SET_RADIUS, "1")
        start = person.screen
        await person.press("space")
        table = np.array(moves(person))
        row, column = np.argwhere(table == 50)[0]
        down, across = np.indices(table.shape)
        squares = (down - row) ** 2 + (across - column) ** 2
        assert (table == (50 * np.exp(-squares / 2)).round()).all()
        await person.press("left")
        assert person.screen == start


async def test_only_a_neighbourhood_puts_the_letters_in_order(open_app, data_dir):
    async with open_app() as person:
        await go_to(person, "The map")
        noise = errors(person)
        await person.press("end")
        ordered = errors(person)
        await change_setting(person, SET_RADIUS, "0")
        await person.press("space")
        assert np.count_nonzero(moves(person)) == 1
        await person.press("end")
        unordered = errors(person)
    assert max(ordered[0], unordered[0]) < noise[0] / 2
    assert ordered[1] < 0.1 < 0.5 < unordered[1]
    assert not data_dir.exists()


async def test_the_map_ends_as_the_guides_answers_say(open_app):
    async with open_app() as person:
        await go_to(person, "The map")
        await person.press("end")
        row, line = next((y, line) for y, line in enumerate(person.lines) if "E▄" in line)
        assert re.findall("[A-Z](?=▄)", line)[2:5] == ["F", "E", "Z"]
        assert person.lines[row - 4][line.index("E▄")] == "B"
        assert errors(person) == [0.96, 0]
        await change_setting(person, SET_RADIUS, "2")
        await person.press("end")
        assert errors(person) == [2.56, 0]
        await change_setting(person, SET_RADIUS, "0")
        await person.press("end")
        assert errors(person)[1] == 0.62 and "10 nodes never moved" in prose(person)


async def test_the_maps_settings_are_its_own(open_app):
    async with open_app() as person:
        await go_to(person, "The rule")
        await change_setting(person, SET_RADIUS, "3 to 1")
        await change_setting(person, SET_RATE, "0.2")
        await person.sees("step 0 of 208, seed 0, rate 0.2, radius 3 to 1")
        await person.press("tab")
        await person.sees("seed 0, rate 0.1 ")


@pytest.mark.parametrize(
    ("name", "title", "keys"),
    [
        ("rule", "The rule", ["space"]),
        ("templates", "26 templates", ["down"] * 4),
        ("proof", "The proof", ["down", "down", "left"]),
        ("kohonen", "The map", ["down", "down", "down"]),
    ],
)
async def test_the_screen_is_as_it_was_approved(open_app, name, title, keys):
    async with open_app(network="growing") as person:
        await go_to(person, title)
        await person.press(*keys)
        await person.matches(name)
