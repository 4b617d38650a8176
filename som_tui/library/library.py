"""Everything that the app, the commands and a Python program can do."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from som_tui.characters import checked_character, in_set, is_character
from som_tui.errors import UserError
from som_tui.font import Font, FontInfo, Spacing, current_glyphs
from som_tui.glyph import Glyph
from som_tui.library import checks, evaluation, filing
from som_tui.library.checks import Picture
from som_tui.library.log import LogEntry
from som_tui.library.pending import Edit, PendingEdit
from som_tui.library.query import EVERYTHING, Branch, Grouping, Query
from som_tui.library.records import Conflict
from som_tui.library.store import Store, default_directory
from som_tui.library.trainer import Trainer, trains
from som_tui.network import DEFAULT, NETWORKS, checked_network, recognise, shipped_shape
from som_tui.network.heights import EXPECTED_KINDS, FIRST_KIND, FontContext
from som_tui.network.reading import Reading
from som_tui.options import Options
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, printable

if TYPE_CHECKING:  # These are imported when first used, so that none delays the first frame.
    from som_tui.formats import Loaded, Rendered
    from som_tui.library.clusters import Clusters, Likeness
    from som_tui.library.drafts import Draft
    from som_tui.library.font_table import CachedFontTable, FontTable
    from som_tui.library.identify import Identified
    from som_tui.network.base import Network
    from som_tui.network.rule import Floats

ATTEMPTS = 5  # to store a change, while other programs keep changing the same samples
Place = str | PathLike[str]


class Library:
    """The samples and their networks. Each change returns an `Edit`, empty if it did nothing.

    Any thread may call it, and other programs may use the same directory at the same time.
    Bad input raises `UserError`. `characters` is always the name of a set, such as "digits".
    """

    def __init__(self, directory: Place | None = None, network: str | None = None) -> None:
        given = checks.path("" if directory is None else directory)
        self.store = Store(Path(given or default_directory()))
        self.store.mend()
        self._trainers = {name: Trainer(self.store, name) for name in NETWORKS}
        if network is None:
            chosen = str(self.setting("network"))
            network = chosen if chosen in NETWORKS else DEFAULT
        self.network_name = checked_network(network)

    # The network

    def network(self, name: str | None = None, progress: Progress = no_progress) -> "Network":
        """The network as all the samples have trained it."""
        trainer = self._trainers[checked_network(self.network_name if name is None else name)]
        return trainer.current(checks.progress(progress)).network

    def latest_network(self) -> "Network | None":
        """The network as last seen, without touching the disk."""
        trained = self._trainers[self.network_name].latest
        return trained.network if trained else None

    def read(
        self,
        picture: Picture,
        characters: str | None = None,
        drop: int = 0,
        network: str | None = None,
        font: str | None = None,
    ) -> Reading:
        """What a network makes of a `Glyph`, or of rows of any size. Nothing is learnt.

        In a `font`, the kind of character that the font expects and the height of its letters
        count too, as they do in `apply`.
        """
        glyph, among = checks.glyph(picture), checks.characters(characters)
        return self.network(network).read(glyph, among, checks.offset(drop), self._context(font))

    def case_of(self, picture: Picture, letter: str, drop: int = 0, font: str | None = None) -> str:
        """A small letter or its capital, whichever a picture is more like; the capital in a tie.

        Only the shipped units and the heights of the font's letters count, so teaching the picture
        doesn't change the answer. Any other character comes back as it is.
        """
        glyph, letter, drop = checks.glyph(picture), checked_character(letter), checks.offset(drop)
        if not (letter.islower() and is_character(letter.upper())):
            return letter
        heights = None if font is None else FontContext.of(self.font(font, missing_ok=True))
        return shipped_shape().case_of(letter, glyph, drop, heights)

    def remark(self, font: str) -> str:
        """A sentence if a font's small letters are drawn as capitals, or the reverse."""
        from som_tui.library import misfiles

        glyphs = self.font(font, missing_ok=True).glyphs.values()
        return " ".join(misfiles.remarks(misfiles.swapped_cases(glyphs)))

    def font_context(self, font: str) -> FontContext:
        """The kind of character that a font expects next, and the heights of its letters."""
        found = self.font(font, missing_ok=True)
        with self.store.reading() as records:
            return FontContext.of(found, records.expected_kinds().get(found.name, FIRST_KIND))

    def _context(self, font: str | None) -> FontContext | None:
        return None if font is None else self.font_context(font)

    def expect(self, font: str, kind: str) -> None:
        """Have a font expect "capitals", "small" or "digits" until a character is filed in it."""
        if checks.text(kind) not in EXPECTED_KINDS:
            raise UserError(f"a font can expect {', '.join(EXPECTED_KINDS)}, not {kind!r:.40}")
        name = self.font(font, missing_ok=True).name
        with self.store.writing() as records:
            records.set_expected_kinds({name: kind})

    def weights(self, network: str | None = None) -> dict[str, "Floats"]:
        """A copy of each character's units, as (units, inputs)."""
        return {x: units.weights.copy() for x, units in self.network(network).units.items()}

    def score(self, characters: str | None = None) -> evaluation.Score:
        """Taught and confirmed samples, each by its first reading."""
        with self.store.reading() as records:
            return evaluation.of_first_readings(records, checks.characters(characters) or "all")

    def evaluate(
        self,
        samples: "Loaded | Iterable[Sample]",
        network: str | None = None,
        progress: Progress = no_progress,
    ) -> evaluation.Score:
        """Score glyphs that come with their letters. Nothing is learnt from them."""
        reader = self.network(network, progress)
        given = _loaded(samples).samples
        letters = {sample.letter for sample in given if sample.letter}
        learnt = [s for letter in letters for s in self.samples(Query(letter)) if trains(s, reader)]
        return evaluation.evaluate(reader, given, learnt, progress)

    # What is stored

    def samples(self, query: Query = EVERYTHING, newest: int | None = None) -> list[Sample]:
        """Those that match, oldest first; only the `newest` so many, if that is given."""
        newest = None if newest is None else checks.whole(newest, "newest")
        with self.store.reading() as records:
            return records.samples(checks.query(query), newest)

    def count(self, query: Query = EVERYTHING) -> int:
        with self.store.reading() as records:
            return records.count(checks.query(query))

    def branches(self, query: Query, grouping: Grouping) -> list[Branch]:
        if checks.text(grouping) not in get_args(Grouping):
            raise UserError(f"samples are grouped by letter or font, not {grouping!r:.40}")
        with self.store.reading() as records:
            return records.branches(checks.query(query), grouping)

    def fonts(self) -> list[str]:
        return [branch.name for branch in self.branches(EVERYTHING, "font")]

    def font(self, name: str, missing_ok: bool = False) -> Font:
        """A font with its current glyphs. Its name may also be spelt as `list` prints it."""
        name, missing_ok = checks.name(name), checks.flag(missing_ok, "missing_ok")
        with self.store.reading() as records:
            samples, info = records.samples(Query(font=name)), records.infos([name])
        if samples or missing_ok:
            return Font(name, current_glyphs(samples), info.get(name, FontInfo()))
        fonts = {printable(font): font for font in self.fonts()}
        if name in fonts:
            return self.font(fonts[name], missing_ok=True)
        from difflib import get_close_matches

        close = get_close_matches(name, fonts, n=1)
        hint = f"did you mean '{close[0]}'?" if close else "`som-tui list` shows the fonts"
        raise UserError(printable(f"there is no font named '{name}'; {hint}"))

    def show(self, font: str, text: str, spacing: Spacing | None = None) -> list[str]:
        """The text set in a font, as rows of # and ."""
        own = self.font(font).spaced(checks.spacing(spacing))
        return own.set_text(checks.typed(text, str, "text"))

    def log(self) -> list[LogEntry]:
        with self.store.reading() as records:
            return records.log()

    def setting(self, name: str) -> Any:
        """Such as `network`, `drawing`, or `edition`, which changes whenever the samples do."""
        with self.store.reading() as records:
            return records.get(checks.text(name))

    def remember(self, name: str, value: object) -> None:
        """Store a setting."""
        name, value = checks.text(name), checks.setting(value)
        with self.store.writing() as records:
            records.set(name, value)

    # Clusters and drafts

    @cached_property
    def _font_table(self) -> "CachedFontTable":
        from som_tui.library.font_table import CachedFontTable

        return CachedFontTable(self.store)

    def font_table(self) -> "FontTable":
        """Every font's current glyphs, as arrays. It is the same object until a font changes."""
        return self._font_table.current()

    def families(self) -> tuple["FontTable", "Clusters"]:
        """The fonts, and their families, whose members are rows of that table."""
        from som_tui.library.clusters import families

        table = self.font_table()
        return table, families(table)

    def clusters(self, character: str | None = None) -> dict[str, list[Any]]:
        """Each family's fonts, or each style's samples of a character, the most typical first."""
        if character is None:
            table, found = self.families()
            return {g.name: [table.names[n] for n in g.members] for g in found.groups}
        from som_tui.library.clusters import styles

        samples = self.samples(Query(checked_character(character)))
        groups = styles([s.glyph for s in samples], [s.font for s in samples]).groups
        return {group.name: [samples[n] for n in group.members] for group in groups}

    def likeness(self) -> dict[str, "Likeness"]:
        """Each font's copies (the same on the 7x7 grid), and its nearest other font."""
        from som_tui.library.clusters import all_likeness

        table = self.font_table()
        return dict(zip(table.names, all_likeness(table), strict=True))

    def drafts(
        self, font: Font, letters: Iterable[str], choices: int = 3
    ) -> dict[str, list["Draft"]]:
        """Glyphs of like fonts that would suit a font, for each letter the best first."""
        from som_tui.library.drafts import drafts, with_notice

        def reads(glyphs: Sequence[Glyph]) -> list[str]:
            return [letter for letter, _ in recognise(glyphs, "capitals")]

        font, choices = checks.font(font), checks.whole(choices, "choices")
        found = drafts(font, self.font_table(), checks.letters(letters), choices, reads)
        with self.store.reading() as records:
            infos = records.infos({draft.donor for offers in found.values() for draft in offers})
        return {x: [with_notice(draft, infos) for draft in offers] for x, offers in found.items()}

    def draftable(self, font: Font, letters: Iterable[str]) -> list[str]:
        """Those of the letters that `drafts` has a glyph for."""
        from som_tui.library.drafts import draftable

        return draftable(checks.font(font), self.font_table(), checks.letters(letters))

    def draft(self, font: str, characters: str = "ascii") -> list["Draft"]:
        """The best draft of each character that a font lacks."""
        own, among = self.font(font), checks.characters(characters) or "ascii"
        wanted = [x for x in self.font_table().characters() if in_set(x, among)]
        return [found[0] for found in self.drafts(own, own.lacking(wanted), 1).values() if found]

    # Changes

    def apply(
        self, picture: Picture, font: str, drop: int = 0, source: int = 0, current: bool = False
    ) -> Edit:
        """File a picture under the letter that is read. `source` is the id of its original.

        If the font has a taught or imported glyph for that letter, the picture becomes a spare.
        With `current`, the older glyph becomes the spare instead.
        """
        sample = checks.drawing(picture, font, None, drop)
        context, source = self.font_context(font), checks.whole(source, "an id")
        current = checks.flag(current, "current")
        return self._change(
            lambda edit: filing.apply(edit, sample, source, context, current), catch_up=True
        )

    def forecast(
        self, glyph: Glyph, drop: int = 0, original: Sample | None = None, font: str | None = None
    ) -> Reading:
        """The reading by which `apply` would file a glyph in a font."""
        new = Sample(checks.glyph(glyph), "", drop=checks.offset(drop))
        original = None if original is None else checks.sample(original)
        return filing.reading_to_apply(self.network(), new, original, self._context(font))

    def teach(
        self, picture: Picture, font: str, letter: str, drop: int = 0, source: int = 0
    ) -> Edit:
        """File a picture as `letter`, which it reads as from then on."""
        sample = checks.drawing(picture, font, checked_character(letter), drop)
        context, source = self.font_context(font), checks.whole(source, "an id")
        return self._change(lambda edit: filing.teach(edit, sample, source, context), catch_up=True)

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
        """Make a picture a font's current glyph. `draft` is what it was started from.

        The glyph that was current goes. It stays as a spare with `spare`, or if it is not the one
        that the edit `began` from.
        """
        sample = checks.drawing(picture, font, checked_character(letter), drop)
        draft = None if draft is None else checks.draft(draft)
        began = None if began is None else checks.typed(began, Glyph, "a Glyph")
        began = Glyph() if checks.flag(spare, "spare") else began
        return self._change(lambda edit: filing.keep(edit, sample, draft, began), catch_up=True)

    def accept(self, font: str, drafts: Sequence["Draft"]) -> Edit:
        """Give a font the drafts of those characters that it lacks."""
        own = list(map(checks.draft, checks.several(drafts, "a list of drafts")))
        return self._change(lambda edit: filing.accept(edit, checks.name(font), own))

    def copy_font(self, original: Font, name: str) -> Edit:
        """Start a font from another. Its glyphs count as drafts until they are changed."""
        original, name = checks.font(original), checks.name(name)
        return self._change(lambda edit: filing.copy(edit, original, name))

    def set_spacing(self, font: str, spacing: Spacing) -> Edit:
        own = self.font(font, missing_ok=True).spaced(checks.spacing(spacing))
        return self._change(lambda edit: edit.infos.update({own.name: own.info}))

    def confirm(self, query: Query, letter: str | None = None) -> Edit:
        """Move samples to `letter`, or agree with the letter that each has or was read as."""
        letter = None if letter is None else checked_character(letter)
        return self._change(lambda edit: filing.confirm(edit, checks.query(query), letter))

    def accept_sure(self, query: Query = EVERYTHING) -> Edit:
        """File the unsure samples that now read as sure."""
        query = checks.query(query)
        return self._change(lambda edit: filing.accept_sure(edit, query), catch_up=True)

    def rename(self, query: Query, font: str) -> Edit:
        """Move samples to a font, which may be new."""
        return self._change(
            lambda edit: filing.rename(edit, checks.query(query), checks.name(font))
        )

    def delete(self, query: Query) -> Edit:
        """Delete samples, and forget what was learnt from them."""
        return self._change(lambda edit: filing.delete(edit, checks.query(query)))

    def repeat(self, done: Edit, note: str) -> Edit:
        """Make an edit again, or its inverse to undo it. `note` goes in the log.

        It raises `Conflict` if the edit's samples have changed since.
        """
        edit = self._pending(catch_up=False)
        filing.repeat(edit, checks.edit(done), checks.text(note))
        return edit.commit()

    # Files

    def load(
        self, *paths: Place, options: Options | None = None, progress: Progress = no_progress
    ) -> "Loaded":
        """Read files and folders, storing nothing. The glyphs are the result's `samples`.

        `Options(size=(7, 9), characters="digits", ink="light")` stands for the command's options.
        """
        from som_tui.formats import load

        names = list(map(checks.path, paths))
        return load(names, checks.options(options), checks.progress(progress), recognise)

    def identify(
        self, path: Place, options: Options | None = None, progress: Progress = no_progress
    ) -> "Identified":
        """The text in a picture, and the fonts that are most like it. Nothing is stored."""
        from som_tui.library.identify import identify

        options = checks.options(options)._replace(unlabelled=True)
        loaded = self.load(path, options=options, progress=progress)

        def read(samples: Sequence[Sample]) -> list[Reading]:
            return self.network(progress=progress).read_fonts([samples], options.characters)

        return identify(loaded, self.font_table(), read, options.characters)

    def import_samples(
        self,
        loaded: "Loaded | Iterable[Sample]",
        unlabelled: bool = False,
        font: str | None = None,
        characters: str | None = None,
        progress: Progress = no_progress,
    ) -> Edit:
        """Store all that is new of what `load` gave, or nothing. `font` names them all."""
        from som_tui.library.importing import import_samples

        found, among = _loaded(loaded), checks.characters(characters)
        name = None if font is None else checks.name(font)
        unlabelled = checks.flag(unlabelled, "unlabelled")
        self.store.check()
        self.network(progress=progress)
        return self._change(
            lambda edit: import_samples(edit, found, name, unlabelled, among, progress),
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
        """The library, or one font, as a file's contents. `only` is a text of the characters."""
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
        path: Place,
        font: str | None = None,
        force: bool = False,
        format: str | None = None,
        spacing: Spacing | None = None,
        characters: str | None = None,
        only: str | None = None,
    ) -> "Rendered":
        """Write a file in the format that its suffix names, or else as `render` does."""
        from som_tui.formats import format_for, save

        format = format_for(checks.path(path), None if format is None else checks.text(format))
        rendered = self.render(format, font, spacing, characters, only)
        save(Path(path), rendered.data, checks.flag(force, "force"), self.store.path)
        return rendered

    def _pending(self, catch_up: bool) -> PendingEdit:
        """`catch_up` first relearns all stale letters, for a change that depends on a reading."""
        trainer = self._trainers[self.network_name]
        trained = trainer.current() if catch_up or not trainer.latest else trainer.latest
        return PendingEdit(self.store, trainer, trained)

    def _change(self, work_out: Callable[[PendingEdit], None], catch_up: bool = False) -> Edit:
        """Work a change out and store it, again if its samples changed in between."""
        for _ in range(ATTEMPTS):
            edit = self._pending(catch_up)
            work_out(edit)
            with suppress(Conflict):
                return edit.commit()
        raise UserError("another program keeps changing these samples; try again")


def _loaded(given: "Loaded | Iterable[Sample]") -> "Loaded":
    from som_tui.formats import Loaded

    if isinstance(given, Loaded):
        own = checks.several(given.samples, "a list of Samples")
        samples = [s if checks.is_plain(s) and not s.id else checks.sample(s) for s in own]
        fonts = {font: checks.info(info) for font, info in given.fonts.items()}
        return given._replace(samples=samples, fonts=fonts)
    own = checks.several(given, "a list of Samples; `Library.load` reads those from files")
    return Loaded(list(map(checks.sample, own)), {}, {}, [], 0, [])
