"""Bytes, time and memory on a real pseudo-terminal at 80x24, beside the baselines in one run.

    python -m tests.benchmarks.speed LETTERS_FOLDER [--samples 0 10000 100000] [--rounds 7]

The folder's .jsonl files fill the stores; past their end, glyphs repeat with two cells flipped.
"""

import argparse
import compileall
import itertools
import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from som_tui import formats
from som_tui.glyph import CELLS, Glyph
from som_tui.library import Library
from som_tui.templates import TEMPLATES
from tests.driving import APP, strokes
from tests.pty import DOWN, LEFT, RIGHT, ROOT, UP, Terminal

TOUR = [RIGHT] * 6 + [DOWN] * 6 + [LEFT] * 6 + [UP] * 6
QUIET = 0.12  # seconds of silence that end a key's output
# The rows, by how they start, that are also given as multiples of the baseline's flip.
IN_FLIPS = ("flip, ms", "pen stroke, ms", "apply, ms", "tree", "drafts, ms", "styles, ms")
# The command, the text of its first frame, and the key that marks a cell.
PEERS = {"textual-paint": ("Paint", None), "durdraw": ("[File]", "#")}
TREE_ACTIONS = {
    "open the tree": "\t",
    "first letter": "\x1b[H",
    "open a letter": "l",
    "go to a style": "j",
    "open a style": "l",
    "page down": "\x1b[6~",
    "next to look at": "]",
    "confirm": " ",
    "start to teach": "t",
    "teach": "Q",
    "delete a sample": "D",
    "undo": "z",
    "group by font": "g",
    "doubtful first": "s",
    "confirm a font": " ",
    "start to delete a font": "D",
    "delete a font": "y",
    "undo that": "z",
    "start a search": "/",
    "search, 1 character": "1",
    "search, 2 characters": "2",
}


def capitals(folder):
    files = [str(Path(folder, f"{name}.jsonl")) for name in ("hand", "pixel", "zx")]
    return formats.load(files).samples


def distinct_samples(folder, count):
    real, rng, seen = capitals(folder), random.Random(0), set()
    for number, sample in enumerate(itertools.cycle(real)):
        if len(seen) == count:
            return
        lap, bits = number // len(real), sample.glyph.bits
        if lap:
            bits ^= 1 << rng.randrange(CELLS) | 1 << rng.randrange(CELLS)
        if bits and bits not in seen:
            seen.add(bits)
            yield sample._replace(glyph=Glyph(bits), font=f"{sample.font} {lap}")


def press(terminal, keys, figures, name, quiet=QUIET):
    terminal.send(keys)
    output = terminal.settle(quiet, expect_output=True)
    figures[f"{name}, bytes"].append(output.size)
    figures[f"{name}, ms"].append(output.last * 1000)


def start(terminal, text, figures):
    figures["first frame, ms"].append(terminal.wait_for(text) * 1000)


def draw(terminal, figures, mark=" "):
    terminal.settle(1)
    for key in TOUR:
        press(terminal, key, figures, "move")
        if mark:
            press(terminal, mark, figures, "flip")
    figures["memory, MiB"].append(terminal.rss_mib())


def run_hello(script, figures):
    with Terminal([sys.executable, script]) as terminal:
        start(terminal, "Hello", figures)
        terminal.settle(0.5)
        figures["memory, MiB"].append(terminal.rss_mib())


def run_other(command, text, mark, figures):
    with tempfile.TemporaryDirectory() as home, Terminal(command, {"HOME": home}) as terminal:
        start(terminal, text, figures)
        if command[0] != "textual-paint":
            draw(terminal, figures, mark)
            return
        time.sleep(2)
        for x in range(30, 60, 2):  # It paints by mouse alone.
            click = f"\x1b[<0;{x};9M\x1b[<0;{x};9m"
            press(terminal, click, figures, "flip")
        figures["memory, MiB"].append(terminal.rss_mib())


def run_app(store, figures):
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(store, scratch, dirs_exist_ok=True)
        with Terminal([*APP, "--data-dir", scratch]) as terminal:
            start(terminal, "Reads as", figures)
            terminal.send(" ")
            figures["first reading, ms"].append(terminal.wait_for("winner") * 1000)
            terminal.send(" ")
            draw(terminal, figures)
            terminal.mouse("move", 30, 5)
            figures["idle, bytes"].append(terminal.settle(1).size)
            terminal.send("cp")
            terminal.settle(0.5)
            for key in TOUR[:-1]:  # The last cell has ink already.
                press(terminal, key, figures, "pen stroke")
            terminal.send("pcfBench\rkkkkkk")
            for letter in "AKSBM":
                terminal.send(strokes(TEMPLATES[letter]))
                terminal.settle(0.5)
                press(terminal, "\r", figures, "apply", quiet=0.4)
            font_screen(terminal, figures)
            if Library(Path(scratch)).score().confusions():
                review(terminal, figures)
            figures["memory after use, MiB"].append(terminal.rss_mib())


def run_large_window(store, figures):
    """Draw and apply at 120x36, where the map is trained, and trained again, behind the keys."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(store, scratch, dirs_exist_ok=True)
        with Terminal([*APP, "--data-dir", scratch], size=(120, 36)) as terminal:
            figures["first frame with the map, ms"].append(terminal.wait_for("Reads as") * 1000)
            terminal.send("fBench\r ")
            terminal.wait_for("winner")
            for _ in range(2):
                for key in TOUR:
                    for pressed, name in ((key, "move"), (" ", "flip")):
                        terminal.send(pressed)
                        output = terminal.settle(QUIET / 3, expect_output=True)
                        figures[f"{name} with the map, ms"].append(output.first * 1000)
                press(terminal, "\r", figures, "apply with the map")


def review(terminal, figures):
    """A key blocks the keys until the next one has shown its effect: here Ctrl+L, a repaint."""
    for name, key in {"nothing": "", **TREE_ACTIONS}.items():
        seen = len(terminal.raw)
        terminal.send(key + "\x0c")
        sent = time.perf_counter()
        while b"\x1b[2J" not in terminal.raw[seen:]:
            time.sleep(0.001)
        figures[f"tree: {name}, ms"].append((time.perf_counter() - sent) * 1000)
        terminal.settle(0.3)
        if name == "first letter":
            for _ in range(3):
                press(terminal, "j", figures, "styles", quiet=0.5)


def font_screen(terminal, figures):
    terminal.send("5sSAKS ASK\rgS")
    terminal.settle(1)
    for key in TOUR[:12]:
        press(terminal, key, defaultdict(list), "move")
        press(terminal, " ", figures, "font flip")
    for _ in range(3):
        press(terminal, "]", figures, "drafts", quiet=0.5)
    terminal.send("\x1b")
    terminal.settle(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("letters", type=Path)
    parser.add_argument("--samples", type=int, nargs="+", default=[0, 10_000, 100_000])
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--baselines", type=Path, default=Path(__file__).parent / "baselines")
    options = parser.parse_args()
    compileall.compile_dir(ROOT / "som_tui", quiet=1)  # As pip does when it installs.
    results = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        stores = {f"{count:,}": Path(scratch, str(count)) for count in options.samples}
        for count, (name, store) in zip(options.samples, stores.items(), strict=True):
            store.mkdir()
            samples, began = list(distinct_samples(options.letters, count)), time.perf_counter()
            if samples:
                Library(store).import_samples(samples)
                results[name]["import, ms"].append((time.perf_counter() - began) * 1000)
        for _ in range(options.rounds):
            run_hello(options.baselines / "hello.py", results["hello"])
            run_other(
                [sys.executable, options.baselines / "plain.py"], "Draw a", " ", results["plain"]
            )
            for name, (text, mark) in PEERS.items():
                if shutil.which(name):
                    run_other([name], text, mark, results[name])
            for name, store in stores.items():
                run_app(store, results[name])
                run_large_window(store, results[name])
    report(results, stores)


def report(results, stores):
    """Print medians, and for the app their ratio to the floor or the baseline.

    The app's bytes are given as the median, ~ the mean, and <= the most.
    """
    hello, plain = results["hello"], results["plain"]
    units = {
        "first": median(hello["first frame, ms"]),
        "memory": median(hello["memory, MiB"]),
        **dict.fromkeys(IN_FLIPS, median(plain["flip, ms"])),
    }
    names = sorted(results, key=lambda name: name in stores)
    rows = dict.fromkeys(row for name in reversed(names) for row in results[name])
    print(f"{'':34}" + "".join(f"{name:>22}" for name in names))
    for row in rows:
        unit = next((value for start, value in units.items() if row.startswith(start)), None)
        cells = []
        for name in names:
            values = results[name].get(row)
            cell = f"{median(values):,.1f}" if values else ""
            if values and name in stores and unit:
                cell += f" {median(values) / unit:.2f}x"
            elif values and name in stores and row.endswith("bytes"):
                cell = f"{median(values):,.0f} ~{mean(values):,.0f} <={max(values):,}"
            cells.append(f"{cell:>22}")
        print(f"{row:34}{''.join(cells)}")


if __name__ == "__main__":
    main()
