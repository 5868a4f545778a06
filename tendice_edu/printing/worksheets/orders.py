"""What a user asks to have printed, checked, and the command that would print it again."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, short_list, whole_number
from tendice_edu.locales import _, speaking, voice
from tendice_edu.printing.pdf.renderer import command_line
from tendice_edu.printing.worksheets.style import Style
from tendice_edu.puzzles.display import faces_text
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe, parse_tables
from tendice_edu.puzzles.kinds import MIXED
from tendice_edu.puzzles.kinds.drafter import TABLE_LENGTH
from tendice_edu.puzzles.packs.pack import Pack, load_pack
from tendice_edu.puzzles.packs.titles import SINGLE_TABLES
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.spreadsheets.class_list import ClassList, read_class_list

FACTS = "facts"
USUAL_COUNT = 12
MAX_SHEETS = 2000
MAX_ON_A_SHEET = 1000
MAX_IN_A_SET = 24_000


@dataclass(frozen=True, slots=True)
class Chosen:
    """Puzzles that exist already. `pack` names where they came from, if that was a pack."""

    puzzles: tuple[Puzzle, ...]
    pack: str | None = None
    title: str | None = None


@dataclass(frozen=True, slots=True)
class TableFacts:
    """In place of puzzles, all the facts of these times tables."""

    tables: tuple[int, ...]

    @property
    def title(self) -> str:
        return _("Times tables") if self.tables[1:] else _(SINGLE_TABLES[f"table-{self.tables[0]}"])


Source = Recipe | Chosen | TableFacts


@dataclass(frozen=True, slots=True)
class Order:
    """`names` has an entry for each sheet: None leaves its line blank."""

    source: Source
    count: int
    names: tuple[str | None, ...]
    same: bool
    seed: int
    notes: tuple[str, ...] = ()

    @property
    def differs(self) -> bool:
        """Whether there are several sheets, each with its own puzzles."""
        return len(self.names) > 1 and not self.same


def parse_order(source: Source, count: object, sheets: object, names: Any, same: bool, seed: object) -> Order:
    wanted = None if sheets is None else whole_number(sheets, _("The number of sheets"), 1, MAX_SHEETS)
    listed, notes = _names(names)
    if wanted is not None and wanted < len(listed):
        raise TenDiceError(
            _(
                "The class list has {names} names, which is more than the number of sheets. "
                "Leave that number out."
            ).format(names=len(listed))
        )
    everyone = (*listed, *[None] * ((wanted or len(listed) or 1) - len(listed)))
    if isinstance(source, TableFacts):
        count = TABLE_LENGTH * len(source.tables)
    elif count is None:
        count = _usual_count(source, alike=same or len(everyone) == 1)
    each = whole_number(count, _("The number of puzzles on a sheet"), 1, MAX_ON_A_SHEET)
    check_size(each * len(everyone))
    return Order(source, each, everyone, bool(same), seed_or_drawn(seed), notes)


def check_size(puzzles: int) -> None:
    if puzzles > MAX_IN_A_SET:
        message = _("That is {count} puzzles, and one file holds at most {most}. Print one class at a time.")
        raise TenDiceError(message.format(count=puzzles, most=MAX_IN_A_SET))


def _usual_count(source: Recipe | Chosen, alike: bool) -> int:
    if isinstance(source, Recipe):
        return USUAL_COUNT
    return min(len(source.puzzles), MAX_ON_A_SHEET if alike else USUAL_COUNT)


def _names(names: Any) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if names is None:
        return (), ()
    notes: tuple[str, ...] = ()
    if isinstance(names, str | os.PathLike):
        names = read_class_list(names)
    if isinstance(names, ClassList):
        names, notes = names.names, names.notes
    listed = tuple(map(person_name, short_list(names, _("The names"), MAX_SHEETS)))
    if not listed:
        raise TenDiceError(_("The list of names is empty. Add some, or leave it out."))
    return listed, notes


def parse_source(pack: Any, **options: Any) -> Source:
    """Return where the puzzles come from. The options are those of `parse_recipe`."""
    if pack is None:
        kind = options.get("kind")
        is_facts = isinstance(kind, str) and kind.strip().casefold() == FACTS
        return _table_facts(**options | {"kind": None}) if is_facts else parse_recipe(**options)
    if any(option is not None for option in options.values()):
        raise TenDiceError(
            _("A pack brings its own puzzles. Leave out the kind, operation, level, faces and tables.")
        )
    if isinstance(pack, str | os.PathLike):
        return chosen_pack(load_pack(pack), Path(pack).name)
    if isinstance(pack, Pack):
        return chosen_pack(pack, pack.name)
    return Chosen(given_puzzles([pack] if isinstance(pack, Puzzle) else pack))


def _table_facts(tables: Any = None, **others: Any) -> TableFacts:
    chosen = () if tables is None else parse_tables(tables)
    if not chosen or not set(chosen) <= set(TABLES) or any(option is not None for option in others.values()):
        raise TenDiceError(
            _("A sheet of facts needs tables from 2 to 12, such as 7, and no operation, level or faces.")
        )
    return TableFacts(chosen)


def chosen_pack(pack: Pack, name: str) -> Chosen:
    return Chosen(given_puzzles(pack.puzzles), name, pack.shown_title())


def given_puzzles(puzzles: Any) -> tuple[Puzzle, ...]:
    """Return these puzzles or codes as puzzles, each once."""
    listed = short_list(puzzles, _("The puzzles"), MAX_IN_A_SET)
    if not listed:
        raise TenDiceError(_("There are no puzzles to print. Give at least one."))
    distinct: dict[object, Puzzle] = {}
    for item in listed:
        puzzle = item if isinstance(item, Puzzle) else from_code(item)
        distinct.setdefault(puzzle.identity, puzzle)
    return tuple(distinct.values())


def small_print(order: Order, style: Style) -> str:
    """Return the options that give these sheets again."""
    source, (language, signs) = order.source, (voice().language, voice().signs)
    if isinstance(source, Chosen) and source.pack is None:
        return "tendice_edu"
    has_puzzles = not isinstance(source, TableFacts)
    with speaking("en"), speaking(language) as usual:
        options = {
            **_source_options(source),
            "count": order.count if has_puzzles else None,
            "sheets": len(order.names) if len(order.names) > 1 else None,
            "same": order.same,
            "seed": order.seed if has_puzzles else None,
            "paper": style.paper,
            "large-print": style.large_print,
            "no-codes": not style.codes,
            "language": language if language != "en" else None,
            "signs": signs if signs != usual.signs else None,
            "address": style.address,
        }
    return command_line("worksheet", options)


def _source_options(source: Source) -> dict[str, Any]:
    if isinstance(source, TableFacts):
        return {"kind": FACTS, "tables": _spans(source.tables)}
    return _recipe_options(source) if isinstance(source, Recipe) else {"pack": source.pack}


def _recipe_options(recipe: Recipe) -> dict[str, Any]:
    usual = parse_recipe(recipe.kinds, recipe.operations, tables=recipe.tables or None, goal=recipe.goal)
    faces = _spans(recipe.faces) if len(recipe.faces) > 1 else f"{recipe.faces[0]}-{recipe.faces[0]}"
    return {
        "kind": "mixed" if recipe.kinds == MIXED else ",".join(recipe.kinds),
        "operation": None if recipe.operations == OPERATIONS else ",".join(recipe.operations),
        "level": _spans(recipe.levels),
        "faces": None if recipe.faces == usual.faces else faces,
        "tables": _spans(recipe.tables) or None,
        "goal": recipe.goal,
    }


def _spans(numbers: Sequence[int]) -> str:
    """Write 1, 2, 3, 5 as it is typed: "1-3,5"."""
    return faces_text(numbers).replace("–", "-").replace(" ", "")
