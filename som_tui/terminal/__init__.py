"""Support for real terminals that Textual lacks: slow lines, stray bytes, type-ahead and hang-ups.

For input, `device` reads bytes, `keyboard` and `mouse` parse them into events, and `order` delivers
the events one at a time. For output, `screen_diff` finds the cells that changed, and `device`
writes them. `driver` connects these modules to Textual, `ending` saves and exits, and `app` has the
base class for an app that uses them all.
"""

import os

from som_tui.errors import UserError


def prepare() -> None:
    """Refuse to start without a terminal, and set what Textual reads when it is imported."""
    if not (os.isatty(0) and os.isatty(1)):
        raise UserError("the app needs a terminal for its input and output; over SSH, use ssh -t")
    if os.environ.get("TERM") == "dumb":
        raise UserError(
            "the app needs a terminal that can move its cursor, but TERM=dumb; "
            "set TERM=xterm, and over SSH use ssh -t"
        )
    # Each key waits for the next frame, so allow a high frame rate. An idle screen draws no frames.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    # Use at most 256 colours, since true colour would only send more bytes.
    has_256_colours = (
        "256" in os.environ.get("TERM", "") or "COLORTERM" in os.environ or os.name == "nt"
    )
    os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256" if has_256_colours else "standard")
