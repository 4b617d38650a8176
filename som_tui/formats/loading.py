"""Load files and folders: read and check each file, and collect the samples and the notes."""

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
from som_tui.formats.check.choosing import Judge, Recognise
from som_tui.formats.check.file import File
from som_tui.formats.read import files
from som_tui.formats.read.source import OtherKind, Source
from som_tui.formats.read.tables import text
from som_tui.formats.read.tables.cells import rows_as_text
from som_tui.formats.read.tables.table import pictures_in
from som_tui.glyph import Glyph
from som_tui.options import INKS, Options
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, counted, free_name, printable

STEPS = 1000  # Each file counts as this many steps of progress.
BATCH = 50  # This many files of one folder and suffix are held in memory, and judged together.
SHOWN = 3  # A summary names at most this many shrunk fonts, or problems of a failed import.
MOST_NOTES = 12
# The packages of the extra `fonts`, as pyproject.toml lists them.
EXTRA = ("pillow>=11", "freetype-py>=2.5", "fonttools>=4.50", "brotli>=1.1")


class Loaded(NamedTuple):
    """What was read from some files, ready to be imported, read or scored."""

    samples: list[Sample]
    fonts: dict[str, FontInfo]  # spacing and notices, for the fonts whose files give them
    files: dict[str, str]  # for each font that came from a font file, that file's name
    problems: list[str]  # a line for each file in a folder, or face in a file, that failed
    passed_over: int  # files of other kinds in folders
    notes: list[str]  # sentences for the summary
    layout: str = ""  # a screenshot's text as a # for each sample, with spaces and line ends


def load(
    paths: Sequence[str],
    options: Options = Options(),  # noqa: B008 (it is immutable)
    progress: Progress = no_progress,
    recognise: Recognise | None = None,
) -> Loaded:
    """Read files, folders and `-`, which is standard input.

    A file that fails raises `UserError` if it is in `paths` itself. One that was found in a folder
    is only listed in the result's `problems`. `recognise` checks every guess about a file; without
    it, each file is read in the default way.
    """
    from som_tui.formats.check import labels  # This is imported late, as it loads numpy.

    checked_set(options.characters or options.from_fonts)
    if options.ink not in (None, *INKS):
        raise UserError(f"there is no ink {options.ink!r:.40}; use {' or '.join(INKS)}")
    tally = _Tally(progress)
    taken: list[File] = []
    glyphs = 0
    for batch in _batches(tally.sources(paths, options)):
        for file in _read_batch(batch, tally, _judge(recognise)):
            taken.append(file)
            glyphs += 0 if file.source.is_backup else len(file.pictures) + len(file.samples)
            Source(Path(), ", ".join(map(str, paths[:3]))).check_glyphs(glyphs)
    for group in _label_groups(taken):
        labels.settle_case(group)
        for font_files in labels.named_by_font(group):
            with tally.guarding(font_files[0].source):
                labels.check_names(font_files, _judge(recognise))
    loaded = _collected(taken, tally, options.characters)
    if not loaded.samples:
        raise UserError(_nothing_found(paths, loaded))
    progress("Reading", 1, 1)
    return loaded


def parse_picture(pasted: str) -> Glyph:
    """Parse pasted text as one glyph. A title line above it, such as `A: Slab`, is ignored."""
    from som_tui.formats.check import steps

    source = Source(Path("/pasted"), "the pasted text", pasted.encode(errors="replace"))
    return steps.only_glyph(File(source, list(text.read(source))), None)


def to_glyph(rows: object, recognise: Recognise | None = None) -> Glyph:
    """Take rows of any size from Python: strings, or lists or an array of numbers or booleans."""
    from som_tui.formats.check import steps

    if isinstance(rows, Glyph):
        return rows
    source = Source(Path("rows"), "the picture")
    pictures = list(pictures_in(rows_as_text(rows), source.unlabelled(), source))
    return steps.only_glyph(File(source, pictures), _judge(recognise))


def _judge(recognise: Recognise | None) -> Judge | None:
    return Judge(recognise) if recognise else None


def _batches(sources: Iterator[tuple[str, Source]]) -> Iterator[list[tuple[str, Source]]]:
    """Split the files into runs that have the same folder and suffix."""
    for _, alike in groupby(sources, lambda each: (_folder_of(each[1]), each[1].path.suffix)):
        while batch := list(islice(alike, BATCH)):
            yield batch


def _read_batch(
    batch: Sequence[tuple[str, Source]], tally: "_Tally", judge: Judge | None
) -> Iterator[File]:
    """Yield each file that can be read, with its glyphs on the grid."""
    from som_tui.formats.check import pictures, steps

    started = []
    for name, source in batch:
        with tally.guarding(source):
            started.append(steps.start(files.opened(source, name), judge))
    shared = pictures.shared_choices(started, judge)
    for file in started:
        with tally.guarding(file.source):
            yield steps.finish(file, judge, shared)


class _Tally:
    """Reports a load's progress, and records the files that failed."""

    def __init__(self, progress: Progress) -> None:
        self.problems: list[str] = []
        self.passed_over = 0
        self._progress, self._furthest, self._files = progress, 0, 0

    def sources(self, paths: Sequence[str], options: Options) -> Iterator[tuple[str, Source]]:
        """Return each file's name as it was given, and its source, which has no bytes yet."""
        names = list(files.files_in(paths, self.problems, self._progress))
        self._files = len(names)
        for number, (name, folder) in enumerate(names):
            path, shown = (Path("stdin"), "standard input") if name == "-" else (Path(name), name)
            path = path.with_suffix("") if path.suffix.lower() == ".gz" else path
            yield name, Source(path, shown, b"", options, folder, partial(self._report, number))

    @contextmanager
    def guarding(self, source: Source) -> Iterator[None]:
        """Record the error of a file from a folder, and go on. Any other file's error is raised."""
        source.progress(0, 1)
        try:
            with _as_user_errors(source):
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
def _as_user_errors(source: Source) -> Iterator[None]:
    """Turn a missing package, an unreadable file or a lack of memory into a `UserError`."""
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


def _folder_of(source: Source) -> object:
    return source.folder or source.path.parent


def _label_groups(taken: Sequence[File]) -> list[list[File]]:
    """Group the files whose labels belong together: a folder's, or neighbours labelled by name."""
    groups = defaultdict(list)
    for file in taken:
        is_named = file.pictures and file.pictures[0].origin == "name"
        key = _folder_of(file.source) if file.source.folder or is_named else id(file)
        groups[key].append(file)
    return list(groups.values())


def _collected(taken: Sequence[File], tally: _Tally, wanted: str | None) -> Loaded:
    """Join all the files' samples, keeping only the characters of the set `wanted`."""
    problems = tally.problems + [problem for file in taken for problem in file.problems]
    layout = "".join(file.layout for file in taken)
    loaded = Loaded([], {}, {}, problems, tally.passed_over, [], layout)
    faces: dict[str, list[Sample]] = {}
    for file in taken:
        samples = [picture.sample for picture in file.pictures]
        if wanted:
            samples = [s for s in samples if not s.letter or in_set(s.letter, wanted)]
        file.left_out += len(file.pictures) - len(samples)
        loaded.samples.extend(samples)
        if file.samples:
            _add_faces(file, faces, loaded)
        else:
            loaded.fonts.update(file.fonts)
    loaded.notes.extend(_notes(taken, tally.passed_over, wanted))
    return loaded


def _notes(taken: Sequence[File], passed_over: int, wanted: str | None) -> list[str]:
    """Return the sentences of the import's summary, each only once."""
    shrunk = list(dict.fromkeys(note for file in taken for note in file.shrunk))
    if len(shrunk) > SHOWN:
        shrunk = [f"Shrank characters of {len(shrunk):,} fonts to fit the grid."]
    notes = list(dict.fromkeys(printable(note) for file in taken for note in file.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more such notes."]
    if left_out := sum(file.left_out for file in taken):
        more = "" if wanted == "all" else "; --characters all takes every one"
        notes.append(f"Left out {counted(left_out, 'character')}{more}.")
    if unnamed := sum(file.unnamed for file in taken):
        cause = "the file doesn't say which characters they are"
        notes.append(f"Left out {counted(unnamed, 'glyph')}, as {cause}.")
    if passed_over:
        notes.append(f"Passed over {counted(passed_over, 'file')} of other kinds.")
    return shrunk + notes


def _add_faces(file: File, faces: dict[str, list[Sample]], loaded: Loaded) -> None:
    """Add a font file's faces to `loaded`.

    `faces` has those that were added before, by name. If a different one has the same name, the
    file's name is added to the new font's.
    """
    for font, group in groupby(file.samples, key=lambda sample: sample.font):
        face = list(group)
        name = free_name(font, file.source.path.name, partial(_reserve_name, faces, face))
        loaded.samples.extend(face if name == font else (s._replace(font=name) for s in face))
        loaded.files.setdefault(name, file.source.path.name)
        loaded.fonts.setdefault(name, file.fonts[font])


def _reserve_name(faces: dict[str, list[Sample]], face: list[Sample], name: str) -> bool:
    """Give the name to the face, unless a different face has it. Returns whether that worked."""
    return faces.setdefault(name, face) == face


def _nothing_found(paths: Sequence[str], loaded: Loaded) -> str:
    """Return the error message for a load that found no glyphs."""
    causes = [f"{problem}." for problem in loaded.problems[:SHOWN]]
    if len(loaded.problems) > SHOWN:
        causes.append(f"{len(loaded.problems) - SHOWN:,} more failed too.")
    if not causes and loaded.passed_over:
        causes.append(f"The kinds that can be read are {files.KINDS}.")
    where = f"no glyphs in {', '.join(map(str, paths))}."
    return printable(" ".join([where, *loaded.notes, *causes])).removesuffix(".")
