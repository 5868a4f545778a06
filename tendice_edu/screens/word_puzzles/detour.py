"""A set of word puzzles inside a game's screen: the warm-up before it, or practice after its recap."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.learners.coach.words import WordSchedule
from tendice_edu.learners.recorder import Recorder
from tendice_edu.learners.runner import Runner
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _
from tendice_edu.screens.word_parts.tiles import Translations
from tendice_edu.screens.word_puzzles.pages import SetPages
from tendice_edu.screens.word_puzzles.sets import list_digest, notes_on, word_runner
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.puzzle import USUAL_COUNT, WARM_UP
from tendice_edu.words.puzzles.working import WordWorking
from tendice_edu.words.wordlist import Entry, WordList


class Detour:
    """It is recorded for a learner who is alone at the device, and is no part of an assignment."""

    _words: WordList
    _source: dict[str, Any]
    _runner: Runner[WordWorking]

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._pages: SetPages | None = None

    def open(
        self,
        words: WordList,
        met: Sequence[Entry] | None,
        learners: Sequence[Learner],
        translations: Translations,
        *,
        pictures: bool = True,
        strict_accents: bool = False,
    ) -> None:
        """Practise the words that were `met` in a game, or with None warm up on the game's list."""
        learner = learners[0] if len(learners) == 1 else None
        if learner:
            self._ui.saves_in |= {learner.path.parent, learner.own}
        self._words = words if met is None else _worth_practising(words, met)
        self._runner = word_runner(self._ui.workspace, learner, Recorder())
        which = {"pack": list_digest(self._words), "level": WARM_UP if met is None else None, "in_game": True}
        self._source = which | {"translations": translations, "pictures": pictures, "count": USUAL_COUNT}
        self._source |= {"choices": False, "strict_accents": strict_accents}
        if run := self._runner.carry_on("", self._source):
            self._pages = SetPages(self._ui, run, self._ways_on)
        else:
            self._pages = None
            self._more()

    def _more(self) -> None:
        words, seed = self._words, seed_or_drawn(None)
        schedule = WordSchedule.of(words.language, self._ui.workspace, self._runner.learner)
        puzzles = schedule.deal(words, USUAL_COUNT, self._source["level"], seed)
        codes, source = [puzzle.code for puzzle in puzzles], self._source | {"seed": seed}
        self._pages = SetPages(self._ui, self._runner.start(codes, source, notes_on(words)), self._ways_on)

    def close(self) -> None:
        self._pages = None

    def _ways_on(self, is_over: bool) -> h.Node:
        back = _("On to the game") if self._source["level"] == WARM_UP else _("Back to the recap")
        return [
            self._ui.button(back, self.close, kind="td-primary" if is_over else ""),
            is_over and len(self._words) > USUAL_COUNT and self._ui.button(_("More words"), self._more),
        ]

    def draw(self) -> h.Node:
        """Return nothing while the game itself is on show."""
        return self._pages.draw() if self._pages else None


def _worth_practising(words: WordList, met: Sequence[Entry]) -> WordList:
    """Of the ideas and hints, only those with a known meaning are sure to be words, and rightly spelt."""
    listed = {entry.word: entry for entry in words}
    known = (listed.get(entry.word, entry) for entry in met if entry.word in listed or entry.meanings)
    return replace(words, entries=tuple(known), level=None, dice=None, notes=())
