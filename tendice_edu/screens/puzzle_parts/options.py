"""The form in which a user says what puzzles to make."""

from collections.abc import Iterable

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import operation_name, tables_text
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS
from tendice_edu.locales import _, listing, pgettext
from tendice_edu.puzzles.display import faces_text
from tendice_edu.puzzles.generator.recipe import USUAL_LEVEL, Recipe, parse_recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.levels import level_name
from tendice_edu.puzzles.puzzle import LEVELS
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_SIDES = (6, 10, 12, 20, 50, 100)
_GIVEN = "given"
_TABLES = [(2, 5, 10), (3, 4, 8), (6, 7, 9), (11, 12), *((table,) for table in range(2, 13))]


def _joined(values: Iterable[object]) -> str:
    return ",".join(map(str, values))


class PuzzleOptions:
    def __init__(self, ui: Ui, kind: str = "find") -> None:
        self._ui = ui
        self._chosen = {"kind": kind, "operation": "all", "level": str(USUAL_LEVEL), "numbers": "1-6"}
        self._given: Recipe | None = None
        self._goal = ""

    def start_from(self, recipe: Recipe) -> None:
        """Show this recipe. Whatever the lists lack is added to them."""
        self._given, self._goal = recipe, "" if recipe.goal is None else str(recipe.goal)
        self._chosen = {
            "kind": "mixed" if recipe.kinds == parse_recipe("mixed").kinds else _joined(recipe.kinds),
            "operation": "all" if recipe.operations == OPERATIONS else _joined(recipe.operations),
            "level": _joined(recipe.levels),
        }
        for numbers in self._options()["numbers"]:
            self._chosen["numbers"] = numbers
            if numbers != _GIVEN and self._recipe() == recipe:
                self._given = None
                break

    def set_levels(self, levels: Iterable[int]) -> None:
        self._chosen["level"] = _joined(levels)

    def change_options(self) -> None:
        self._goal = self._ui.fields.get("goal", self._goal).strip()
        for name, options in self._options().items():
            if self._ui.fields.get(name) in options:
                self._chosen[name] = self._ui.fields[name]
        if self._has_own_card:
            self._chosen["operation"] = "all"
        if self._chosen["numbers"] not in self._options()["numbers"]:
            self._chosen["numbers"] = "1-12"

    @property
    def _has_own_card(self) -> bool:
        """Such a kind takes no operation and no tables, and only it takes a goal."""
        return all(name in KINDS and KINDS[name].operation for name in self._chosen["kind"].split(","))

    def recipe(self) -> Recipe:
        self.change_options()
        return self._recipe()

    def _recipe(self) -> Recipe:
        kind, operation, level, numbers = self._chosen.values()
        goal = self._goal if self._has_own_card and self._goal else None
        if numbers == _GIVEN and self._given:
            return parse_recipe(kind, operation, level, self._given.faces, self._given.tables or None, goal)
        if numbers.startswith("x"):
            return parse_recipe(kind, operation, level, tables=numbers[1:])
        return parse_recipe(kind, operation, level, faces=numbers, goal=goal)

    def _options(self) -> dict[str, dict[str, str]]:
        numbers = {f"1-{sides}": _("1 to {highest}").format(highest=sides) for sides in _SIDES}
        has_tables = {"all", MULTIPLY, DIVIDE} & {*self._chosen["operation"].split(",")}
        if any(KINDS[name].operation for name in self._chosen["kind"].split(",") if name in KINDS):
            has_tables.clear()
        if has_tables:
            numbers |= {f"x{_joined(tables)}": tables_text(tables) for tables in _TABLES}
        if (given := self._given) and (has_tables or not given.tables):
            numbers[_GIVEN] = tables_text(given.tables) if given.tables else faces_text(given.faces)
        kinds = {name: kind.title() for name, kind in KINDS.items()}
        operations = {operation.value: operation_name(operation) for operation in OPERATIONS}
        levels = {str(level): f"{level} · {level_name(level)}" for level in LEVELS}
        return {
            "kind": self._with_several("kind", kinds) | {"mixed": pgettext("kinds", "A mix")},
            "operation": {"all": pgettext("operations", "A mix")}
            | self._with_several("operation", operations),
            "level": self._with_several("level", levels),
            "numbers": numbers,
        }

    def _with_several(self, name: str, options: dict[str, str]) -> dict[str, str]:
        chosen = self._chosen[name].split(",")
        return options | ({_joined(chosen): listing([options[one] for one in chosen])} if chosen[1:] else {})

    def draw(self) -> h.Node:
        labels = {
            "kind": _("Puzzle"),
            "operation": _("Operation"),
            "level": _("Level"),
            "numbers": _("Numbers"),
        }
        changed = self._ui.on(self.change_options, repeatable=True)
        fields = {
            name: parts.select(labels[name], name, options, self._chosen[name], **changed)
            for name, options in self._options().items()
        }
        if self._has_own_card:
            hints = {"inputmode": "numeric", "placeholder": pgettext("goals", "A mix"), "size": "7"}
            fields["operation"] = parts.text_field(_("Goal"), "goal", self._goal, **hints, **changed)
        return h.div(".td-pz-options")[fields.values()]
