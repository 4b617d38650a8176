"""The grammar of labels: what a letter, a number or a file's name says about a picture."""

import re
import unicodedata
from collections.abc import Mapping

from som_tui.characters import CAPITALS, SMALL, in_set, is_character
from som_tui.errors import UserError
from som_tui.formats.read.source import Source
from som_tui.sample import Sample

# A whole number, however it was printed.
NUMBER = re.compile(r"[+-]?[0-9]+(?:[.,]0*)?(?:e\+00)?|\d\.\d0*e\+01")
CHARACTER_KEYS = ("letter", "character", "char", "digit")  # in a CSV header or a JSON object
LABEL_KEYS = (*CHARACTER_KEYS, "label", "class", "target")
COUNTERS = "Numbers were not taken as labels; if they are, add --characters digits."
CLASSES = "Class numbers gave no labels; add --characters capitals if 0 is A, or digits if 0 is 0."

_NAME = re.compile(r"([^\W_])(?:[ _-]+\(?\d+\)?|(?<!\d)(\d{1,4}))?")  # A, a, A-2, A (2), A1
_PREFIXED = re.compile(r"(?:(?i:letter|char)|(.+))[ _-]([A-Z])(?:[ _-]?\d+)?")  # letter_A, Slab_A


class Undecided(str):
    """A label for `decide_labels`: a small letter may mean its capital, and ? no label."""

    __slots__ = ()


def whole_number(text: str) -> float:
    """The value of a text that matches `NUMBER`."""
    return float(text.replace(",", "."))


def character(text: str, source: Source) -> str:
    """A label that is meant as one character."""
    letter = unicodedata.normalize("NFC", text)
    if not is_character(letter):
        raise UserError(f"the label {text!r:.40} is not one character; use one such as A, 7 or °")
    source.has_capitals |= letter in CAPITALS
    wanted = source.options.characters
    small_is_meant = source.has_capitals or (wanted and in_set("a", wanted))
    is_unclear = letter == "?" or (letter in SMALL and not small_is_meant)
    return Undecided(letter) if is_unclear else letter


def bare_label(text: str, source: Source) -> str | None:
    """A label that may be only a counter, if it is a number."""
    if NUMBER.fullmatch(text):
        if source.options.characters != "digits":
            source.note(COUNTERS)
            return None
        text = f"{whole_number(text):.0f}"
    return character(text, source) if text else None


def in_column(text: str, source: Source) -> str | None:
    """A label in a column: `A`, `A1`, or a class number, which counts capitals or digits from 0."""
    if not NUMBER.fullmatch(text) or source.options.characters == "digits":
        name = _NAME.fullmatch(text)
        return bare_label(name[1] if name and name[1].isalpha() else text, source)
    if source.options.characters != "capitals":
        source.note(CLASSES)
        return None
    if (number := whole_number(text)) not in range(len(CAPITALS)):
        raise UserError(f"the class {text:.20} is no capital; number them from 0 for A to 25 for Z")
    source.note("Class numbers were taken as capitals: 0 is A and 25 is Z.")
    return character(CAPITALS[int(number)], source)


def label_under_key(record: Mapping[str, object], source: Source) -> str | None:
    """The label in a CSV row or a JSON object. Under `letter`, a number is no counter."""
    for key in LABEL_KEYS:
        if (value := record.get(key)) not in (None, ""):
            return (character if key in CHARACTER_KEYS else in_column)(str(value).strip(), source)
    return None


def labelled(base: Sample, letter: str | None) -> Sample:
    return base._replace(letter=letter, taught=True) if letter else base


def from_name(source: Source, image: bool = False) -> Sample:
    """`Slab/A.png`, `Slab/A1.txt`, `Slab/A/1.png` and `Slab_A.txt` are an A of the font Slab."""
    stem, folder = unicodedata.normalize("NFC", source.path.stem), source.path.parent.resolve()
    in_name, font = _NAME.fullmatch(stem), folder.name
    class_name = unicodedata.normalize("NFC", folder.name)
    is_example = re.search(r"\d", stem) or (image and source.folder)
    in_class_folder = is_example and len(class_name) == 1 and class_name.isalnum()
    is_serial = in_name and in_name[2] and in_class_folder and class_name.isalpha()  # B/s12.txt
    if in_name and in_name[1].isalpha() and not is_serial:
        label = in_name[1]
    elif in_class_folder:
        label, font = class_name, folder.parent.name
    elif prefixed := _PREFIXED.fullmatch(stem):
        label, font = prefixed[2], prefixed[1] or font
    elif in_name and source.options.characters == "digits":
        label = in_name[1]
    else:
        return source.unlabelled()
    base = labelled(source.unlabelled(), bare_label(label, source))
    source.named = True
    if not base.letter:
        return base
    source.note("Labels were taken from the names of files or folders.")
    return base._replace(font=source.font_name(font))


def decide_labels(samples: list[Sample], as_capitals: bool) -> list[Sample]:
    """Decide one file's labels that are `Undecided`. A ? is itself only among other punctuation."""
    letters = {sample.letter for sample in samples} - {"?"}
    has_punctuation = any(letter and not letter.isalnum() for letter in letters)

    def decided(sample: Sample, letter: str) -> Sample:
        if letter == "?" and not has_punctuation:
            return sample._replace(letter=None, taught=False, confirmed=False, corrected=False)
        return sample._replace(letter=letter.upper() if as_capitals else letter.lower())

    return [decided(s, s.letter) if type(s.letter) is Undecided else s for s in samples]
