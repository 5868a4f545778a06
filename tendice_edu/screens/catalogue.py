"""The activities that a home page offers, and what a link to one may fix.

A link's options come from strangers, so each is a choice from a list or a short value, and never a path.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, shown, whole_number
from tendice_edu.locales import N_, Voice, _, voice
from tendice_edu.screens import tile_art
from tendice_edu.ui.session import Screen
from tendice_edu.words.languages.names import language_name, languages
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.workspace import Workspace

LONGEST_VALUE = 80
# Web servers refuse an address of more than 8,000 letters.
LONGEST_WORK = 7500
PUZZLES, PRACTICE, WORDS, WORK = "puzzles", "practice", "word-puzzles", "work"
TOGETHER, ANSWER = "together", "answer"
_MAKER = "make-your-own"


@dataclass(frozen=True)
class Option:
    """`choices` maps each value to its label. Without it the value is typed, as in `example`.

    `own` finds the teacher's files that are choices too, each with its label, and `load` opens one.
    `unset` says what leaving it out gives. Without that, the form that sets work asks for a choice.
    `more` finds further choices that need no file, and `unlisted` are values that a link may have too.
    `gone` finds files that are no longer offered, but still open.
    """

    name: str
    label: str
    choices: Callable[[], Mapping[str, str]] | None = None
    convert: Callable[[str], object] = str
    example: str = ""
    own: Callable[[Workspace], Mapping[str, tuple[str, Path]]] = lambda _workspace: {}
    load: Callable[[Path], object] = Path
    unset: str = ""
    longest: int = LONGEST_VALUE
    gone: Callable[[Workspace], Mapping[str, tuple[str, Path]]] = lambda _workspace: {}
    more: Callable[[Workspace], Mapping[str, str]] = lambda _workspace: {}
    unlisted: Callable[[], Container[str]] = tuple

    def labels(self, workspace: Workspace) -> dict[str, str]:
        own = {value: label for value, (label, _path) in self.own(workspace).items()}
        return own | dict(self.choices() if self.choices else {}) | dict(self.more(workspace)) | own

    def read(self, value: str, workspace: Workspace) -> object:
        if self.choices is not None and value not in self.unlisted():
            own = {**self.gone(workspace), **self.own(workspace)}
            chosen = one_of(
                value, _(self.label), dict.fromkeys([*own, *self.choices(), *self.more(workspace)])
            )
            return self.load(own[chosen][1]) if chosen in own else self.convert(chosen)
        if len(value) > self.longest:
            raise TenDiceError(_("“{value}” is too long for a link. Shorten it.").format(value=shown(value)))
        return self.convert(value)


@dataclass(frozen=True)
class Activity:
    """`screen` names the folder of its screen, and the function there that opens it.

    `questions` is how many it always asks, if that is fixed.
    """

    name: str
    screen: str
    title: str
    blurb: str
    art: Callable[[], Markup]
    options: tuple[Option, ...] = ()
    is_game: bool = False
    for_teacher: bool = False
    questions: int = 0

    def opener(self) -> Callable[..., Screen]:
        opener: Callable[..., Screen] = getattr(
            import_module(f"tendice_edu.screens.{self.screen}"), self.screen
        )
        return opener

    def arguments(self, options: Mapping[str, str], workspace: Workspace) -> dict[str, Any]:
        """Turn a link's options into the screen's arguments. Empty and unknown ones are left out."""
        values = {
            option.name: option.read(value, workspace)
            for option in self.options
            if (value := str(options.get(option.name, "")).strip())
        }
        return _puzzle_arguments(values) if self.screen == "play" else values


def _switch(name: str, label: str) -> Option:
    return Option(name, label, lambda: {"no": _("No"), "yes": _("Yes")}, lambda value: value == "yes")


def _help(name: str, label: str) -> Option:
    """A help is there unless the teacher takes it away."""
    return Option(
        name,
        label,
        lambda: {"no": _("No")},
        lambda value: value == "yes",
        unset=N_("Yes"),
        unlisted=lambda: ["yes"],
    )


def _operations() -> dict[str, str]:
    return {operation.value: operation_name(operation) for operation in OPERATIONS}


def _kinds() -> dict[str, str]:
    from tendice_edu.puzzles.kinds import KINDS

    return {name: kind.title() for name, kind in KINDS.items()} | {"mixed": _("All kinds")}


def _levels() -> dict[str, str]:
    from tendice_edu.puzzles.levels import level_name

    return {str(level): f"{level} ({level_name(level)})" for level in range(1, 6)}


def _puzzle_packs() -> dict[str, str]:
    from tendice_edu.puzzles.packs.titles import TITLES

    return {name: _(title) for name, title in TITLES.items()}


def _own_puzzle_packs(workspace: Workspace) -> Mapping[str, tuple[str, Path]]:
    from tendice_edu.screens.puzzle_parts.own_packs import own_packs

    return own_packs(workspace)


def _own_puzzle_pack(path: Path) -> object:
    from tendice_edu.screens.puzzle_parts.own_packs import own_pack

    return own_pack(path)


def _coded_puzzle(code: str) -> object:
    from tendice_edu.puzzles.puzzle import from_code

    return from_code(code)


def _tables(text: str) -> list[int]:
    from tendice_edu.puzzles.generator.recipe import parse_recipe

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

    return {name: pack_title(name) for name in PACK_NAMES}


def _own_word_packs(workspace: Workspace, folder: str = "") -> dict[str, tuple[str, Path]]:
    from tendice_edu.words.lists.packs import saved_packs

    packs, _problems = saved_packs(workspace.word_packs / folder)
    return {pack.path.stem.casefold(): (pack.words.title, pack.path) for pack in packs}


def _home_languages(workspace: Workspace) -> dict[str, str]:
    from tendice_edu.words.lists.packs import saved_packs

    packs, _problems = saved_packs(workspace.word_packs)
    codes = {code for pack in packs for entry in pack.words for code in entry.meanings}
    return {code: language_name(code) for code in sorted(codes)}


_PICTURES = _help("pictures", N_("Pictures"))
_HELPS = (_PICTURES, _help("word_bank", N_("Word bank")))
_OPERATION = Option("operation", N_("Operation"), _operations, unset=N_("Any"))
_TABLES = Option("tables", N_("Times tables"), convert=_tables, example="6, 7")
_SEED = Option("seed", N_("Seed"), convert=lambda text: whole_number(text, _("The seed"), 0, 10**9))
_WORD_LIST = (
    Option(
        "pack",
        N_("Word list"),
        _word_packs,
        own=_own_word_packs,
        gone=partial(_own_word_packs, folder="deleted"),
    ),
    Option(
        "translations",
        N_("Meanings in"),
        lambda: WORD_LANGUAGES | {"none": _("No meanings")},
        lambda value: value != "none" and value,
        unset=N_("The pupil’s language"),
        more=_home_languages,
        unlisted=languages,
    ),
)

_ALL = (
    Activity(
        "dice-pool",
        "dice_pool",
        N_("Dice Pool"),
        N_("Make the goal to empty the pool."),
        tile_art.dice_pool,
        (
            _switch("hard", N_("Hard game")),
            _switch("long", N_("Long game")),
            _switch("open_cards", N_("Open cards")),
            _TABLES,
            _OPERATION,
        ),
        is_game=True,
    ),
    Activity(
        "puzzles",
        "play",
        N_("Dice puzzles"),
        N_("Find the dice that make the goal."),
        tile_art.puzzles,
        (
            Option(
                "pack",
                N_("Puzzle pack"),
                _puzzle_packs,
                own=_own_puzzle_packs,
                load=_own_puzzle_pack,
                unset=N_("None: new puzzles"),
            ),
            Option("kind", N_("Kind of puzzle"), _kinds),
            _OPERATION,
            Option("level", N_("Level"), _levels, int),
            _TABLES,
            _SEED,
            Option("code", N_("Puzzle code"), convert=_coded_puzzle),
        ),
    ),
    Activity(
        "practice",
        "practice",
        N_("Practice"),
        N_("A short set of puzzles, just right for you."),
        tile_art.practice,
        (_OPERATION, _TABLES),
    ),
    Activity(
        _MAKER, "puzzle_maker", N_("Make your own"), N_("Build a puzzle for a friend."), tile_art.puzzle_maker
    ),
    Activity(
        "word-grid",
        "word_grid",
        N_("10 Dice"),
        N_("Think of an idea that joins the words."),
        tile_art.word_grid,
        (*_WORD_LIST, _switch("super_hard", N_("Super hard")), *_HELPS),
        is_game=True,
    ),
    Activity(
        "word-teams",
        "word_teams",
        N_("10 Dice in teams"),
        N_("Race the other team with your ideas."),
        tile_art.word_teams,
        (*_WORD_LIST, *_HELPS),
        is_game=True,
    ),
    Activity(
        "word-puzzles",
        "word_puzzles",
        N_("Word puzzles"),
        N_("Look at the words and find the idea."),
        tile_art.word_puzzles,
        (
            *_WORD_LIST,
            Option(
                "level",
                N_("Level"),
                lambda: {"0": _("Warm-up")} | {level: level for level in "123"},
                int,
                unset=N_("Easy to hard"),
            ),
            _switch("choices", N_("Choose among four answers")),
            _PICTURES,
            _SEED,
        ),
    ),
    Activity(
        "class-round",
        "class_round",
        N_("The whole class"),
        N_("One question for everyone."),
        tile_art.class_round,
        (_switch("approve", N_("Approve ideas")),),
        for_teacher=True,
    ),
    Activity(
        "wall",
        "wall",
        N_("On the wall"),
        N_("Show a puzzle on the projector."),
        tile_art.wall,
        (Option("code", N_("Puzzle code"), convert=_coded_puzzle), Option("table", N_("Table"))),
        for_teacher=True,
    ),
    Activity(
        "assignments",
        "assignments",
        N_("Assignments"),
        N_("Set work, and see it done."),
        tile_art.assignments,
        for_teacher=True,
    ),
    Activity(
        "report",
        "class_report",
        N_("Class report"),
        N_("See who needs help with what."),
        tile_art.report,
        for_teacher=True,
    ),
    Activity(
        "worksheets",
        "worksheet_maker",
        N_("Worksheets and keys"),
        N_("Print a set for the class."),
        tile_art.worksheets,
        for_teacher=True,
    ),
    Activity(
        "word-lists",
        "word_list_editor",
        N_("Word lists"),
        N_("Play with your own words."),
        tile_art.word_lists,
        for_teacher=True,
    ),
)
_WORK = Activity(
    WORK,
    "work",
    N_("Your work"),
    "",
    tile_art.assignments,
    (Option("id", N_("Your work")), Option("work", N_("Your work"), longest=LONGEST_WORK)),
)
_TABLES_CHECK = Activity(
    "tables-check", "tables_check", N_("Tables check"), "", tile_art.tables_check, questions=25
)

# A table keeps its game's options as they were typed.
_AT_A_TABLE = dict.fromkeys(
    ["game", "table", *(option.name for one in _ALL if one.is_game for option in one.options)]
)
_TOGETHER = Activity(
    TOGETHER,
    TOGETHER,
    N_("Play together"),
    N_("Join a table, each on your own device."),
    tile_art.together,
    tuple(Option(name, N_("Play together")) for name in _AT_A_TABLE),
)
_CLASS_TABLES = Activity(
    "tables",
    "class_tables",
    N_("Game tables"),
    N_("Deal the class, and watch."),
    tile_art.class_tables,
    for_teacher=True,
)
_ANSWER = Activity(ANSWER, "class_answer", N_("The whole class"), "", tile_art.class_round)

TILES = {activity.name: activity for activity in _ALL}
SERVED_TILES = {one.name: one for one in (_TOGETHER, _CLASS_TABLES)} | TILES
"""Only a class server has tables."""
ACTIVITIES = SERVED_TILES | {WORK: _WORK, ANSWER: _ANSWER}
"""All that an address can open. The tables check is not among them: only a teacher turns that on."""
ASSIGNABLE = {one.name: one for one in (*_ALL, _TABLES_CHECK) if not one.for_teacher and one.name != _MAKER}


def find_activity(name: object) -> Activity:
    return ACTIVITIES[one_of(name, _("The activity"), ACTIVITIES)]


def find_assignable(name: object) -> Activity:
    return ASSIGNABLE[one_of(name, _("The activity"), ASSIGNABLE)]


@dataclass(frozen=True)
class Link:
    """What an address asks for. `options` are still as they were typed."""

    activity: str
    options: Mapping[str, str] = field(default_factory=dict)
    voice: Voice = field(default_factory=voice)
    resume: bool = False


def link_from_call(activity: object, options: Mapping[str, object]) -> Link | None:
    """Return the link that the arguments of `td.home` stand for."""
    found = None if activity is None else TILES[one_of(activity, _("The activity"), TILES)]
    for name in options:
        if found is None or not found.options:
            raise TenDiceError(_("There is no option “{name}” here. Leave it out.").format(name=shown(name)))
        one_of(name, _("The option"), (option.name for option in found.options))
    texts = {name: _as_in_a_link(value) for name, value in options.items()}
    return Link(found.name, texts) if found else None


def _as_in_a_link(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
