"""Attempts and progress files for tests, made without the generator."""

from datetime import UTC, datetime, timedelta
from itertools import count

from tendice_edu.arithmetic.operations import Card, Operation, value
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.store.records import Attempt, Mistake, new_id
from tendice_edu.learners.store.roster import Roster
from tendice_edu.workspace import Workspace

DICE = {"add": (4, 3), "subtract": (6, 2), "multiply": (8, 7), "divide": (12, 3)}
ADDS_FOR_MULTIPLY = Mistake("other_operation", Operation.MULTIPLY, Operation.ADD)
_minutes = count()


def fact(operation, *dice):
    return Removal(dice, Operation(operation), value(Operation(operation), dice))


def attempt(operation="add", correct=True, level=2, *, dice=None, hints=0, seconds=20.0, mistakes=()):
    practised = fact(operation, *(dice or DICE[operation]))
    return Attempt(
        id=new_id(),
        time=datetime(2025, 3, 3, tzinfo=UTC) + timedelta(minutes=next(_minutes)),
        code="MADE-UP",
        kind="find",
        level=level,
        difficulty=level,
        dice=(*practised.dice, 1),
        cards=(Card(practised.operation, practised.goal),),
        facts=(practised,),
        correct=correct,
        seconds=seconds,
        hints=hints,
        mistakes=tuple(mistakes),
    )


def steady(level, rounds=12):
    """Three right in four at this level, in every operation."""
    return [
        attempt(operation, (turn + place) % 4 != 3, level)
        for turn in range(rounds)
        for place, operation in enumerate(DICE)
    ]


def roster(folder=None):
    return Roster(folder or Workspace.of_user().progress)


def enrol(folder, name, attempts):
    journal = roster(folder).open(name).journal
    journal.change()
    journal.add(attempts)
    return journal


def small_class(folder):
    """Ada is strong, Bo adds when he should multiply, Cy is middling, and Di has hardly begun."""
    enrol(folder, "Ada", [attempt(operation, True, 5) for _round in range(8) for operation in DICE])
    before = steady(2)
    enrol(
        folder, "Bo", before + [attempt("multiply", False, 2, mistakes=[ADDS_FOR_MULTIPLY]) for _ in range(8)]
    )
    enrol(folder, "Cy", steady(3))
    enrol(folder, "Di", [attempt(), attempt()])
    return folder
