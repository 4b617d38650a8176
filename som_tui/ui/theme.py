"""The app's colours. Each has one meaning, which a shape or a word also conveys without colour."""

from dataclasses import replace

from rich.style import Style
from textual.theme import BUILTIN_THEMES

PLAIN = Style()
BOLD = Style(bold=True)
REVERSE = Style(reverse=True)
# These colours come from the terminal's palette. Blue and yellow are avoided, since blue is hard to
# read on black, and yellow on white.
INK = Style(color="cyan")  # The colour of the user's glyphs.
GOOD = Style(color="green")  # The colour of the winning unit, and of correct readings.
MARK = Style(color="bright_magenta", bold=True)  # The style of warnings and of samples to review.
ERROR = Style(color="red", bold=True)
# These styles use reverse video, so that they stand out on a terminal with no colour.
CHOSEN = Style(color="cyan", bgcolor="black", reverse=True)  # The selected tab, tool or choice.
PRIMARY = Style(color="green", bgcolor="black", reverse=True)  # A pane's main button.
# Secondary text uses a fixed grey, since the palette's grey is the background colour in Solarized.
FAINT = Style(color="color(244)")

_UNCOLOURED = (
    "ansi-background",
    "ansi-foreground",
    "block-cursor-background",
    "block-cursor-foreground",
    "block-cursor-blurred-background",
    "block-hover-background",
    "footer-key-foreground",
    "input-cursor-background",
    "input-cursor-foreground",
    "input-selection-background",
    "scrollbar-background",
    "scrollbar-background-active",
    "scrollbar-background-hover",
    "screen-selection-background",
    "screen-selection-foreground",
)

THEME = replace(
    BUILTIN_THEMES["ansi-dark"],
    primary="ansi_cyan",
    accent="ansi_magenta",
    warning="ansi_magenta",
    variables={
        **dict.fromkeys(_UNCOLOURED, "ansi_default"),
        **dict.fromkeys(("faint", "border-blurred", "scrollbar", "scrollbar-hover"), "#808080"),
        "border": "ansi_cyan",
        "block-cursor-text-style": "reverse",
        "block-cursor-blurred-text-style": "bold",
        "input-cursor-text-style": "reverse",
    },
)
