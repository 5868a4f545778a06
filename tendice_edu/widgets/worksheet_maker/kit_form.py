"""The maker's form for the table kits."""

from collections.abc import Callable

import htpy as h

from tendice_edu.locales import _
from tendice_edu.printing.kits import KitOrder, pool_order, words_order
from tendice_edu.widgets.screen import Ui
from tendice_edu.widgets.word_parts.pack_choice import PackChoice
from tendice_edu.widgets.worksheet_maker.forms import Form

_POOL = "pool"


class KitForm(Form):
    def __init__(self, ui: Ui, next_seed: Callable[[], None]) -> None:
        super().__init__(ui, {"kit": _POOL}, {})
        self._next_seed = next_seed
        self._words = PackChoice(ui, translations=False)

    def order(self, seed: int) -> KitOrder:
        if self.typed["kit"] == _POOL:
            return pool_order(None, None)
        parts = self.typed["kit"].split(",")
        return words_order(self._words.words, None, self._words.translations or False, None, seed, parts)

    def _other_words(self) -> None:
        self._next_seed()
        self._ui.announce(_("The sheet has new words."))

    def draw(self) -> h.Node:
        kits = {
            _POOL: _("Dice Pool: rules, mat, cards and dice"),
            "rules,boards,cards": _("10 Dice: rules, boards and word cards"),
            "rules,boards,nets": _("10 Dice: rules, boards and dice to fold"),
            "worksheet": _("10 Dice: a word worksheet"),
        }
        again = self._ui.button(_("Other words"), self._other_words, repeatable=True)
        return [
            h.div(".td-wm-kit")[
                self._select(_("What to print"), "kit", kits),
                again if self.typed["kit"] == "worksheet" else None,
            ],
            None if self.typed["kit"] == _POOL else self._words.draw(),
        ]
