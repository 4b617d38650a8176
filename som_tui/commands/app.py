"""`som-tui` with no command: the app."""

from argparse import Namespace

from som_tui.library import Library
from som_tui.ui.terminal import prepare


def run(options: Namespace) -> int:
    prepare()
    library = Library(options.data_dir, options.network)
    from som_tui.ui.app import SomApp  # Textual reads its settings as it is imported.

    return SomApp(library, options.ascii).run_to_end()
