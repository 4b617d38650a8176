"""Running the full-screen app, which is what `som-tui` does when given no command."""

import gc
from argparse import Namespace

from som_tui.commands import console
from som_tui.terminal import prepare


def run(options: Namespace) -> int:
    prepare()
    gc.disable()  # Start-up makes little garbage, so collection is off until the first frame.
    library = console.open_library(options)
    # Textual reads its settings on import, so it is imported only after `prepare` has set them.
    from som_tui.ui.app import SomApp

    return SomApp(library, options.ascii).run_to_end()
