"""Write JSON Lines, with one sample on each line. It loses nothing, so it serves as the backup."""

import json
from collections.abc import Mapping, Sequence

from som_tui.font import FontInfo
from som_tui.sample import Sample

FORMAT = 2
# These fields of a sample are written on every line.
ALWAYS = ("taught", "confirmed", "corrected", "read_as", "read_by")
# These fields are written only where they differ from their defaults.
WHERE_SET = ("drop", "bearing", "advance", "pinned", "edited", "doubted", "donor")


def write(samples: Sequence[Sample], infos: Mapping[str, FontInfo]) -> str:
    """Return a line for each sample. A font's metrics go on the line of its first sample."""
    unwritten = {name: info for name, info in infos.items() if info != FontInfo()}
    lines = []
    for sample in samples:
        fields = sample._asdict()
        record = {"letter": sample.letter, "font": sample.font, "rows": sample.glyph.rows}
        record |= {key: fields[key] for key in ALWAYS}
        record |= {k: fields[k] for k in WHERE_SET if fields[k] != Sample._field_defaults[k]}
        file_fields: dict[str, object] = {"format": FORMAT}
        if info := unwritten.pop(sample.font, None):
            file_fields["font_info"] = info._asdict() | {"spaces": dict(info.spaces)}
        lines.append(json.dumps(record | file_fields) + "\n")
    return "".join(lines)
