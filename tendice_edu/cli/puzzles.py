"""`tendice puzzles`: generate puzzles."""

import argparse
import sys
from collections.abc import Sequence

from tendice_edu.cli.options import add_json, add_language, add_seed, print_json
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.display import layout_text
from tendice_edu.puzzles.generator.batch import USUAL_COUNT, exactly
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.packs.pack import load_pack
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solutions.solution import listed_answers, written_answers


def add_puzzle_options(parser: argparse.ArgumentParser, more_kinds: str = "") -> None:
    """Add the options that `recipe_from` reads."""
    kinds = _(
        "find (the default), most, every, missing, choose, clear, mixed or combine; or several, with commas"
    )
    parser.add_argument("--kind", metavar="K", help=f"{kinds}; {more_kinds}" if more_kinds else kinds)
    operations = _("add, subtract, multiply or divide; or several, with commas (default: all)")
    parser.add_argument("--operation", metavar="O", help=operations)
    parser.add_argument("--level", metavar="1-5", help=_("one level, or a span such as 2-4 (default: 2)"))
    parser.add_argument("--faces", metavar="1-12", help=_("what a die can show, up to 200 (default: 1-6)"))
    parser.add_argument("--tables", metavar="6,7", help=_("keep to these times tables"))
    parser.add_argument("--goal", metavar="N", help=_("one goal for every puzzle of the kind combine"))


def recipe_from(arguments: argparse.Namespace) -> Recipe:
    return parse_recipe(
        arguments.kind,
        arguments.operation,
        arguments.level,
        arguments.faces,
        arguments.tables,
        arguments.goal,
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add_puzzle_options(parser)
    parser.add_argument("--count", metavar="N", help=_("how many (default: 10)"))
    parser.add_argument("--pack", help=_("list a ready-made pack, or check and list a pack file"))
    parser.add_argument("--answers", action="store_true", help=_("print the answers after the puzzles"))
    add_seed(parser)
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    puzzles, source = _generated(arguments) if arguments.pack is None else _packed(arguments)
    if arguments.json:
        print_json([puzzle.to_dict() for puzzle in puzzles])
        if arguments.seed is None and arguments.pack is None:
            print(source, file=sys.stderr)
        return
    width = len(str(len(puzzles)))
    for number, puzzle in enumerate(puzzles, 1):
        print(f"{number:>{width}}. {KINDS[puzzle.kind].question(puzzle)}  [{puzzle.code}]")
        print(f"{'':>{width}}  {layout_text(puzzle)}")
    if arguments.answers:
        print("", _("Answers"), sep="\n")
        for number, puzzle in enumerate(puzzles, 1):
            ways = listed_answers(puzzle) if KINDS[puzzle.kind].operation else written_answers(puzzle)
            print(f"{number:>{width}}.", *filter(None, [KINDS[puzzle.kind].summary(puzzle), ", ".join(ways)]))
    print(f"\n{source}", _("For a worked solution, run: tendice show CODE"))


def _generated(arguments: argparse.Namespace) -> tuple[Sequence[Puzzle], str]:
    count = USUAL_COUNT if arguments.count is None else arguments.count
    batch = exactly(recipe_from(arguments), count, arguments.seed)
    line = ngettext("{count} puzzle, from seed {seed}.", "{count} puzzles, from seed {seed}.", len(batch))
    return batch, line.format(count=len(batch), seed=batch.seed)


def _packed(arguments: argparse.Namespace) -> tuple[Sequence[Puzzle], str]:
    wishes = ("kind", "operation", "level", "faces", "tables", "goal", "count", "seed")
    if wish := next((wish for wish in wishes if getattr(arguments, wish) is not None), None):
        message = _("A pack has its own puzzles. Leave out --pack or --{option}.")
        raise TenDiceError(message.format(option=wish))
    pack = load_pack(arguments.pack)
    count = len(pack.puzzles)
    line = ngettext("{count} puzzle, from “{title}”.", "{count} puzzles, from “{title}”.", count)
    return pack.puzzles, line.format(count=count, title=pack.shown_title())
