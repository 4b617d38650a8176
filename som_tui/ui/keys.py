"""Helpers that declare key bindings, from which the footer, the help and the palette are built."""

from collections.abc import Iterable

from textual.binding import Binding, BindingType

ARROWS = {"right": (1, 0), "down": (0, 1), "up": (0, -1), "left": (-1, 0)}
# The step (dx, dy) for each of vi's movement keys.
LETTERS = dict(zip("ljkh", ARROWS.values(), strict=True))
_SHORT = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


def key_name(name: str) -> str:
    """Return a key's name as the help and the palette write it."""
    return _SHORT.get(name, name)


def key(keys: str, action: str, does: str, label: str = "", shown_as: str = "") -> Binding:
    """Return a binding of `keys`, a list of key names separated by spaces, to an action.

    `does` is the text in the help and the command palette. With a `label`, the footer shows the key
    too, under the name `shown_as` if that is given.
    """
    names = keys.split()
    display = shown_as or key_name(names[0])
    return Binding(",".join(names), action, label, bool(label), display, tooltip=does)


# This binding shows "esc Back" in the footer of panes other than the grid.
BACK = key("escape", "app.back", "", "Back")
SCROLLING = [
    key("up k", "scroll_up", "scroll"),
    key("down j", "scroll_down", "scroll", "Scroll", "arrows"),
    key("pageup", "page_up", "scroll by a page, or to an end"),
    key("pagedown space", "page_down", "scroll by a page, or to an end"),
    key("home", "scroll_home", "scroll by a page, or to an end"),
    key("end", "scroll_end", "scroll by a page, or to an end"),
]


def steering(does: str, label: str = "") -> list[Binding]:
    """Return bindings of the arrows and `h j k l` to `action_move(dx, dy)`.

    `does` is their text in the help. With a `label`, the footer has one entry for them all.
    """
    return [
        key(f"{arrow} {letter}", f"move{dx, dy}", does, label if dx > 0 else "", "arrows")
        for (arrow, (dx, dy)), letter in zip(ARROWS.items(), LETTERS, strict=True)
    ]


def explained(bindings: Iterable[BindingType]) -> list[tuple[str, str]]:
    """Return the help's rows as (keys, description). Bindings with one description share a row."""
    rows: dict[str, list[str]] = {}
    for binding in bindings:
        if isinstance(binding, Binding) and binding.tooltip:
            rows.setdefault(binding.tooltip, []).extend(binding.key.split(","))
    return [(_listed(names), does) for does, names in rows.items()]


def _listed(names: list[str]) -> str:
    if ARROWS.keys() <= set(names):
        names = ["arrows", *sorted(name for name in names if name not in ARROWS)]
    return " ".join(map(key_name, names))
