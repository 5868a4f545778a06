"""`tendice kit`: print the parts for playing at a table."""

import argparse

from tendice_edu.cli.worksheet import add_page_options, report
from tendice_edu.locales import _
from tendice_edu.printing.kits.kit import PARTS, kit

_PASSED_ON = (
    *("parts", "components", "tables", "operation", "pack", "topics", "translations", "rolls"),
    *("level", "count", "choices", "key", "pictures", "seed", "title", "paper"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="pool|words|word-puzzles", help=_("Dice Pool, 10 Dice, or a sheet of word puzzles"))
    add_page_options(parser)
    parts = _("only these parts, with commas: for pool, {pool}; for words, {words}")
    add("--parts", help=parts.format(**{game: ",".join(names) for game, names in PARTS.items()}))
    add("--components", metavar="FILE", help=_("for pool: your own cards, dice and chairs"))
    add("--tables", metavar="6,7", help=_("for pool: dice and cards for these times tables"))
    add("--operation", metavar="OP", help=_("for pool: keep to cards of this operation"))
    add("--pack", metavar="NAME|FILE", help=_("for words: a pack such as fr-a1, or your own list"))
    add("--topics", help=_("for words: only these topics, with commas"))
    add(
        "--translations", metavar="L", default=False, help=_("for words: print each meaning in this language")
    )
    add("--no-pictures", dest="pictures", action="store_false", help=_("for words: leave out the pictures"))
    add("--rolls", metavar="N", help=_("for words: the rolls on the worksheet, three to a page"))
    add("--level", metavar="0-3", help=_("for word-puzzles: one level, in place of easy to hard"))
    add("--count", metavar="N", help=_("for word-puzzles: how many"))
    add("--choices", action="store_true", help=_("for word-puzzles: four answers to tick"))
    add("--no-key", dest="key", action="store_false", help=_("for word-puzzles: leave out the key"))


def run(arguments: argparse.Namespace) -> None:
    report(kit(arguments.game, arguments.output, **{name: getattr(arguments, name) for name in _PASSED_ON}))
