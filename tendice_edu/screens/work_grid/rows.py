"""What the grid shows: a row for each pupil, and the state of each of their questions."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from tendice_edu import markup as h
from tendice_edu.learners.classroom import Member
from tendice_edu.learners.store.records import Ending, Outcome, Record
from tendice_edu.learners.stuck import Here, Stuck
from tendice_edu.learners.task_records import count_done
from tendice_edu.locales import N_, _
from tendice_edu.ui.session import Handler, Ui


class State(StrEnum):
    """Each has its own symbol in the stylesheet."""

    NOT_STARTED = "none"
    WORKING = "working"
    UNAIDED = "unaided"
    HELPED = "helped"
    WRONG = "wrong"
    PUT_RIGHT = "put-right"
    SKIPPED = "skipped"

    @property
    def spoken(self) -> str:
        return _(_SPOKEN[self])


_SPOKEN = {
    State.NOT_STARTED: N_("not started"),
    State.WORKING: N_("working on it"),
    State.UNAIDED: N_("right unaided"),
    State.HELPED: N_("right with help"),
    State.WRONG: N_("wrong"),
    State.PUT_RIGHT: N_("wrong, then put right"),
    State.SKIPPED: N_("skipped"),
}


class Row(NamedTuple):
    """`number` stands for the pupil in the page, and `name` is the one to show, which may be a stand-in."""

    member: Member
    number: int
    name: str
    total: int
    records: Sequence[Record]
    places: Mapping[int, Record]
    here: Here | None
    stuck: Stuck | None

    def state(self, place: int) -> State:
        record, is_open = self.places.get(place), self.here is not None and self.here.place == place
        if record is None:
            return State.WORKING if is_open else State.NOT_STARTED
        if (outcome := record.outcome) is Outcome.OPEN:
            return State.SKIPPED if record.skipped and not is_open else State.WORKING
        if outcome is Outcome.WRONG and record.ending is Ending.SOLVED:
            return State.PUT_RIGHT
        return State(outcome.value)

    @property
    def done(self) -> int:
        return count_done(self.total, self.places.values())


def symbol(state: State) -> h.Element:
    return h.span(".td-wg-sign", data_state=state.value)


def legend() -> h.Element:
    return h.ul(".td-wg-legend")[(h.li[symbol(state), state.spoken] for state in State)]


def cell_label(row: Row, place: int, state: str) -> str:
    return _("{name}, question {number}: {state}").format(name=row.name, number=place + 1, state=state)


def toggle(ui: Ui, label: str, handler: Handler, is_on: bool, *arguments: int, **more: Any) -> h.Element:
    return ui.button(label, handler, *arguments, repeatable=True, aria_pressed=str(is_on).lower(), **more)
