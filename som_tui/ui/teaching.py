"""The question that `t` asks of a sample."""

from som_tui.sample import Sample
from som_tui.ui.questions import Answered, Question
from som_tui.ui.session import Session


def teach_question(
    session: Session, text: str, shown: Sample, font: str, exact: bool, teach: Answered
) -> Question:
    return Question("Teach", text, teach)
