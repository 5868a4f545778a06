"""`tendice puzzles`: generate puzzles."""

import argparse
import sys

from tendice_edu.arithmetic.notation import written
from tendice_edu.cli.options import add_json, add_language, add_seed, print_json
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.display import layout_text
from tendice_edu.puzzles.generation import USUAL_COUNT, exactly
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.recipe import Recipe, parse_recipe


def add_puzzle_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `recipe_from` reads."""
    kinds = _("find (the default), most, every, missing, choose, clear or mixed; or several, with commas")
    parser.add_argument("--kind", metavar="K", help=kinds)
    operations = _("add, subtract, multiply or divide; or several, with commas (default: all)")
    parser.add_argument("--operation", metavar="O", help=operations)
    parser.add_argument("--level", metavar="1-5", help=_("one level, or a span such as 2-4 (default: 2)"))
    parser.add_argument("--faces", metavar="1-12", help=_("what a die can show, up to 200 (default: 1-6)"))
    parser.add_argument("--tables", metavar="6,7", help=_("keep to these times tables"))


def recipe_from(arguments: argparse.Namespace) -> Recipe:
    return parse_recipe(
        arguments.kind, arguments.operation, arguments.level, arguments.faces, arguments.tables
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add_puzzle_options(parser)
    parser.add_argument("--count", metavar="N", default=USUAL_COUNT, help=_("how many (default: 10)"))
    parser.add_argument("--answers", action="store_true", help=_("print the answers after the puzzles"))
    add_seed(parser)
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    batch = exactly(recipe_from(arguments), arguments.count, arguments.seed)
    footer = ngettext("{count} puzzle, from seed {seed}.", "{count} puzzles, from seed {seed}.", len(batch))
    footer = footer.format(count=len(batch), seed=batch.seed)
    if arguments.json:
        print_json([puzzle.to_dict() for puzzle in batch])
        if arguments.seed is None:
            print(footer, file=sys.stderr)
        return
    width = len(str(len(batch)))
    for number, puzzle in enumerate(batch, 1):
        print(f"{number:>{width}}. {KINDS[puzzle.kind].question(puzzle)}  [{puzzle.code}]")
        print(f"{'':>{width}}  {layout_text(puzzle)}")
    if arguments.answers:
        print("", _("Answers"), sep="\n")
        for number, puzzle in enumerate(batch, 1):
            removals = "; ".join(written(puzzle.cards[place], dice) for place, dice in puzzle.answer)
            print(f"{number:>{width}}.", *filter(None, [KINDS[puzzle.kind].summary(puzzle), removals]))
    print(f"\n{footer}", _("For a worked solution, run: tendice show CODE"))
