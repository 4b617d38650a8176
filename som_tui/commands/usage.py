"""The commands and their options."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from som_tui.errors import UserError
from som_tui.network import NETWORKS

FILES = "JSON Lines, text pictures, fonts, images or folders of them; - is standard input"


def parse(argv: Sequence[str] | None) -> Namespace:
    # These stand before or after a command. With no default, the one place can't undo the other.
    anywhere = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    anywhere.add_argument("--network", choices=NETWORKS, help="use this network, for this run")
    anywhere.add_argument("--data-dir", type=Path, metavar="DIR", help="keep the library here")
    anywhere.add_argument("--ascii", action="store_true", help="draw the app in ASCII alone")
    anywhere.add_argument("--json", action="store_true", help="print a command's result as JSON")
    parser = ArgumentParser(
        prog="som-tui",
        description="Draw a capital letter, and a Kohonen network reads it, learns it and files "
        "it. With no command, the app opens.",
        parents=[anywhere],
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, does: str, module: str = "") -> ArgumentParser:
        own = commands.add_parser(name, help=does, description=does, parents=[anywhere])
        own.set_defaults(module=module or name)
        return own

    own = command("read", "read each glyph, storing nothing")
    own.add_argument("files", nargs="+", metavar="FILE", help=FILES)

    own = command("evaluate", "print the recognition table of files, or of the library")
    own.add_argument("files", nargs="*", metavar="FILE", help=FILES)

    own = command("import", "teach glyphs that have a letter, and apply the rest", "import_")
    own.add_argument("files", nargs="+", metavar="FILE", help=FILES)
    own.add_argument("--font", metavar="NAME", help="file them all under this font")
    own.add_argument("--unlabelled", action="store_true", help="ignore the letters: apply all")

    command("list", "print the tree of letters and fonts")

    own = command("remove", "delete a font, and forget what was learnt from it")
    own.add_argument("font", metavar="FONT")
    own.add_argument("--force", action="store_true", help="don't ask")

    own = command("export", "write the library, or one font, to a file")
    own.add_argument("file", metavar="FILE", help=".jsonl, .txt, .bdf, .h; - is standard output")
    own.add_argument("--font", metavar="NAME", help="only this font")
    own.add_argument(
        "--format", type=_format, metavar="F", help="jsonl, text, bdf or c, whatever the suffix"
    )
    own.add_argument("--force", action="store_true", help="replace the file without asking")

    command("map", "print a Kohonen map of the library")
    command("demo", "show each letter being learnt with no teacher")

    defaults = Namespace(module="app", network=None, data_dir=None, ascii=False, json=False)
    return parser.parse_args(argv, defaults)


def _format(name: str) -> str:
    from som_tui.formats import format_for

    try:
        return format_for("", name)
    except UserError as error:
        raise ArgumentTypeError(error) from None
