"""Every format that can be read. A reader's module is imported when it is first used."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from som_tui.formats.read.source import Source
from som_tui.sample import Sample

# The still images that Pillow decodes by itself.
IMAGES = """.png .jpg .jpeg .bmp .gif .tif .tiff .webp .pbm .pgm .ppm .pnm .pfm .apng .avif .avifs
.blp .bw .cur .dcx .dds .dib .fit .fits .ftc .ftu .gbr .icb .icns .ico .im .j2c .j2k .jfif .jp2
.jpc .jpe .jpf .jpx .mpo .msp .pcd .pcx .psd .pxr .qoi .ras .rgb .rgba .sgi .tga .vda .vst
.xbm .xpm"""


class Reader(NamedTuple):
    """Its module has `read(source)`, which returns or yields samples."""

    module: str
    suffixes: str
    is_font: bool = False  # its names are a designer's, so two files may use one by chance

    def read(self, source: Source) -> Iterable[Sample]:
        samples: Iterable[Sample] = import_module(self.module).read(source)
        return samples


READERS = (
    Reader("som_tui.formats.read.jsonl", ".jsonl .ndjson"),
    Reader("som_tui.formats.read.json", ".json"),
    Reader("som_tui.formats.read.text", ".txt"),
    Reader("som_tui.formats.read.csv", ".csv .tsv"),
    Reader("som_tui.formats.read.outline", ".ttf .otf .ttc .otc .woff .woff2", is_font=True),
    Reader("som_tui.formats.read.bitmap", ".bdf .pcf .psf .psfu .hex .yaff", is_font=True),
    Reader("som_tui.formats.read.gfx", ".h", is_font=True),
    Reader("som_tui.formats.read.image", IMAGES),
)
BY_SUFFIX = {suffix: reader for reader in READERS for suffix in reader.suffixes.split()}
KINDS = " ".join(s for reader in READERS for s in reader.suffixes.split()[:6]) + " and other images"
