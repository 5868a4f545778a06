"""How much one file may hold. A few kilobytes of a workbook can describe gigabytes of cells."""

from collections.abc import Sequence
from typing import Literal

from tendice_edu.errors import FileError
from tendice_edu.locales import N_, _

Measure = Literal["bytes", "elements", "sheets", "rows", "cells", "characters"]

MAX_COLUMNS = 1000
# 5 MB of words with their translations come to about 250,000 rows, and 50 MB of cells to 3,000,000 elements.
LIMITS: dict[Measure, int] = {
    "bytes": 50 * 2**20,
    "elements": 3_000_000,
    "sheets": 1000,
    "rows": 500_000,
    "cells": 2_000_000,
    "characters": 20_000_000,
}
_MESSAGES: dict[Measure, str] = {
    "bytes": N_(
        "“{name}” is too large: it unpacks to over {megabytes} MB. Copy just the list into a new file."
    ),
    "elements": N_(
        "“{name}” is too large: it has too many paragraphs, cells or styles, even if they are empty. "
        "Copy just the list into a new file."
    ),
    "sheets": N_("“{name}” is too large: it has over {most} sheets. Copy just the list into a new file."),
    "rows": N_("“{name}” is too large: it has over {most} rows. Copy just the list into a new file."),
    "cells": N_("“{name}” is too large: it has over {most} cells. Copy just the list into a new file."),
    "characters": N_("“{name}” is too large: it has too much text. Copy just the list into a new file."),
}


class OverBudget(FileError):
    """It refuses the whole file, where another FileError passes over one sheet."""


class Budget:
    """What the file called `name` may still use, over all its parts and sheets."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._left = dict(LIMITS)

    def spend(self, measure: Measure, amount: int) -> None:
        self._left[measure] -= amount
        if self._left[measure] < 0:
            raise self.refusal(measure)

    def expect(self, measure: Measure, amount: int) -> None:
        """Refuse now, from a quick count, what would be refused after slow work."""
        if amount > self._left[measure]:
            raise self.refusal(measure)

    def spend_on_row(self, cells: Sequence[str], copies: int = 1) -> None:
        self.spend("rows", copies)
        self.spend("cells", copies * (len(cells) - cells.count("")))
        # An empty cell between filled ones takes room too.
        self.spend("characters", copies * (sum(map(len, cells)) + len(cells)))

    def refusal(self, measure: Measure) -> OverBudget:
        most = LIMITS[measure]
        spaced = f"{most:,}".replace(",", "\u00a0")
        return OverBudget(_(_MESSAGES[measure]).format(name=self.name, most=spaced, megabytes=most // 2**20))
