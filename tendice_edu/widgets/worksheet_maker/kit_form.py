"""The maker's form for the table kits."""

import htpy as h

from tendice_edu.locales import _
from tendice_edu.printing.kits import KitOrder, pool_order, words_order
from tendice_edu.widgets.screen import Ui
from tendice_edu.widgets.word_parts.pack_choice import PackChoice
from tendice_edu.widgets.worksheet_maker.forms import Form

_POOL = "pool"


class KitForm(Form):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, {"kit": _POOL}, {})
        self._words = PackChoice(ui, translations=False)

    def order(self, seed: int) -> KitOrder:
        if self.typed["kit"] == _POOL:
            return pool_order(None, None)
        parts = self.typed["kit"].split(",")
        return words_order(self._words.words, None, self._words.translations or False, None, seed, parts)

    def draw(self) -> h.Node:
        kits = {
            _POOL: _("Dice Pool: rules, mat, cards and dice"),
            "rules,boards,cards": _("10 Dice: rules, boards and word cards"),
            "rules,boards,nets": _("10 Dice: rules, boards and dice to fold"),
            "worksheet": _("10 Dice: a word worksheet"),
        }
        return [
            self._select(_("What to print"), "kit", kits),
            None if self.typed["kit"] == _POOL else self._words.draw(),
        ]
