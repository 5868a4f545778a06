"""What the views of both games of 10 Dice share, as JSON values."""

from collections.abc import Iterable
from typing import Any

from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.rounds import Standing
from tendice_edu.locales import _


def plain_dice(dice: Iterable[Die]) -> list[dict[str, Any]]:
    return [{"id": die.number, "word": die.entry.word} for die in dice]


def plain_standing(seen: Standing) -> dict[str, Any]:
    return {
        "players": [*seen.players, *[_("Computer")] * (len(seen.seats) - len(seen.players))],
        "language": seen.rules.words.language,
        "stage": seen.stage,
        "tray": plain_dice(seen.tray),
        "rounds": [
            {
                "player": played.ideafier,
                "words": [entry.word for entry in played.words],
                "word_count": played.word_count,
                "idea": played.idea,
                "guesses": [text for attempt in played.tries for text in attempt.texts],
                "hints": list(played.hints),
                "result": played.result,
            }
            for played in seen.rounds
        ],
        "waiting": list(seen.waiting),
        "outcome": seen.outcome,
    }
