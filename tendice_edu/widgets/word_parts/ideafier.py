"""Asks whose idea it is."""

from collections.abc import Sequence

import htpy as h

from tendice_edu.locales import _
from tendice_edu.ui.session import Ui


class IdeafierChoice:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._chosen = ""

    def forget(self) -> None:
        self._chosen = ""

    def among(self, allowed: Sequence[int]) -> int:
        return next((player for player in allowed if str(player) == self._chosen), allowed[0])

    def _name_ideafier(self) -> None:
        self._chosen = self._ui.fields.get("ideafier", "")

    def draw(self, names: Sequence[str], allowed: Sequence[int]) -> h.Node:
        if len(names) == 1:
            return None
        chosen = self.among(allowed)
        options = (
            h.option(value=str(player), selected=player == chosen)[names[player]] for player in allowed
        )
        change = self._ui.on(self._name_ideafier, repeatable=True)
        return h.label(".td-w-inline")[h.span[_("Whose idea?")], h.select(change, name="ideafier")[options]]
