"""Give each file to its reader and then to the check, and gather the samples and the notes."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from som_tui.characters import checked_set, in_set
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats.check.judging import File, Judge
from som_tui.formats.read import files, text
from som_tui.formats.read.cells import rows_as_text
from som_tui.formats.read.source import OtherKind, Source
from som_tui.formats.read.vectors import pictures_in
from som_tui.glyph import Glyph
from som_tui.options import INKS, Options
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, counted, free_name, printable

STEPS = 1000  # of progress in one file
TOGETHER = 50  # files of a folder and a suffix are in memory at once, and show each other's paper
SHOWN = 3  # of the fonts that were shrunk, and of the problems when nothing could be read
MOST_NOTES = 12
EXTRA = ("pillow>=11", "freetype-py>=2.5", "fonttools>=4.50", "brotli>=1.1")  # as in pyproject


class Loaded(NamedTuple):
    samples: list[Sample]
    fonts: dict[str, FontInfo]  # of the fonts whose files say more than their glyphs
    files: dict[str, str]  # for each font that came from a font file, that file's name
    problems: list[str]  # a line for each file in a folder, or face in a file, that failed
    passed_over: int  # files of other kinds in folders
    notes: list[str]  # sentences for the summary
    layout: str = ""  # of text that was cut up: a # for each sample, with spaces and line ends


def load(
    paths: Sequence[str],
    options: Options = Options(),  # noqa: B008 (it is immutable)
    progress: Progress = no_progress,
    recognise: Judge | None = None,
) -> Loaded:
    """Read files, folders and `-`. Only a file that was named itself can stop the whole load."""
    from som_tui.formats.check import labels, paper, steps  # These load numpy.

    checked_set(options.characters or options.from_fonts)
    if options.ink not in (None, *INKS):
        raise UserError(f"there is no ink {options.ink!r:.40}; use {' or '.join(INKS)}")
    tally = _Tally(progress)
    sources = tally.sources(paths, options)
    taken: list[File] = []
    glyphs = 0
    for _, alike in groupby(sources, lambda each: (_group(each[1]), each[1].path.suffix)):
        while some := list(islice(alike, TOGETHER)):
            batch = []
            for name, source in some:
                with tally.guarding(source):
                    batch.append(steps.gathered(files.opened(source, name), recognise))
            for file, verdict in zip(batch, paper.verdicts(batch), strict=True):
                with tally.guarding(file.source):
                    taken.append(steps.on_the_grid(file, verdict))
                    glyphs += 0 if file.source.is_backup else len(file.pictures + file.samples)
                Source(Path(), ", ".join(map(str, paths[:3]))).check_glyphs(glyphs)
    for group in _groups(taken):
        labels.settle_case(group)
        for font in labels.named_fonts(group):
            with tally.guarding(font[0].source):
                labels.check_names(font)
    loaded = _gathered(taken, tally, options.characters)
    if not loaded.samples:
        raise UserError(_nothing_found(paths, loaded))
    progress("Reading", 1, 1)
    return loaded


def parse_picture(pasted: str) -> Glyph:
    """Read one pasted picture. A heading above it is ignored."""
    from som_tui.formats.check import steps

    source = Source(Path("/pasted"), "the pasted text", pasted.encode(errors="replace"))
    return steps.only_glyph(File(source, None, list(text.read(source))))


def to_glyph(rows: object, recognise: Judge | None = None) -> Glyph:
    """Take rows of any size from Python: strings, or lists or an array of numbers or booleans."""
    from som_tui.formats.check import steps

    if isinstance(rows, Glyph):
        return rows
    source = Source(Path("rows"), "the picture")
    pictures = list(pictures_in(rows_as_text(rows), source.unlabelled(), source))
    return steps.only_glyph(File(source, recognise, pictures))


class _Tally:
    """How far a load has got, and which files it has given up."""

    def __init__(self, progress: Progress) -> None:
        self.problems: list[str] = []
        self.passed_over = 0
        self._progress, self._furthest, self._files = progress, 0, 0

    def sources(self, paths: Sequence[str], options: Options) -> Iterator[tuple[str, Source]]:
        """Each file's name as it was given, and its source, which has no bytes yet."""
        names = list(files.files_in(paths, self.problems, self._progress))
        self._files = len(names)
        for number, (name, folder) in enumerate(names):
            path, shown = (Path("stdin"), "standard input") if name == "-" else (Path(name), name)
            path = path.with_suffix("") if path.suffix.lower() == ".gz" else path
            yield name, Source(path, shown, b"", options, folder, partial(self._report, number))

    @contextmanager
    def guarding(self, source: Source) -> Iterator[None]:
        """Only a file that was named itself can stop the whole load."""
        source.progress(0, 1)
        try:
            with _explaining(source):
                yield
        except UserError as error:
            if not source.folder:
                raise
            if isinstance(error, OtherKind):
                self.passed_over += 1
            else:
                self.problems.append(str(error))

    def _report(self, before: int, done: int, total: int) -> None:
        self._furthest = max(self._furthest, before * STEPS + done * STEPS // total)
        self._progress("Reading", self._furthest, self._files * STEPS)


@contextmanager
def _explaining(source: Source) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        # Every shell takes double quotes, but PowerShell not around a program's name.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f"{python} -m pip install " + " ".join(f'"{package}"' for package in EXTRA)
        raise source.error(
            f'fonts and images need the extra `fonts`; run pip install ".[fonts]" in the '
            f"project's folder, or {command}"
        ) from error
    except OSError as error:
        raise source.error(f"{error.strerror}; check the path and who may read it") from None
    except MemoryError:
        raise source.error("there is not enough memory to read it") from None


def _group(source: Source) -> object:
    return source.folder or source.path.parent


def _groups(taken: Sequence[File]) -> list[list[File]]:
    """The files that are judged together: those of a folder, or neighbours with labels in names."""
    groups = defaultdict(list)
    for file in taken:
        is_named = file.pictures and file.pictures[0].origin == "name"
        groups[_group(file.source) if file.source.folder or is_named else id(file)].append(file)
    return list(groups.values())


def _gathered(taken: Sequence[File], tally: _Tally, wanted: str | None) -> Loaded:
    problems = tally.problems + [problem for file in taken for problem in file.problems]
    layout = "".join(file.layout for file in taken)
    loaded = Loaded([], {}, {}, problems, tally.passed_over, [], layout)
    faces: dict[str, list[Sample]] = {}
    left_out = 0
    for file in taken:
        samples = [picture.sample for picture in file.pictures]
        if wanted:
            samples = [s for s in samples if not s.letter or in_set(s.letter, wanted)]
        left_out += file.left_out + len(file.pictures) - len(samples)
        loaded.samples.extend(samples)
        if file.samples:
            _add_faces(file, faces, loaded)
        else:
            loaded.fonts.update(file.fonts)
    shrunk = list(dict.fromkeys(note for file in taken for note in file.shrunk))
    if len(shrunk) > SHOWN:
        shrunk = [f"Shrank characters of {len(shrunk):,} fonts to fit the grid."]
    notes = list(dict.fromkeys(printable(note) for file in taken for note in file.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more such notes."]
    loaded.notes.extend(shrunk + notes)
    if left_out:
        more = "" if wanted == "all" else "; --characters all takes every one"
        loaded.notes.append(f"Left out {counted(left_out, 'character')}{more}.")
    if unnamed := sum(file.unnamed for file in taken):
        cause = "the file doesn't say which characters they are"
        loaded.notes.append(f"Left out {counted(unnamed, 'glyph')}, as {cause}.")
    if loaded.passed_over:
        loaded.notes.append(f"Passed over {counted(loaded.passed_over, 'file')} of other kinds.")
    return loaded


def _add_faces(file: File, faces: dict[str, list[Sample]], loaded: Loaded) -> None:
    """Add the file's name to a font's, if `faces` has another font that is called the same."""
    for font, group in groupby(file.samples, key=lambda sample: sample.font):
        face = list(group)
        name = free_name(font, file.source.path.name, partial(_claims, faces, face))
        loaded.samples.extend(sample._replace(font=name) for sample in face)
        loaded.files.setdefault(name, file.source.path.name)
        loaded.fonts.setdefault(name, file.fonts[font])


def _claims(faces: dict[str, list[Sample]], face: list[Sample], name: str) -> bool:
    return faces.setdefault(name, face) == face


def _nothing_found(paths: Sequence[str], loaded: Loaded) -> str:
    causes = [f"{problem}." for problem in loaded.problems[:SHOWN]]
    if len(loaded.problems) > SHOWN:
        causes.append(f"{len(loaded.problems) - SHOWN:,} more failed too.")
    if not causes and loaded.passed_over:
        causes.append(f"The kinds that can be read are {files.KINDS}.")
    where = f"no glyphs in {', '.join(map(str, paths))}."
    return printable(" ".join([where, *loaded.notes, *causes])).removesuffix(".")
