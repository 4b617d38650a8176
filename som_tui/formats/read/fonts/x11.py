"""Interpret the properties of an X11 font, which BDF and PCF files share."""

from collections.abc import Mapping

from som_tui.formats.read.fonts.metadata import Metadata

# The fields of a name such as -Misc-Fixed-Medium-R-Normal--7-70-75-75-C-50-ISO10646-1.
NAME_FIELDS = (
    "FOUNDRY",
    "FAMILY_NAME",
    "WEIGHT_NAME",
    "SLANT",
    "SETWIDTH_NAME",
    "ADD_STYLE_NAME",
    "PIXEL_SIZE",
    "POINT_SIZE",
    "RESOLUTION_X",
    "RESOLUTION_Y",
    "SPACING",
    "AVERAGE_WIDTH",
    "CHARSET_REGISTRY",
    "CHARSET_ENCODING",
)
# The properties that `describe` uses.
PROPERTIES = (*NAME_FIELDS, "FONT", "FACE_NAME", "FULL_NAME", "COPYRIGHT", "NOTICE")
SLANTS = {"I": "italic", "O": "oblique", "RI": "reverse-italic", "RO": "reverse-oblique"}


def describe(
    properties: Mapping[str, str], ascent: int, descent: int, comment: str = ""
) -> tuple[Metadata, str]:
    """Return a font's metadata and the name of its encoding.

    A property that is missing is taken from the fields of the font's long name, FONT.
    """
    long_name = properties.get("FONT", "")
    fields = long_name.split("-")[1:]
    known = dict.fromkeys(PROPERTIES, "")
    if len(fields) == len(NAME_FIELDS):
        known |= zip(NAME_FIELDS, fields, strict=True)
    else:
        known["FAMILY_NAME"] = long_name
    known |= {key: value for key, value in properties.items() if value}
    styles = [
        known["SETWIDTH_NAME"].lower().removeprefix("medium"),
        known["WEIGHT_NAME"].lower(),
        SLANTS.get(known["SLANT"].upper(), ""),
        known["ADD_STYLE_NAME"].lower(),
    ]
    metadata = Metadata(
        family=known["FAMILY_NAME"],
        full_name=known["FACE_NAME"] or known["FULL_NAME"],
        styles=styles,
        pixel_size=ascent + descent,
        line=ascent + descent,
        ascent=ascent,
        has_baseline=True,
        foundry=known["FOUNDRY"],
        copyright=known["COPYRIGHT"],
        licence=known["NOTICE"],
        comment=comment,
    )
    return metadata, _encoding(known["CHARSET_REGISTRY"], known["CHARSET_ENCODING"])


def _encoding(registry: str, variant: str) -> str:
    """Join the two parts of an encoding's name. A font that names none is taken as Unicode."""
    name = f"{registry}-{variant}".lower().removesuffix("-0").strip("-")
    return "unicode" if not name or "fontspecific" in name else name
