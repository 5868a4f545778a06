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
VERSION = 3
# The version that brought each field or move. A field that is not in use is left out, and the save has the
# lowest version that holds it, so that an earlier release can still open most games.
_SINCE = {"by": 2, "playing": 2, "verdict": 3, "excuse": 3}


def dump(rules: Rules, moves: Iterable[Any], kinds: Mapping[str, type]) -> dict[str, Any]:
    names = {kind: name for name, kind in kinds.items()}
    written = [{"move": names[type(move)], **_fields(move)} for move in moves]
    used = {name for each in written for name in (*each, each["move"])}
    return {
        "version": max((_SINCE.get(name, 1) for name in used), default=1),
        "moves": written,
        "paper": rules.paper,
        "strict_accents": rules.strict_accents,
        "words": rules.pack,
    }


def _fields(move: Any) -> dict[str, Any]:
    fields = ((key, getattr(move, key)) for key in move.__slots__)
    return {key: value for key, value in fields if key not in _SINCE or value not in (None, ())}


def load_rules(saved: dict[str, Any]) -> Rules:
    return _rules(json.dumps(saved["words"]), bool(saved["paper"]), bool(saved["strict_accents"]))


@lru_cache(maxsize=32)
def _rules(pack: str, paper: bool, strict_accents: bool) -> Rules:
    """A class plays on the same few lists, so its saves share their words."""
    return Rules(load_pack(pack.encode(), "words"), paper, strict_accents)


def load_move(written: dict[str, Any], kinds: Mapping[str, type]) -> Any:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in written.items()}
    return kinds[str(fields.pop("move"))](**fields)
