"""The questions that each pupil got wrong at the first try, as puzzles to do again."""

from collections.abc import Iterator
from typing import Any

from tendice_edu.arithmetic.facts import FACTS, TOPIC
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.records import Attempt, Outcome, Recall, Record
from tendice_edu.learners.task_records import by_place, task_records
from tendice_edu.puzzles.packs.entries import read_entry
from tendice_edu.words.puzzles.puzzle import WordPuzzle


def missed_codes(classroom: Classroom, work: Assignment) -> dict[str, list[Any]]:
    """Return codes by pupil's key. A pupil who missed nothing is left out."""
    missed = {}
    for key, records in task_records(classroom, work.id, Assignments(classroom).members(work)).items():
        counted = sorted(by_place(work.task_for(key), records).items())
        wrong = (record for _place, record in counted if record.outcome is Outcome.WRONG)
        if codes := [code for record in wrong for code in _codes(record, work.codes_for(key))]:
            missed[key] = codes
    return missed


def _codes(record: Record, dealt: tuple[Any, ...]) -> Iterator[Any]:
    if isinstance(record, Attempt):
        yield record.code
    elif isinstance(record, Recall) and record.topic == TOPIC:
        # A typed fact comes back with one of its factors hidden.
        for fact in filter(None, (FACTS.get(item) for item, _well in record.items)):
            entry = {"kind": "missing", "dice": [fact.large, None], "card": f"multiply {fact.result}"}
            yield read_entry(entry | {"faces": "1-12"}, {}).code
    elif isinstance(record, Recall):
        asked = ((code, WordPuzzle.from_code(code)) for code in dealt)
        wanted = record.question, record.solution
        yield from [code for code, one in asked if (one.question, one.answer.word) == wanted][:1]
