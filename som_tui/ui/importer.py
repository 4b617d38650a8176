"""Reading a file that a person names: for the `i` key, and for the Score screen."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

from som_tui import formats
from som_tui.formats.reports import load_notes
from som_tui.library import Edit, ImportSummary
from som_tui.progress import Progress
from som_tui.sample import Sample, counted
from som_tui.ui.jobs import Result, run_job
from som_tui.ui.paths import Paths, typed_path
from som_tui.ui.session import Outcome
from som_tui.ui.widgets.prompt import Question

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

UNLABELLED = " --unlabelled"
WHICH = (
    "Type the path of a font, an image, a text or JSON Lines file, or a folder; tab completes it."
)


def ask(app: "SomApp") -> None:
    async def start(text: str) -> None:
        text = text.strip()

        def work(samples: list[Sample], progress: Progress) -> tuple[Edit, int]:
            unlabelled = text.endswith(UNLABELLED)
            return app.session.library.import_samples(samples, unlabelled, progress), len(samples)

        await load(app, typed_path(text.removesuffix(UNLABELLED)), work, finish)

    async def finish(result: tuple[Edit, int], notes: list[str]) -> None:
        edit, given = result
        app.session.record(f"importing {counted(len(edit.after), 'glyph')}", edit)
        summary = ImportSummary.of(edit, given)
        if summary.to_look_at:
            notes.append("] starts the review.")
        await app.show(Outcome(" ".join([str(summary), *notes])))

    text = f"{WHICH} Add{UNLABELLED} to let the network sort the glyphs by itself."
    app.page.ask(Question("Import", text, start, "", suggester=Paths()))


async def load(
    app: "SomApp",
    path: Path,
    work: Callable[[list[Sample], Progress], Result],
    finish: Callable[[Result, list[str]], Awaitable[None]],
) -> None:
    """Read a path and `work` on its glyphs, as one job. `finish` also hears what was left out."""

    def both(progress: Progress) -> tuple[formats.Loaded, Result]:
        loaded = formats.load([str(path)], progress)
        return loaded, work(loaded.samples, progress)

    async def noted(done: tuple[formats.Loaded, Result]) -> None:
        loaded, result = done
        app.failures = loaded.problems
        if len(loaded.problems) > 1:  # The help screen has room to name them all.
            count = f"{counted(len(loaded.problems), 'file')} failed; ? names them."
            loaded = loaded._replace(problems=[count])
        await finish(result, load_notes(loaded))

    await run_job(app, both, noted)
