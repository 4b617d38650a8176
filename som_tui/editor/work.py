"""What the editor holds, as immutable values, so that undo only has to put an earlier one back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from som_tui.drawing import Drawing
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.drafts import Draft

FIRST_FONT = "My font"


class Place(NamedTuple):
    """What a drawing is for: a font's character. The Draw screen's drawing has neither."""

    font: str = ""
    letter: str = ""


class Work(NamedTuple):
    """A drawing, and where it came from."""

    drawing: Drawing = Drawing()
    began: Sample | None = None  # the one that it is an edit of
    draft: "Draft | None" = None  # that it was started from
    stroke: int = 0  # which of this run's strokes made it; 0 if none did
    covered: "Work | None" = None  # the person's own drawing, while this is only displayed over it

    def shows(self, other: "Sample | Draft | None") -> bool:
        return other is not None and (other.glyph, other.drop) == self.drawing.picture

    @property
    def is_original(self) -> bool:
        """It is the person's own drawing, which exists nowhere else."""
        return not (self.drawing.glyph.blank or self.shows(self.began) or self.shows(self.draft))

    @property
    def own(self) -> "Work | None":
        """What must not be lost: this drawing, or the one that it is displayed over."""
        return self.covered or (self if self.is_original else None)


class State(NamedTuple):
    tab: str = "draw"  # the screen that shows
    named_font: str = ""  # the one last named or filed in, if any
    letter: str = "A"  # the Font screen's character
    works: Mapping[Place, Work] = {}
    has_named_font: bool = False  # The person has named a font, with `f` or at the first apply.

    @property
    def font(self) -> str:
        return self.named_font or FIRST_FONT

    @property
    def place(self) -> Place:
        """That of the drawing on the grid."""
        return Place(self.font, self.letter) if self.tab == "font" else Place()

    def holding(self, work: Work | None) -> "State":
        """With this on the grid, or with nothing in hand there."""
        others = {place: own for place, own in self.works.items() if place != self.place}
        return self._replace(works=others | {self.place: work} if work else others)

    def without(self, font: str) -> "State":
        """A deleted font takes its unfinished drawings with it."""
        return self._replace(works={p: work for p, work in self.works.items() if p.font != font})

    def renamed(self, old: str, new: str) -> "State":
        """The font in hand and its unfinished drawings follow a font to its new name."""
        works = dict(self.works)
        for place in self.works:
            if place.font == old and Place(new, place.letter) not in works:
                works[Place(new, place.letter)] = works.pop(place)
        if (own := works.get(Place())) and own.began and own.began.font == old:
            works[Place()] = own._replace(began=own.began._replace(font=new))
        return self._replace(named_font=new if self.font == old else self.named_font, works=works)
