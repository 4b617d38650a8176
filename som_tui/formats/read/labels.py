"""The grammar of labels: what a letter, a number or a file's name says about a picture."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from som_tui.characters import CAPITALS, SMALL, in_set, is_character, kind_of
from som_tui.errors import UserError
from som_tui.formats.read.source import Source
from som_tui.glyph import Glyph
from som_tui.sample import Sample

NUMBER = re.compile(r"[+-]?[0-9]+(?:[.,]0*)?(?:e\+00)?")  # whole, however it was printed
CHARACTER_KEYS = ("letter", "character", "char", "digit")  # in a CSV header or a JSON object
LABEL_KEYS = (*CHARACTER_KEYS, "label", "class", "target")
COUNTERS = "Numbers were not taken as labels; if they are, add --characters digits."

_NAME = re.compile(r"([^\W_])(?:[ _-]+\(?\d+\)?|(?<!\d)(\d{1,4}))?")  # A, a, A-2, A (2), A1


class InDoubt(str):
    """A label that the others around it decide: a small letter may mean the capital, ? none."""

    __slots__ = ()


def unlabelled(source: Source) -> Sample:
    """What a sample of this file is like, until it has a glyph and a label."""
    return Sample(Glyph(), source.font)


def character(text: str, source: Source) -> str:
    """A label that is meant as one character."""
    letter = unicodedata.normalize("NFC", text)
    if not is_character(letter):
        raise UserError(f"the label {text!r:.40} is not one character; use one such as A, 7 or °")
    source.has_capitals |= letter in CAPITALS
    wanted = source.options.characters
    small_is_meant = source.has_capitals or (wanted and in_set("a", wanted))
    return InDoubt(letter) if letter == "?" or (letter in SMALL and not small_is_meant) else letter


def labelled(like: Sample, label: str, source: Source) -> Sample:
    """Take a label that stands bare, where a number is often just a counter."""
    if NUMBER.fullmatch(label):
        if source.options.characters != "digits":
            source.notes[:] = dict.fromkeys([*source.notes, COUNTERS])
            return like
        label = re.split("[.,]", label)[0]
    return like._replace(letter=character(label, source), taught=True) if label else like


def from_name(source: Source, image: bool = False) -> Sample:
    """`Slab/A.png`, `Slab/A1.txt` and `Slab/A/001.png` are all an A of the font Slab."""
    stem, folder = unicodedata.normalize("NFC", source.path.stem), source.path.parent.resolve()
    own, theirs = _NAME.fullmatch(stem), unicodedata.normalize("NFC", folder.name)
    is_class = len(theirs) == 1 and theirs.isalnum()
    is_class &= bool(re.search(r"\d", stem)) or (image and source.in_folder)
    if own and own[1].isalpha() and not (own[2] and is_class and theirs.isalpha()):
        label = own[1]
    elif is_class:
        label, folder = theirs, folder.parent
    elif own and source.options.characters == "digits":
        label = own[1]
    else:
        return unlabelled(source)
    like = labelled(unlabelled(source), label, source)
    source.named = True
    return like._replace(font=source.font_called(folder.name)) if like.letter else like


def with_question_marks_settled(samples: list[Sample]) -> Iterator[Sample]:
    """In one file, ? is that character among other punctuation, and otherwise means no label."""
    letters = {sample.letter for sample in samples if sample.letter not in (None, "?")}
    meant = any(
        letter and kind_of(letter) == "others" and not letter.isalnum() for letter in letters
    )
    for sample in samples:
        if sample.letter != "?" or type(sample.letter) is not InDoubt:
            yield sample
        elif meant:
            yield sample._replace(letter="?")
        else:
            yield sample._replace(letter=None, taught=False, confirmed=False, corrected=False)


def with_case_settled(sample: Sample, among_capitals: bool) -> Sample:
    if type(sample.letter) is not InDoubt:
        return sample
    return sample._replace(
        letter=sample.letter.lower() if among_capitals else sample.letter.upper()
    )


def keyed(like: Sample, record: Mapping[str, object], source: Source) -> Sample:
    """Take the label from a CSV row or a JSON object. Under `letter`, a number is no counter."""
    key = next((key for key in LABEL_KEYS if record.get(key) not in (None, "")), None)
    if key is None:
        return like
    label = str(record[key]).strip()
    if key in CHARACTER_KEYS:
        return like._replace(letter=character(label, source), taught=True)
    return labelled(like, label, source)
