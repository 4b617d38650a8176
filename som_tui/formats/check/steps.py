"""The steps that take a file from its bytes to glyphs on the grid."""

from itertools import chain

from som_tui.formats.check import cutting, fonts, pictures, several
from som_tui.formats.check.choosing import Judge
from som_tui.formats.check.file import File
from som_tui.formats.read import files
from som_tui.formats.read.source import REPORT_EVERY, OtherKind, Picture, Source
from som_tui.glyph import Glyph
from som_tui.sample import counted


def start(source: Source, judge: Judge | None) -> File:
    """Parse a file. Fonts become 7x7 glyphs at once, but other bitmaps wait for `finish`."""
    file, found = File(source), files.read(source)
    for each in found:
        if isinstance(each, Picture):
            file.pictures.append(each)
            if len(file.pictures) % REPORT_EVERY == 0:
                source.progress(0, 1)
                source.check_glyphs(len(file.pictures))
            if each.form == "photo" and not source.options.force:
                several.check_not_photograph(each, source)
        elif isinstance(each, dict):
            file.fonts |= each
        else:
            fonts.add_faces(chain([each], found), file, judge)
    cutting.cut_sheets(file, judge)
    cutting.turn_table(file, judge)
    if not (file.pictures or file.samples):
        raise OtherKind(source.error("it holds no glyphs; check that it is the right file"))
    file.source = source._replace(data=b"")
    return file


def finish(file: File, judge: Judge | None, shared: pictures.Choices) -> File:
    """Convert a file's bitmaps to 7x7 glyphs. `shared` says how its folder's files are decoded."""
    pictures.resolve(file.pictures, file, judge, shared)
    cutting.put_on_grid(file, judge)
    return file


def only_glyph(file: File, judge: Judge | None) -> Glyph:
    """Return the glyph of one picture that was pasted, or was passed in from Python."""
    pictures.resolve(file.pictures, file, judge, {}, may_ask=False)
    cutting.put_on_grid(file, judge)
    if len(file.pictures) != 1:
        raise file.source.error(f"it holds {counted(len(file.pictures), 'picture')}; give just one")
    return file.pictures[0].sample.glyph
