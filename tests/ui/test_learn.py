import re

import pytest
from rich.segment import Segment

from som_tui.characters import CAPITALS
from som_tui.network.drift import after
from som_tui.ui.learn import drift
from som_tui.ui.learn.screen import PARTS
from som_tui.ui.text import wrapped


def prose(person):
    """The screen's words, whatever their line breaks."""
    return " ".join(person.screen.replace("┃", " ").split())


def ink(person):
    return sum(map(person.screen.count, "░▒▓█▀▄"))


async def test_the_rule_ends_with_a_damaged_a_going_to_as_unit(open_app, data_dir):
    async with open_app() as person:
        await person.type("3 ")
        first = person.screen
        await person.type("s7\r ")
        assert re.findall("S = [0-9.]+", person.screen) != re.findall("S = [0-9.]+", first)
        await person.type("a7\r")
        await person.sees("The rate is a number from 0.01 to 1")
        await person.type("0,5\r")
        await person.sees("seed 7, rate 0.5")
        await person.press("end")
        assert "reads as A." in prose(person)
        await person.type("r")
        await person.sees("step 0 of")
    assert not data_dir.exists()


async def test_a_student_can_check_an_activation_from_the_numbers_shown(open_app):
    async with open_app() as person:
        await person.type("3 ")
        rows = [re.findall(r"\d(?:\.\d\d)?", line) for line in person.lines]
        rows = [list(map(float, row)) for row in rows if len(row) == 9][:3]
        for unit, shown in enumerate(re.findall(r"S = (\d\.\d+)", person.screen), 1):
            total = sum(row[x] * row[3 * unit + x] for row in rows for x in range(3))
            assert total == pytest.approx(float(shown), abs=0.03)
        assert unit == 2


async def test_the_templates_lesson_runs_pauses_and_marks_every_letter(open_app):
    async with open_app() as person:
        await person.type("3\t\r")
        await person.sees("2 A")
        await person.type("\r")
        assert "running" not in person.screen
        await person.press("end")
        assert set(re.findall(r"\d ([A-Z])\b", person.screen)) == set(CAPITALS)


async def test_leaving_pauses_a_run(open_app):
    async with open_app() as person:
        await person.type("3\t\r13")
        assert "26 templates" in person.screen and "running" not in person.screen


async def test_the_proof_goes_as_the_guide_says_and_tells_how_its_drawings_are_made(open_app):
    async with open_app() as person:
        await person.type("3\t\tj")
        assert "This narrow B is read as" in prose(person)
        assert "one row at a time from the top" in prose(person)
        await person.type(" ")
        assert "Down to row 1 this is the narrow B" in prose(person)
        await person.type("   ")
        assert "after" in person.screen and "new B2" in person.screen
        assert "Now growing reads the narrow B as B." in prose(person)
        assert "it still misreads it" in prose(person)
        await person.press("end")
        assert "Now growing reads the narrow Z as Z." in prose(person)


async def test_the_catch_reports_the_run_and_stores_nothing(open_app, data_dir):
    async with open_app() as person:
        await person.type("3\t\t\t")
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
    story = drift.lesson(0, 0.1).story(1)
    assert "growing has risen: 50% to 60%" in story and "shape has fallen: 50% to 40%" in story


async def test_a_mouse_reaches_every_part_and_steps_through_it(open_app):
    async with open_app() as person:
        await person.click("3 Learn")
        for number, title in enumerate(PARTS, 1):
            await person.click(f"· {title}" if number > 1 else title)
            await person.sees(f"Learn {number}/4: {title}")
            await person.click_at(77, 1)
            await person.sees("step 1 of")
        await person.click("The proof")
        await person.click("M N O")
        assert "This narrow M" in prose(person)


async def test_a_seed_typed_in_a_later_part_is_no_command(open_app):
    async with open_app() as person:
        await person.type("3\t\ts12\r")
        await person.sees("seed 12")


@pytest.mark.parametrize("part", range(len(PARTS)))
async def test_a_larger_window_gets_larger_pictures(open_app, part):
    async with open_app() as person:
        await person.type("3" + "\t" * part + "  ")
        areas = [ink(person)]
        for size in (120, 35), (160, 50):
            await person.pilot.resize_terminal(*size)
            await person.settle()
            areas.append(ink(person))
        assert areas[0] * 1.5 < areas[1] < areas[2] / 1.3


@pytest.mark.parametrize("title", PARTS)
@pytest.mark.parametrize(("width", "height"), [(76, 17), (116, 28), (156, 44)])
def test_no_frame_is_cut_off(title, width, height):
    lesson = PARTS[title](0, 0.1)
    for frame in range(0, lesson.frames, 9 if title == "26 templates" else 1):
        lines = [Segment.simplify(line) for line in lesson.picture(frame, width, height - 2)]
        rows = "\n".join("".join(s.text for s in line).rstrip() for line in lines).rstrip()
        assert max(map(len, rows.splitlines())) <= width
        assert len(rows.splitlines()) + len(wrapped(lesson.story(frame), width)) <= height


@pytest.mark.parametrize("part", range(len(PARTS)))
async def test_it_survives_any_size_and_comes_back_the_same(open_app, part):
    async with open_app() as person:
        await person.type("3" + "\t" * part + " ")
        before = person.screen
        for size in [(1, 1), (5, 6), (15, 30), (40, 12), (79, 23), (250, 4), (250, 80), (80, 24)]:
            await person.pilot.resize_terminal(*size)
            await person.settle()
        assert person.screen == before
