"""Marking one pupil's sheet. The teacher's taps are a draft, which counts only once it is confirmed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tendice_edu import storage
from tendice_edu.arithmetic.facts import TOPIC, product
from tendice_edu.errors import DAMAGE, TenDiceError
from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.paper import TableFact, spare_sheet
from tendice_edu.learners.recording import attempt_at, recall_of
from tendice_edu.learners.runner import digest
from tendice_edu.learners.store.learner import OWN_FOLDERS
from tendice_edu.learners.store.records import Ending, Occasion, Outcome, Recall, Record
from tendice_edu.learners.task_records import PAPER
from tendice_edu.locales import _
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.words.puzzles.puzzle import WordPuzzle

FORMAT = "tendice-marking"
VERSION = 1


class Draft(NamedTuple):
    """Every place that is neither `wrong` nor `left_out` is right. `sheet` is the number of a spare one."""

    wrong: frozenset[int] = frozenset()
    left_out: frozenset[int] = frozenset()
    sheet: int | None = None


def parse_draft(content: bytes, name: str) -> Draft:
    body = storage.load_document(content, name, FORMAT, VERSION)
    wrong, left_out = (frozenset(map(int, body[field])) for field in ("wrong", "left_out"))
    return Draft(wrong, left_out, None if body["sheet"] is None else int(body["sheet"]))


def puzzle_of(code: Any) -> Puzzle | WordPuzzle | TableFact:
    if isinstance(code, str):
        return from_code(code)
    try:
        if list(map(type, code)) == [int, int]:
            return TableFact(*code)
        return WordPuzzle.from_code(code)
    except DAMAGE as error:
        raise TenDiceError(_("This question cannot be opened. Set that work again.")) from error


class Marking:
    """`records` are the member's for this assignment."""

    def __init__(
        self, classroom: Classroom, assignment: Assignment, member: Member, records: Sequence[Record]
    ) -> None:
        self._classroom, self._assignment, self._member = classroom, assignment, member
        own = classroom.folder if classroom.is_served else classroom.folder / OWN_FOLDERS
        self._path = own / member.key / "marking" / f"{assignment.id}.json"
        judged = [record for record in records if record.outcome is not Outcome.OPEN]
        self._recorded = {record.place: record for record in judged if record.source == PAPER}
        self.on_screen = {record.place for record in judged if record.source != PAPER}
        self.is_damaged = False
        self.draft = self._kept() or self._first_draft()

    def _kept(self) -> Draft | None:
        try:
            if storage.stamp(self._path):
                return parse_draft(storage.read_bytes(self._path), self._path.name)
        except DAMAGE:
            self.is_damaged = True
        return None

    def _first_draft(self) -> Draft:
        """Nothing is taken to be right for a pupil who has marks already, or who worked on a screen."""
        if not (self._recorded or self.on_screen):
            return Draft()
        wrong = frozenset(place for place, record in self._recorded.items() if not record.correct)
        return Draft(wrong, frozenset(range(self._assignment.total)).difference(self._recorded))

    @property
    def codes(self) -> Sequence[Any]:
        """The questions of this pupil's sheet, if it is known which they had."""
        return spare_sheet(self._assignment, self.draft.sheet) or self._assignment.codes_for(self._member.key)

    @property
    def size(self) -> int:
        return len(self.codes) or self._assignment.total

    def mark(self, place: int) -> bool | None:
        return None if place in self.draft.left_out else place not in self.draft.wrong

    def marks(self) -> dict[int, bool]:
        """Return what confirming would record: for each place, whether it is right."""
        places = set(range(len(self.codes))) - self.draft.left_out - self.on_screen
        return dict.fromkeys(places, True) | dict.fromkeys(places & self.draft.wrong, False)

    @property
    def is_left_out(self) -> bool:
        return self.draft.left_out >= set(range(self.size))

    @property
    def is_absent(self) -> bool:
        """There is nothing to mark, and nothing to withdraw."""
        return self.is_left_out and not (self._recorded or self.on_screen)

    @property
    def is_confirmed(self) -> bool:
        return bool(self._recorded and self.codes) and not self.changes()

    def changes(self) -> dict[int, bool | None]:
        """Return where the draft differs from the record. None withdraws a mark."""
        marks, codes = self.marks(), self.codes
        kept = {
            place
            for place, record in self._recorded.items()
            if marks.get(place) == record.correct and record.id == self._id(place, codes[place])
        }
        # A mark that the grid cannot show is withdrawn only when the whole sheet is.
        unseen = set() if self.is_left_out else self.on_screen if codes else self._recorded.keys()
        places = (marks.keys() | self._recorded.keys()).difference(unseen)
        return {place: marks.get(place) for place in sorted(places - kept)}

    def _id(self, place: int, code: Any) -> str:
        return digest([PAPER, self._assignment.id, self._member.key, str(place), str(code)])

    def tap(self, place: int) -> None:
        """A right answer becomes wrong, and any other right."""
        wrong, left_out, _sheet = self.draft
        if place in left_out:
            self._keep(wrong=wrong - {place}, left_out=left_out - {place})
        else:
            self._keep(wrong=wrong ^ {place})

    def stop_at(self, place: int) -> None:
        """Leave out this question and all after it, or take them in again."""
        rest, left_out = frozenset(range(place, self._assignment.total)), self.draft.left_out
        self._keep(left_out=left_out - rest if place in left_out else left_out | rest)

    def toggle_absent(self) -> None:
        self._keep(left_out=frozenset(() if self.is_left_out else range(self._assignment.total)))

    def choose_sheet(self, number: int | None) -> None:
        self._keep(sheet=number)

    def _keep(self, **changes: Any) -> None:
        draft = self.draft._replace(**changes)
        body = {"wrong": sorted(draft.wrong), "left_out": sorted(draft.left_out), "sheet": draft.sheet}
        storage.write_atomically(self._path, storage.dump_document(FORMAT, VERSION, body), make_folder=True)
        self.draft = draft

    def confirm(self) -> None:
        records: list[Record] = []
        for place, right in self.changes().items():
            marked = None
            if right is not None:
                code = self.codes[place]
                occasion = Occasion(self._id(place, code), PAPER, None, self._assignment.task, place)
                records.append(marked := _marked(puzzle_of(code), occasion, right))
            if (earlier := self._recorded.get(place)) and (marked is None or marked.id != earlier.id):
                records.append(_withdrawn(earlier))
        if records:
            self._classroom.learner(self._member).journal.record_all(records)


def _marked(puzzle: Puzzle | WordPuzzle | TableFact, occasion: Occasion, right: bool) -> Record:
    if isinstance(puzzle, Puzzle):
        return attempt_at(puzzle, occasion, correct=right)
    ending = Ending.of(True, right)
    if isinstance(puzzle, TableFact):
        # The sheet leads to each fact step by step, which counts as a hint.
        items = [(product(*puzzle).key, right)]
        return recall_of(occasion, TOPIC, puzzle.question, puzzle.solution, items, ending, hints=1)
    items = [(puzzle.answer.word, right)]
    return recall_of(occasion, puzzle.language, puzzle.question, puzzle.answer.word, items, ending)


def _withdrawn(record: Record) -> Record:
    record = replace(record, items=()) if isinstance(record, Recall) else record
    return replace(record, correct=False, ending=Ending.OPEN, mistakes=())
