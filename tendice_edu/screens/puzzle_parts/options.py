"""The form in which a user says what puzzles to make."""

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import operation_name, tables_text
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS
from tendice_edu.locales import _, pgettext
from tendice_edu.puzzles.generator.recipe import USUAL_LEVEL, Recipe, parse_recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.levels import level_name
from tendice_edu.puzzles.puzzle import LEVELS
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_SIDES = (6, 10, 12, 20, 50, 100)
_TABLES = [(2, 5, 10), (3, 4, 8), (6, 7, 9), (11, 12), *((table,) for table in range(2, 13))]


class PuzzleOptions:
    def __init__(self, ui: Ui, kind: str = "find") -> None:
        self._ui = ui
        self._chosen = {"kind": kind, "operation": "all", "level": str(USUAL_LEVEL), "numbers": "1-6"}

    def change_options(self) -> None:
        for name, options in self._options().items():
            if self._ui.fields.get(name) in options:
                self._chosen[name] = self._ui.fields[name]
        if self._chosen["numbers"] not in self._options()["numbers"]:
            self._chosen["numbers"] = "1-12"

    def recipe(self) -> Recipe:
        self.change_options()
        kind, operation, level, numbers = self._chosen.values()
        if numbers.startswith("x"):
            return parse_recipe(kind, operation, level, tables=numbers[1:])
        return parse_recipe(kind, operation, level, faces=numbers)

    def _options(self) -> dict[str, dict[str, str]]:
        numbers = {f"1-{sides}": _("1 to {highest}").format(highest=sides) for sides in _SIDES}
        if self._chosen["operation"] in ("all", MULTIPLY, DIVIDE):
            for tables in _TABLES:
                numbers["x" + ",".join(map(str, tables))] = tables_text(tables)
        return {
            "kind": {name: kind.title() for name, kind in KINDS.items()}
            | {"mixed": pgettext("kinds", "A mix")},
            "operation": {"all": pgettext("operations", "A mix")}
            | {operation.value: operation_name(operation) for operation in OPERATIONS},
            "level": {str(level): f"{level} · {level_name(level)}" for level in LEVELS},
            "numbers": numbers,
        }

    def draw(self) -> h.Node:
        labels = {
            "kind": _("Puzzle"),
            "operation": _("Operation"),
            "level": _("Level"),
            "numbers": _("Numbers"),
        }
        changed = self._ui.on(self.change_options, repeatable=True)
        return h.div(".td-pz-options")[
            (
                parts.select(labels[name], name, options, self._chosen[name], **changed)
                for name, options in self._options().items()
            )
        ]
