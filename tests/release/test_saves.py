"""Games that the release saved, with every kind of move between them, open where they were left."""

import html
import re
import shutil

import pytest

import tendice_edu as td
from tests.release.released import SAMPLES, sample

# For each save, some of what the released screen showed or spoke once it was open.
SHOWN = sample("release-1-saves/shown.json")

# A move of Dice Pool is a list, so its fields are counted.
ROUND = {"guess": "texts", "judge": "accepted", "hint": "text overruled", "record": "text", "finish": ""}
MOVES = {
    "tendice-dice-pool": {"bid": 5, "choose": 1, "reroll": 2, "remove": 3, "sacrifice": 2, "seat": 2},
    "tendice-word-grid": ROUND
    | {
        "roll": "keep",
        "pass": "player",
        "idea": "player die space text word_count overruled known concept ready_hints",
    },
    "tendice-word-teams": ROUND
    | {
        "roll": "",
        "claim": "team",
        "take": "die",
        "withdraw": "",
        "idea": "player text word_count overruled",
        "wait": "seconds",
        "pause": "paused",
        "lengthen": "seconds",
        "setclock": "seconds",
        "endbonus": "",
    },
}


def perceived(page):
    """Return the text of a page, and the names that a screen reader speaks."""
    names = re.findall(r'aria-label="([^"]*)"', page)
    return html.unescape(" ".join([*re.sub("<[^>]+>", " ", page).split(), *names]))


def described(move):
    return (move[0], len(move) - 1) if isinstance(move, list) else (move.pop("move"), " ".join(move))


@pytest.mark.parametrize("name", SHOWN)
def test_a_released_save_opens_where_it_was_left(name, home):
    kind = sample(f"release-1-saves/{name}")["format"]
    (home / "games" / kind).mkdir(parents=True)
    shutil.copy(SAMPLES / "release-1-saves" / name, home / "games" / kind)
    screen = getattr(td, kind.removeprefix("tendice-").replace("-", "_"))(resume=True)
    assert screen.page["notices"] == ""
    assert [text for text in SHOWN[name] if text not in perceived(screen.page["html"])] == []


@pytest.mark.parametrize("kind", MOVES)
def test_the_saves_use_every_released_move(kind):
    saves = [sample(f"release-1-saves/{name}") for name in SHOWN]
    used = {described(move) for save in saves if save["format"] == kind for move in save["moves"]}
    assert used == set(MOVES[kind].items())
