"""A set of word puzzles inside a game's screen: the warm-up before it, or practice after its recap."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.games.ten_dice.rounds import Rules
from tendice_edu.learners.coach.words import WordSchedule
from tendice_edu.learners.recorder import Recorder
from tendice_edu.learners.runner import Run, Runner
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.screens.word_puzzles.pages import SetPages
from tendice_edu.screens.word_puzzles.sets import list_digest, notes_on, word_runner
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.puzzle import USUAL_COUNT, WARM_UP
from tendice_edu.words.puzzles.working import WordWorking
from tendice_edu.words.wordlist import Entry, WordList

_USUAL = {"in_game": True, "level": None, "count": USUAL_COUNT, "choices": False, "strict_accents": False}


class Detour:
    """It is recorded for a learner who is alone at the device, and is no part of an assignment."""

    _words: WordList
    _is_asked_for: bool
    _source: dict[str, Any]
    _runner: Runner[WordWorking]

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._pages: SetPages | None = None

    def warm_up(self, choice: PackChoice, learners: Collection[Learner], pictures: bool) -> None:
        self._is_asked_for = choice.is_asked_for
        self._open(choice.words, learners, level=WARM_UP, translations=choice.translations, pictures=pictures)

    def practise(
        self, rules: Rules, met: Sequence[Entry], learners: Collection[Learner], dictionary: Dictionary
    ) -> None:
        """Of the ideas and hints that were `met`, only those with a known meaning are sure to be right."""
        listed = {entry.word: entry for entry in rules.words}
        known = (listed.get(entry.word, entry) for entry in met if entry.word in listed or entry.meanings)
        self._is_asked_for = True
        self._open(
            replace(rules.words, entries=tuple(known), level=None, dice=None),
            learners,
            translations=dictionary.translations,
            pictures=dictionary.has_pictures,
            strict_accents=rules.strict_accents,
        )

    def _open(self, words: WordList, learners: Collection[Learner], **options: object) -> None:
        """A set that was left unfinished is carried on."""
        learner = next(iter(learners)) if len(learners) == 1 else None
        if learner:
            self._ui.saves_in |= {learner.path.parent, learner.own}
        self._words, self._runner = words, word_runner(self._ui.workspace, learner, Recorder())
        self._source = _USUAL | options | {"pack": list_digest(words)}
        self._show(self._runner.carry_on("", self._source) or self._dealt())

    def _dealt(self) -> Run[WordWorking]:
        words, seed = self._words, seed_or_drawn(None)
        schedule = WordSchedule.of(words.language, self._ui.workspace, self._runner.learner)
        codes = [puzzle.code for puzzle in schedule.deal(words, USUAL_COUNT, self._source["level"], seed)]
        return self._runner.start(codes, self._source | {"seed": seed}, notes_on(words))

    def _show(self, run: Run[WordWorking]) -> None:
        self._pages = SetPages(self._ui, run, self._ways_on, is_asked_for=self._is_asked_for)

    def _more(self) -> None:
        self._show(self._dealt())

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
