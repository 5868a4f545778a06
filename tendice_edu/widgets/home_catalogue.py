"""The activities that a home page offers, and what a link to one may fix.

A link's options come from strangers, so each is a choice from a list or a short value, and never a path.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

import tendice_edu
from tendice_edu import storage
from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, shown, whole_number
from tendice_edu.locales import N_, _, speaking
from tendice_edu.widgets import home_art
from tendice_edu.words.text import WORD_LANGUAGES

if TYPE_CHECKING:
    from tendice_edu.widgets.screen import ScreenWidget

LONGEST_VALUE = 80


@dataclass(frozen=True)
class Option:
    """`choices` maps each value to its label. Without it the value is typed, as in `example`."""

    name: str
    label: str
    choices: Callable[[], Mapping[str, str]] | None = None
    convert: Callable[[str], object] = str
    example: str = ""

    def read(self, value: str) -> object:
        if self.choices is not None:
            return self.convert(one_of(value, _(self.label), self.choices()))
        if len(value) > LONGEST_VALUE:
            raise TenDiceError(_("“{value}” is too long for a link. Shorten it.").format(value=shown(value)))
        return self.convert(value)


@dataclass(frozen=True)
class Activity:
    """`screen` is the public function behind it. A game can be resumed."""

    name: str
    screen: str
    title: str
    blurb: str
    art: Callable[[], Markup]
    options: tuple[Option, ...] = ()
    is_game: bool = False
    for_teacher: bool = False

    def arguments(self, options: Mapping[str, str]) -> dict[str, Any]:
        """Turn a link's options into the screen's arguments. Empty and unknown ones are left out."""
        values = {
            option.name: option.read(value)
            for option in self.options
            if (value := str(options.get(option.name, "")).strip())
        }
        return _puzzle_arguments(values) if self.screen == "play" else values


def _switch(name: str, label: str) -> Option:
    return Option(name, label, lambda: {"yes": _("Yes"), "no": _("No")}, lambda value: value == "yes")


def _operations() -> dict[str, str]:
    return {operation.value: operation_name(operation) for operation in Operation}


def _kinds() -> dict[str, str]:
    from tendice_edu.puzzles.kinds import KINDS

    return {name: kind.title() for name, kind in KINDS.items()} | {"mixed": _("All kinds")}


def _levels() -> dict[str, str]:
    from tendice_edu.puzzles.grading import level_name

    return {str(level): f"{level} ({level_name(level)})" for level in range(1, 6)}


def puzzle_packs_folder() -> Path:
    """Return where a teacher's own packs are kept, so that a link can name them."""
    return storage.data_folder() / "puzzle-packs"


def _own_puzzle_packs() -> dict[str, Path]:
    return {f"own-{path.stem.casefold()}": path for path in sorted(puzzle_packs_folder().glob("[!.]*.*"))}


def _puzzle_packs() -> dict[str, str]:
    from tendice_edu.puzzles.shelf import TITLES

    own = {name: path.stem for name, path in _own_puzzle_packs().items()}
    return own | {name: _(title) for name, title in TITLES.items()}


def _tables(text: str) -> list[int]:
    from tendice_edu.puzzles.recipe import parse_recipe

    return list(parse_recipe(tables=text).tables or ())


def _puzzle_arguments(values: dict[str, Any]) -> dict[str, Any]:
    given = [values.pop(name) for name in ("pack", "code") if name in values]
    if len(given) + bool(values.keys() - {"seed"}) > 1:
        raise TenDiceError(
            _("Choose a pack, or a puzzle code, or options for new puzzles. Clear the others.")
        )
    return values | {"puzzles": given[0]} if given else values


def _word_packs() -> dict[str, str]:
    from tendice_edu.words.builtin import PACK_NAMES, pack_title
    from tendice_edu.words.packs import saved_packs

    own = {pack.path.stem.casefold(): pack.words.title for pack in saved_packs()[0]}
    return own | {name: pack_title(name) for name in PACK_NAMES if name not in own}


def _word_pack(name: str) -> object:
    from tendice_edu.words.packs import saved_packs

    return next((pack.words for pack in saved_packs()[0] if pack.path.stem.casefold() == name), name)


_OPERATION = Option("operation", N_("Operation"), _operations)
_TABLES = Option("tables", N_("Times tables"), convert=_tables, example="6, 7")
_SEED = Option("seed", N_("Seed"), convert=lambda text: whole_number(text, _("The seed"), 0, 10**9))
_WORDS = (
    Option("pack", N_("Word list"), _word_packs, _word_pack),
    Option(
        "translations",
        N_("Meanings in"),
        lambda: WORD_LANGUAGES | {"none": _("No meanings")},
        lambda value: value != "none" and value,
    ),
)

_ALL = (
    Activity(
        "dice-pool",
        "dice_pool",
        N_("Dice Pool"),
        N_("Use sums to empty the pool."),
        home_art.dice_pool,
        (
            _switch("hard", N_("Hard game")),
            _switch("long", N_("Long game")),
            _switch("open_cards", N_("Open cards")),
        ),
        is_game=True,
    ),
    Activity(
        "puzzles",
        "play",
        N_("Dice puzzles"),
        N_("Find the dice that make the goal."),
        home_art.puzzles,
        (
            Option(
                "pack", N_("Puzzle pack"), _puzzle_packs, lambda name: _own_puzzle_packs().get(name, name)
            ),
            Option("kind", N_("Kind of puzzle"), _kinds),
            _OPERATION,
            Option("level", N_("Level"), _levels, int),
            _TABLES,
            _SEED,
            Option("code", N_("Puzzle code"), convert=lambda text: tendice_edu.from_code(text)),
        ),
    ),
    Activity(
        "practice",
        "practice",
        N_("Practice"),
        N_("A short set of puzzles, just right for you."),
        home_art.practice,
        (_OPERATION, _TABLES),
    ),
    Activity(
        "word-grid",
        "word_grid",
        N_("10 Dice"),
        N_("Think of an idea that joins the words."),
        home_art.word_grid,
        (*_WORDS, _switch("super_hard", N_("Super hard"))),
        is_game=True,
    ),
    Activity(
        "word-teams",
        "word_teams",
        N_("10 Dice in teams"),
        N_("Race the other team with your ideas."),
        home_art.word_teams,
        _WORDS,
        is_game=True,
    ),
    Activity(
        "word-puzzles",
        "word_puzzles",
        N_("Word puzzles"),
        N_("Look at the words and find the idea."),
        home_art.word_puzzles,
        (*_WORDS, Option("level", N_("Level"), lambda: {level: level for level in "123"}, int), _SEED),
    ),
    Activity(
        "report",
        "class_report",
        N_("Class report"),
        N_("See who needs help with what."),
        home_art.report,
        for_teacher=True,
    ),
    Activity(
        "worksheets",
        "worksheet_maker",
        N_("Worksheets and keys"),
        N_("Print a set for the class."),
        home_art.worksheets,
        for_teacher=True,
    ),
    Activity(
        "word-lists",
        "word_list_editor",
        N_("Word lists"),
        N_("Play with your own words."),
        home_art.word_lists,
        for_teacher=True,
    ),
)
ACTIVITIES = {activity.name: activity for activity in _ALL}


def find_activity(name: object) -> Activity:
    return ACTIVITIES[one_of(name, _("The activity"), ACTIVITIES)]


def open_activity(
    name: str,
    options: Mapping[str, str],
    *,
    language: str | None = None,
    signs: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    learner: str | None = None,
    progress: str | None = None,
) -> "ScreenWidget":
    """Build an activity's screen. Practice keeps to `learner`, and the report reads `progress`, a folder."""
    with speaking(language, signs):
        activity = find_activity(name)
        arguments = {"seed": seed} | activity.arguments(options)
        if activity.is_game:
            arguments["resume"] = resume
        if activity.screen == "word_grid" and learner is not None:
            arguments["players"] = [learner]
        elif activity.screen == "practice" and learner is not None:
            arguments |= {"learner": learner, "locked": True}
        elif activity.screen == "word_puzzles":
            arguments["learner"] = learner
        elif activity.screen == "class_report":
            arguments["sources"] = progress
        screen: ScreenWidget = getattr(tendice_edu, activity.screen)(**arguments)
        return screen
