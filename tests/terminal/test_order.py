import string
import time

import pytest
from textual import events

from som_tui.terminal.keyboard import Keyboard
from tests.terminal.toy import Toy

CASES = {
    " l \rqx\x7fs\rx": ["qs [(0, 0), (1, 0)]", "x"],
    "xsx": ["x", "slow", "x"],
    "aqx\rxaso\rx": ["qx", "x", "so", "x"],
    "oxbxox": ["other x", "x", "other x"],
    "fqx\rx": ["qx []", "x"],
    "\tq\r": ["q []"],
    "\rq\x1bx": ["x"],
    "rqx\r": ["qx []"],
    "\r\x1b[200~q x\x1b[201~\r\x1b[200~y\x1b[201~x": ["q x []", "paste y", "x"],
    "\x1b[<0;5;18M\x1b[<0;5;18mqx\r": ["click 4,17", "qx []"],
}


@pytest.mark.parametrize(("keys", "notes"), CASES.items())
async def test_keys_in_one_packet_act_as_they_do_one_by_one(keys, notes):
    for one_by_one in (True, False):
        app = Toy()
        async with app.run_test() as pilot:
            for event in Keyboard().feed(keys.encode()):
                app.post_message(event)
                if one_by_one:
                    await app.settled()
                    await pilot.pause(0.01)
            await app.settled()
            assert app.notes == notes


async def test_the_pilot_can_drive_the_app_and_quitting_saves():
    app = Toy()
    async with app.run_test() as pilot:
        await pilot.press("s", "x", "ctrl+l")
        await app.settled()
        assert app.notes == ["slow", "x"]
        await pilot.press("q")
    assert app.saves


async def test_ctrl_c_in_a_field_ends_a_headless_app_too():
    app = Toy()
    async with app.run_test():
        app.post_message(events.Key("enter", "\r"))
        app.post_message(events.Key("ctrl+c", None))
        await app.settled()
    assert app.saves
    assert app.return_code == 130


def test_an_alphabet_typed_at_the_first_frame_all_counts(start, saved):
    terminal = start()
    terminal.send("".join(f" \r{letter}q\x7f\r " for letter in string.ascii_uppercase) + "q")
    assert terminal.wait_for_exit() == 0
    assert saved() == [f"{letter} [(0, 0)]" for letter in string.ascii_uppercase]


def test_a_split_arrow_is_an_arrow_and_a_lone_escape_is_escape(start):
    terminal = start()
    terminal.send(b"\xff\x1b")
    time.sleep(0.15)
    terminal.send("[C \rA\r\x1b")
    terminal.wait_for("2: escape")
    assert terminal.screen()[1].split("│")[1].startswith(" ·  [██]")


def test_an_old_style_click_works_past_column_95(start):
    terminal = start(size=(160, 50))
    terminal.send(b"\x1b[M \xb7A\x1b[M#\xb7A")
    terminal.wait_for("1: click 150,32")
