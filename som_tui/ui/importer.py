"""The `i` key: ask for a path, and import what is there."""

from typing import TYPE_CHECKING

from som_tui import formats
from som_tui.errors import Progress
from som_tui.formats.reports import load_notes
from som_tui.library import Edit, ImportSummary
from som_tui.sample import counted
from som_tui.ui.jobs import run_job
from som_tui.ui.paths import Paths, typed_path
from som_tui.ui.session import Outcome
from som_tui.ui.widgets.prompt import Question

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

UNLABELLED = " --unlabelled"


def ask(app: "SomApp") -> None:
    async def start(text: str) -> None:
        text = text.strip()
        path, unlabelled = typed_path(text.removesuffix(UNLABELLED)), text.endswith(UNLABELLED)

        def work(progress: Progress) -> tuple[formats.Loaded, Edit]:
            loaded = formats.load([str(path)], progress)
            return loaded, app.session.library.import_samples(loaded.samples, unlabelled, progress)

        await run_job(app, work, finish)

    async def finish(result: tuple[formats.Loaded, Edit]) -> None:
        loaded, edit = result
        app.session.record(f"importing {counted(len(edit.after), 'glyph')}", edit)
        summary = ImportSummary.of(edit, len(loaded.samples))
        review = ["] starts the review."] * bool(summary.to_look_at)
        await app.show(Outcome(" ".join([str(summary), *review, *left_out(app, loaded)])))

    text = (
        "Type the path of a font, an image, a text or JSON Lines file, or a folder. tab completes "
        f"it. Add{UNLABELLED} to let the network sort the glyphs by itself."
    )
    app.page.ask(Question("Import", text, start, "", suggester=Paths()))


def left_out(app: "SomApp", loaded: formats.Loaded) -> list[str]:
    """What to say of the files that gave no glyphs. The help screen has room to name them all."""
    app.failures = loaded.problems
    if len(loaded.problems) > 1:
        count = f"{counted(len(loaded.problems), 'file')} failed; ? names them."
        loaded = loaded._replace(problems=[count])
    return load_notes(loaded)
