"""What the app and the commands tell a person about files that were read or written."""

from som_tui.formats.loading import Loaded
from som_tui.formats.saving import Rendered
from som_tui.sample import counted


def load_notes(loaded: Loaded) -> list[str]:
    """Each file that failed, and how many were passed over."""
    others = f"Passed over {counted(loaded.passed_over, 'file')} of other kinds."
    return loaded.problems + [others] * bool(loaded.passed_over)


def export_note(rendered: Rendered, where: str) -> str:
    lacks = f" Missing letters: {' '.join(rendered.missing)}." if rendered.missing else ""
    return f"Wrote {counted(rendered.glyphs, 'glyph')} to {where}.{lacks}"
