"""The state of one file while it is checked."""

from dataclasses import dataclass, field

from som_tui.font import FontInfo
from som_tui.formats.read.source import Picture, Source
from som_tui.sample import Sample


@dataclass
class File:
    """What has been read from one file so far, and what the import will say about it."""

    source: Source
    # the bitmaps found in text files and images
    pictures: list[Picture] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)  # the glyphs of a font file
    fonts: dict[str, FontInfo] = field(default_factory=dict)  # each font's spacing and notice
    problems: list[str] = field(default_factory=list)  # a line for each face that failed
    notes: list[str] = field(default_factory=list)  # sentences for the summary
    shrunk: list[str] = field(default_factory=list)  # a sentence for each font that was shrunk
    left_out: int = 0  # characters that are not in the set that was asked for
    unnamed: int = 0  # glyphs that were left out because their characters are unknown
    layout: str = ""  # a screenshot's text as a # for each glyph, with spaces and line ends
