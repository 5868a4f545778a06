"""Dice Pool and 10 Dice as arithmetic and language lessons.

The names in `__all__` are the public interface. The modules behind them are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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
    "puzzle": "puzzles.making",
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
    "use_language": "locales",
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
    "puzzle_maker",
    "wall",
    "class_round",
)

if TYPE_CHECKING:
    # The same names, for editors and type checkers, which run no code.
    from collections.abc import Callable

    from tendice_edu.arithmetic.solver import Removal as Removal
    from tendice_edu.arithmetic.solver import best_removal as best_removal
    from tendice_edu.arithmetic.solver import removals as removals
    from tendice_edu.explanations.explanation import Explanation as Explanation
    from tendice_edu.explanations.explanation import explain as explain
    from tendice_edu.explanations.probability import odds as odds
    from tendice_edu.explanations.probability import plot_chance as plot_chance
    from tendice_edu.explanations.verdict import Verdict as Verdict
    from tendice_edu.explanations.verdict import check as check
    from tendice_edu.games.dice_pool.simulation import simulate as simulate
    from tendice_edu.games.opening import load_game as load_game
    from tendice_edu.games.opening import new_game as new_game
    from tendice_edu.hosts.notebook import ScreenWidget
    from tendice_edu.hosts.notebook import choose as choose
    from tendice_edu.hosts.notebook import home as home
    from tendice_edu.learners.coach.coach import Coach as Coach
    from tendice_edu.locales import use_language as use_language
    from tendice_edu.printing.kits.kit import kit as kit
    from tendice_edu.printing.worksheets.worksheet import worksheet as worksheet
    from tendice_edu.puzzles.generator.batch import generate as generate
    from tendice_edu.puzzles.making import puzzle as puzzle
    from tendice_edu.puzzles.puzzle import Puzzle as Puzzle
    from tendice_edu.puzzles.puzzle import from_code as from_code
    from tendice_edu.words.lists.reader import read_words as read_words
    from tendice_edu.words.partner.guesses import guess as guess
    from tendice_edu.words.referee.rulings import Ruling as Ruling
    from tendice_edu.words.referee.rulings import referee as referee
    from tendice_edu.words.wordlist import WordList as WordList

    dice_pool: Callable[..., ScreenWidget]
    play: Callable[..., ScreenWidget]
    practice: Callable[..., ScreenWidget]
    assignments: Callable[..., ScreenWidget]
    tables_check: Callable[..., ScreenWidget]
    class_report: Callable[..., ScreenWidget]
    word_grid: Callable[..., ScreenWidget]
    word_teams: Callable[..., ScreenWidget]
    word_puzzles: Callable[..., ScreenWidget]
    word_list_editor: Callable[..., ScreenWidget]
    worksheet_maker: Callable[..., ScreenWidget]
    puzzle_maker: Callable[..., ScreenWidget]
    wall: Callable[..., ScreenWidget]
    class_round: Callable[..., ScreenWidget]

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
