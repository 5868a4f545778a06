"""Narrowing practice to some operations or times tables."""

from tendice_edu.arithmetic.notation import operation_name, tables_text
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS, Operation
from tendice_edu.learners.store.records import Focus
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.recipe import parse_recipe

WITH_TABLES = (MULTIPLY, DIVIDE)


def parse_focus(operation: object = None, tables: object = None) -> Focus:
    """Read the options as `generate` does. Tables alone mean multiplying and dividing."""
    if operation is None and tables is None:
        return Focus()
    recipe = parse_recipe(operation=operation, tables=tables)
    operations = tuple(one for one in OPERATIONS if operation is not None and one in recipe.operations)
    return Focus(operations, tuple(sorted(recipe.tables or ())))


def operations_in(focus: Focus) -> tuple[Operation, ...]:
    return focus.operations or (WITH_TABLES if focus.tables else OPERATIONS)


def focus_text(focus: Focus) -> str:
    """Name what is practised: "Multiply · 6 and 7 times tables"."""
    parts = [operation_name(operation) for operation in focus.operations]
    return " · ".join([*parts, tables_text(focus.tables)] if focus.tables else parts) or _(
        "A bit of everything"
    )
