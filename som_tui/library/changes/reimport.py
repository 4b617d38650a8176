"""Importing into an existing font: keep the person's glyphs, and say where the file differs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from som_tui.characters import character_order
from som_tui.font import FontInfo, current_samples
from som_tui.library.changes.pending import PendingEdit
from som_tui.sample import Sample, counted, printable

NAMED_FONTS = 3
NAMED_CHARACTERS = 10
REMEDY = "To get the file's, rename or remove the font and import it again."

Currents = Mapping[tuple[str, str], Sample]  # the sample that each font uses for each character


def keep_current_glyphs(
    edit: PendingEdit,
    stored: Sequence[Sample],
    incoming: Sequence[Sample],
    infos: Mapping[str, FontInfo],
) -> None:
    """Keep an import from displacing the glyphs that fonts use, and report where it differs.

    A font goes on using a glyph if the user confirmed or edited it, or if the file uses it too.
    `edit` holds the import already. `stored` is what the fonts had before, and `incoming` and
    `infos` come from the file.
    """
    fonts = {sample.font for sample in stored}
    incoming = [sample for sample in incoming if sample.font in fonts]
    firsts: dict[object, Sample] = {}  # A picture that the file repeats is imported once.
    for sample in incoming:
        firsts.setdefault((sample.font, sample.letter, sample.glyph), sample)
    in_file, removed = current_samples(firsts.values()), set(edit.removed)
    in_library = current_samples(
        s for s in (*stored, *edit.added) if s.font in fonts and s not in removed
    )
    for key, old in current_samples(stored).items():
        stays = old.confirmed or old.edited or _same(old, in_file.get(key))
        if stays and old not in removed and in_library[key] != old:
            edit.removed.append(old)
            edit.file([old])
            in_library[key] = old

    backed_up = {sample.font for sample in incoming if sample.read_by or sample.donor}
    differences = _differing_characters(in_library, in_file, backed_up)
    library_infos = edit.stored_infos(backed_up) | edit.infos
    for font in sorted(backed_up):
        if library_infos[font].spacing != infos.get(font, FontInfo()).spacing:
            differences.setdefault(font, []).append("its spacing")
    edit.remarks += _remarks(differences)


def _differing_characters(
    library_glyphs: Currents, file_glyphs: Currents, backed_up: set[str]
) -> dict[str, list[str]]:
    """Return for each font a phrase that lists the characters whose current glyphs differ.

    A character that the file lacks counts only in a backup, as other files may hold part of a font.
    """
    fonts = defaultdict(list)
    for font, letter in {**file_glyphs, **library_glyphs}:
        in_library, in_file = library_glyphs.get((font, letter)), file_glyphs.get((font, letter))
        if (in_file or font in backed_up) and not _same(in_library, in_file):
            fonts[font].append(letter)
    return {font: [_listed(letters)] for font, letters in fonts.items()}


def _same(one: Sample | None, other: Sample | None) -> bool:
    return bool(one and other and (one.glyph, one.drop) == (other.glyph, other.drop))


def _listed(letters: Sequence[str]) -> str:
    if len(letters) > NAMED_CHARACTERS:
        return counted(len(letters), "character")
    return " ".join(sorted(letters, key=character_order))


def _remarks(differences: Mapping[str, Sequence[str]]) -> list[str]:
    sentences = [
        f"The library's '{font}' differs from the file's in {' and '.join(what)}, and stays so."
        for font, what in list(differences.items())[:NAMED_FONTS]
    ]
    if (more := len(differences) - NAMED_FONTS) > 0:
        sentences.append(f"The same goes for {counted(more, 'other font')}.")
    return [*map(printable, sentences), REMEDY] if sentences else []
