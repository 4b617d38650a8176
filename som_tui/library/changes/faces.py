"""Matching a file's fonts with the library's: their names, their spacing and their notices.

A face is a font as it stands in a font file, such as a BDF. `names` maps the name that a font has
in its file to the name that it takes in the library.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from som_tui.characters import CAPITALS
from som_tui.font import FontInfo
from som_tui.formats import Loaded
from som_tui.library.changes.filing import with_notices
from som_tui.library.changes.pending import PendingEdit
from som_tui.library.store.query import Query
from som_tui.sample import Sample, free_name, printable

MOSTLY = 0.75  # the share of a font's glyphs that counts as most of them
MOST_REMARKS = 3  # the most fonts that an import reports as being in the library under other names


def library_names(edit: PendingEdit, loaded: Loaded) -> dict[str, str]:
    """Return the name that each loaded font file's face takes in the library, by its name.

    A face that was imported before keeps the name that it has now. A face never merges with a
    different font of the same name: it gets its file's name added instead.
    """
    faces = defaultdict(list)
    for sample in loaded.samples:
        if sample.font in loaded.files:
            faces[sample.font].append(sample)

    def is_free(face: str, name: str) -> bool:
        if name != face and name in faces:
            return False
        stored, info = edit.stored(Query(font=name)), edit.stored_infos([name])[name]
        return _is_same_font(stored, faces[face], info)

    names, remarks, fonts_by_source = {}, [], edit.fonts_by_source()
    for face in faces:
        earlier_name = fonts_by_source.get(loaded.fonts.get(face, FontInfo()).source)
        names[face] = earlier_name or free_name(face, loaded.files[face], partial(is_free, face))
        if earlier_name and earlier_name != face:
            remarks.append(printable(f"'{face}' is in the library already, as '{earlier_name}'."))
    edit.remarks += remarks[:MOST_REMARKS]
    return names


def _is_same_font(stored: Sequence[Sample], face: Sequence[Sample], info: FontInfo) -> bool:
    """Return whether a stored font and a file's font are the same: one has all the other's shapes.

    For a font that release 1.0 imported, most of its shapes are enough. That release kept no
    digest of the file, and shrank a few capitals differently.
    """
    stored_shapes = {sample.glyph.cornered() for sample in stored}
    file_shapes = {sample.glyph.cornered() for sample in face}
    if stored_shapes <= file_shapes or file_shapes <= stored_shapes:
        return True
    bare_capitals = sum(
        sample.letter in CAPITALS and not sample.confirmed and sample.advance is None
        for sample in stored
    )
    is_from_release_1 = not info.source and bare_capitals > MOSTLY * len(stored)
    return is_from_release_1 and len(stored_shapes & file_shapes) > MOSTLY * len(stored_shapes)


def take_infos(
    edit: PendingEdit,
    loaded: Loaded,
    names: Mapping[str, str],
    stored: Sequence[Sample],
    imported: Sequence[Sample],
    is_named_by_user: bool,
) -> None:
    """Set the `FontInfo` of each font that gains some of the `imported` samples.

    A new font takes its file's spacing, and so does a font file's face that was stored without any.
    Any other font keeps its spacing, and gains only the file's copyright notice.
    """
    gaining = {sample.font for sample in imported}
    stored_infos = edit.stored_infos(gaining)
    keeping_spacing = {sample.font for sample in stored}
    if not is_named_by_user:
        faces = gaining.intersection(names.values())
        keeping_spacing -= {name for name in faces if stored_infos[name] == FontInfo()}
    for face, file_info in loaded.fonts.items():
        name = names.get(face, face)
        if name not in gaining:
            continue
        if is_named_by_user:  # The font may mix several files, so it can't stand for this one.
            file_info = file_info._replace(source="")
        info = edit.infos.get(name, stored_infos[name] if name in keeping_spacing else file_info)
        info = info._replace(source=info.source or file_info.source)
        edit.infos[name] = info if info == file_info else with_notices(info, [file_info.notice])


def with_file_spacing(
    loaded: Loaded, names: Mapping[str, str], stored: Sequence[Sample]
) -> dict[Sample, Sample]:
    """Map each stored sample that lacks the spacing its font file gives to a copy that has it."""
    unspaced = {(s.font, s.glyph, s.letter): s for s in stored if s.taught and s.advance is None}
    spaced = {}
    for new in loaded.samples if unspaced else ():
        old = unspaced.get((names.get(new.font, ""), new.glyph, new.letter))
        if old and not old.edited and new.advance is not None:
            spaced[old] = old._replace(drop=new.drop, bearing=new.bearing, advance=new.advance)
    return spaced
