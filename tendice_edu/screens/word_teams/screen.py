"""The game between two teams, from its set-up to its recap."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from tendice_edu import markup as h
from tendice_edu.art.words import pawn
from tendice_edu.games.ten_dice.dealing import Die, in_tray
from tendice_edu.games.ten_dice.rounds import Rules
from tendice_edu.games.ten_dice.teams.clocks import clock_length
from tendice_edu.games.ten_dice.teams.moves import (
    Claim,
    EndBonus,
    Idea,
    Lengthen,
    Pause,
    Roll,
    SetClock,
    Take,
    Withdraw,
)
from tendice_edu.games.ten_dice.teams.rulebook import RULEBOOK
from tendice_edu.games.ten_dice.teams.rules import new_game, team_names
from tendice_edu.games.ten_dice.teams.state import Game, team_name
from tendice_edu.games.ten_dice.teams.view import View
from tendice_edu.learners.seating import Seating
from tendice_edu.locales import _, listing
from tendice_edu.screens.game_screen import Seats
from tendice_edu.screens.short_names import short_names
from tendice_edu.screens.word_parts.frame import Ending, WordGameScreen, names_field, typed_names
from tendice_edu.screens.word_parts.tiles import tray
from tendice_edu.screens.word_teams import wording
from tendice_edu.screens.word_teams.track import claim_button, draw_track
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.words.referee.unsuitable import filtering
from tendice_edu.words.wordlist import Entry

EXTRA_SECONDS = 15
HELP_SECONDS = 30


class TeamsScreen(WordGameScreen[Game, View]):
    source = "word-teams"

    def __init__(
        self, ui: Ui, teams: object, clock: object, seed: object, seats: Seats, seating: Seating
    ) -> None:
        if teams is None:
            names = seating.first_among(
                [_("Player {number}").format(number=number) for number in (1, 2, 3, 4)]
            )
            teams = names[: len(names) // 2], names[len(names) // 2 :]
        self._names = ["\n".join(team) for team in team_names(teams)]
        self._clock = clock_length(clock)
        seating.require_among(self._typed_players())
        super().__init__(ui, RULEBOOK, seed, seats, seating)

    def _typed_players(self) -> list[str]:
        return typed_names("\n".join(self._names))

    def _how_to_play(self) -> list[str]:
        return wording.how_to_play()

    def _describe(self, seen: View) -> str:
        names = listing(short_names(seen.players))
        return f"{seen.steps[0]} : {seen.steps[1]} · {seen.rules.words.title} · {names}"

    def _read_setup(self) -> None:
        super()._read_setup()
        fields = self.ui.fields
        self._names = [fields.get(f"team-{team}", names) for team, names in enumerate(self._names)]
        self._clock = clock_length(fields.get("clock", self._clock))

    def _draw_players(self, change: Attributes) -> h.Node:
        return [
            h.h3[_("Players, one on each line")],
            h.div(".td-w-teams")[
                (
                    names_field([pawn(team), team_name(team)], f"team-{team}", names, change)
                    for team, names in enumerate(self._names)
                )
            ],
            h.div[self._clock_select(self._clock, change), self._shared_options(change)],
        ]

    def _clock_select(self, seconds: int, change: Attributes) -> h.Element:
        select = parts.select(_("Time to guess"), "clock", wording.clock_options(seconds), seconds, **change)
        return h.div(".td-w-clock-choice")[select]

    def _deal(self, rules: Rules, seed: int) -> Game:
        return new_game(rules, [typed_names(names) for names in self._names], seed, clock=self._clock)

    def _moved(self, before: View) -> None:
        seen = self.seen
        if seen.timed_out or replace(before, clocks=seen.clocks, timed_out=False) != seen:
            super()._moved(before)

    def _follow(self) -> None:
        self.ui.announce(wording.announcement(self.seen, self.seats))
        super()._follow()

    def _who_is_here(self) -> str:
        names = super()._who_is_here()
        teams = {seat in self.seen.members(1) for seat in self.seats} if names else set()
        return f"{names} · {team_name(teams.pop())}" if len(teams) == 1 else names

    def _to_setup(self) -> None:
        if self.seen.clocks.shown is not None:
            self.send(Pause())
        super()._to_setup()

    def _time_up(self) -> None:
        with filtering(self.ui.workspace):
            self.match.look_at_clock()

    def _pause(self) -> None:
        self.send(Pause(not self.seen.clocks.paused))
        self.ui.announce(_("The clock is paused.") if self.seen.clocks.paused else _("The clock is running."))

    def _lengthen(self) -> None:
        self.send(Lengthen(EXTRA_SECONDS))

    def _set_clock(self) -> None:
        self.send(SetClock(clock_length(self.ui.fields.get("clock"))))

    def _end_bonus(self) -> None:
        self.send(EndBonus())

    def _claim(self, team: int) -> None:
        self.send(Claim(team, self._talk.own(self.seen.may_claim(team))))

    def _take(self, number: int) -> None:
        self.send(Take(number))
        self._dictionary.show(in_tray(self.seen.tray, number).entry)

    def _withdraw(self) -> None:
        self.send(Withdraw())

    def _roll(self) -> None:
        self.send(Roll())

    def _idea_dice(self) -> Sequence[Entry]:
        seen = self.seen
        is_ready = seen.stage == "claimed" and len(seen.taken) == seen.dice_needed(seen.claimant)
        return [die.entry for die in seen.taken] if is_ready and self._talk.ideafiers() else ()

    def _get_help(self, team: int) -> None:
        """Claim, and take the easiest dice to go with any that are taken."""
        seen = self.seen
        free = [die for die in seen.tray if die not in seen.taken]
        choices = list(combinations(free, seen.dice_needed(team) - len(seen.taken)))
        best = choices[self._stuck.easiest([[die.entry for die in (*seen.taken, *dice)] for dice in choices])]
        if seen.stage == "choosing":
            self._claim(team)
        self.send(*(Take(die.number) for die in best))
        self._get_help_in_time()

    def _get_help_in_time(self) -> None:
        """At a shared device the help stops the clock. Among several it adds time, as any player may."""
        if self._talk.is_apart and self.seen.clocks.turn is not None:
            self.send(Lengthen(HELP_SECONDS))
        self._stuck.get_help()

    def _play_idea(self, **idea: Any) -> None:
        self._talk.submit(Idea(self._talk.ideafiers()[0], **idea))

    def _draw_play(self) -> h.Node:
        seen, refused = self.seen, self._talk.refusal is not None
        timed = not seen.outcome and not refused and self.may(Pause())
        return [
            self._header(
                timed and self._clock_select(seen.clocks.length, self.ui.on(self._set_clock, repeatable=True))
            ),
            draw_track(seen),
            h.div(".td-stack.td-w-arena", data_id=self._talk.scene())[
                self._talk.draw_refusal() if refused else self._draw_stage(seen)
            ],
            h.div(".td-w-foot")[
                self._dictionary.draw(),
                h.div(".td-w-aids")[not refused and self._draw_way_to_help(seen), self._talk.starters()],
            ],
        ]

    def _draw_stage(self, seen: View) -> h.Node:
        team = {"claimed": seen.claimant, "guessing": seen.rounds and seen.guessing_team}.get(seen.stage)
        call = h.div(".td-w-call")[
            h.span[isinstance(team, int) and pawn(team)],
            parts.prompt([wording.news(seen), " ", wording.prompt(seen, self.seats)]),
            self._draw_clock(seen),
        ]
        if self._stuck.is_open:
            return [call, self._draw_help(seen)]
        if seen.stage in ("choosing", "claimed"):
            return [call, self._draw_choosing(seen) if seen.stage == "choosing" else self._draw_claimed(seen)]
        talk = self._talk
        form = self._draw_ended(seen) if seen.stage == "ended" else talk.reply_form(seen)
        return [call, talk.clue(seen.rounds[-1]), h.div(".td-stack.td-w-reply")[form]]

    def _draw_way_to_help(self, seen: View) -> h.Node:
        if seen.stage == "claimed":
            return bool(self._talk.ideafiers()) and self._stuck.button(self._get_help, seen.claimant)
        return self._stuck.needed and self._stuck.button(self._get_help_in_time)

    def _draw_help(self, seen: View) -> h.Element:
        talk = self._talk
        if seen.stage == "claimed":
            clue: h.Node = h.div(".td-stack")[
                self._dictionary.clue(self._idea_dice()), talk.ideafier_choice()
            ]
            panel = self._stuck.draw(lambda: talk.idea_form(self._enter_idea))
        else:
            clue, panel = talk.clue(seen.rounds[-1]), self._stuck.draw(lambda: talk.reply_form(seen))
        return h.div(".td-w-helped")[clue, panel]

    def _draw_clock(self, seen: View) -> h.Node:
        clocks, button = seen.clocks, self.ui.button
        if clocks.shown is None:
            return None
        left = max(0, clocks.shown - self.match.elapsed())
        running = not clocks.paused and not self.match.held
        when_over = self.ui.on(self._time_up, repeatable=True) if running else {}
        return h.div(".td-row.td-w-clock")[
            h.span(class_=["td-w-dial", {"td-w-paused": clocks.paused}])[
                parts.countdown(left, running, when_over)
            ],
            self.may(Pause())
            and [
                button(
                    _("Go on") if clocks.paused else _("Pause"),
                    self._pause,
                    repeatable=True,
                    kind="td-primary" * clocks.paused,
                ),
                button(_("+{seconds} s").format(seconds=EXTRA_SECONDS), self._lengthen, repeatable=True),
            ],
        ]

    def _tray(self, seen: View) -> h.Element:
        missing = seen.dice_needed(seen.claimant) - len(seen.taken)

        def tile(die: Die) -> h.Element:
            taken = die in seen.taken
            if seen.stage == "choosing" or not (missing or taken) or not self.may(Take(die.number)):
                state = "td-w-joined" if taken else "td-w-aside" * bool(seen.taken)
                return self._dictionary.tile(die.entry, f"tray-{die.number}", state)
            # The last die ends the step, so that the focus goes on to the idea.
            action = self.ui.on(self._take, die.number, repeatable=taken or missing > 1)
            return self._dictionary.die(die.entry, action, pressed=taken)

        return tray(seen.tray, tile, rolling=seen.stage == "choosing")

    def _draw_choosing(self, seen: View) -> h.Node:
        button, here = self.ui.button, self._talk.here(seen.seats)
        sun, moon = (claim_button(self.ui, seen, team, self._claim, here) for team in (0, 1))
        free = [team for team in (0, 1) if team != seen.barred and self._talk.here(seen.may_claim(team))]
        whose = _("{team} is stuck") if len(free) > 1 else _("I’m stuck")
        ways = [
            self._stuck.button(self._get_help, team, label=whose.format(team=team_name(team)))
            for team in free
        ]
        return [
            h.div(".td-w-race")[sun, self._tray(seen), moon],
            h.div(".td-row.td-centre")[
                ways[:1],
                self.may(Roll()) and button(_("Roll again"), self._roll),
                ways[1:],
                self.may(EndBonus()) and button(_("End the time bonus"), self._end_bonus),
                self._talk.last_idea(seen),
            ],
        ]

    def _draw_claimed(self, seen: View) -> h.Node:
        ready = bool(self._idea_dice())
        return [
            self._tray(seen),
            h.div(".td-row.td-bottom.td-w-claimed")[
                self._talk.ideafier_choice(),
                h.div[ready and self._talk.idea_form(self._enter_idea)],
                self.may(Withdraw()) and self.ui.button(_("Withdraw"), self._withdraw, kind="td-quiet"),
            ],
        ]

    def _draw_ended(self, seen: View) -> h.Node:
        onward = (
            self._recap_button()
            if seen.outcome
            else self._talk.may_go_on(seen) and self._talk.next_button(_("Next round"), self._roll)
        )
        return h.div(".td-row.td-bottom.td-centre")[self._talk.proof(seen.rounds[-1]), onward]

    def _ending(self) -> Ending:
        seen = self.seen
        return Ending(
            headline=wording.headline(seen),
            detail=wording.score(seen),
            won=seen.leader is not None,
            other_words=() if seen.rounds else [die.entry for die in seen.tray],
            seed=seen.seed,
        )
