"""The editor's state, as immutable values, so that undo only has to restore an earlier one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from som_tui.drawing import Drawing
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.drafts.drafts import Draft

FIRST_FONT = "My font"


class Place(NamedTuple):
    """What a drawing is for: a font's character. The Draw screen's drawing has neither."""

    font: str = ""
    letter: str = ""


class Work(NamedTuple):
    """A drawing, and where it came from."""

    drawing: Drawing = Drawing()
    source_sample: Sample | None = None  # the sample that this drawing is an edit of
    draft: "Draft | None" = None  # the suggested glyph that this drawing was started from
    stroke: int = 0  # the number of its last stroke since the app started, or 0 if it has none
    covered: "Work | None" = None  # the person's drawing, if this one is only displayed over it

    def shows(self, other: "Sample | Draft | None") -> bool:
        return other is not None and (other.glyph, other.drop) == self.drawing.picture

    @property
    def is_original(self) -> bool:
        """Whether the drawing has ink, and differs from the glyph that it started as."""
        return not (
            self.drawing.glyph.blank or self.shows(self.source_sample) or self.shows(self.draft)
        )

    @property
    def unsaved(self) -> "Work | None":
        """The unsaved drawing, if there is one: this one, or the one that it is displayed over."""
        return self.covered or (self if self.is_original else None)


class State(NamedTuple):
    """All that undo restores in the editor: its screen, font, character and drawings."""

    tab: str = "draw"  # the screen that shows
    named_font: str = ""  # the font last named or filed in, if any
    letter: str = "A"  # the Font screen's character
    works: Mapping[Place, Work] = {}
    has_named_font: bool = False  # The person has named a font, with `f` or when first filing.

    @property
    def font(self) -> str:
        return self.named_font or FIRST_FONT

    @property
    def place(self) -> Place:
        """What the drawing on the grid is for."""
        return Place(self.font, self.letter) if self.tab == "font" else Place()

    def holding(self, work: Work | None) -> "State":
        """Return the state with `work` on the grid. None drops the drawing that is there."""
        others = {place: other for place, other in self.works.items() if place != self.place}
        return self._replace(works=others | {self.place: work} if work else others)

    def without(self, font: str) -> "State":
        """Return the state without the unfinished drawings of a font, which has been deleted."""
        return self._replace(
            works={place: work for place, work in self.works.items() if place.font != font}
        )

    def renamed(self, old: str, new: str) -> "State":
        """Return the state after a font is renamed. Its unfinished drawings go with it."""
        works = dict(self.works)
        for place in self.works:
            if place.font == old and Place(new, place.letter) not in works:
                works[Place(new, place.letter)] = works.pop(place)
        if (work := works.get(Place())) and work.source_sample and work.source_sample.font == old:
            works[Place()] = work._replace(source_sample=work.source_sample._replace(font=new))
        return self._replace(named_font=new if self.font == old else self.named_font, works=works)
