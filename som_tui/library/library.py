"""`Library`, the whole product without a screen. Each method checks its arguments."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from som_tui.characters import checked_character, in_set, is_character
from som_tui.errors import UserError
from som_tui.font import Font, Spacing
from som_tui.glyph import Glyph
from som_tui.library import checks
from som_tui.library.backend import Backend
from som_tui.library.changes import filing, organising
from som_tui.library.changes.pending import Edit
from som_tui.library.changes.trainer import trains
from som_tui.library.checks import Picture
from som_tui.library.store.log import LogEntry
from som_tui.library.store.query import EVERYTHING, Query
from som_tui.library.store.store import default_directory
from som_tui.library.views import evaluation
from som_tui.network import checked_network, recognise, shipped_shape
from som_tui.network.heights import EXPECTED_KINDS, FontContext
from som_tui.network.reading import Reading
from som_tui.options import Options
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, printable

if TYPE_CHECKING:  # These need numpy, so they are imported on first use and not at start-up.
    from som_tui.formats import Loaded, Rendered
    from som_tui.library.compare.clusters import Likeness
    from som_tui.library.compare.identify import Identified
    from som_tui.library.drafts.drafts import Draft
    from som_tui.network.base import Network
    from som_tui.network.rule import Floats

AnyPath = str | PathLike[str]


class Library:
    """A folder of samples (glyphs with their fonts and letters), and the networks that they train.

        library = Library("folder")
        library.read(["#..", "#..", "###"]).letter       # "L"
        library.teach(["###", "#.#", "###"], "Mine", "o")

    These arguments mean the same in every method:

        picture     a `Glyph`, or rows of any size: strings of # and ., or lists of numbers
        font        a font's name
        drop        how many rows lower than drawn a glyph belongs on the line, as a g does
        characters  "capitals", "digits", "small", "others", "ascii", "latin" or "all"
        network     "shape", "growing" or "classic"; by default, `network_name`
        query       a `Query` that picks samples, such as `Query(letter="A", font="Mine")`
        progress    a function that is called with (stage, done, total) during long work

    Each change is stored at once and returns an `Edit`, whose `before` and `after` are the samples
    taken out and put in. An `Edit` is false if nothing changed. Bad input raises `UserError`. Any
    thread may call a library, and other programs may use its folder at the same time.
    """

    def __init__(self, directory: AnyPath | None = None, network: str | None = None) -> None:
        """Open the library in a folder, or by default the one that the app uses."""
        folder = checks.path("" if directory is None else directory)
        self.backend = Backend(Path(folder or default_directory()))
        self.store = self.backend.store
        if network is not None:
            self.network_name = network

    @property
    def network_name(self) -> str:
        """The name of the network that reads and files. Set it to use another."""
        return self.backend.network_name

    @network_name.setter
    def network_name(self, name: str) -> None:
        self.backend.network_name = checked_network(name)

    # Reading and scoring

    def network(self, name: str | None = None, progress: Progress = no_progress) -> "Network":
        """Return a network, by its name, as all the library's samples have trained it."""
        name = checked_network(self.network_name if name is None else name)
        return self.backend.trainers[name].current(checks.progress(progress)).network

    def weights(self, network: str | None = None) -> dict[str, "Floats"]:
        """Return a copy of each character's weights, as an array with a row for each unit."""
        units = self.network(network).units
        return {letter: units[letter].weights.copy() for letter in units}

    def read(
        self,
        picture: Picture,
        characters: str | None = None,
        drop: int = 0,
        network: str | None = None,
        font: str | None = None,
    ) -> Reading:
        """Read a picture without learning from it.

        The reading has the `letter`, whether it is `sure`, and the three `best` characters with
        their scores. In a `font`, the kind of character that the font expects and the height of
        its letters count too, as they do in `apply`.
        """
        glyph, among = checks.glyph(picture), checks.characters(characters)
        context = None if font is None else self.backend.font_context(checks.name(font))
        return self.network(network).read(glyph, among, checks.offset(drop), context)

    def expect(self, font: str, kind: str) -> None:
        """Have a font expect "capitals", "small" or "digits" until a character is filed in it."""
        if checks.text(kind) not in EXPECTED_KINDS:
            raise UserError(f"a font can expect {', '.join(EXPECTED_KINDS)}, not {kind!r:.40}")
        name = checks.name(font)
        with self.store.writing() as records:
            records.set_expected_kinds({name: kind})

    def case_of(self, picture: Picture, letter: str, drop: int = 0, font: str | None = None) -> str:
        """Given a small letter, return it or its capital, whichever the picture suits better.

        The capital wins a tie, and any other character is returned as it is. Only the shipped
        units and the heights of the font's letters count, so teaching doesn't change the answer.
        """
        glyph, letter, drop = checks.glyph(picture), checked_character(letter), checks.offset(drop)
        if not (letter.islower() and is_character(letter.upper())):
            return letter
        context = None if font is None else FontContext.of(self.font(font, missing_ok=True))
        return shipped_shape().case_of(letter, glyph, drop, context)

    def score(self, characters: str | None = None) -> evaluation.Score:
        """Compare each taught or confirmed sample's letter with what it was first read as.

        People mostly teach what was misread, so take a rate from the result's `labelled_first()`.
        """
        with self.store.reading() as records:
            return evaluation.of_first_readings(records, checks.characters(characters) or "all")

    def evaluate(
        self,
        samples: "Loaded | Iterable[Sample]",
        network: str | None = None,
        progress: Progress = no_progress,
    ) -> evaluation.Score:
        """Test a network on labelled samples, such as `load` returns, without learning from them.

        The result's `tally()` counts those read rightly, and `confusions()` lists the mistakes.
        """
        reader = self.network(network, progress)
        tested = checks.loaded(samples).samples
        letters = {sample.letter for sample in tested if sample.letter}
        stored = (sample for letter in letters for sample in self.samples(Query(letter)))
        learnt = [sample for sample in stored if trains(sample, reader)]
        return evaluation.evaluate(reader, tested, learnt, progress)

    # What is stored

    def samples(self, query: Query = EVERYTHING, newest: int | None = None) -> list[Sample]:
        """Return the samples that match a query, oldest first. `newest` limits their number."""
        newest = None if newest is None else checks.whole(newest, "newest")
        return self.backend.samples(checks.query(query), newest)

    def count(self, query: Query = EVERYTHING) -> int:
        """Return how many samples match a query."""
        with self.store.reading() as records:
            return records.count(checks.query(query))

    def fonts(self) -> list[str]:
        """Return the names of all the library's fonts."""
        return [branch.name for branch in self.backend.branches(EVERYTHING, "font")]

    def font(self, name: str, missing_ok: bool = False) -> Font:
        """Return a font, whose `glyphs` map each character to the sample that the font uses.

        A name that the library lacks is an error, or with `missing_ok` an empty font.
        """
        name, missing_ok = checks.name(name), checks.flag(missing_ok, "missing_ok")
        font = self.backend.font(name)
        if font.glyphs or missing_ok or self.count(Query(font=name)):
            return font
        by_printed_name = {printable(stored): stored for stored in self.fonts()}
        if name in by_printed_name:  # The `list` command spells out a name's control characters.
            return self.backend.font(by_printed_name[name])
        from difflib import get_close_matches

        close = get_close_matches(name, by_printed_name, n=1)
        hint = f"did you mean '{close[0]}'?" if close else "`som-tui list` shows the fonts"
        raise UserError(printable(f"there is no font named '{name}'; {hint}"))

    def show(self, font: str, text: str, spacing: Spacing | None = None) -> list[str]:
        """Set a text in a font, and return it as rows of # and dots.

        `spacing` is "proportional", "fixed" or "imported"; by default, the font's.
        """
        spaced_font = self.font(font).spaced(checks.spacing(spacing))
        return spaced_font.set_text(checks.typed(text, str, "text"))

    def log(self) -> list[LogEntry]:
        """Return the entries of the app's log pane, oldest first."""
        with self.store.reading() as records:
            return records.log()

    # Clusters and drafts

    def clusters(self, character: str | None = None) -> dict[str, list[Any]]:
        """Group the fonts into families, or one character's samples into styles.

        The result maps each cluster's name to its font names or samples, the most typical first.
        """
        if character is None:
            table, families = self.backend.families()
            return {
                family.name: [table.names[row] for row in family.members]
                for family in families.groups
            }
        from som_tui.library.compare.clusters import styles

        samples = self.samples(Query(checked_character(character)))
        glyphs, fonts = [sample.glyph for sample in samples], [sample.font for sample in samples]
        groups = styles(glyphs, fonts).groups
        return {style.name: [samples[index] for index in style.members] for style in groups}

    def likeness(self) -> dict[str, "Likeness"]:
        """Map each font to its copies (the same on the 7x7 grid) and its nearest other font."""
        from som_tui.library.compare.clusters import all_likeness

        table = self.backend.font_table()
        return dict(zip(table.names, all_likeness(table), strict=True))

    def draft(self, font: str, characters: str = "ascii") -> list["Draft"]:
        """Propose one glyph for each character that a font lacks. `accept` adds them to the font.

        A draft is a glyph from a similar font, adapted to this one's size, weight and slant.
        """
        target, among = self.font(font), checks.characters(characters) or "ascii"
        available = self.backend.font_table().characters()
        lacking = target.lacking([letter for letter in available if in_set(letter, among)])
        return [ranked[0] for ranked in self.backend.drafts(target, lacking, 1).values() if ranked]

    def drafts(
        self, font: str, letters: Iterable[str], choices: int = 3
    ) -> dict[str, list["Draft"]]:
        """Propose up to `choices` glyphs for each of some letters of a font, the best first."""
        target, choices = self.font(font, missing_ok=True), checks.whole(choices, "choices")
        return self.backend.drafts(target, checks.letters(letters), choices)

    # Changes

    def apply(
        self, picture: Picture, font: str, drop: int = 0, source: int = 0, current: bool = False
    ) -> Edit:
        """File a picture in a font as the character that it is read as, and learn from it.

        An unsure picture is filed with no letter, and trains nothing. If the picture is an edit of
        a sample, `source` is that sample's id. If the font already has a taught or imported glyph
        for the character, it goes on using that one, unless `current` is true.
        """
        sample = checks.drawing(picture, font, None, drop)
        source, current = checks.whole(source, "an id"), checks.flag(current, "current")
        context = self.backend.font_context(sample.font)
        return self.backend.change(
            lambda edit: filing.apply(edit, sample, source, context, current), catch_up=True
        )

    def teach(
        self, picture: Picture, font: str, letter: str, drop: int = 0, source: int = 0
    ) -> Edit:
        """File a picture in a font as `letter`, which that picture reads as from then on.

        If the picture was misread, this is a correction, and similar pictures follow it. If it is
        an edit of a sample, `source` is that sample's id.
        """
        sample = checks.drawing(picture, font, checked_character(letter), drop)
        context, source = self.backend.font_context(sample.font), checks.whole(source, "an id")
        return self.backend.change(
            lambda edit: filing.teach(edit, sample, source, context), catch_up=True
        )

    def keep(
        self,
        picture: Picture,
        font: str,
        letter: str,
        drop: int = 0,
        draft: "Draft | None" = None,
        spare: bool = False,
        began: Glyph | None = None,
    ) -> Edit:
        """Make a picture the glyph that a font uses for `letter`, as the Font screen does.

        The glyph that it replaces is deleted. That glyph stays as a spare if `spare` is true, or
        if it isn't the glyph that the edit `began` from. `draft` is the draft that the picture was
        started from, whose copyright notice the font then carries.
        """
        sample = checks.drawing(picture, font, checked_character(letter), drop)
        draft = None if draft is None else checks.draft(draft)
        replaces = None if began is None else checks.typed(began, Glyph, "a Glyph")
        if checks.flag(spare, "spare"):
            replaces = Glyph()  # No stored glyph is blank, so none is replaced.
        return self.backend.change(
            lambda edit: filing.keep(edit, sample, draft, replaces), catch_up=True
        )

    def accept(self, font: str, drafts: Sequence["Draft"]) -> Edit:
        """Add drafts to a font, except for characters that it has. Drafts train no network."""
        offered = list(map(checks.draft, checks.several(drafts, "a list of drafts")))
        return self.backend.change(lambda edit: filing.accept(edit, checks.name(font), offered))

    def copy_font(self, original: Font, name: str) -> Edit:
        """Start a new font as a copy of a `Font`, as `font` or `builtin_fonts` returns it."""
        original, name = checks.font(original), checks.name(name)
        return self.backend.change(lambda edit: organising.copy(edit, original, name))

    def set_spacing(self, font: str, spacing: Spacing) -> Edit:
        """Space a font's characters as "proportional", "fixed" or "imported" from now on."""
        spaced = self.font(font, missing_ok=True).spaced(checks.spacing(spacing))
        return self.backend.change(lambda edit: edit.infos.update({spaced.name: spaced.info}))

    def confirm(self, query: Query, letter: str | None = None) -> Edit:
        """Teach stored samples as `letter`, or with no letter agree with the one that each has."""
        letter = None if letter is None else checked_character(letter)
        return self.backend.change(lambda edit: filing.confirm(edit, checks.query(query), letter))

    def accept_sure(self, query: Query = EVERYTHING) -> Edit:
        """Read the unsure samples again, and file each that the network is now sure of."""
        query = checks.query(query)
        return self.backend.change(lambda edit: filing.accept_sure(edit, query), catch_up=True)

    def rename(self, query: Query, font: str) -> Edit:
        """Move samples to a font, which may be new. `Query(font=old)` renames a whole font."""
        query, font = checks.query(query), checks.name(font)
        return self.backend.change(lambda edit: organising.rename(edit, query, font))

    def delete(self, query: Query) -> Edit:
        """Delete samples, and have the networks forget all that they learnt from them."""
        return self.backend.change(lambda edit: organising.delete(edit, checks.query(query)))

    def repeat(self, done: Edit, note: str) -> Edit:
        """Make an edit again, and write `note` in the log. `repeat(edit.inverse(), ...)` undoes.

        This raises `som_tui.library.Conflict` if the edit's samples have changed since.
        """
        edit = self.backend.new_edit()
        organising.repeat(edit, checks.edit(done), checks.text(note))
        return edit.commit()

    # Files

    def load(
        self, *paths: AnyPath, options: Options | None = None, progress: Progress = no_progress
    ) -> "Loaded":
        """Read files and folders without storing anything. The glyphs are the result's `samples`.

        `Options(size="7x9", characters="digits", ink="light")` gives the command line's options.
        """
        from som_tui.formats import load

        names = list(map(checks.path, paths))
        return load(names, checks.options(options), checks.progress(progress), recognise)

    def identify(
        self, path: AnyPath, options: Options | None = None, progress: Progress = no_progress
    ) -> "Identified":
        """Read the pixel text in an image. The result has its `text`, and the nearest `fonts`."""
        from som_tui.library.compare.identify import identify

        options = checks.options(options)._replace(unlabelled=True)
        loaded = self.load(path, options=options, progress=progress)

        def read(samples: Sequence[Sample]) -> list[Reading]:
            return self.network(progress=progress).read_fonts([samples], options.characters)

        return identify(loaded, self.backend.font_table(), read, options.characters)

    def import_samples(
        self,
        loaded: "Loaded | Iterable[Sample]",
        unlabelled: bool = False,
        font: str | None = None,
        characters: str | None = None,
        progress: Progress = no_progress,
    ) -> Edit:
        """Store and learn what `load` returned, or a list of `Sample`s, leaving out duplicates.

        A sample that has a letter is taught, and any other is applied. With `unlabelled`, all are
        applied. `font` files them all in one font. If anything fails, nothing is stored.
        """
        from som_tui.library.changes.importing import import_samples

        incoming, among = checks.loaded(loaded), checks.characters(characters)
        name = None if font is None else checks.name(font)
        unlabelled = checks.flag(unlabelled, "unlabelled")
        self.store.check()
        self.network(progress=progress)
        return self.backend.change(
            lambda edit: import_samples(edit, incoming, name, unlabelled, among, progress),
            catch_up=True,
        )

    def render(
        self,
        format: str,
        font: str | None = None,
        spacing: Spacing | None = None,
        characters: str | None = None,
        only: str | None = None,
    ) -> "Rendered":
        """Return what `export` would write, without writing it. The bytes are its `data`."""
        from som_tui.formats import format_for, render

        query = Query(font=None if font is None else self.font(font).name)
        with self.store.reading() as records:
            samples = records.samples(query)
            infos = records.infos({sample.font for sample in samples})
        format, among = format_for("", checks.text(format)), checks.characters(characters)
        only = None if only is None else checks.text(only)
        return render(samples, format, infos, checks.spacing(spacing), among, only)

    def export(
        self,
        path: AnyPath,
        font: str | None = None,
        force: bool = False,
        format: str | None = None,
        spacing: Spacing | None = None,
        characters: str | None = None,
        only: str | None = None,
    ) -> "Rendered":
        """Write one font, or the whole library, to a file. Unfinished drawings are not included.

        `format` is "jsonl", "text", "bdf", "png", "c", "max72xx" or "bytes"; by default the file's
        suffix decides. `only` is a text whose characters alone are written. An existing file is
        replaced only with `force`.
        """
        from som_tui.formats import format_for, save

        format = format_for(checks.path(path), None if format is None else checks.text(format))
        rendered = self.render(format, font, spacing, characters, only)
        save(Path(path), rendered.data, checks.flag(force, "force"), self.store.path)
        return rendered
