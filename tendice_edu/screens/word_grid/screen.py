"""The cooperative game, from its set-up to its recap."""

from collections.abc import Sequence
from typing import Any

from tendice_edu import markup as h
from tendice_edu.games.ten_dice.dealing import Die, in_tray
from tendice_edu.games.ten_dice.grid.moves import Claim, Idea, Pass, Roll, Space, Withdraw
from tendice_edu.games.ten_dice.grid.rulebook import RULEBOOK
from tendice_edu.games.ten_dice.grid.rules import new_game, player_names
from tendice_edu.games.ten_dice.grid.state import SQUARE, Game, words_to_join
from tendice_edu.games.ten_dice.grid.view import View
from tendice_edu.games.ten_dice.rounds import Rules
from tendice_edu.learners.seating import Seating
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.game_screen import Seats
from tendice_edu.screens.short_names import short_names
from tendice_edu.screens.word_grid import solo, wording
from tendice_edu.screens.word_grid.board import draw_board, mistake_track, mistakes_text
from tendice_edu.screens.word_parts.frame import Ending, WordGameScreen, names_field, typed_names
from tendice_edu.screens.word_parts.links import says
from tendice_edu.screens.word_parts.talk import names_of
from tendice_edu.screens.word_parts.tiles import tray
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.words.wordlist import Entry


class GridScreen(WordGameScreen[Game, View]):
    source = "word-grid"

    def __init__(self, ui: Ui, players: object, seed: object, seats: Seats, seating: Seating) -> None:
        if players is None:
            players = seating.first_among([_("Player {number}").format(number=number) for number in (1, 2)])
        self._names = "\n".join(player_names([players] if isinstance(players, str) else players))
        seating.require_among(self._typed_players())
        super().__init__(ui, RULEBOOK, seed, seats, seating)

    def _typed_players(self) -> list[str]:
        return typed_names(self._names)

    def _how_to_play(self) -> list[str]:
        return wording.how_to_play(solo=self.seen.solo if self._match else len(typed_names(self._names)) == 1)

    def _describe(self, seen: View) -> str:
        names = listing(short_names(seen.players))
        return f"{len(seen.board)}/{len(SQUARE) + 1} · {seen.rules.words.title} · {names}"

    def _fits(self, seen: View | None) -> bool:
        super_hard = seen.super_hard if seen else self._options["super_hard"]
        return self.ui.fits(super_hard=super_hard) and super()._fits(seen)

    def _is_as_set(self, seen: View) -> bool:
        return seen.super_hard == self._options["super_hard"] and super()._is_as_set(seen)

    def _read_setup(self) -> None:
        super()._read_setup()
        self._names = self.ui.fields.get("players", self._names)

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

    def _deal(self, rules: Rules, seed: int) -> Game:
        return new_game(rules, typed_names(self._names), seed, super_hard=self._options["super_hard"])

    def _moved(self, before: View) -> None:
        """What is picked here stays through this device's own claim, and through another's pass."""
        seen = self.seen
        is_same_roll = (before.stage, before.tray, before.rounds) == (seen.stage, seen.tray, seen.rounds)
        is_picking = seen.stage == "choosing" and self._die and seen.passed not in self.seats
        if not (is_same_roll and is_picking and self._talk.ideafiers()):
            super()._moved(before)

    def _follow(self) -> None:
        seen = self.seen
        self._die: Die | None = None
        self._space: Space | None = seen.legal_spaces[0] if len(seen.legal_spaces) == 1 else None
        self._kept = {seen.tray[0].number} if seen.rounds and seen.rounds[-1].result == "cancelled" else set()
        self._keeping = False
        self._with_computer = wording.is_with_computer(seen, self.seats)
        self._reasons = solo.reasons(seen) if self._with_computer else None
        self._aside = solo.aside(seen, self._reasons) if self._with_computer else ""
        self.ui.announce(wording.announcement(seen, self._prompt(seen), self._aside))
        super()._follow()

    def _pick_die(self, number: int) -> None:
        die = in_tray(self.seen.tray, number)
        self._die = None if die == self._die else die
        self._dictionary.show(die.entry)
        self._announce_choice()

    def _pick_space(self, row: int, column: int) -> None:
        self._space = (row, column)
        self._announce_choice()

    def _announce_choice(self) -> None:
        if self._die and self._space:
            if self._talk.is_apart and not self.seen.claimed_by:
                self.send(Claim(tuple(self._talk.ideafiers())))
            self.ui.announce(self._prompt(self.seen))

    def _withdraw(self) -> None:
        self._die = None
        self.send(Withdraw())

    def _show_tray(self) -> None:
        self._keeping = True

    def _keep_die(self, number: int) -> None:
        self._kept ^= {number}
        self._dictionary.show(in_tray(self.seen.tray, number).entry)

    def _roll(self) -> None:
        self.send(Roll(tuple(sorted(self._kept)) if self.seen.stage == "ended" else ()))

    def _pass(self) -> None:
        self.send(Pass(self._talk.ideafiers()[0]))

    def _idea_dice(self) -> Sequence[Entry]:
        if self._die and self._space and self._talk.ideafiers():
            return words_to_join(self.seen.board, self._die, self._space)
        return ()

    def _get_help(self) -> None:
        """Choose the easiest die and space, but keep whichever the player has chosen."""
        seen = self.seen
        places = [
            (die, space)
            for die in ([self._die] if self._die else seen.tray)
            for space in ([self._space] if self._space else seen.legal_spaces)
        ]
        self._die, self._space = places[
            self._stuck.easiest([words_to_join(seen.board, *at) for at in places])
        ]
        self._announce_choice()
        self._stuck.get_help()

    def _play_idea(self, **idea: Any) -> None:
        assert self._die is not None
        assert self._space is not None
        player = self._talk.ideafiers()[0]
        self._talk.submit(Idea(player, self._die.number, self._space, **idea))

    def _prompt(self, seen: View) -> str:
        if seen.stage == "choosing" and self._die and self._space:
            return wording.join_prompt(seen, words_to_join(seen.board, self._die, self._space), self.seats)
        return wording.prompt(
            seen, self.seats, has_die=self._die is not None, has_space=self._space is not None
        )

    def _draw_play(self) -> h.Node:
        seen, refused = self.seen, self._talk.refusal is not None
        choose = None if refused or not self._talk.ideafiers() else self._pick_space
        return [
            self._header(
                not self.seats and h.span(".td-w-players")[listing(names_of(seen))],
                seen.super_hard and h.span(".td-chip")[_("Super hard")],
                mistake_track(seen.mistakes),
            ),
            h.div(".td-w-grid")[
                draw_board(self.ui, seen, self._dictionary, choose, self._space, self._die),
                self._dictionary.draw(),
                h.div(".td-stack.td-w-side", data_id=self._talk.scene())[
                    self._talk.draw_refusal() if refused else self._draw_stage(seen)
                ],
            ],
        ]

    def _draw_stage(self, seen: View) -> h.Node:
        if self._keeping:
            prompt = parts.prompt(_("Tap the dice that you want to keep. The others are rolled again."))
            return [prompt, self._tray(seen, keeping=True), h.div(".td-row")[self._draw_next()]]
        talk, prompt = self._talk, parts.prompt(self._prompt(seen))
        prompt = says(prompt, self._aside) if self._with_computer else prompt
        if self._stuck.is_open:
            return [prompt, self._draw_help(seen)]
        if seen.stage == "choosing":
            return [prompt, self._draw_choosing(seen)]
        current = seen.rounds[-1]
        if seen.stage == "ended":
            body = self._draw_ended(seen)
        elif self._with_computer and seen.stage == "judging" and current.ideafier in self.seats:
            body = solo.guesses(self.ui, seen, self._reasons or {}, self._dictionary, talk)
        else:
            body = talk.reply_form(seen)
        quiet = self._with_computer and seen.stage != "guessing"
        return [
            prompt,
            talk.clue(current),
            body,
            h.div(".td-w-aids")[
                self._stuck.needed and self._stuck.button(self._stuck.get_help), not quiet and talk.starters()
            ],
        ]

    def _draw_help(self, seen: View) -> h.Node:
        talk = self._talk
        if seen.stage != "choosing":
            return [talk.clue(seen.rounds[-1]), self._stuck.draw(lambda: talk.reply_form(seen))]
        return [
            self._dictionary.clue(self._idea_dice()),
            self._stuck.draw(lambda: talk.idea_form(self._enter_idea)),
            talk.ideafier_choice(),
        ]

    def _tray(self, seen: View, keeping: bool) -> h.Element:
        # The tap that completes a choice ends the step, so that the focus goes on to the idea.
        completes = self._space is not None and self._die is None

        def tile(die: Die) -> h.Element:
            if not keeping and not self._talk.ideafiers():
                return self._dictionary.tile(die.entry, f"tray-{die.number}")
            action = self.ui.on(
                self._keep_die if keeping else self._pick_die, die.number, repeatable=not completes
            )
            picked = die.number in self._kept if keeping else die == self._die
            return self._dictionary.die(die.entry, action, pressed=picked)

        return tray(seen.tray, tile, rolling=not keeping)

    def _draw_choosing(self, seen: View) -> h.Node:
        button, ready = self.ui.button, self._die is not None and self._space is not None
        return [
            self._tray(seen, keeping=False),
            h.div[ready and self._talk.idea_form(self._enter_idea)],
            h.div(".td-row")[
                self._talk.ideafier_choice(),
                bool(self._talk.ideafiers()) and self._stuck.button(self._get_help),
                self.may(Roll()) and button(_("Roll again"), self._roll),
                bool(self._talk.ideafiers()) and button(_("Pass"), self._pass),
                self.may(Withdraw()) and button(_("Withdraw"), self._withdraw, kind="td-quiet"),
            ],
            not ready and self._talk.last_idea(seen),
            not ready and not self._with_computer and self._talk.starters(),
        ]

    def _draw_ended(self, seen: View) -> h.Node:
        current = seen.rounds[-1]
        return [
            self._with_computer and current.by_bot and solo.links(seen, self._dictionary),
            self._talk.proof(current),
            h.div(".td-row")[
                self._recap_button() if seen.outcome else self._talk.may_go_on(seen) and self._draw_next()
            ],
        ]

    def _draw_next(self) -> h.Node:
        label = _("Next round")
        if self._kept:
            label = ngettext("Keep {count} die and roll", "Keep {count} dice and roll", len(self._kept))
        roll = self._talk.next_button(label.format(count=len(self._kept)), self._roll)
        return [
            roll,
            not self._keeping and self.ui.button(_("Keep some dice"), self._show_tray, kind="td-quiet"),
        ]

    def _ending(self) -> Ending:
        seen = self.seen
        placed = len(seen.board) - 1
        detail = ngettext("You placed {count} die.", "You placed {count} dice.", placed).format(count=placed)
        return Ending(
            headline=wording.headline(seen),
            detail=f"{detail} {mistakes_text(seen.mistakes)}",
            won=seen.outcome == "won",
            other_words=[die.entry for die in seen.board.values()],
            seed=seen.seed,
        )
