"""Parsing the bytes that a terminal sends into keys, pastes and mouse events.

A complete escape sequence gives one key, or is ignored. An escape byte that starts no sequence is
the escape key. If a key comes right behind it, the two may instead mean that key with Alt held.
"""

import codecs
import re
import sys
import unicodedata

from textual import events
from textual.keys import KEY_NAME_REPLACEMENTS

from som_tui.terminal.mouse import Mouse

# The seconds to wait for the rest of a key's escape sequence, which the network may have split.
ESCAPE_WAIT = 0.25
# The seconds to wait for the rest of a paste or a mouse report, which can't be mistaken for a key.
REST_WAIT = 3.0

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# The start of a sequence that a person could also have typed, as escape and then a key.
_MAYBE_TYPED = re.compile(rb"\x1b(?:\x1b?[\[O]?|\[\[|[O\]]\d*)")
_UNFINISHED = re.compile(  # This matches an escape sequence whose end has not arrived yet.
    rb"\x1b(?:\x1b(?:O|\[[1-8]?)?|O[\d;]{0,5}|\[\[|\[M.{0,2}|\[[\d;:-]{0,40}|\[[<=>?][\d;:-]{0,40}\$?"
    rb"|\](?:\d{1,4}(?:;[ -~]*\x1b?)?)?|[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?)?",
    re.DOTALL,
)
_TOKEN = re.compile(
    rb"\x1b\[M(?P<old_mouse>...)"
    rb"|\x1b\[<(?P<mouse>\d{1,9};-?\d{1,9};-?\d{1,9})(?P<state>[Mm])"
    # A key in the kitty keyboard protocol.
    rb"|\x1b\[(?P<code>\d{1,7})(?::(?P<shifted>\d{0,7})[\d:]*)?"
    rb"(?:;(?P<kitty_modifiers>\d{0,3})(?:;(?P<typed>\d{1,7}))?)?u"
    rb"|\x1b[\[O](?P<number>\d*)(?:;(?P<modifiers>\d{1,3}))?(?P<final>[A-DFH~])"
    rb"|\x1b(?P<other>[\x08\x7f]|O[\d;]*[ -/:<-~]|\[\[[A-E]|\[[\d;:-]*[$@-~]"
    rb"|\[[<=>?][\d;:-]*\$?[@-~]|\]\d{1,4};[ -~]*(?:\x07|\x1b\\))"
    rb"|\x1b(?P<alt_or_escape>\x1b[\[O][A-DFH]|\x1b\[[1-8]~"
    rb"|[\t -~]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2})"  # One character, in UTF-8.
    rb"|(?P<text>\x1b|[^\x1b]+)",
    re.DOTALL,
)
# The escape sequences of each key, separated by spaces. Each is given by its final letter, by its
# number, or as all the bytes after the escape byte.
_SEQUENCES = {
    "up": b"A",
    "down": b"B",
    "right": b"C",
    "left": b"D",
    "home": b"H 1 7",
    "end": b"F 4 8 Ow",  # PuTTY in its rxvt mode sends "Ow" for End.
    "insert": b"2",
    "delete": b"3",
    "pageup": b"5",
    "pagedown": b"6",
    "enter": b"OM",
    "shift+tab": b"[Z",
    "ctrl+w": b"\x7f \x08",  # Alt+backspace deletes a word, which Textual binds to Ctrl+W.
}
_WITH_ALT = {  # The keys that mean something in a field when Alt is held.
    b"\t": "shift+tab",
    **dict.fromkeys((b"b", b"\x1b[D", b"\x1bOD"), "ctrl+left"),
    **dict.fromkeys((b"f", b"\x1b[C", b"\x1bOC"), "ctrl+right"),
}
_NAMES = {part: name for name, parts in _SEQUENCES.items() for part in parts.split(b" ")}
# These are the sequences that the keypad sends in application mode. Its 7 sends the same as PuTTY's
# End key, so `Device` puts the keypad in numeric mode.
_KEYPAD = {f"O{chr(ord(symbol) + 64)}".encode(): symbol for symbol in "*+,-./0123456789"}
_CONTROL_KEYS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x1b": "escape"}
_CONTROL_KEYS |= dict.fromkeys("\b\x7f", "backspace")
# Subtracting 1 from the modifier number in a key's escape sequence gives these bit flags.
_SHIFT, _ALT, _CTRL = 1, 2, 4
_PREFIXES = {_ALT: "alt+", _CTRL: "ctrl+", _SHIFT: "shift+"}


class AltOrEscape(events.Event):
    """An escape byte followed at once by a key, which is also how terminals send Alt with that key.

    In a text field it means `editing_key`, if there is one. Elsewhere it means the escape key and
    then `second_key`.
    """

    def __init__(self, editing_key: str | None, second_key: events.Event) -> None:
        super().__init__()
        self.editing_key, self.second_key = editing_key, second_key


class Keyboard:
    """A parser that gives the same events however the bytes are split into packets."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._after_return = False
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._mouse = Mouse()

    @property
    def timeout(self) -> float | None:
        """Return the seconds to wait for input before calling `feed(b"")`, or None for no limit."""
        if not self._pending:
            return None
        return ESCAPE_WAIT if _MAYBE_TYPED.fullmatch(self._pending) else REST_WAIT

    def feed(self, data: bytes) -> list[events.Event]:
        """Return the events that `data` completes. Empty data ends any unfinished sequence."""
        newest = self._pending[-len(_PASTE_END) :] + data
        self._pending += data
        if data and self._pending.startswith(_PASTE_START) and _PASTE_END not in newest:
            return []  # The paste is incomplete. Don't parse it again for every packet.
        parsed: list[events.Event] = []
        pending, start = bytes(self._pending), 0
        while token := _TOKEN.match(pending, start):
            if token[0] == _PASTE_START:
                pasted, ended, _ = pending[token.end() :].partition(_PASTE_END)
                if data and not ended:
                    break
                parsed.append(events.Paste(re.sub(r"\r\n?", "\n", pasted.decode(errors="ignore"))))
                start = token.end() + len(pasted) + len(ended)
            elif data and _UNFINISHED.fullmatch(pending, start):
                break
            else:
                parsed += self._events(token)
                start = token.end()
        del self._pending[:start]
        return parsed

    def _events(self, token: re.Match[bytes]) -> list[events.Event]:
        """Return the events for one match of `_TOKEN`: text, a mouse report or a key's sequence."""
        if token["text"]:
            return self._typed(self._decode(token["text"]))
        self._after_return = False
        if token["old_mouse"]:
            code, column, line = (byte - 32 for byte in token["old_mouse"])
            return self._mouse.report(code, column, line, released=False)
        if token["mouse"]:
            code, column, line = map(int, token["mouse"].split(b";"))
            return self._mouse.report(code, column, line, released=token["state"] == b"m")
        if token["code"]:
            return _numbered_key(token)
        if rest := token["alt_or_escape"]:
            return [AltOrEscape(_WITH_ALT.get(rest), key) for key in Keyboard().feed(rest)]
        if token["other"] in _KEYPAD and token["other"] not in _NAMES:
            return _key(_KEYPAD[token["other"]])
        final = token["number"] if token["final"] == b"~" else token["final"]
        name = _NAMES.get(final or token["other"])
        modifiers = int(token["modifiers"] or 1) - 1
        prefix = "".join(text for bit, text in _PREFIXES.items() if modifiers & bit)
        return [events.Key(prefix + name, None)] if name else []

    def _typed(self, text: str) -> list[events.Event]:
        """Return a key event for each character. A carriage return and line feed are one enter."""
        keys: list[events.Event] = []
        for character in text:
            if not (self._after_return and character == "\n"):
                keys += _key(character)
            self._after_return = character == "\r"
        return keys


def _numbered_key(token: re.Match[bytes]) -> list[events.Event]:
    """Parse a key in the kitty keyboard protocol, which some terminals use without being asked."""
    modifiers = int(token["kitty_modifiers"] or 1) - 1
    code = int(token["typed"] or token["shifted"] or token["code"])
    character = chr(min(code, sys.maxunicode))
    if modifiers & _CTRL:
        return _key(chr(code & 31)) if "a" <= character <= "z" else []
    if modifiers & _SHIFT and character == "\t":
        return [events.Key("shift+tab", None)]
    return _key(character.upper()[0] if modifiers & _SHIFT and not token["typed"] else character)


def _key(character: str) -> list[events.Event]:
    """Return the key that types `character`, under the name that Textual's bindings use."""
    if character in _CONTROL_KEYS:
        name = _CONTROL_KEYS[character]
    elif "\x01" <= character <= "\x1a":
        name = f"ctrl+{chr(ord(character) + 96)}"
    elif character.isalnum():
        name = character
    else:
        name = re.sub("[- ]", "_", unicodedata.name(character, "").lower())
    return [events.Key(KEY_NAME_REPLACEMENTS.get(name, name), character)] if name else []
