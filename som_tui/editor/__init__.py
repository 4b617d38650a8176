"""The app's state without its screens: the current font, the drawings and the undo history."""

from som_tui.editor.editor import Editor, Outcome
from som_tui.editor.work import Place, Work

__all__ = ["Editor", "Outcome", "Place", "Work"]
