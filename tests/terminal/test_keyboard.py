import re
import shutil
import string
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events
from textual.binding import BindingsMap

from som_tui.terminal.keyboard import ESCAPE_WAIT, AltOrEscape, Keyboard


def describe(event):
    if isinstance(event, events.Key):
        return event.key
    if isinstance(event, AltOrEscape):
        return f"{event.editing_key}|escape,{event.second_key.key}"
    if isinstance(event, events.Paste):
        return f"paste:{event.text}"
    return f"{type(event).__name__}:{event.x},{event.y},{event.button}"


def read(*packets):
    keyboard = Keyboard()
    return " ".join(describe(event) for data in (*packets, b"") for event in keyboard.feed(data))


CASES = {
    b"aZ 1": "a Z space 1",
    "é日".encode(): "é 日",
    b"\x1b[A\x1bOB\x1b[1;2C\x1b[1;5D": "up down shift+right ctrl+left",
    b"\x1b[H\x1b[1~\x1b[7~\x1bOF\x1b[4~": "home home home end end",
    b"\x1b[3~\x1b[5~\x1b[6~\x1b[Z\t": "delete pageup pagedown shift+tab tab",
    b"a\rb\nc\r\nd\r\0e\r\r\x1bOM": "a enter b enter c enter d enter e enter enter enter",
    b"\r\n\r\n\n": "enter enter enter",
    b"\x7f\x08\x03\x0c": "backspace backspace ctrl+c ctrl+l",
    b"\x1b": "escape",
    b"\x1bq\x1b \x1b\r": "None|escape,q None|escape,space escape enter",
    "\x1bé\x1b日".encode(): "None|escape,é None|escape,日",
    b"\x1bb\x1bf\x1b\x7f\x1b\x08": "ctrl+left|escape,b ctrl+right|escape,f ctrl+w ctrl+w",
    b"\x1bd\x1b\x1b[D": "None|escape,d ctrl+left|escape,left",
    b"\x1b\x1b\x1b[A": "escape None|escape,up",
    b"\x1b[": "None|escape,left_square_bracket",
    b"\x1b]j\x1b]": "None|escape,right_square_bracket j None|escape,right_square_bracket",
    b"\x1b[H\x1bOw\x1b[8~": "home end end",
    b"\x1bOq\x1bOy\x1bOk\x1bOn": "1 9 plus full_stop",
    b"a\x1b[c\x1b[G\x1b[2$\x1b[5^\x1bOa\x1bO2P\x1b]11;rgb:0/0/0\x1b\\\x1b]10;x\ab": "a b",
    b"a\xffb\xe9c\xe6\x97\x1b[A": "a b c up",
    b"a\x1b[15~\x1bOP\x1b[1;2Q\x1b[[A\x1b[I\x1b[?2026;2$y\x1b[?62;4c\x1b[12;1Rb": "a b",
    b"\x1b[200~#.\r\n.#\rq\x1b[A\x1b[201~x": "paste:#.\n.#\nq\x1b[A x",
    b"\x1b[200~cut off": "paste:cut off",
    b"\x1b[104;2u\x1b[104;2;72u\x1b[44:60;2u\x1b[47;;47u": "H H less_than_sign slash",
    b"\x1b[27u\x1b[13u\x1b[9;2u\x1b[99;5u\x1b[57441;2u": "escape enter shift+tab ctrl+c",
    b"\x1b[<0;3;4M\x1b[<32;4;4M\x1b[<0;4;4m": "MouseDown:2,3,1 MouseMove:3,3,1 MouseUp:3,3,1",
    b"\x1b[<2;300;1M\x1b[<65;1;1M": "MouseDown:299,0,3 MouseScrollDown:0,0,0",
    b"\x1b[<35;9;9M\x1b[<0;-3;2M\x1b[<128;1;1M\x1b[MC!!": "",
    b'\x1b[M"\xc8q\x1b[M#\xc8qa': "MouseDown:167,80,3 MouseUp:167,80,3 a",
    b"\x1b[M !!\x1b[M@\0!\x1b[M#\0!": "MouseDown:0,0,1 MouseUp:0,0,1",
}


@pytest.mark.parametrize(("data", "expected"), CASES.items())
def test_bytes_become_the_keys_that_were_pressed(data, expected):
    assert read(data) == expected
    assert read(*(bytes([byte]) for byte in data)) == expected


@pytest.mark.parametrize("character", string.ascii_letters + string.digits + "<>^?[]/-+@_.#\\'")
def test_a_key_has_the_name_that_its_binding_has(character):
    assert [read(character.encode())] == list(BindingsMap([(character, "bell")]).key_to_bindings)


TERMINALS = """
    xterm xterm-256color xterm-color xterm-xfree86 vt100 vt220 vt420 linux rxvt rxvt-unicode Eterm
    screen screen-256color screen.xterm-256color tmux tmux-256color putty putty-256color mintty
    cygwin ms-terminal vscode konsole gnome vte-256color alacritty kitty foot st-256color mlterm
    nsterm Apple_Terminal iTerm.app iTerm2.app teraterm terminator wezterm ansi
"""


def terminfo_keys(terminal):
    """The bytes of each of a terminal's keys, by its name in terminfo."""
    if not shutil.which("infocmp"):
        pytest.skip("needs infocmp")
    listing = subprocess.run(["infocmp", "-1x", terminal], capture_output=True, text=True)
    if listing.returncode:
        pytest.skip(f"terminfo lacks {terminal}")

    def unescape(match):
        if match[0].startswith("^"):
            return chr(ord(match[0][1]) ^ 64)
        if match[0][1].isdigit():
            return chr(int(match[0][1:], 8))
        return {"E": "\x1b", "s": " ", "r": "\r", "n": "\n"}.get(match[0][1], match[0][1])

    return {
        name: re.sub(r"\\\d{3}|\\.|\^.", unescape, text).encode("latin-1")
        for name, text in re.findall(r"^\t(k\w+)=(.*),$", listing.stdout, re.MULTILINE)
        if name != "kmous"  # Only the start of a mouse report.
    }


@pytest.mark.parametrize("terminal", TERMINALS.split())
def test_every_key_of_a_common_terminal_is_one_key_or_nothing(terminal):
    keys = terminfo_keys(terminal)
    for name, data in keys.items():
        *found, last = read(data + b"z").split()
        assert last == "z" and len(found) <= 1 and found != ["escape"], (name, data)
        assert read(*(bytes([byte]) for byte in data + b"z")).split() == [*found, last]
    arrows = b"".join(keys[name] for name in ("kcuu1", "kcud1", "kcub1", "kcuf1", "kbs"))
    assert read(arrows) == "up down left right backspace"


def test_only_an_unfinished_sequence_is_waited_for():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b") == []
    assert keyboard.timeout == ESCAPE_WAIT > 0.15
    assert list(map(describe, keyboard.feed(b"q"))) == ["None|escape,q"]
    assert keyboard.timeout is None


FRAGMENTS = [
    b"\x1b",
    b"\x1b[",
    b"\x1b[<",
    b"\x1b[200~",
    b"\x1b[201~",
    *b"; : 0 1 3 99 M u ~ A D O d $ ] ?".split(),
]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(min_size=1, max_size=3), max_size=15))
def test_any_bytes_mean_the_same_however_they_are_split(packets):
    assert read(*packets) == read(b"".join(packets))
