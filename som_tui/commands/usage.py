"""The commands and their options."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from som_tui.font import SPACINGS
from som_tui.network import NETWORKS
from som_tui.options import add_characters, add_file_options, argument_type

FILES = "fonts, images, text pictures, CSV, JSON or folders of them; - is standard input"
FORMATS = "jsonl, text, bdf, c, max72xx, bytes or png, whatever the suffix"

# Each command's module and function, and what it does.
COMMANDS = {
    "read": ("reading.read", "read each glyph, storing nothing"),
    "identify": ("reading.identify", "print the text in a picture, and name its font"),
    "evaluate": ("reading.evaluate", "score files, or else the library"),
    "import": ("reading.import_", "teach glyphs that have a letter, and apply the rest"),
    "list": ("reviewing.list_", "print the tree of letters and fonts"),
    "clusters": ("reviewing.clusters", "print the families of fonts, or a character's styles"),
    "show": ("making.show", "print a text, set in a font"),
    "draft": ("making.draft", "draft the characters that a font lacks, from like fonts"),
    "remove": ("reviewing.remove", "delete fonts, and forget what was learnt from them"),
    "export": ("making.export", "write the library, or one font, to a file"),
    "map": ("studying.map_", "print a Kohonen map of the library"),
    "demo": ("studying.demo", "show each letter being learnt with no teacher"),
}


def parse(argv: Sequence[str] | None) -> Namespace:
    """Parse the command line. The result's `run` names the command's module and function."""
    argv = sys.argv[1:] if argv is None else argv
    defaults = Namespace(run="app.run", network=None, data_dir=None, ascii=False, json=False)
    # These may stand before or after a command. A default would overwrite what was given before.
    anywhere = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    anywhere.add_argument("--network", choices=NETWORKS, help="use this network, for this run")
    anywhere.add_argument("--data-dir", type=Path, metavar="DIR", help="keep the library here")
    anywhere.add_argument("--ascii", action="store_true", help="draw the app in ASCII alone")
    anywhere.add_argument("--json", action="store_true", help="print a command's result as JSON")
    parser = ArgumentParser(
        prog="som-tui",
        description="Draw a letter, and a Kohonen network reads it, learns it and files it. "
        "With no command, the app opens.",
        parents=[anywhere],
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (run, does) in COMMANDS.items():
        if name in argv:
            subparser = commands.add_parser(name, help=does, description=does, parents=[anywhere])
            subparser.set_defaults(run=run)
            _add_options(subparser, name)
        else:  # Only listing the other commands, without their options, makes starting quicker.
            commands.add_parser(name, help=does, add_help=False)
    return parser.parse_args(argv, defaults)


def _add_options(parser: ArgumentParser, command: str) -> None:
    """Add one command's arguments to its parser."""
    match command:
        case "read" | "evaluate" | "import":
            how_many = "*" if command == "evaluate" else "+"
            parser.add_argument("files", nargs=how_many, metavar="FILE", help=FILES)
            add_file_options(parser, importing=command == "import")
            parser.set_defaults(unlabelled=command == "read")
        case "identify":
            parser.add_argument(
                "files", nargs="+", metavar="FILE", help="a screenshot of pixel text"
            )
            add_file_options(parser, importing=False)
        case "list":
            parser.add_argument("--doubtful", action="store_true", help="only the samples marked !")
        case "clusters":
            parser.add_argument("character", nargs="?", metavar="CHARACTER")
        case "show":
            parser.add_argument("font", metavar="FONT")
            parser.add_argument("text", metavar="TEXT")
            parser.add_argument("--spacing", choices=SPACINGS, help="instead of the font's spacing")
        case "draft":
            parser.add_argument("font", metavar="FONT")
            parser.add_argument("--accept", action="store_true", help="add the drafts to the font")
            add_characters(parser)
        case "remove":
            parser.add_argument("fonts", nargs="+", metavar="FONT")
            parser.add_argument("--force", action="store_true", help="don't ask")
        case "export":
            _add_export_options(parser)


def _add_export_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help=".jsonl .txt .bdf .h .png; - is standard output"
    )
    parser.add_argument("--font", metavar="NAME", help="only this font")
    parser.add_argument("--format", type=argument_type(_format), metavar="F", help=FORMATS)
    parser.add_argument("--spacing", choices=SPACINGS, help="instead of the font's spacing")
    add_characters(parser)
    parser.add_argument(
        "--only", metavar="TEXT", help="only the characters in this text, and the space"
    )
    parser.add_argument("--force", action="store_true", help="replace the file without asking")


def _format(name: str) -> str:
    """Check the value of --format."""
    from som_tui.formats import format_for

    return format_for("", name)
