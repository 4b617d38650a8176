"""Give each file to its reader, and gather the samples and what there is to say about them."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, groupby, islice
from pathlib import Path
from typing import NamedTuple

from som_tui.characters import checked_set, in_set
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats.read.files import KINDS, files_in, read_file
from som_tui.formats.read.labels import Undecided, decide_labels
from som_tui.formats.read.source import REPORT_EVERY, OtherKind, Recogniser, Source
from som_tui.options import Options
from som_tui.progress import Progress, no_progress
from som_tui.sample import MAX_NAME, Sample, counted, font_name, printable

STEPS = 1000  # of progress in one file
SHOWN = 3  # of the fonts that were shrunk, and of the problems when nothing could be read
EXTRA = ("pillow>=11", "monobit>=0.54,<0.55", "fonttools[woff]>=4.50")  # as in pyproject.toml


class Loaded(NamedTuple):
    samples: list[Sample]
    fonts: dict[str, FontInfo]  # of the fonts whose files say more than their glyphs
    files: dict[str, str]  # for each font that came from a font file, that file's name
    problems: list[str]  # a line for each file in a folder, or face in a file, that failed
    passed_over: int  # files of other kinds in folders
    notes: list[str]  # sentences for the summary


def load(
    paths: Sequence[str],
    options: Options = Options(),  # noqa: B008 (it is immutable)
    progress: Progress = no_progress,
    recognise: Recogniser | None = None,
) -> Loaded:
    """Read files, folders and `-`. Only a file that was named itself can stop the whole load."""
    checked_set(options.characters or options.from_fonts)
    problems: list[str] = []
    names = list(files_in(paths, problems, progress))
    furthest = 0

    def report(before: int, done: int, total: int) -> None:
        nonlocal furthest
        furthest = max(furthest, before * STEPS + done * STEPS // total)
        progress("Reading", furthest, len(names) * STEPS)

    files: list[tuple[Source, list[Sample]]] = []
    passed_over = glyphs = 0
    for number, (name, folder) in enumerate(names):
        report(number, 0, 1)
        path, shown = (Path("stdin"), "standard input") if name == "-" else (Path(name), name)
        path = path.with_suffix("") if path.suffix.lower() == ".gz" else path
        source = Source(path, shown, b"", options, recognise, folder, partial(report, number))
        try:
            samples = _read(source, name)
        except UserError as error:
            if not folder:
                raise
            if isinstance(error, OtherKind):
                passed_over += 1
            else:
                problems.append(str(error))
            continue
        files.append((source, samples))
        problems += source.problems
        glyphs += 0 if source.is_backup else len(samples)
        Source(path, ", ".join(map(str, paths[:3]))).check_glyphs(glyphs)
    loaded = _gathered(files, Loaded([], {}, {}, problems, passed_over, []), options.characters)
    if not loaded.samples:
        raise UserError(_nothing_found(paths, loaded))
    report(len(names), 0, 1)
    return loaded


def numbered(font: str, file: str) -> Iterator[str]:
    """The names to try for a face: `Name`, `Name (file.bdf)`, `Name (file.bdf, 2)` and so on."""
    yield font
    for number in count(1):
        tag = f" ({file[-MAX_NAME // 2 :]}{f', {number}' if number > 1 else ''})"
        yield font_name(font[: MAX_NAME - len(tag)] + tag)


def _read(source: Source, name: str) -> list[Sample]:
    samples: list[Sample] = []
    try:
        found = read_file(source, name)
        while some := list(islice(found, REPORT_EVERY)):
            samples += some
            source.progress(0, 1)
            source.check_glyphs(len(samples))
    except ImportError as error:
        command = shlex.join([sys.executable, "-m", "pip", "install", *EXTRA])
        raise source.error(
            f'fonts and images need the extra `fonts`; run pip install ".[fonts]" in the '
            f"project's folder, or {command}"
        ) from error
    except OSError as error:
        raise source.error(f"{error.strerror}; check the path and who may read it") from None
    except MemoryError:
        raise source.error("there is not enough memory to read it") from None
    finally:
        source.data = b""
    if not samples:
        raise OtherKind(source.error("it holds no glyphs; check that it is the right file"))
    return samples


def _gathered(
    files: list[tuple[Source, list[Sample]]], loaded: Loaded, wanted: str | None
) -> Loaded:
    with_capitals = {_group(source) for source, _ in files if source.has_capitals}
    faces: dict[str, list[Sample]] = {}
    left_out, raised = 0, False
    for source, samples in files:
        as_capitals = _group(source) not in with_capitals
        undecided = {s.letter for s in samples if type(s.letter) is Undecided}
        raised |= as_capitals and bool(undecided - {"?"})
        kept = decide_labels(samples, as_capitals)
        if wanted:
            kept = [s for s in kept if not s.letter or in_set(s.letter, wanted)]
        left_out += source.left_out + len(samples) - len(kept)
        if source.is_font:
            _add_faces(kept, source, faces, loaded)
        else:
            loaded.samples.extend(kept)
            loaded.fonts.update(source.fonts)
    shrunk = list(dict.fromkeys(note for source, _ in files for note in source.shrunk))
    if len(shrunk) > SHOWN:
        shrunk = [f"Shrank characters of {len(shrunk):,} fonts to fit the grid."]
    loaded.notes.extend([*shrunk, *dict.fromkeys(n for source, _ in files for n in source.notes)])
    if raised:
        loaded.notes.append(
            "No label was a capital, so small labels were taken as capitals; "
            "--characters small keeps them small."
        )
    if left_out:
        more = "" if wanted == "all" else "; --characters all takes every one"
        loaded.notes.append(f"Left out {counted(left_out, 'character')}{more}.")
    if loaded.passed_over:
        loaded.notes.append(f"Passed over {counted(loaded.passed_over, 'file')} of other kinds.")
    return loaded


def _group(source: Source) -> object:
    """The files of one group decide together what their small labels mean."""
    return source.folder or (source.path.parent if source.named else source.name)


def _add_faces(
    samples: list[Sample], source: Source, faces: dict[str, list[Sample]], loaded: Loaded
) -> None:
    """Add the file's name to a font's, if `faces` has another font that is called the same."""
    for font, group in groupby(samples, key=lambda sample: sample.font):
        face, names = list(group), numbered(font, source.path.name)
        name = next(name for name in names if faces.setdefault(name, face) == face)
        loaded.samples.extend(sample._replace(font=name) for sample in face)
        loaded.files.setdefault(name, source.path.name)
        loaded.fonts.setdefault(name, source.fonts[font])


def _nothing_found(paths: Sequence[str], loaded: Loaded) -> str:
    causes = [f"{problem}." for problem in loaded.problems[:SHOWN]]
    if len(loaded.problems) > SHOWN:
        causes.append(f"{len(loaded.problems) - SHOWN:,} more failed too.")
    if not causes and loaded.passed_over:
        causes.append(f"The kinds that can be read are {KINDS}.")
    where = f"no glyphs in {', '.join(map(str, paths))}."
    return printable(" ".join([where, *loaded.notes, *causes])).removesuffix(".")
