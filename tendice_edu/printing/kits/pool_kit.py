"""What the kit for Dice Pool holds: its rules, the mat, the cards, and dice to fold."""

from collections import Counter
from typing import Any

from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, OPERATIONS, SUBTRACT, Card, Dice
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die
from tendice_edu.art.pool import chair, clock, snack
from tendice_edu.art.svg import drawing, line
from tendice_edu.games.dice_pool.components import Components, colour_name
from tendice_edu.games.dice_pool.tables import table_facts, topic_of
from tendice_edu.locales import _
from tendice_edu.printing.kits.rules import dice_pool_rules
from tendice_edu.printing.pdf.renderer import picture

PARTS = ("rules", "mat", "cards", "nets")

_BREAKS = (10, 12, 14, 16, 18)
_SAMPLES = {
    Card(ADD, 9): (4, 3, 1, 1),
    Card(SUBTRACT, 3): (6, 2, 1),
    Card(MULTIPLY, 12): (3, 2, 2),
    Card(DIVIDE, 2): (6, 3, 1),
}


def pool_kit(components: Components) -> dict[str, Any]:
    """Return the data of pool.typ."""
    return {
        "rules": dice_pool_rules(components),
        "removal": _removal(components),
        "mat": _mat(components),
        "cards": [_card(card) for card in components.cards],
        "treats": [
            {
                "snack": treat.snack,
                "picture": picture(snack(treat.effect, paper=True)),
                "action": treat.action,
                "rule": treat.rule,
            }
            for treat in components.treats
        ],
        "dice": [
            {
                "colour": colour_name(colour),
                "faces": [
                    _die(face, colour, components, to_roll=True) for face in components.faces_of(number)
                ],
            }
            for number, colour in enumerate(components.dice)
        ],
        "says": {
            "cards": _("Lifeguard and Treat cards"),
            "cards-lead": _("Print on card if you can, so that nothing shows through. Cut along the dashes."),
            "treat": _("Treat"),
            "nets": _("Dice"),
            "nets-lead": _(
                "Colour each die in. Cut along the outline, fold on the dots, and glue the tabs inside."
            ),
        },
    }


def _card(card: Card) -> dict[str, str | None]:
    return picture(card_face(card, paper=True), card_text(card))


def _die(face: int, colour: str, components: Components, to_roll: bool = False) -> dict[str, str | None]:
    drawn = die(face, colour, numerals=(numerals := components.faces[-1] > 6), paper=True)
    if numerals and to_roll:
        # A die lands any way up, and a 6 must not be read as a 9.
        drawn = drawing(100, 100, drawn, line("M34 80H66", 4, "#000"))
    return picture(drawn, _("Die showing {value}").format(value=face))


def _samples(components: Components) -> list[tuple[Card, Dice]]:
    if components.tables:
        facts = list(table_facts(topic_of(components)))
        return [facts[0], facts[len(facts) // 2], facts[-1]]
    kept = components.operations or OPERATIONS
    return [(card, dice) for card, dice in _SAMPLES.items() if card.operation in kept]


def _removal(components: Components) -> dict[str, Any]:
    return {
        "title": _("Making a goal"),
        "text": _(
            "Use two or more dice, and only your card’s sign. To subtract or divide, start with the largest "
            "die. A division must leave no remainder. To multiply or divide, use at most one 1."
        ),
        "samples": [{"card": _card(card), "sum": written(card, dice)} for card, dice in _samples(components)],
        "dice": [
            {
                "picture": _die(components.faces[0], colour, components),
                "count": count,
                "name": colour_name(colour),
            }
            for colour, count in Counter(components.dice).items()
        ],
    }


def _mat(components: Components) -> dict[str, Any]:
    return {
        "title": _("The pool"),
        "lead": _("Mark the time with a counter. Roll the dice into the water, and sit them on the chairs."),
        "breaks": [
            {
                "clock": picture(clock(hour, paper=True)),
                "time": f"{hour}:00",
                "note": {10: _("long game"), 12: _("start"), 18: _("last break")}.get(hour, ""),
            }
            for hour in _BREAKS
        ],
        "groups": [
            {"name": colour_name(colour), "size": size, "chair": picture(chair(colour, paper=True))}
            for colour, size in components.chairs
        ],
        "reward": _("A full row earns a treat."),
        "grey": _("Grey chairs"),
        "grey-lead": _("For any number of dice. No treats here."),
        "grey-chair": picture(chair("grey", paper=True)),
    }
