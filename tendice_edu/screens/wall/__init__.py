"""`td.wall`: a game, a puzzle or an explanation, for a projector."""

from typing import Any

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.explanations.explanation import Explanation
from tendice_edu.games.match import Match
from tendice_edu.games.opening import RULEBOOKS
from tendice_edu.learners.game_tables import GameTables
from tendice_edu.learners.store.names import name_key
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import find_activity
from tendice_edu.screens.play.screen import PlayScreen
from tendice_edu.screens.play.sets import set_from, source_of
from tendice_edu.screens.together.table import TableScreen
from tendice_edu.screens.wall.frame import frame
from tendice_edu.ui import parts
from tendice_edu.ui.session import Screen, Ui


def wall(
    ui: Ui, subject: Any = None, *, code: Any = None, table: str | None = None, seed: int | None = None
) -> Screen:
    """Show a game, an explanation, or puzzles as for `play`, as large as they fit, and with no secrets.

    With no argument it opens a chooser of puzzles. `code` and `table` are for links on a class server.
    """
    subject = code if subject is None else subject
    ui.title = _("On the wall")
    if table is not None:
        return _Table(ui, str(table))
    if isinstance(subject, Match):
        return _Game(ui, subject)
    if isinstance(subject, Explanation):
        return _Explained(subject)
    return _Puzzles(ui, subject, seed_or_drawn(seed))


class _Table:
    """`wanted` is a table's id or its name. A table that is made later under that name takes the wall."""

    def __init__(self, ui: Ui, wanted: str) -> None:
        self._ui, self._tables, self._wanted = ui, GameTables.of(ui.workspace), wanted
        self._screen: TableScreen | None = None
        self._tables.watch(self._hear)
        self._find()

    def _hear(self) -> None:
        if self._screen is None or self._screen.table.is_closed:
            self._ui.later(self._find)

    def _find(self) -> None:
        named = (table for table in self._tables.all() if name_key(table.name) == name_key(self._wanted))
        table = self._tables.find(self._wanted) or next(named, None)
        if table and (self._screen is None or self._screen.table.is_closed):
            if self._screen:
                self._screen.close()
            self._screen, self._wanted = TableScreen(self._ui, table), table.name

    def draw(self) -> h.Node:
        back = h.a(".td-button", href="tables")[_("All tables")]
        if self._screen is None:
            return frame(parts.prompt(_("Nobody is at this table yet.")), back)
        table = self._screen.table
        scene = table.match.id if table.match else None
        return frame(self._screen.draw(), h.b(".td-grow")[table.name], back, scene=scene)


class _Game:
    def __init__(self, ui: Ui, match: Match[Any, Any, Any]) -> None:
        name = next(name for name, one in RULEBOOKS.items() if one.save_format is match.rulebook.save_format)
        self._screen, self._id = find_activity(name).opener()(ui, game=match, seats=[]), match.id

    def draw(self) -> h.Node:
        return frame(self._screen.draw(), scene=self._id)


class _Explained:
    def __init__(self, explanation: Explanation) -> None:
        self._explanation = explanation

    def draw(self) -> h.Node:
        return frame(h.div(".td-panel.td-pz-worked")[self._explanation.html()])


class _Puzzles:
    def __init__(self, ui: Ui, puzzles: object, seed: int) -> None:
        chosen = None if puzzles is None else set_from(puzzles)
        self._ui, self._play = ui, PlayScreen(ui, None, source_of(chosen) if chosen else {}, seed, False)
        if not self._play.carry_on(False) and chosen:
            self._play.start(chosen)

    def fits_link(self) -> bool:
        """The class must not be met by the solution that was on show last time."""
        return False

    def draw(self) -> h.Node:
        play = self._play
        if play.is_choosing:
            return play.draw()
        return frame(play.draw(), play.is_asking and self._ui.button(_("Explain it"), play.show_solution))
