"""Word puzzles on the set runner: what is saved, and what is recorded."""

from collections.abc import Callable
from typing import Any

from tendice_edu.learners.coach.words import WARM_UP_SOURCE, unnamed_journal
from tendice_edu.learners.recorder import Recorder
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.runner import Runner, Subject, digest
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Ending, Occasion, Recall, Record
from tendice_edu.words.builtin import pack_name
from tendice_edu.words.puzzles.puzzle import WARM_UP, WordPuzzle
from tendice_edu.words.puzzles.working import WordWorking
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace


def _recall(working: WordWorking, occasion: Occasion) -> Recall:
    """Looking a word up is help, and so is a correction."""
    puzzle = working.puzzle
    return recall_of(
        occasion._replace(source=WARM_UP_SOURCE) if puzzle.level == WARM_UP else occasion,
        puzzle.language,
        puzzle.question,
        puzzle.answer.word,
        ((word.word, not missed) for word, missed in working.words().items()),
        Ending.of(working.over, working.solved),
        working.wrong_tries,
        working.hints + len(working.looked_up) + (working.result == "corrected"),
    )


_WORDS = Subject(
    "word-puzzles",
    lambda code, steps: WordWorking.replayed(WordPuzzle.from_code(code), steps),
    _recall,
    {"learner": str | None, "pack": str, "title": str, "topics": list},
)


def word_runner(workspace: Workspace, learner: Learner | None, recorder: Recorder) -> Runner[WordWorking]:
    """Words come back for a player with no name too."""
    keep: Callable[[Record], object] = bool if learner else unnamed_journal(workspace).record
    return Runner(_WORDS, workspace, learner, recorder, keep)


def list_digest(words: WordList) -> str:
    """A list that was edited is another list."""
    return digest([words.language, *(f"{entry.word}={entry.translation}" for entry in words)])


def notes_on(words: WordList, typed_name: str | None = None) -> dict[str, Any]:
    """Return what finds the list and the learner again, for the set after this one."""
    return {
        "learner": typed_name,
        "pack": pack_name(words),
        "title": words.title,
        "topics": list(words.topics),
    }
