"""JSON Lines, a sample a line. It keeps all that a sample and a font hold, so it is the backup."""

import json
from collections.abc import Mapping, Sequence

from som_tui.font import FontInfo
from som_tui.sample import Sample

FORMAT = 2
ALWAYS = ("taught", "confirmed", "corrected", "read_as", "read_by")
WHERE_SET = ("drop", "bearing", "advance", "pinned", "edited", "doubted", "donor")


def write(samples: Sequence[Sample], infos: Mapping[str, FontInfo]) -> str:
    unwritten = {name: info for name, info in infos.items() if info != FontInfo()}
    lines = []
    for sample in samples:
        fields = sample._asdict()
        record = {"letter": sample.letter, "font": sample.font, "rows": sample.glyph.rows}
        record |= {key: fields[key] for key in ALWAYS}
        record |= {k: fields[k] for k in WHERE_SET if fields[k] != Sample._field_defaults[k]}
        more: dict[str, object] = {"format": FORMAT}
        if info := unwritten.pop(sample.font, None):
            more["font_info"] = info._asdict() | {"spaces": dict(info.spaces)}
        lines.append(json.dumps(record | more) + "\n")
    return "".join(lines)
