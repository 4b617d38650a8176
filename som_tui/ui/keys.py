"""A key is declared once, as a binding. The footer and the help are made from the bindings."""

from collections.abc import Iterable

from textual.binding import Binding, BindingType

ARROWS = {"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)}
_SHORT = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "comma": ","}


def key(keys: str, action: str, does: str, label: str = "", shown_as: str = "") -> Binding:
    """`keys` are set apart by spaces. `does` is for the help, and a `label` for the footer."""
    names = keys.split()
    display = shown_as or _SHORT.get(names[0], names[0])
    return Binding(",".join(names), action, label, bool(label), display, tooltip=does)


BACK = key("escape", "app.back", "", "Back")  # for the footer, wherever the grid is not in focus


def steering(does: str, label: str) -> list[Binding]:
    """The arrows and `h j k l`, each bound to `action_move(dx, dy)`."""
    return [
        key(f"{arrow} {letter}", f"move{step}", does, label, "arrows")
        for (arrow, step), letter in zip(ARROWS.items(), "hjkl", strict=True)
    ]


def explained(bindings: Iterable[BindingType]) -> list[tuple[str, str]]:
    """Keys and what they do. Bindings that do the same thing share a row."""
    rows: dict[str, list[str]] = {}
    for binding in bindings:
        if isinstance(binding, Binding) and binding.tooltip:
            rows.setdefault(binding.tooltip, []).extend(binding.key.split(","))
    return [(_listed(names), does) for does, names in rows.items()]


def _listed(names: list[str]) -> str:
    if ARROWS.keys() <= set(names):
        names = ["arrows", *(name for name in names if name not in ARROWS)]
    return " ".join(_SHORT.get(name, name) for name in names)
