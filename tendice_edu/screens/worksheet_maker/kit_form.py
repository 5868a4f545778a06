"""The maker's form for the table kits."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.games.dice_pool.tables import Topic, chosen_components
from tendice_edu.inputs import one_of
from tendice_edu.locales import _, pgettext
from tendice_edu.printing.kits.kit import (
    WORD_PUZZLES,
    KitOrder,
    PuzzlesOrder,
    chosen_words,
    pool_order,
    words_order,
)
from tendice_edu.screens.dice_pool import topic_choice
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.screens.worksheet_maker.forms import Form
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.maker import is_built_in
from tendice_edu.words.puzzles.puzzle import LEVELS, MOST_PUZZLES, level_name

_POOL = "pool"
_TO_TICK = "word-choices"
_PUZZLES = (WORD_PUZZLES, _TO_TICK)
_NAMED = {_POOL: _POOL, "words": "rules,boards,cards", "worksheet": "worksheet", WORD_PUZZLES: WORD_PUZZLES}


class KitForm(Form):
    def __init__(self, ui: Ui, next_seed: Callable[[], None]) -> None:
        super().__init__(ui, {"kit": _POOL, "word_level": ""}, {"pictures": True})
        self._next_seed = next_seed
        self._words = PackChoice(ui, translations=False)
        self._topic = Topic()
        self._titles: dict[str, str | None] = {}

    def start_from(self, kit: object, words: PackChoice, title: str | None) -> None:
        chosen = one_of(kit, _("The kit"), _NAMED)
        self.typed["kit"], self._words = _NAMED[chosen], words
        self._titles[_NAMED[chosen]] = title

    @property
    def title(self) -> str | None:
        """A title that was given is for the kit that was given."""
        return self._titles.get(self.typed["kit"])

    def read(self) -> None:
        had_box, ticked = self.typed["kit"] != _POOL, self.ticked
        super().read()
        self.ticked = self.ticked if had_box else ticked
        self._topic = topic_choice.read(self._ui.fields, self._topic)

    def order(self, seed: int) -> KitOrder | PuzzlesOrder:
        kit = self.typed["kit"]
        if kit == _POOL:
            return pool_order(chosen_components(None, self._topic), None)
        chosen = chosen_words(
            self._words.words, None, self._words.translations or False, seed, self.ticked["pictures"]
        )
        if kit in _PUZZLES:
            level = next((level for level in LEVELS if str(level) == self.typed["word_level"]), None)
            # A teacher's own list is printed whole.
            count = None if is_built_in(chosen.words) else min(len(chosen.words), MOST_PUZZLES)
            return PuzzlesOrder(chosen, level, count, choices=kit == _TO_TICK)
        return words_order(chosen, None, kit)

    def _other_words(self) -> None:
        self._next_seed()
        self._ui.announce(_("The sheet has new words."))

    def draw(self) -> h.Node:
        kits = {
            _POOL: _("Dice Pool: rules, mat, cards and dice"),
            "rules,boards,cards": _("10 Dice: rules, boards and word cards"),
            "rules,boards,nets": _("10 Dice: rules, boards and dice to fold"),
            "worksheet": _("10 Dice: a word worksheet"),
            WORD_PUZZLES: _("Word puzzles to write"),
            _TO_TICK: _("Word puzzles to tick"),
        }
        levels = {"": pgettext("levels", "A mix")} | {str(level): level_name(level) for level in LEVELS}
        again = self._ui.button(_("Other words"), self._other_words, repeatable=True)
        return [
            h.div(".td-wm-kit")[
                self._select(_("What to print"), "kit", kits),
                self._select(_("Level"), "word_level", levels) if self.typed["kit"] in _PUZZLES else None,
                self.typed["kit"] != _POOL and self._checkbox(_("Pictures"), "pictures"),
                again if self.typed["kit"] in ("worksheet", *_PUZZLES) else None,
            ],
            h.div(".td-wm-pair")[topic_choice.draw(self._topic, self._live())]
            if self.typed["kit"] == _POOL
            else self._words.draw(),
        ]
