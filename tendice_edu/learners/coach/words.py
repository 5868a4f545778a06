"""Which words a learner should meet next. As with facts, it all comes from their record."""

from collections.abc import Callable, Iterable
from pathlib import Path

from tendice_edu.errors import FileError
from tendice_edu.learners.coach.memory import Evidence, Memory, Trace
from tendice_edu.learners.store import missed_words
from tendice_edu.learners.store.journal import Journal, waiting_journals
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import EARLIEST, Outcome, Recall, Record, now
from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import normal
from tendice_edu.words.puzzles.maker import is_built_in, puzzle_set
from tendice_edu.words.puzzles.puzzle import WARM_UP, WordPuzzle
from tendice_edu.words.wordlist import Entry, WordList
from tendice_edu.workspace import Workspace

WARM_UP_SOURCE = "word-warm-up"


def learn_words(memory: Memory, recall: Recall, key: Callable[[str], str] = str) -> None:
    """A word that has just been shown, or was found with help, is not known yet."""
    helped = recall.hints or recall.skipped or recall.help or recall.source == WARM_UP_SOURCE
    for word, went_well in recall.items:
        right = Evidence.HELPED if helped else Evidence.RIGHT
        memory.learn(key(word), right if went_well else Evidence.WRONG, recall.time)


def unnamed_journal(workspace: Workspace) -> Journal:
    """Return the word puzzles of whoever gives no name. No report or list of learners has them."""
    path = workspace.own / missed_words.FOLDER / "unnamed.record"
    return waiting_journals(path.parent).get(path) or Journal(path, "?")


class WordSchedule:
    """One learner's words in one language, as they stand now.

    `older` are files of missed words, which count as misses from before the record. `problems` names any
    that cannot be read.
    """

    def __init__(self, language: str, records: Iterable[Record] = (), older: Iterable[Path] = ()) -> None:
        self._language, self._memory, self._now = language, Memory(), now().timestamp()
        self._spelt: dict[str, str] = {}
        self.problems: list[str] = []
        for path in older:
            try:
                for word, returns in missed_words.owed_in(path, language):
                    self._owe(self._note(word), returns)
            except FileError as error:
                self.problems.append(str(error))
        for record in records:
            if isinstance(record, Recall) and record.topic == language and record.outcome is not Outcome.OPEN:
                learn_words(self._memory, record, self._note)

    @classmethod
    def of(cls, language: str, workspace: Workspace, learner: Learner | None) -> "WordSchedule":
        if learner:
            learner.journal.synchronise()
            return cls(language, learner.journal.records, learner.missed_word_files())
        older = filter(Path.is_file, [missed_words.path_by_name(workspace.own, None)])
        return cls(language, unnamed_journal(workspace).records, older)

    def _owe(self, key: str, returns: int) -> None:
        self._memory.learn(key, Evidence.WRONG, EARLIEST)
        # As was promised then, it is known once it has gone well so many times.
        self._memory.traces[key] = self._memory.traces[key]._replace(score=float(returns < 2))

    def _key(self, word: str) -> str:
        """Two lists may print one word in two ways: "le chat" and "chat (m)"."""
        printed = headword(word, self._language)
        return f"{normal(printed.plain)} {printed.gender or ''}"

    def _note(self, word: str) -> str:
        self._spelt[key := self._key(word)] = word
        return key

    def _trace(self, entry: Entry) -> Trace | None:
        return self._memory.traces.get(self._key(entry.word)) if self._spelt else None

    def _urgency(self, trace: Trace) -> float:
        """It reaches 1 after the days that fsrs gives the word. A miss is due at once, and goes first."""
        waited = trace.days_until(self._now) / max(trace.stability, 1.0)
        return waited + (1000 if trace.failing else 0)

    def due(self, words: WordList) -> list[Entry]:
        """Return the words to bring back, the most urgent first. A pack's include the ideas of its level."""
        entries = {self._key(entry.word): entry for entry in words} if self._spelt else {}
        traces, level = self._memory.traces, words.level if is_built_in(words) else None
        found = []
        for key in sorted(traces, key=lambda key: -self._urgency(traces[key])):
            if self._urgency(traces[key]) < 1:
                break
            if key in entries:
                found.append(entries[key])
            elif level:
                senses = (one for one in look_up(self._spelt[key], self._language) if one.within(level))
                ideas = (sense.entry(self._language) for sense in senses if sense.is_thing)
                found += [idea for idea in ideas if self._key(idea.word) == key][:1]
        return found

    def is_missed(self, entry: Entry) -> bool:
        return (trace := self._trace(entry)) is not None and trace.failing > 0

    def deal(self, words: WordList, count: int, level: int | None, seed: int) -> list[WordPuzzle]:
        """Take the words that are due, then those that were never asked, then the nearest to fading."""

        def rank(entry: Entry) -> tuple[int, float]:
            if (trace := self._trace(entry)) is None:
                return 2, 0
            if (urgency := self._urgency(trace)) >= 1:
                return 0, -urgency
            # Puzzles start with what a warm-up has shown, and another warm-up goes on to new words.
            is_only_met = 0 < trace.score < 1 and not trace.misses
            return (1, 0) if is_only_met and level != WARM_UP else (3, trace.score - urgency)

        return puzzle_set(words, count, level, seed, self.due(words), rank)
