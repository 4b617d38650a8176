"""Remake the README's pictures from the real app: `python -m tests.screenshots`."""

import tempfile
from pathlib import Path

from tests.driving import APP
from tests.pty import DOWN, Terminal
from tests.screenshots.picture import picture

HERE = Path(__file__).parent
# Keys, and the milliseconds for which their effect shows.
NARROW_V = [(key, 130) for key in ["l", *"JJJJNJLLKUKKK"]] + [("K", 2200)]
TEACH_V = [("t", 1200), ("V", 2800)]
WIDE_V = [(key, 130) for key in "JJJJNJLLLKUKKK"] + [("K", 4000)]
STORY = [("", 900), *NARROW_V, *TEACH_V, *WIDE_V]
STILLS = {
    "families": "+\tg\x1b[H",
    "map": "\x1b2",
    "font": f"\x1b5fClock{DOWN}{DOWN}\rs12:48 21°C\rg8",
    "learn": "3\t\t\t\t\x1b[Fkl",
}


def main():
    with tempfile.TemporaryDirectory() as folder, Terminal([*APP, "--data-dir", folder]) as app:
        app.wait_for("Reads as")
        app.send("fMine\r")
        app.settle(2)

        def after(keys, seconds):
            app.send(keys)
            app.settle(seconds)
            return picture(app)

        first, *rest = (after(keys, 0.5) for keys, _ in STORY)
        times = [time for _, time in STORY]
        first.save(HERE / "draw.gif", save_all=True, append_images=rest, duration=times, loop=0)
        app.send("c")
        for name, keys in STILLS.items():
            after(keys, 2.5).quantize(128).save(HERE / f"{name}.png", optimize=True)


main()
