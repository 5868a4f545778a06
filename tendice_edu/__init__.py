"""Dice Pool and 10 Dice as arithmetic and language lessons.

The names in `__all__` are the public interface. The modules behind them are private.
"""

from importlib import import_module
from typing import Any

from tendice_edu.errors import FileError as FileError
from tendice_edu.errors import IllegalMove as IllegalMove
from tendice_edu.errors import TenDiceError as TenDiceError

# Each name is imported on first use, so that `import tendice_edu` is instant.
_HOMES = {
    "Removal": "arithmetic.solver",
    "best_removal": "arithmetic.solver",
    "removals": "arithmetic.solver",
    "Verdict": "explanations.verdict",
    "check": "explanations.verdict",
    "Explanation": "explanations.explanation",
    "explain": "explanations.explanation",
    "odds": "explanations.probability",
    "plot_chance": "explanations.probability",
    "new_game": "games.opening",
    "load_game": "games.opening",
    "simulate": "games.dice_pool.simulation",
    "Puzzle": "puzzles.puzzle",
    "generate": "puzzles.generator.batch",
    "from_code": "puzzles.puzzle",
    "WordList": "words.wordlist",
    "read_words": "words.lists.reader",
    "Ruling": "words.referee.rulings",
    "referee": "words.referee.rulings",
    "guess": "words.partner.guesses",
    "Coach": "learners.coach.coach",
    "worksheet": "printing.worksheets.worksheet",
    "kit": "printing.kits.kit",
    "choose": "hosts.notebook",
    "home": "hosts.notebook",
}
_SCREENS = (
    "dice_pool",
    "play",
    "practice",
    "assignments",
    "tables_check",
    "class_report",
    "word_grid",
    "word_teams",
    "word_puzzles",
    "word_list_editor",
    "worksheet_maker",
    "wall",
    "class_round",
)

__all__ = ["FileError", "IllegalMove", "TenDiceError", *_HOMES, *_SCREENS]


def _load(module: str, name: str) -> Any:
    return getattr(import_module(f"{__name__}.{module}"), name)


def __getattr__(name: str) -> Any:
    if name in _SCREENS:
        globals()[name] = _load("hosts.notebook", "as_widget")(_load(f"screens.{name}", name))
    elif name in _HOMES:
        globals()[name] = _load(_HOMES[name], name)
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
