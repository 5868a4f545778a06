"""`tendice show`: one puzzle with its worked solution."""

import argparse

from tendice_edu.cli.options import add_json, add_language, print_json
from tendice_edu.locales import _
from tendice_edu.puzzles.display import layout_text, small_print
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import from_code
from tendice_edu.puzzles.solutions.solution import solution

_MOST_LISTED = 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", nargs="+", metavar="CODE", help=_("the code printed beside the puzzle"))
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    puzzle = from_code(" ".join(arguments.code))
    if arguments.json:
        print_json(puzzle.to_dict())
        return
    kind, worked = KINDS[puzzle.kind], solution(puzzle)
    listed = [f"  {answer}" for answer in worked.answers[:_MOST_LISTED]]
    if len(worked.answers) > _MOST_LISTED:
        listed.append("  …")
    paragraphs = [
        [small_print(puzzle), kind.question(puzzle), layout_text(puzzle)],
        [worked.summary or _("Answer:"), *listed],
        [str(worked.reasons)] if worked.reasons else [],
        *([str(explanation)] for explanation in worked.explanations),
    ]
    print("\n\n".join("\n".join(lines) for lines in paragraphs if lines))
