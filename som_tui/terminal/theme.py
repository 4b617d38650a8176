"""Colours that suit any background: the terminal's own, with reverse video for cursors."""

from textual.theme import Theme

_DEFAULT = "ansi_default"
_UNCOLOURED = (
    "ansi-background",
    "ansi-foreground",
    "block-cursor-background",
    "border-blurred",
    "scrollbar-background",
    "scrollbar-background-active",
    "scrollbar-background-hover",
    "screen-selection-background",
    "screen-selection-foreground",
)

THEME = Theme(
    name="terminal",
    ansi=True,
    primary="ansi_cyan",  # Blue is lost on black, and yellow on white.
    secondary="ansi_cyan",
    accent="ansi_magenta",
    warning="ansi_magenta",
    error="ansi_red",
    success="ansi_green",
    foreground=_DEFAULT,
    background=_DEFAULT,
    surface=_DEFAULT,
    panel=_DEFAULT,
    boost=_DEFAULT,
    variables={
        **dict.fromkeys(_UNCOLOURED, _DEFAULT),
        "block-cursor-text-style": "reverse",
        "block-cursor-blurred-text-style": "underline",
        "border": "ansi_cyan",
        "scrollbar": _DEFAULT,
    },
)
