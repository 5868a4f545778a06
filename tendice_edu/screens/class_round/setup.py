"""Choosing what the whole class will answer: pools of dice, or rolls of words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice.dealing import TRAY, roll
from tendice_edu.learners.class_round import Round
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.batch import up_to
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.screens.puzzle_parts.options import PuzzleOptions
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_QUESTIONS = 10


def round_of(puzzles: Sequence[Puzzle]) -> Round:
    """Where a puzzle asks for every way, that is the class's task. One way is a whole answer for a pupil."""
    asked = (replace(one, kind="find") if one.kind == "every" else one for one in puzzles)
    return Round(tuple(puzzle.code for puzzle in asked))


class Setup:
    def __init__(self, ui: Ui, words: PackChoice, chance: Chance, start: Callable[[Round], None]) -> None:
        self._ui, self._words, self._chance, self._start = ui, words, chance, start
        self._options = PuzzleOptions(ui, kind="every")

    def _start_numbers(self) -> None:
        if code := self._ui.fields.get("code", "").strip():
            puzzles = [from_code(code)]
        elif not (puzzles := up_to(self._options.recipe(), _QUESTIONS, self._chance.below(10**9))):
            raise TenDiceError(
                _("No puzzles were found with those choices. Try other numbers or another level.")
            )
        self._start(round_of(puzzles))

    def start_words(self) -> None:
        words = self._words.words.playable()
        rolled = tuple(die.entry for _roll in range(_QUESTIONS) for die in roll(words, TRAY, self._chance))
        translations = self._words.translations or ""
        self._start(Round(words=replace(words, entries=rolled, dice=None), translations=translations))

    def draw(self) -> h.Node:
        ui, big = self._ui, "td-primary td-big"
        code = parts.text_field(_("Or one puzzle, by its code"), "code", autocapitalize="characters")
        return [
            parts.header(ui.title),
            h.p[_("Put a question on the wall. Pupils answer on devices, or you enter what they call out.")],
            h.div(".td-round-setup")[
                h.form(".td-stack", ui.on(self._start_numbers))[
                    h.div(".td-panel.td-stack")[h.h3[_("Numbers")], self._options.draw(), code],
                    h.button(".td-button.td-primary.td-big", type="submit")[_("Start with numbers")],
                ],
                h.div(".td-stack")[
                    self._words.draw(), ui.button(_("Start with words"), self.start_words, kind=big)
                ],
            ],
        ]
