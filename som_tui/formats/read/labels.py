"""Work out which character a bitmap shows, from text beside it or from its file's name."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from som_tui.characters import is_character
from som_tui.errors import UserError
from som_tui.formats.read.source import Origin, Picture, Source

# Matches a whole number in the forms that programs print, such as 7, 7.0 or 7.000e+00.
NUMBER = re.compile(r"[+-]?[0-9]+(?:[.,]0*)?(?:e\+00)?|\d\.\d0*e\+01")
# The names under which a CSV header or a JSON object may give a label.
CHARACTER_KEYS = ("letter", "character", "char", "digit")
LABEL_KEYS = (*CHARACTER_KEYS, "label", "class", "target")

# Matches the name of a file or a sample that is a label and perhaps a serial number, such as A, A1,
# A-2 or A (2). The first group is the label.
_NAME = re.compile(r"([^\W_])(?:[ _-]+\(?\d+\)?|(?<!\d)(\d{1,4}))?")
# Matches a file's name that ends in a capital, such as letter_A or Slab_A. The groups are the
# font's name, if there is one, and the label.
_PREFIXED = re.compile(r"(?:(?i:letter|char)|(.+))[ _-]([A-Z])(?:[ _-]?\d+)?")


class Label(NamedTuple):
    text: str | None = None
    origin: Origin = "exact"


def whole_number(text: str) -> float:
    """Return the value of a text that matches `NUMBER`."""
    return float(text.replace(",", "."))


@lru_cache(maxsize=1024)
def character(text: str, origin: Origin = "written") -> Label:
    """Take a text that must be one character as a label."""
    letter = unicodedata.normalize("NFC", text)
    if not is_character(letter):
        raise UserError(f"the label {text!r:.40} is not one character; use one such as A, 7 or °")
    return Label(letter, origin)


def bare_label(text: str, source: Source, origin: Origin = "written") -> Label:
    """Make a label of a lone letter. A number only counts bitmaps, unless digits were asked for."""
    if NUMBER.fullmatch(text):
        if source.options.characters != "digits":
            return Label(None, "counter")
        text = f"{whole_number(text):.0f}"
    return character(text, origin) if text else Label()


def in_column(text: str, source: Source) -> Label:
    """Take a field of a table as a label: `A`, `A1`, or a class number."""
    if NUMBER.fullmatch(text):
        return Label(f"{whole_number(text):.0f}", "class")
    name = _NAME.fullmatch(text)
    return bare_label(name[1] if name and name[1].isalpha() else text, source)


def label_under_key(record: Mapping[str, object], source: Source) -> Label:
    """Return the label in a CSV row or a JSON object.

    Under `letter`, 7 is the digit, not a class.
    """
    for key in LABEL_KEYS:
        if (value := record.get(key)) not in (None, ""):
            text = str(value).strip()
            return character(text) if key in CHARACTER_KEYS else in_column(text, source)
    return Label()


def keeps_its_label(base: Picture, label: Label) -> bool:
    """Return whether `base` has a label that is better than `label`, such as a class number."""
    return bool(base.sample.letter) and (not label.text or label.origin == "class")


def labelled(base: Picture, label: Label) -> Picture:
    """Return a copy of `base` with this label, unless it already has a better one."""
    if keeps_its_label(base, label):
        return base
    return Picture(base.sample._replace(letter=label.text, taught=bool(label.text)), label.origin)


def from_name(source: Source, image: bool = False) -> Picture:
    """Return an empty picture with the label and the font that the file's path gives, if any.

    `Slab/A.png`, `Slab/A1.txt`, `Slab/A/1.png` and `Slab_A.txt` are each an A of the font Slab.
    """
    stem, folder = unicodedata.normalize("NFC", source.path.stem), source.path.parent.resolve()
    in_name, font = _NAME.fullmatch(stem), folder.name
    class_name = unicodedata.normalize("NFC", folder.name)
    is_example = re.search(r"\d", stem) or (image and source.folder)
    in_class_folder = is_example and len(class_name) == 1 and class_name.isalnum()
    # In B/s12.txt, s12 is a serial number and not the letter s, so the folder gives the label.
    is_serial = in_name and in_name[2] and in_class_folder and class_name.isalpha()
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
    base = labelled(source.unlabelled(), bare_label(label, source, "name"))
    if not base.sample.letter:
        return base
    return base._replace(sample=base.sample._replace(font=source.font_name(font)))
