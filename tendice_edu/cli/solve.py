"""`tendice solve 6,3,2,1,1 x 6`"""

import argparse

from tendice_edu.arithmetic.limits import parse_card, parse_dice, split_numbers
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.arithmetic.solver import removals
from tendice_edu.cli.options import add_json, add_language, print_json
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.explanation import explain
from tendice_edu.locales import _, ngettext


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dice", help=_("the dice, with commas between: 6,3,2,1,1"))
    parser.add_argument("operation", help=_("add, subtract, multiply or divide, or one of + - x /"))
    parser.add_argument("goal", help=_("the number to make"))
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    dice, card = parse_dice(split_numbers(arguments.dice)), parse_card(arguments.operation, arguments.goal)
    if not dice:
        raise TenDiceError(_("Give the dice, with commas between: 6,3,2,1,1."))
    found = removals(dice, *card)
    if arguments.json:
        print_json([list(removal.dice) for removal in found])
        return
    print(card_text(card))
    if not found:
        print(_("These dice have no removal."))
        return
    print(ngettext("{count} removal:", "{count} removals:", len(found)).format(count=len(found)))
    print(*(f"  {removal}" for removal in found), sep="\n")
    print("", _("The best, explained:"), explain(found[0].dice, *card), sep="\n")
