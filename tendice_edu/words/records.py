"""The parts that both kinds of saved game share: the rules with their words, and the list of moves."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, get_args

from tendice_edu.words.packs import dump_pack, load_pack
from tendice_edu.words.rounds import Rules


def dump_rules(rules: Rules) -> dict[str, Any]:
    # The words go with the game, so that it opens after its list has been changed or deleted.
    words = json.loads(dump_pack(rules.words))
    return {"paper": rules.paper, "strict_accents": rules.strict_accents, "words": words}


def load_rules(document: dict[str, Any]) -> Rules:
    words = load_pack(json.dumps(document["words"]).encode(), "words")
    return Rules(words, bool(document["paper"]), bool(document["strict_accents"]))


def dump_moves(moves: Iterable[Any]) -> list[dict[str, Any]]:
    return [{"move": type(move).__name__.lower(), **asdict(move)} for move in moves]


def load_moves(written: Iterable[dict[str, Any]], kinds: object) -> list[Any]:
    """Return the moves. `kinds` is the union of their classes."""
    classes = {kind.__name__.lower(): kind for kind in get_args(kinds)}
    return [
        classes[fields["move"]](
            **{
                name: tuple(value) if isinstance(value, list) else value
                for name, value in fields.items()
                if name != "move"
            }
        )
        for fields in written
    ]
