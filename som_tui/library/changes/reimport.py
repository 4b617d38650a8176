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

Currents = Mapping[tuple[str, str], Sample]  # by font and character


def keep_own_work(
    edit: PendingEdit,
    held: Sequence[Sample],
    given: Sequence[Sample],
    infos: Mapping[str, FontInfo],
) -> None:
    """After an import is filed in `edit`, restore the current glyphs that it must not displace.

    Those are the glyphs that the person confirmed or edited, and those that are current in the
    file too. `held` is what the fonts had before, and `given` and `infos` come from the file.
    """
    fonts = {sample.font for sample in held}
    given = [sample for sample in given if sample.font in fonts]
    firsts: dict[object, Sample] = {}  # A picture that the file repeats is imported once.
    for sample in given:
        firsts.setdefault((sample.font, sample.letter, sample.glyph), sample)
    theirs, gone = current_samples(firsts.values()), set(edit.removed)
    ours = current_samples(s for s in (*held, *edit.added) if s.font in fonts and s not in gone)
    for key, old in current_samples(held).items():
        stays = old.confirmed or old.edited or _same(old, theirs.get(key))
        if stays and old not in gone and ours[key] != old:
            edit.removed.append(old)
            edit.file([old])
            ours[key] = old

    backed_up = {sample.font for sample in given if sample.read_by or sample.donor}
    differences = _differing_characters(ours, theirs, backed_up)
    stored = edit.stored_infos(backed_up) | edit.infos
    for font in sorted(backed_up):
        if stored[font].spacing != infos.get(font, FontInfo()).spacing:
            differences.setdefault(font, []).append("its spacing")
    edit.remarks += _remarks(differences)


def _differing_characters(
    ours: Currents, theirs: Currents, backed_up: set[str]
) -> dict[str, list[str]]:
    """For each font, a phrase that lists the characters whose current glyphs differ.

    A character that the file lacks counts only in a backup, as other files may hold part of a font.
    """
    fonts = defaultdict(list)
    for font, letter in {**theirs, **ours}:
        in_library, in_file = ours.get((font, letter)), theirs.get((font, letter))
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
