"""Kill the app with SIGKILL at random moments, and check what its store holds afterwards.

    python -m tests.benchmarks.kills [NUMBER]

Each run draws and applies, pauses on a drawing, and has an import going: on even seeds in the app,
and on odd seeds as a command, which is killed too.
"""

import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from som_tui.editor import Editor
from som_tui.library import Library, Query
from som_tui.templates import TEMPLATES
from tests.driving import APP, assert_equal_to_a_replay, smudged, strokes, write_samples
from tests.pty import Terminal

IMPORTED = 3000  # glyphs


def kill_at_random(folder, seed, outcomes=None):
    """Run and kill the app once, and return a description of each thing that was lost."""
    rng, data_dir = random.Random(seed), folder / "data"
    file = write_samples(folder / "many.jsonl", smudged(IMPORTED, fonts=IMPORTED))
    command, glyphs = [*APP, "--data-dir", data_dir], rng.sample(list(TEMPLATES.values()), 9)
    pause = rng.random() < 0.3
    with Terminal(command) as terminal:
        terminal.wait_for("Reads as")
        importing = subprocess.Popen(
            [*command, "import", file] if seed % 2 else ["true"], stdout=subprocess.DEVNULL
        )
        keys = "" if seed % 2 else f"i{file}\r"
        if pause:
            terminal.send(keys + strokes(glyphs[0]) + "p")
            terminal.wait_for("pen down")
            time.sleep(1)
        else:
            terminal.send(keys + "".join(f"f<{n}>\r{strokes(g)}\r" for n, g in enumerate(glyphs)))
            time.sleep(rng.uniform(0, 2.5))
        for process in (terminal.process, importing):
            process.kill()
            process.wait()
        terminal.settle(0.05)
        last_screen = terminal.text()
    library, lost = Library(data_dir), []
    library.store.check()
    # The newest name in the tree, the log or a message vouches for all the earlier ones.
    names = re.findall(r"(?:[└├] |││ |Filed .* ')<(\d)>", last_screen)
    shown = max(map(int, names), default=-1)
    lost += [f"sample {n}" for n in range(shown + 1) if not library.samples(Query(font=f"<{n}>"))]
    imported = library.count(Query(search="Smudge"))
    if imported not in (0, IMPORTED):
        lost.append(f"part of an import: {imported} stored")
    if pause and Editor(library).drawing.glyph != glyphs[0]:
        lost.append("the drawing")
    assert_equal_to_a_replay(library, ["shape"])
    if outcomes is not None:
        outcomes.append((shown + 1, not imported, pause))
    return lost


def main():
    runs, outcomes, losses = int(sys.argv[1]) if sys.argv[1:] else 200, [], 0
    for seed in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            if lost := kill_at_random(Path(folder), seed, outcomes):
                losses += 1
                print(f"seed {seed} lost {', '.join(lost)}")
    filed, cut_short, paused = map(sum, zip(*outcomes, strict=True))
    print(f"{runs} kills, {losses} with a loss: {filed} samples shown as filed, ", end="")
    print(f"{cut_short} imports cut short, {paused} drawings a second old")
    return bool(losses)


if __name__ == "__main__":
    sys.exit(main())
