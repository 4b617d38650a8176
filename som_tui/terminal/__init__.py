"""What Textual lacks on real terminals: slow lines, stray bytes, type-ahead and hang-ups.

In:  `device` reads bytes, `keyboard` and `mouse` make events of them, `order` takes them in turn.
Out: `screen_diff` keeps only the `cells` that changed, and `device` writes them.
`driver` joins these to Textual, `ending` saves and exits, and `app` is the class to build on.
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
    # Each key waits for the next frame; an unchanged screen makes none.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    # True colour would only cost more bytes.
    many = "256" in os.environ.get("TERM", "") or "COLORTERM" in os.environ or os.name == "nt"
    os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256" if many else "standard")
