"""`tendice worksheet`: print worksheets and their key."""

import argparse
import sys

from tendice_edu.cli.options import add_json, add_language, add_seed, print_json
from tendice_edu.cli.puzzles import add_puzzle_options
from tendice_edu.inputs import short_list, whole_number
from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.worksheets.orders import MAX_SHEETS, USUAL_COUNT
from tendice_edu.printing.worksheets.worksheet import worksheet
from tendice_edu.spreadsheets.budget import MAX_COLUMNS
from tendice_edu.spreadsheets.class_list import ClassList, read_class_list
from tendice_edu.spreadsheets.name_columns import NAME_PARTS

_PASSED_ON = (
    *("kind", "operation", "level", "faces", "tables", "goal", "pack", "count", "seed"),
    *("sheets", "names", "same", "title", "key", "codes", "paper", "large_print", "one_sided"),
    "address",
)


def add_page_options(parser: argparse.ArgumentParser) -> None:
    """Add what every command that prints takes."""
    parser.add_argument("-o", "--output", required=True, metavar="FILE.pdf", help=_("the file to write"))
    parser.add_argument("--title", metavar="T", help=_("the title at the top of the page"))
    parser.add_argument(
        "--paper", metavar="a4|letter", help=_("the size of the paper, if not your country’s")
    )
    add_seed(parser)
    add_language(parser)


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    """Add what every command that prints children's sheets takes."""
    add = parser.add_argument
    add("--key", default="answers", metavar="none|answers|worked", help=_("the key: answers unless given"))
    add("--no-codes", dest="codes", action="store_false", help=_("leave the puzzles’ codes off, for a test"))
    add("--large-print", action="store_true", help=_("larger dice, type and lines"))
    add(
        "--one-sided",
        action="store_true",
        help=_("leave out the blank backs that keep each sheet on its own leaves"),
    )


def report(printout: Printout, *, quiet: bool = False) -> None:
    for note in printout.notes:
        print(note, file=sys.stderr)
    if not quiet:
        print(_("Saved “{path}”.").format(path=printout.path))


def configure(parser: argparse.ArgumentParser) -> None:
    add_page_options(parser)
    add_puzzle_options(parser, _("or facts, for all the facts of --tables with their derivations"))
    add = parser.add_argument
    add("--pack", metavar="NAME|FILE", help=_("take the puzzles from a pack"))
    add(
        "--count",
        metavar="N",
        help=_("puzzles on each sheet: {usual} unless given").format(usual=USUAL_COUNT),
    )
    add(
        "--sheets", metavar="N", help=_("a class set of so many sheets, up to {most}").format(most=MAX_SHEETS)
    )
    add(
        "--names",
        metavar="FILE",
        help=_("a class set with a sheet for each name in a text, CSV or xlsx file"),
    )
    add("--name-columns", metavar="F,L", help=_("the column of the names, or those of first and last names"))
    add("--same", action="store_true", help=_("give everyone the same puzzles"))
    add("--address", metavar="URL", help=_("the class’s address, printed on each page with a QR code"))
    add_sheet_options(parser)
    add_json(parser)


def _class_list(path: str, columns: str | None) -> ClassList:
    places = [] if columns is None else short_list(columns.split(","), _("The columns"), 3)
    parts = zip(places, NAME_PARTS[len(places) > 1 :], strict=False)
    roles = {whole_number(place, _("A column"), 1, MAX_COLUMNS) - 1: part for place, part in parts}
    return read_class_list(path, roles=roles, option="--name-columns {}")


def run(arguments: argparse.Namespace) -> None:
    if arguments.names is not None:
        arguments.names = _class_list(arguments.names, arguments.name_columns)
    printout = worksheet(arguments.output, **{name: getattr(arguments, name) for name in _PASSED_ON})
    report(printout, quiet=arguments.json)
    if arguments.json:
        print_json(
            [
                {"name": name, "puzzles": [puzzle.to_dict() for puzzle in puzzles]}
                for name, puzzles in printout.sheets
            ]
        )
    else:
        print(_("Seed: {seed}").format(seed=printout.seed))
