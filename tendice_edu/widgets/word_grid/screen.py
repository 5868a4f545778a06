"""The cooperative game, from its set-up to its recap."""

from typing import Any

import htpy as h

from tendice_edu.locales import _, listing, ngettext
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.word_grid import solo, wording
from tendice_edu.widgets.word_grid.board import draw_board, mistake_track, mistakes_text
from tendice_edu.widgets.word_parts.frame import Ending, WordGameScreen, names_field, typed_names
from tendice_edu.widgets.word_parts.ideafier import IdeafierChoice
from tendice_edu.widgets.word_parts.pack_choice import PackChoice
from tendice_edu.widgets.word_parts.tiles import tray, word_tile
from tendice_edu.words.dealing import Die, in_tray
from tendice_edu.words.grid import partner, vocabulary
from tendice_edu.words.grid.board import SQUARE, Space, words_to_join
from tendice_edu.words.grid.game import LEARNER, Game, Idea, Pass, Roll, View, new_game, player_names, view
from tendice_edu.words.grid.rules import SAVES, apply
from tendice_edu.words.rounds import Rules


class GridScreen(WordGameScreen[Game]):
    def __init__(
        self, ui: Ui, players: object, choice: PackChoice, options: dict[str, bool], seed: object
    ) -> None:
        if players is None:
            players = [_("Player {number}").format(number=number) for number in (1, 2)]
        self._names = "\n".join(player_names([players] if isinstance(players, str) else players))
        self._ideafier = IdeafierChoice(ui)
        self._die: Die | None = None
        self._space: Space | None = None
        self._kept: set[int] = set()
        self._keeping = False
        self._turn = partner.Turn()
        super().__init__(ui, SAVES, choice, options, seed)

    def title(self) -> str:
        return _("10 Dice: the grid")

    def _how_to_play(self) -> list[str]:
        return wording.how_to_play(solo=self._game.solo if self._game else len(typed_names(self._names)) == 1)

    def _describe(self, game: Game) -> str:
        return f"{len(game.board)}/{len(SQUARE) + 1} · {game.rules.words.title} · {listing(game.players)}"

    def _read_setup(self) -> None:
        super()._read_setup()
        self._names = self._ui.fields.get("players", self._names)

    def _draw_players(self, change: Attributes) -> h.Node:
        alone = len(typed_names(self._names)) == 1
        return [
            names_field(h.h3[_("Players, one on each line")], "players", self._names, change),
            h.div[
                solo.introduction(self._choice.words)
                if alone
                else h.small[_("Alone? Give just one name to play with the computer.")]
            ],
            h.div[
                self._option(_("Super hard: every wrong guess is a mistake"), "super_hard", change),
                self._shared_options(change),
            ],
        ]

    def _new_game(self, rules: Rules, seed: int) -> Game:
        return new_game(rules, typed_names(self._names), seed, super_hard=self._options["super_hard"])

    def _open(self, game: Game) -> None:
        self._sit_down(game, game.rules, private=not game.solo)
        self._move_on(game)

    @property
    def _seen(self) -> View:
        assert self._game is not None
        return view(self._game)

    def _send(self, move: Any) -> None:
        assert self._game is not None
        self._move_on(apply(self._game, move))

    def _move_on(self, game: Game) -> None:
        if game.solo:
            game, self._turn = partner.play(game)
        self._game = game
        self._saved.save(game, finished=game.outcome is not None)
        seen = self._seen
        self._die, self._space = None, seen.legal_spaces[0] if len(seen.legal_spaces) == 1 else None
        self._kept = {seen.tray[0].number} if seen.rounds and seen.rounds[-1].result == "cancelled" else set()
        self._keeping = False
        self._ideafier.forget()
        self._ui.announce(wording.announcement(seen, self._turn, self._prompt(seen)))
        self._talk.explain(seen.stage, seen.rounds)

    def _pick_die(self, number: int) -> None:
        die = in_tray(self._seen.tray, number)
        self._die = None if die == self._die else die
        self._dictionary.show(die.entry)
        self._announce_choice()

    def _pick_space(self, row: int, column: int) -> None:
        self._space = (row, column)
        self._announce_choice()

    def _announce_choice(self) -> None:
        if self._die and self._space:
            self._ui.announce(self._prompt(self._seen))

    def _show_tray(self) -> None:
        self._keeping = True

    def _keep_die(self, number: int) -> None:
        self._kept ^= {number}
        self._dictionary.show(in_tray(self._seen.tray, number).entry)

    def _roll(self) -> None:
        self._send(Roll(tuple(sorted(self._kept)) if self._seen.stage == "ended" else ()))

    def _pass(self) -> None:
        self._send(Pass(self._ideafier.among(self._seen.may_have_idea)))

    def _enter_idea(self) -> None:
        assert self._die is not None
        assert self._space is not None
        seen = self._seen
        player = self._ideafier.among(seen.may_have_idea)
        idea = Idea(player, self._die.number, self._space, **self._talk.typed_idea())
        self._talk.submit(vocabulary.marked(idea, seen) if seen.solo else idea)

    def _prompt(self, seen: View) -> str:
        if seen.stage == "choosing" and self._die and self._space:
            return wording.join_prompt(seen, words_to_join(seen.board, self._die, self._space))
        return wording.prompt(seen, has_die=self._die is not None, has_space=self._space is not None)

    def _draw_play(self) -> h.Node:
        seen, refused = self._seen, self._talk.refusal is not None
        choose = None if refused else self._pick_space
        return [
            self._header(
                seen.super_hard and h.span(".td-chip")[_("Super hard")],
                mistake_track(seen.mistakes),
                playing=seen.outcome is None,
            ),
            h.div(".td-w-grid")[
                draw_board(self._ui, seen, self._dictionary, choose, self._space, self._die),
                self._dictionary.draw(),
                h.div(".td-stack.td-w-side", data_id=f"{seen.stage}-{refused}")[
                    self._talk.draw_refusal() if refused else self._draw_stage(seen)
                ],
            ],
        ]

    def _draw_stage(self, seen: View) -> h.Node:
        if self._keeping:
            prompt = parts.prompt(_("Tap the dice that you want to keep. The others are rolled again."))
            return [prompt, self._tray(seen, keeping=True), h.div(".td-row")[self._draw_next()]]
        talk, prompt = self._talk, parts.prompt(self._prompt(seen))
        if seen.solo:
            prompt = solo.says(prompt, solo.aside(seen, self._turn))
        if seen.stage == "choosing":
            return [prompt, self._draw_choosing(seen)]
        current = seen.rounds[-1]
        if seen.stage == "ended":
            body = self._draw_ended(seen)
        elif seen.stage == "hinting":
            body = talk.hint_form()
        elif seen.stage == "guessing":
            body = talk.guess_form()
        else:
            body = (
                solo.guesses(self._ui, seen, self._turn, self._dictionary, talk)
                if seen.solo
                else talk.judge_form()
            )
        quiet = seen.solo and seen.stage != "guessing"
        return [prompt, talk.clue(current), body, not quiet and talk.starters(seen.stage)]

    def _tray(self, seen: View, keeping: bool) -> h.Element:
        # The tap that completes a choice ends the step, so that the focus goes on to the idea.
        completes = self._space is not None and self._die is None

        def tile(die: Die) -> h.Element:
            action = self._ui.on(
                self._keep_die if keeping else self._pick_die, die.number, repeatable=not completes
            )
            picked = die.number in self._kept if keeping else die == self._die
            return word_tile(die.entry, seen.rules.words.language, action, pressed=picked)

        return tray(seen.tray, tile, rolling=not keeping)

    def _draw_choosing(self, seen: View) -> h.Node:
        button, ready = self._ui.button, self._die is not None and self._space is not None
        return [
            self._tray(seen, keeping=False),
            h.div[ready and self._talk.idea_form(self._enter_idea)],
            h.div(".td-row")[
                self._ideafier.draw(seen.players, seen.may_have_idea),
                button(_("Roll again"), self._roll),
                button(_("Pass"), self._pass),
            ],
            not ready and not seen.solo and self._talk.starters(seen.stage),
        ]

    def _draw_ended(self, seen: View) -> h.Node:
        current = seen.rounds[-1]
        return [
            seen.solo and current.ideafier != LEARNER and solo.links(seen, self._dictionary),
            self._talk.proof(current),
            h.div(".td-row")[self._recap_button() if seen.outcome else self._draw_next()],
        ]

    def _draw_next(self) -> h.Node:
        label = _("Next round")
        if self._kept:
            label = ngettext("Keep {count} die and roll", "Keep {count} dice and roll", len(self._kept))
        roll = self._ui.button(
            label.format(count=len(self._kept)), self._roll, kind="td-primary td-big", data_focus=True
        )
        return [
            roll,
            not self._keeping and self._ui.button(_("Keep some dice"), self._show_tray, kind="td-quiet"),
        ]

    def _ending(self) -> Ending:
        seen = self._seen
        placed = len(seen.board) - 1
        detail = ngettext("You placed {count} die.", "You placed {count} dice.", placed).format(count=placed)
        return Ending(
            headline=wording.headline(seen),
            detail=f"{detail} {mistakes_text(seen.mistakes)}",
            won=seen.outcome == "won",
            rounds=seen.rounds,
            names=wording.names(seen),
            other_words=[die.entry for die in seen.board.values()],
            seed=seen.seed,
        )
