"""The parts that both kinds of saved game share: the rules with their words, and the list of moves."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tendice_edu.games.ten_dice.rounds import Finish, Guess, Hint, Judge, Record, Rules, StandIn
from tendice_edu.words.lists.pack_format import load_pack

# Saves hold these names, and those of each move's fields. None may change.
SHARED = {
    "guess": Guess,
    "judge": Judge,
    "hint": Hint,
    "record": Record,
    "finish": Finish,
    "stand_in": StandIn,
}
VERSION = 2


def dump(rules: Rules, moves: Iterable[Any], kinds: Mapping[str, type]) -> dict[str, Any]:
    names = {kind: name for name, kind in kinds.items()}
    written = [{"move": names[type(move)], **_fields(move)} for move in moves]
    return {
        # The first release can still open a game that was played at one device.
        "version": VERSION if any(each.get("by") or "playing" in each for each in written) else 1,
        "moves": written,
        "paper": rules.paper,
        "strict_accents": rules.strict_accents,
        "words": rules.pack,
    }


def _fields(move: Any) -> dict[str, Any]:
    return {key: value for key in move.__slots__ if (value := getattr(move, key)) or key != "by"}


def load_rules(saved: dict[str, Any]) -> Rules:
    return _rules(json.dumps(saved["words"]), bool(saved["paper"]), bool(saved["strict_accents"]))


@lru_cache(maxsize=32)
def _rules(pack: str, paper: bool, strict_accents: bool) -> Rules:
    """A class plays on the same few lists, so its saves share their words."""
    return Rules(load_pack(pack.encode(), "words"), paper, strict_accents)


def load_move(written: dict[str, Any], kinds: Mapping[str, type]) -> Any:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in written.items()}
    return kinds[str(fields.pop("move"))](**fields)
