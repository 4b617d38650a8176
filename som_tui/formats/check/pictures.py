"""Choose how to decode bitmaps: size, pixel order, which value is ink, and class numbering."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from som_tui.formats.check.choosing import (
    FEWEST,
    JUDGED,
    LEGIBLE,
    Choice,
    Judge,
    Trial,
    Verdict,
    choose,
    some_of,
)
from som_tui.formats.check.file import File
from som_tui.formats.check.grid import glyph_of
from som_tui.formats.check.positions import SHORTEST_RUN, slip
from som_tui.formats.fit import ink_of
from som_tui.formats.read.paper import paper_by_margins
from som_tui.formats.read.source import REPORT_EVERY, Picture, Tone
from som_tui.formats.read.tables.table import USUAL_LENGTHS, sizes_of
from som_tui.formats.read.ways import CLASSES, Way, ways_for
from som_tui.options import Options
from som_tui.sample import counted

# The values of `Picture.tone` for grey levels, where either dark or light may be the ink.
GREY = ("high", "dark")
NO_CLASSES = (
    "Class numbers gave no labels; add --characters capitals if 0 is A, or digits if 0 is 0."
)


class Unknowns(NamedTuple):
    """What a file leaves unsaid about a bitmap. Bitmaps that lack the same facts are read alike."""

    vector_length: int = 0  # the pixels in a flattened bitmap, or 0 if it came as rows
    tone: Tone = ""
    has_class_number: bool = False

    @classmethod
    def of(cls, picture: Picture) -> "Unknowns":
        length = len(picture.rows[0]) if picture.form == "vector" else 0
        return cls(length, picture.tone, picture.origin == "class")

    @property
    def is_guessed(self) -> bool:
        """Whether the size or class numbering is a guess, which wrong labels put in doubt."""
        return bool(self.vector_length) or self.has_class_number


Choices = Mapping[Unknowns, Choice[Way]]


def shared_choices(files: Sequence[File], judge: Judge | None) -> Choices:
    """Choose how to read the files that hold one picture each, by judging them together."""
    lone = [file.pictures[0] for file in files if len(file.pictures) == 1]
    return _choices(lone, files[0].source.options, judge) if len(lone) > 1 else {}


def resolve(
    pictures: list[Picture], file: File, judge: Judge | None, shared: Choices, may_ask: bool = True
) -> None:
    """Decode each of `pictures` in place, in the most legible way, or refuse their file.

    `shared` is from `shared_choices`. `may_ask` is False for a picture from Python or the
    clipboard, where there is no --ink.
    """
    choices = shared
    if not shared or len(pictures) != 1 or _has_margin(pictures[0]):
        choices = _choices(pictures, file.source.options, judge, may_ask)
    ways = {Unknowns(): Way()}
    for number, picture in enumerate(pictures):
        if number % REPORT_EVERY == 0:
            file.source.progress(0, 1)
        unknowns = Unknowns.of(picture)
        if unknowns not in ways:
            ways[unknowns] = _accepted(choices[unknowns], picture, file, may_ask)
            if judge and ways[unknowns].classes and not file.source.options.force:
                _check_no_class_is_skipped(pictures[number:], ways[unknowns], file, judge)
            file.notes += _notes(ways[unknowns], picture, file)
        if unknowns.has_class_number:
            _check_class(ways[unknowns], picture, file)
        if any(unknowns):
            pictures[number] = ways[unknowns].read(picture)


def trials_of(pictures: Sequence[Picture], options: Options) -> Iterator[Trial[Way]]:
    """Return glyphs to score for each way of decoding similar bitmaps, the default way first."""
    judged = _judged(pictures)
    return (_trial(way, judged) for way in ways_for(some_of(pictures), options))


def _choices(
    pictures: Iterable[Picture], options: Options, judge: Judge | None, may_ask: bool = True
) -> Choices:
    """Choose how to decode each group of bitmaps about which the same facts are unknown."""
    groups = defaultdict(list)
    for picture in pictures:
        groups[Unknowns.of(picture)].append(picture)
    groups.pop(Unknowns(), None)
    choices = {}
    for unknowns, group in groups.items():
        ways = ways_for(some_of(group), options)
        if len(ways) == 1 and not unknowns.is_guessed:
            choices[unknowns] = Choice(Verdict(ways[0]))
            continue
        judged = _judged(group)
        # If margins and convention disagree on which value is ink, even one bitmap must decide.
        is_tied = ways[0].is_negative and not ways[-1].is_negative
        must_decide = is_tied or (unknowns.tone in GREY and not may_ask)
        fewest = 1 if must_decide and not unknowns.vector_length else FEWEST
        choices[unknowns] = choose((_trial(way, judged) for way in ways), judge, fewest)
    return choices


def _judged(pictures: Sequence[Picture]) -> list[Picture]:
    """Return some bitmaps to score for legibility, leaving out punctuation and blanks."""
    letters = [picture for picture in pictures if (picture.sample.letter or "A").isalnum()]
    some = some_of(letters, 4 * JUDGED)
    return some_of([picture for picture in some if len(set("".join(picture.rows))) != 1])


def _trial(way: Way, pictures: Sequence[Picture]) -> Trial[Way]:
    """Read some pictures in one way, and return their glyphs and labels for `choose` to score."""
    read = list(map(way.read, pictures))
    return Trial(way, list(map(glyph_of, read)), [picture.sample.letter for picture in read])


def _has_margin(picture: Picture) -> bool:
    """Return whether a grey-level bitmap has a margin that shows which shade is the background."""
    is_in_rows = picture.tone in GREY and picture.form != "vector"
    return is_in_rows and paper_by_margins([ink_of(picture.rows)]) is not None


def _accepted(choice: Choice[Way], picture: Picture, file: File, may_ask: bool) -> Way:
    """Return the chosen way to decode bitmaps like this one, or raise `UserError` if in doubt."""
    taken, options = choice.taken, file.source.options
    if options.force or not taken.scores:
        return taken.way
    if len(taken.scores) < FEWEST:
        taken = _despite_doubt(choice, picture, file, may_ask)
    if picture.form == "vector" and not options.size:
        _check_size_is_known(taken, picture, file)
    is_guessed = Unknowns.of(picture).is_guessed
    if is_guessed and taken.disagrees and taken.labelled >= FEWEST and picture.origin != "name":
        if options.unlabelled:
            return taken.way._replace(classes="")
        labels = "class numbers" if picture.origin == "class" else "labels"
        raise file.source.error(
            f"only {taken.agreed} of {taken.labelled} pictures look like their {labels}, however "
            "they are read; give --size WxH if their size is unusual, --unlabelled to let the "
            "network read them, or --force to keep the labels"
        )
    return taken.way


def _despite_doubt(
    choice: Choice[Way], picture: Picture, file: File, may_ask: bool
) -> Verdict[Way]:
    """Choose a decoding when there are too few bitmaps to be sure, or refuse their file."""
    plainest, rival = choice.taken, choice.rival
    if not rival:
        return plainest
    is_negative = rival.way == plainest.way._replace(is_negative=True)
    if picture.tone in GREY and is_negative:
        if rival.agreed > plainest.agreed:
            return rival  # A label shows better than grey levels whether dark or light is ink.
        if may_ask and rival.agreed == plainest.agreed:
            raise file.source.error(
                "it has no margin to show which tone is the paper, and may be a negative; "
                "give --ink dark or --ink light (low numbers are dark)"
            )
    is_guessed = Unknowns.of(picture).is_guessed
    fits_labels = rival.agreed > plainest.agreed and not rival.disagrees
    if is_guessed and (
        choice.lacks_pictures or (fits_labels and not file.source.options.unlabelled)
    ):
        raise file.source.error(
            f"it reads better if {_difference(rival.way, plainest.way)}, but "
            f"{counted(len(plainest.scores), 'picture')} can't show that for sure; put at least "
            f"{FEWEST} in the file, or use --force to take it as it is"
        )
    return plainest


def _check_size_is_known(taken: Verdict[Way], picture: Picture, file: File) -> None:
    """Refuse flattened bitmaps of an unusual length, unless legibility confirms their size."""
    length = len(picture.rows[0])
    is_legible = len(taken.scores) >= FEWEST and taken.score > LEGIBLE
    if not (length in USUAL_LENGTHS or is_legible or 0 < taken.agreed == taken.labelled):
        cause = f"the size of its pictures of {length:,} cells is unclear"
        advice = f"give --size WxH, where W times H is {length:,}"
        raise file.source.error(f"{cause}; {advice}", picture.line)


def _difference(way: Way, plainest: Way) -> str:
    """Say how a way of decoding bitmaps differs from the default, as a clause for an error."""
    clauses = []
    if way.folding and way.folding != plainest.folding:
        clauses.append(f"it is read as {way.folding}")
    if way.is_negative != plainest.is_negative:
        clauses.append("ink and paper are swapped")
    if way.first_class != plainest.first_class:
        clauses.append(f"its classes count from {way.first_class}")
    return " and ".join(clauses)


def _notes(way: Way, picture: Picture, file: File) -> Iterator[str]:
    """Yield a sentence for each respect in which the pictures were not read in the usual way."""
    name = file.source.name
    if folding := way.folding:
        size, length = (folding.width, folding.height), len(picture.rows[0])
        is_expected = file.source.options.size or (
            length in USUAL_LENGTHS and size == sizes_of(length)[0]
        )
        if folding.by_columns or not is_expected:
            yield f"Read the pictures of {name} as {folding}."
        if folding.width * folding.height < length:
            yield f"Left out a 0 or 1 at one end of each line of {name}; it may be a label."
    if way.is_negative and picture.tone != "dark" and not file.source.options.ink:
        where = f" in {name}" if len(file.pictures) > 1 else ""  # One note does for many files.
        yield f"Low numbers were taken as ink{where}, on white paper."
    if picture.origin == "class" and file.source.options.characters not in CLASSES:
        yield NO_CLASSES
    elif way.classes == "capitals" or (way.classes and way.first_class):
        first = CLASSES[way.classes][0][0]
        yield f"Class numbers were taken as {way.classes}: {way.first_class} is {first}."


def _check_no_class_is_skipped(
    pictures: Sequence[Picture], way: Way, file: File, judge: Judge
) -> None:
    """Refuse class numbers that skip a letter of the alphabet, and so give wrong letters."""
    unknowns = Unknowns.of(pictures[0])
    numbered = (picture for picture in pictures if Unknowns.of(picture) == unknowns)
    examples = {picture.sample.letter: picture for picture in numbered}.values()
    by_code = {ord(letter): each for each in examples if (letter := way.character(each))}
    has_last_class = ord(CLASSES[way.classes][0][-1]) in by_code
    if has_last_class or len(by_code) < SHORTEST_RUN or file.source.options.unlabelled:
        return
    glyphs = {code: glyph_of(way.read(picture)) for code, picture in by_code.items()}
    if fault := slip(glyphs, {code: chr(code) for code in glyphs}, way.classes, judge):
        advice = "put letters in place of its class numbers, or use --force to keep them"
        raise file.source.error(f"{fault}; {advice}")


def _check_class(way: Way, picture: Picture, file: File) -> None:
    """Refuse a class number that stands for no character."""
    if way.classes and not way.character(picture):
        characters, first = CLASSES[way.classes][0], way.first_class
        last = first + len(characters) - 1
        cause = f"the class {picture.sample.letter:.20} is not one of the {way.classes}"
        advice = f"number them from {first} for {characters[0]} to {last} for {characters[-1]}"
        raise file.source.error(f"{cause}; {advice}", picture.line)
