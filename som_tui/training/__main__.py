"""Rebuild the units that `shape` ships with. It takes about fifteen minutes and 5 GB of memory.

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
from numpy.random import Generator

from som_tui.errors import UserError
from som_tui.network.shape import shipped
from som_tui.network.shape.network import Shape
from som_tui.sample import Sample
from som_tui.training import corpus, fonts, units

PACKAGES = __doc__.partition("apt-get install")[2].partition("\n\n")[0].replace("\\", "").split()
SEED = 0
# training steps for a first, rough network, which only tells letters from ornaments
ROUGH_STEPS = 2000


def training_glyphs(rng: Generator) -> list[Sample]:
    """Return all the training samples: generated glyphs, and glyphs from Debian's fonts."""
    paths = fonts.files(PACKAGES)
    print("Drawing characters")
    samples = corpus.drawn(rng)
    # Train a rough network to pick out the legible fonts, so as not to depend on the old units.
    rough = Shape(units.train(samples, rng, ROUGH_STEPS))
    print(f"Reading {len(paths):,} font files")
    return samples + corpus.printed(paths, rough, rng)


def main() -> None:
    rng = np.random.default_rng(SEED)
    try:
        samples = training_glyphs(rng)
    except UserError as error:
        sys.exit(str(error))
    print(f"Training on {len(samples):,} glyphs")
    units.train(samples, rng).save(shipped.PATH)
    print(f"Wrote {shipped.PATH}")


if __name__ == "__main__":
    main()
