"""Rebuild the units that `shape` ships with. It takes about four minutes and 2.2 GB of memory.

    python -m som_tui.training

It needs the extra `fonts` and these Debian 12 packages, and uses no other fonts:

    apt-get install console-data console-setup-linux xfonts-75dpi xfonts-base xfonts-terminus \\
        fonts-3270 fonts-aenigma fonts-apropal fonts-bajaderka fonts-bebas-neue fonts-breip \\
        fonts-bwht fonts-cherrybomb fonts-comfortaa fonts-comic-neue fonts-courier-prime \\
        fonts-dancingscript fonts-dejavu-core fonts-dejavu-extra fonts-dkg-handwriting \\
        fonts-dustin fonts-engadget fonts-eurofurence fonts-f500 fonts-femkeklaver \\
        fonts-ferrite-core fonts-freefont-ttf fonts-georgewilliams fonts-humor-sans fonts-jura \\
        fonts-kaushanscript fonts-klaudia-berenika fonts-lato fonts-leckerli-one \\
        fonts-liberation fonts-linex fonts-lobster fonts-millimetre fonts-monofur fonts-ocr-a \\
        fonts-open-sans fonts-opendyslexic fonts-play fonts-radisnoir fonts-roboto-slab \\
        fonts-rufscript fonts-sjfonts fonts-staypuft fonts-tomsontalks fonts-ubuntu-title \\
        fonts-urw-base35

It is seeded, so one machine always makes the same file. Another may round differently.
"""

import sys

import numpy as np

from som_tui.errors import UserError
from som_tui.network import shipped, untrained
from som_tui.training import corpus, fonts, units

PACKAGES = __doc__.partition("apt-get install")[2].partition("\n\n")[0].replace("\\", "").split()
SEED = 0
DRAFT_STEPS = 2000  # enough to tell letters from ornaments


def rebuild() -> None:
    paths = fonts.files(PACKAGES)
    rng = np.random.default_rng(SEED)
    print("Drawing letters")
    samples = corpus.drawn(rng)
    # The font readers ask the shipped units which fonts are symbols. A draft stands in for those,
    # so that the new units owe nothing to the old, which may not even fit the features any more.
    units.train(samples, rng, DRAFT_STEPS).save()
    print(f"Reading {len(paths):,} font files")
    samples += corpus.printed(paths, untrained("shape"), rng)
    print(f"Training on {len(samples):,} glyphs")
    units.train(samples, rng).save()
    print(f"Wrote {shipped.PATH}")


def main() -> None:
    old = shipped.PATH.read_bytes()
    try:
        rebuild()
    except BaseException as error:
        shipped.PATH.write_bytes(old)  # Never leave the draft in place.
        if isinstance(error, UserError):
            sys.exit(str(error))
        raise


if __name__ == "__main__":
    main()
