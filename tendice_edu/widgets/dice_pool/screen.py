"""Moves between the set-up, the game, the rules and the review."""

import htpy as h

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.locales import _, listing
from tendice_edu.pool.rules import new_game
from tendice_edu.pool.saving import SAVE_FORMAT
from tendice_edu.pool.state import Game, Setup
from tendice_edu.ui.session import Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.dice_pool import scenery
from tendice_edu.widgets.dice_pool.lobby import Choices, Lobby, finer_points, how_to_play
from tendice_edu.widgets.dice_pool.outcome import Review
from tendice_edu.widgets.dice_pool.stages import draw_table
from tendice_edu.widgets.dice_pool.table import Table


class DicePoolScreen:
    def __init__(self, ui: Ui, choices: Choices, seed: int | None, *, at_once: bool, resume: bool) -> None:
        self._ui = ui
        self._seed = None if seed is None else seed_or_drawn(seed)
        setup = choices.setup()
        self._lobby = Lobby(ui, choices, self._start)
        self._table: Table | None = None
        self._review: Review | None = None
        self._reading_rules = False
        self._saves = parts.SavedGames(ui, SAVE_FORMAT, self._open)
        if resume and self._saves.offered:
            self._saves.carry_on(0)
        # After a restart the same cell runs again, and these players will want their game back.
        elif at_once and all(saved.state.setup != setup for saved in self._saves.offered):
            self._start(setup)

    def _start(self, setup: Setup) -> None:
        seed = seed_or_drawn(self._seed)
        if self._seed is not None:
            self._seed = Chance(seed, "next game").below(10**9)
        self._open(new_game(setup, seed))

    def _open(self, game: Game) -> None:
        self._table = Table(self._ui, game, self._save, type_steps=self._lobby.choices.type_steps)
        self._review = None

    def _save(self, game: Game) -> None:
        self._saves.save(game, finished=bool(game.outcome))

    def new_game(self) -> None:
        self._table = self._review = None
        self._saves.look_again()

    def rules(self) -> None:
        self._reading_rules = not self._reading_rules

    def draw(self) -> h.Node:
        ui, table, title = self._ui, self._table, _("Dice Pool")
        if table is None:
            beside = self._saves.draw(_describe) or how_to_play()
            return [parts.header(title), h.div(".td-columns")[self._lobby.draw(), beside]]
        if self._reading_rules:
            back = ui.button(_("Back to the game"), self.rules, kind="td-primary", data_focus=True)
            return [parts.header(_("How to play"), back), h.div(".td-columns")[how_to_play(), finer_points()]]
        view = table.shared
        if view.outcome and not table.showing_turn:
            self._review = self._review or Review(ui, view, table.lookbacks())
            return self._review.draw(ui.button(_("Play again"), self.new_game, kind="td-primary td-big"))
        header = parts.header(
            title,
            scenery.gauges(view, view.turns[-1].round if table.showing_turn else view.round),
            ui.button(_("How to play"), self.rules, kind="td-quiet"),
            ui.button(_("New game"), self.new_game, kind="td-quiet"),
        )
        return [header, draw_table(ui, table)]


def _describe(game: Game) -> str:
    names = listing([player.name for player in game.setup.players])
    return f"{names} · {scenery.round_text(game.setup, game.round)}"
