"""Find the files that a person named, and give each to its reader."""

import gzip
import os
import shlex
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.formats.source import MAX_BYTES, OtherKind, Source
from som_tui.formats.table import READERS, Reader
from som_tui.progress import Progress, no_progress
from som_tui.sample import MAX_NAME, Sample, counted, font_name, printable

STEPS = 1000  # of progress in one file
PROBLEMS_SHOWN = 3  # when nothing at all could be read
EXTRA = ("pillow>=11", "monobit>=0.54,<0.55")  # as in pyproject.toml

_BY_SUFFIX = {suffix: reader for reader in READERS.values() for suffix in reader.suffixes}
_KINDS = f"{' '.join(_BY_SUFFIX)}, gzipped or not"


class Loaded(NamedTuple):
    samples: list[Sample]
    problems: list[str]  # a line for each file in a folder, or face in a file, that failed
    passed_over: int  # files of other kinds in folders


def load(paths: Sequence[str], progress: Progress = no_progress) -> Loaded:
    """Read files, folders and `-`. Only a file that was named itself can stop the whole load."""
    samples: list[Sample] = []
    problems: list[str] = []
    passed_over = 0
    faces: dict[str, list[Sample]] = {}
    files = list(_files(paths, problems, progress))

    def report(before: int, done: int, total: int) -> None:
        progress("Reading", before * STEPS + done * STEPS // total, len(files) * STEPS)

    for number, (name, in_folder) in enumerate(files):
        report(number, 0, 1)
        try:
            reader, source = _open(name, in_folder, partial(report, number))
            found = _read(reader, source)
        except UserError as error:
            if not in_folder:
                raise
            if isinstance(error, OtherKind):
                passed_over += 1
            else:
                problems.append(str(error))
            continue
        samples += _named_apart(found, source, faces) if reader.is_font else found
        problems += source.problems
        source._replace(name=", ".join(paths[:3])).check_glyphs(len(samples))
    if not samples:
        raise UserError(_nothing_found(paths, problems, passed_over))
    report(len(files), 0, 1)
    return Loaded(samples, problems, passed_over)


def _files(
    paths: Sequence[str], problems: list[str], progress: Progress
) -> Iterator[tuple[str, bool]]:
    """Each file, and whether it was found in a folder. A folder is walked only once."""

    def unreadable(error: OSError) -> None:
        problems.append(printable(f"{error.filename}: {error.strerror}"))

    seen = set()
    for path in paths:
        if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path takes "" for ".")
            yield path, False
            continue
        for folder, folders, names in os.walk(path, onerror=unreadable, followlinks=True):
            progress("Looking for files", 0, 1)
            real = os.path.realpath(folder)
            folders[:] = [] if real in seen else sorted(f for f in folders if f[0] != ".")
            if real not in seen:
                yield from ((str(Path(folder, name)), True) for name in sorted(names))
            seen.add(real)


def _open(name: str, in_folder: bool, report: Callable[[int, int], None]) -> tuple[Reader, Source]:
    path = Path("stdin" if name == "-" else name)
    plain = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    source = Source(plain, "standard input" if name == "-" else name, b"", report, [])
    reader = _BY_SUFFIX.get(plain.suffix.lower())
    if in_folder and (reader is None or path.name.startswith(".")):
        raise OtherKind
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            source.check_bytes(path.stat().st_size)
            if in_folder and not path.is_file():  # Opening a pipe would wait for ever.
                raise OtherKind
            if reader is None and plain.suffix:
                raise source.error(f"{plain.suffix} files can't be read; use {_KINDS}")
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise source.error(f"{cause}; check the path and who may read it") from None
    source.check_bytes(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise source.error("it is a damaged gzip file; get a fresh copy") from None
        source.check_bytes(len(data))
    is_json = data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    return reader or READERS["jsonl" if is_json else "text"], source._replace(data=data)


def _read(reader: Reader, source: Source) -> list[Sample]:
    try:
        samples = reader.read(source)
    except ImportError as error:
        command = shlex.join([sys.executable, "-m", "pip", "install", *EXTRA])
        raise source.error(
            f'fonts and images need the extra `fonts`; run pip install ".[fonts]" in the '
            f"project's folder, or {command}"
        ) from error
    if not samples:
        raise OtherKind(source.error("it holds no glyphs; check that it is the right file"))
    return samples


def _named_apart(
    samples: list[Sample], source: Source, faces: dict[str, list[Sample]]
) -> Iterator[Sample]:
    """Add the file's name to a font's, if `faces` has another font that is called the same."""
    fonts = defaultdict(list)
    for sample in samples:
        fonts[sample.font].append(sample)
    for font, face in fonts.items():
        name, tries = font, count(1)
        while faces.setdefault(name, face) != face:
            number = next(tries)
            tag = f" ({source.path.name[-MAX_NAME // 2 :]}{f', {number}' if number > 1 else ''})"
            name = font_name(font[: MAX_NAME - len(tag)] + tag)
        yield from (sample._replace(font=name) for sample in face)


def _nothing_found(paths: Sequence[str], problems: list[str], passed_over: int) -> str:
    passed = f" ({counted(passed_over, 'file')} of other kinds)" if passed_over else ""
    causes = problems[:PROBLEMS_SHOWN] or [f"The kinds that can be read are {_KINDS}"]
    if len(problems) > PROBLEMS_SHOWN:
        causes.append(f"{len(problems) - PROBLEMS_SHOWN:,} more failed too")
    return printable(". ".join([f"no glyphs in {', '.join(paths)}{passed}", *causes]))
