"""The round that a whole class answers at once: its questions, everybody's answers, and the score.

The round is a file of the classroom. A pupil's answers are a file in their own folder, so that nobody
waits for another's disk, and erasing a pupil erases those too.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.games.ten_dice.dealing import TRAY
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.runner import digest
from tendice_edu.learners.store import watchers
from tendice_edu.learners.store.learner import OWN_FOLDERS, Learner
from tendice_edu.learners.store.records import Ending, Occasion, Recall, new_id
from tendice_edu.locales import Voice, _, voice
from tendice_edu.puzzles.kinds.data import Answer
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.puzzles.solutions.working import Try, Working
from tendice_edu.saves import SaveFormat
from tendice_edu.words.languages.text import folded, word_key, word_language
from tendice_edu.words.lists.pack_format import dump_pack, load_pack
from tendice_edu.words.wordlist import Entry, WordList

T = TypeVar("T")

SOURCE = "class-round"
# A round that the teacher has forgotten is not on the pupils' home pages the next day.
FORGOTTEN_AFTER_SECONDS = 12 * 3600
# Some pools have hundreds of ways, and must not win by that.
_WAYS_TO_BEAT = 6
_ROUND_FILE, _ANSWERS_FILE = "round.json", "round-answers.json"

Goes = tuple[Any, ...]
"""One person's answers to one question: the steps of each `Working`, or each `Idea`."""


class Idea(NamedTuple):
    """`dice` are the places of the words that it joins."""

    text: str
    dice: tuple[int, ...]


class Score(NamedTuple):
    """The class gets each way that it finds, or each word that it joins. The pool keeps the rest."""

    pupils: int = 0
    pool: int = 0


@dataclass(frozen=True)
class Round:
    """It has the `codes` of puzzles, or else `words`, which holds one roll after another.

    `earlier` is the score before this question, and `called` what the teacher has entered for it.
    `judged` has, by each idea's key, the spelling and dice that the teacher approved, or None for a refusal.
    """

    codes: tuple[str, ...] = ()
    words: WordList | None = None
    translations: str = ""
    id: str = field(default_factory=new_id)
    place: int = 0
    earlier: Score = field(default_factory=Score)
    is_shown: bool = False
    called: Goes = ()
    judged: Mapping[str, Idea | None] = field(default_factory=dict)
    changed_at: float = 0

    @property
    def question(self) -> str:
        return f"{self.id}-{self.place}"

    @property
    def total(self) -> int:
        return len(self.words) // TRAY if self.words else len(self.codes)

    @property
    def puzzle(self) -> Puzzle:
        return _puzzle(self.codes[self.place])

    @property
    def tray(self) -> tuple[Entry, ...]:
        return self.words.entries[self.place * TRAY :][:TRAY] if self.words else ()

    @property
    def language(self) -> str:
        return self.words.language if self.words else ""

    def key_of(self, text: str) -> str:
        """Return what all the spellings of one idea share."""
        return _key(text, self.language)

    def workings(self, goes: Goes) -> list[Working]:
        return [_replayed(self.codes[self.place], steps, voice()) for steps in goes]

    def read(self, goes: Sequence[Any]) -> Goes:
        """Return stored answers, if they fit this question."""
        if self.words:
            return tuple(_read_idea(*idea) for idea in goes)
        return tuple(working.steps for working in self.workings(_frozen(goes)))

    def record_id(self, learner: Learner, number: int) -> str:
        return digest([self.question, learner.own.name, str(number)])

    def recall(self, learner: Learner, number: int, idea: Idea) -> Recall:
        """An idea counts for its words once the teacher has approved it. It is never wrong."""
        approved = self.judged.get(self.key_of(idea.text))
        joined = [self.tray[place].word for place in idea.dice if approved and place in approved.dice]
        return recall_of(
            Occasion(self.record_id(learner, number), SOURCE),
            self.language,
            " + ".join(self.tray[place].word for place in idea.dice),
            idea.text,
            ((word, True) for word in joined),
            Ending.SOLVED if approved else Ending.OPEN,
        )


@lru_cache(maxsize=2048)
def _key(text: str, language: str) -> str:
    return "".join(filter(str.isalnum, folded(word_key(text, language)))) or text


_puzzle = lru_cache(maxsize=16)(from_code)


@lru_cache(maxsize=1024)
def _replayed(code: str, steps: tuple[Any, ...], _voice: Voice) -> Working:
    return Working.replayed(_puzzle(code), steps)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _read_idea(text: str, dice: Sequence[int]) -> Idea:
    return Idea(text.encode().decode(), tuple(map(range(TRAY).index, dice)))


def _dump(played: Round) -> dict[str, Any]:
    return vars(played) | {"words": played.words and dump_pack(played.words).strip()}


def _load(body: dict[str, Any]) -> Round:
    words = body["words"] and load_pack(storage.dump_document("", 0, body["words"]), _ROUND_FILE)
    codes = tuple(_puzzle(code).code for code in body["codes"])
    played = Round(
        codes, words, body["translations"] and word_language(body["translations"]), str(body["id"])
    )
    played = replace(played, place=range(played.total).index(body["place"]))
    return replace(
        played,
        earlier=Score(*map(int, body["earlier"])),
        is_shown=bool(body["is_shown"]),
        called=played.read(body["called"]),
        judged={key: _read_idea(*idea) if idea else None for key, idea in body["judged"].items()},
        changed_at=float(body["changed_at"]),
    )


class _Answers(NamedTuple):
    question: str
    goes: Goes


FORMAT = SaveFormat("tendice-class-round", 1, _dump, _load)


class _File(backlog.Stored, Generic[T]):
    """A value that another process may change too. None stands for no file."""

    def __init__(self, path: Path, save_format: SaveFormat[T]) -> None:
        super().__init__(path)
        self._format = save_format
        self._stamp: object = None
        self.value: T | None = None

    def look(self) -> bool:
        """Read what another process has written, and tell whether there was any."""
        if storage.stamp(self.path) == self._stamp:
            return False
        with self.lock:
            if self.failure or (stamp := storage.stamp(self.path)) == self._stamp:
                return False
            self._stamp, self.value = stamp, None
            if stamp:
                self.value = self._format.parse(storage.read_bytes(self.path), self.path.name)
            return True

    def _write(self) -> None:
        if self.value is None:
            storage.remove(self.path)
        else:
            storage.write_atomically(self.path, self._format.encode(self.value), make_folder=True)
        self._stamp = storage.stamp(self.path)


class Tally(NamedTuple, Generic[T]):
    """One of the different answers, and how many gave it."""

    answer: T
    votes: int


class ClassRound:
    """A classroom's round, if it has one, shared by all its screens in this process. Any thread may call it.

    A method that takes a round does nothing if the class has moved on to another question.
    """

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._file = _File(classroom.files / _ROUND_FILE, FORMAT)
        self._homes = classroom.folder if classroom.is_served else classroom.folder / OWN_FOLDERS
        self._format = SaveFormat("tendice-round-answers", 1, _Answers._asdict, self._read_answers)
        self._answers: dict[str, _File[_Answers]] = {}
        self._lock = threading.RLock()
        self.is_led_here = False
        """Whether the teacher's screen is in this process. If not, pupils' screens must look for changes."""
        self.problem = ""

    @staticmethod
    def of(classroom: Classroom) -> "ClassRound":
        rounds = _rounds.get(classroom.files) or _rounds.setdefault(classroom.files, ClassRound(classroom))
        rounds.look()
        return rounds

    @property
    def current(self) -> Round | None:
        played = self._file.value
        return played if played and time.time() < played.changed_at + FORGOTTEN_AFTER_SECONDS else None

    def look(self) -> None:
        """Take in what another process has done with the round."""
        try:
            if self._file.look():
                watchers.tell(self)
        except FileError:
            self.problem = _("The round’s file is damaged. Start a new round: pupils’ records are safe.")

    def watch(self, method: Callable[[], object], learner: Learner | None = None) -> None:
        """Call it when the round changes, and when that learner answers."""
        watchers.watch(self, method)
        if learner:
            watchers.watch((self, learner.own.name), method)

    def start(self, played: Round) -> None:
        self.problem = ""
        self._keep(played)

    def end(self) -> None:
        self._keep(None)

    def _keep(self, played: Round | None) -> None:
        self._set(played)
        self._publish()

    def _set(self, played: Round | None) -> None:
        with self._lock:
            self._file.value = played and replace(played, changed_at=time.time())

    def _publish(self) -> None:
        self._file.save()
        watchers.tell(self)

    def _change(self, played: Round, changes: Callable[[Round], Mapping[str, Any]]) -> None:
        with self._lock:
            if not (now := self.current) or now.question != played.question:
                return
            self._set(replace(now, **changes(now)))
        self._publish()

    def show(self, played: Round) -> None:
        self._change(played, lambda _now: {"is_shown": True})

    def move_on(self, played: Round) -> None:
        fresh = {"is_shown": False, "called": (), "judged": {}}
        self._change(played, lambda now: fresh | {"place": now.place + 1, "earlier": self.score(now)})

    def call_out(self, played: Round, goes: Goes) -> None:
        self._change(played, lambda _now: {"called": goes})

    def judge(self, played: Round, idea: Idea, *, approved: bool) -> None:
        """Let the wall show this idea, in this very spelling, or keep it off. Its authors' records follow."""
        key = played.key_of(idea.text)
        verdict = {key: idea if approved else None}
        self._change(played, lambda now: {"judged": {**now.judged, **verdict}})
        members = {member.key: member for member in self.classroom.members()}
        for author, goes in self._all_goes(played).items():
            for number, own in enumerate(goes):
                if author in members and played.key_of(own.text) == key:
                    learner = self.classroom.learner(members[author])
                    learner.journal.record(replace(played, judged=verdict).recall(learner, number, own))

    def _read_answers(self, body: dict[str, Any]) -> _Answers:
        played = self._file.value
        fits = played and played.question == body["question"]
        return _Answers(body["question"], played.read(body["goes"]) if played and fits else ())

    def _file_of(self, key: str) -> _File[_Answers]:
        return self._answers.get(key) or self._answers.setdefault(
            key, _File(self._homes / key / _ANSWERS_FILE, self._format)
        )

    def look_at_answers(self, learner: Learner | None = None) -> None:
        """Read what everyone, or this learner, answered before a restart or in another process."""
        self.look()
        keys = {learner.own.name} if learner else set(self._answers)
        with suppress(OSError):
            keys.update(() if learner else (home.name for home in self._homes.iterdir()))
        for key in keys:
            # Damaged answers are in the pupil's record too, and can be given again.
            with suppress(FileError):
                self._file_of(key).look()

    def goes_of(self, played: Round, learner: Learner | None) -> Goes:
        """With no learner, return what the teacher has entered."""
        if learner is None:
            return played.called
        answers = self._file_of(learner.own.name).value
        return answers.goes if answers and answers.question == played.question else ()

    def answer(self, played: Round, learner: Learner, goes: Goes) -> Round:
        """Keep all of a pupil's answers, or say that they come too late. Return the round as it now is."""
        if not self.is_led_here:
            self.look()
        file, is_erased = self._file_of(learner.own.name), learner.is_erased()
        with self._lock:
            now = self.current
            if not now or now.question != played.question or now.is_shown or is_erased:
                raise TenDiceError(_("The class has moved on, so that answer came too late."))
            file.value = _Answers(played.question, goes)
        file.save()
        watchers.tell((self, learner.own.name))
        watchers.tell(played.question)
        return now

    def _all_goes(self, played: Round) -> dict[str, Goes]:
        answers = {key: file.value for key, file in sorted(self._answers.copy().items())}
        return {key: one.goes for key, one in answers.items() if one and one.question == played.question}

    def answered(self, played: Round) -> int:
        """Return how many pupils have given an answer. A hint is none."""
        every = self._all_goes(played).values()
        return sum(bool(played.words) or any(one.tries for one in played.workings(goes)) for goes in every)

    def _tries(self, played: Round) -> Iterator[tuple[list[Answer], list[Try]]]:
        """Yield what each pupil found and got wrong, once each, and then all that was called out."""
        for goes in self._all_goes(played).values():
            workings = played.workings(goes)
            found = dict.fromkeys(way for one in workings for way in one.found)
            yield list(found), list(dict.fromkeys(miss for one in workings for miss in one.wrong_tries))
        for one in played.workings(played.called):
            yield list(one.found), list(one.wrong_tries)

    def ways(self, played: Round) -> list[Tally[Answer]]:
        """Return every way, found or not, the commonest and then the shortest first."""
        votes = Counter(way for found, _missed in self._tries(played) for way in found)
        ways = (Tally(way, votes[way]) for way in played.puzzle.answer)
        return sorted(ways, key=lambda way: (-way.votes, len(way.answer.dice)))

    def misses(self, played: Round) -> list[Tally[Try]]:
        """Return the wrong answers. Typed numbers that are not on the dice may be meant to raise a laugh."""
        pool = Counter(played.puzzle.dice)
        every = (miss for _found, missed in self._tries(played) for miss in missed)
        votes = Counter(miss for miss in every if not miss.calculation or Counter(miss.dice) <= pool)
        return [Tally(*one) for one in sorted(votes.items(), key=lambda one: (-one[1], one[0].message))]

    def ideas(self, played: Round) -> dict[str, Tally[Idea]]:
        """Return the different ideas by their keys, approved or not, each in its commonest form."""
        forms: dict[str, Counter[Idea]] = {}
        for goes in [*self._all_goes(played).values(), played.called]:
            for idea in goes:
                forms.setdefault(played.key_of(idea.text), Counter())[idea] += 1
        return {
            key: Tally(played.judged.get(key) or votes.most_common(1)[0][0], votes.total())
            for key, votes in forms.items()
        }

    def senders(self, played: Round, key: str) -> list[str]:
        """Return the keys of the pupils who sent an idea."""
        every = self._all_goes(played).items()
        return [pupil for pupil, goes in every if any(played.key_of(idea.text) == key for idea in goes)]

    def approved(self, played: Round) -> list[Tally[Idea]]:
        """Return all that the wall may show, the commonest first."""
        shown = (idea for key, idea in self.ideas(played).items() if played.judged.get(key))
        return sorted(shown, key=lambda idea: (-idea.votes, idea.answer))

    def points(self, played: Round) -> Score:
        if played.words:
            joined = len({place for idea in self.approved(played) for place in idea.answer.dice})
            return Score(joined, TRAY - joined)
        found = sum(way.votes > 0 for way in self.ways(played))
        return Score(found, max(0, min(len(played.puzzle.answer), _WAYS_TO_BEAT) - found))

    def score(self, played: Round) -> Score:
        """Return the score so far. A question counts once its answers are shown."""
        points = self.points(played) if played.is_shown else Score()
        return Score(played.earlier.pupils + points.pupils, played.earlier.pool + points.pool)


_rounds: dict[Path, ClassRound] = {}
