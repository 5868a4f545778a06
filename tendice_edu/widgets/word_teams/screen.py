"""The game between two teams, from its set-up to its recap."""

import time
from typing import Any

import htpy as h

from tendice_edu.art.words import pawn
from tendice_edu.locales import _, listing
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.word_parts.frame import Ending, WordGameScreen, names_field, typed_names
from tendice_edu.widgets.word_parts.ideafier import IdeafierChoice
from tendice_edu.widgets.word_parts.pack_choice import PackChoice
from tendice_edu.widgets.word_parts.tiles import tray, word_tile
from tendice_edu.widgets.word_teams import wording
from tendice_edu.widgets.word_teams.track import claim_button, draw_track
from tendice_edu.words.dealing import Die, in_tray
from tendice_edu.words.rounds import Refused, Rules
from tendice_edu.words.teams.clocks import clock_length
from tendice_edu.words.teams.game import (
    Claim,
    EndBonus,
    Game,
    Idea,
    Lengthen,
    Pause,
    Roll,
    SetClock,
    Take,
    Timing,
    View,
    Wait,
    Withdraw,
    new_game,
    team_names,
    view,
)
from tendice_edu.words.teams.rules import SAVES, apply

EXTRA_SECONDS = 15
# Only the browser calls time, so a move that it sent just before zero is never too late.
_LAST_MOMENT = 0.05


class TeamsScreen(WordGameScreen[Game]):
    """`_since` is when the game's clocks were last brought up to date, or None while the game is held."""

    def __init__(
        self, ui: Ui, teams: object, clock: object, choice: PackChoice, options: dict[str, bool], seed: object
    ) -> None:
        if teams is None:
            teams = [
                [_("Player {number}").format(number=number) for number in pair] for pair in ((1, 2), (3, 4))
            ]
        self._names = ["\n".join(team) for team in team_names(teams)]
        self._clock = clock_length(clock)
        self._ideafier = IdeafierChoice(ui)
        self._since: float | None = None
        self._news = ""
        super().__init__(ui, SAVES, choice, options, seed)

    def title(self) -> str:
        return _("10 Dice: two teams")

    def _how_to_play(self) -> list[str]:
        return wording.how_to_play()

    def _describe(self, game: Game) -> str:
        seen = view(game)
        return f"{seen.steps[0]} : {seen.steps[1]} · {seen.rules.words.title} · {listing(seen.players)}"

    def _read_setup(self) -> None:
        super()._read_setup()
        fields = self._ui.fields
        self._names = [fields.get(f"team-{team}", names) for team, names in enumerate(self._names)]
        self._clock = clock_length(fields.get("clock", self._clock))

    def _draw_players(self, change: Attributes) -> h.Node:
        return [
            h.h3[_("Players, one on each line")],
            h.div(".td-w-teams")[
                (
                    names_field([pawn(team), wording.team_name(team)], f"team-{team}", names, change)
                    for team, names in enumerate(self._names)
                )
            ],
            h.div[self._clock_select(self._clock, change), self._shared_options(change)],
        ]

    def _clock_select(self, seconds: int, change: Attributes) -> h.Element:
        select = parts.select(_("Time to guess"), "clock", wording.clock_options(seconds), seconds, **change)
        return h.div(".td-w-clock-choice")[select]

    def _new_game(self, rules: Rules, seed: int) -> Game:
        return new_game(rules, [typed_names(names) for names in self._names], seed, clock=self._clock)

    def _open(self, game: Game) -> None:
        self._sit_down(game, game.table.rules)
        left = view(game).clocks.shown
        if left is not None:
            # After a quick reload the clock has run on. After a break it is as the last move left it.
            away = next(
                (time.time() - each.saved_at for each in self._saved.offered if each.state == game), 0
            )
            game = apply(apply(game, Wait(round(away, 2) if 0 < away < left - 1 else 0)), Pause())
        self._move_on(game)
        self._ui.announce(wording.announcement(self._seen))

    @property
    def _seen(self) -> View:
        assert self._game is not None
        return view(self._game)

    def _elapsed(self) -> float:
        clocks = self._seen.clocks
        if self._since is None or clocks.paused or clocks.shown is None:
            return 0
        return time.monotonic() - self._since

    def _caught_up(self) -> Game:
        assert self._game is not None
        seconds = round(min(self._elapsed(), (self._seen.clocks.shown or 0) - _LAST_MOMENT), 2)
        return apply(self._game, Wait(seconds)) if seconds > 0 else self._game

    def _send(self, move: Any) -> None:
        try:
            game = apply(self._caught_up(), move)
        except Refused:
            # A refusal costs nothing, not even the time that the typing took.
            self._since = None
            raise
        self._move_on(game)
        if not isinstance(move, Timing):
            seen = self._seen
            self._ui.announce(wording.announcement(seen))
            self._talk.explain(seen.stage, seen.rounds)

    def _move_on(self, game: Game) -> None:
        self._game, self._since, self._news = game, time.monotonic(), ""
        self._saved.save(game, finished=view(game).outcome is not None)

    def _hold(self, held: bool) -> None:
        if held and self._elapsed():
            self._move_on(self._caught_up())
        self._since = None if held else time.monotonic()

    def _to_setup(self) -> None:
        if self._seen.clocks.shown is not None:
            self._send(Pause())
        super()._to_setup()

    def _time_up(self) -> None:
        assert self._game is not None
        before = self._seen
        self._move_on(apply(self._game, Wait(before.clocks.shown or 0)))
        if before.stage != "choosing":
            self._news = _("Time is up!")
        self._ui.announce(f"{self._news} {wording.announcement(self._seen)}")

    def _pause(self) -> None:
        self._send(Pause(not self._seen.clocks.paused))
        self._ui.announce(
            _("The clock is paused.") if self._seen.clocks.paused else _("The clock is running.")
        )

    def _lengthen(self) -> None:
        self._send(Lengthen(EXTRA_SECONDS))

    def _set_clock(self) -> None:
        self._send(SetClock(clock_length(self._ui.fields.get("clock"))))

    def _end_bonus(self) -> None:
        self._send(EndBonus())
        self._ui.announce(wording.prompt(self._seen))

    def _claim(self, team: int) -> None:
        self._ideafier.forget()
        self._send(Claim(team))

    def _take(self, number: int) -> None:
        self._send(Take(number))
        self._dictionary.show(in_tray(self._seen.tray, number).entry)

    def _withdraw(self) -> None:
        self._send(Withdraw())

    def _roll(self) -> None:
        self._send(Roll())

    def _enter_idea(self) -> None:
        self._talk.submit(Idea(self._ideafier.among(self._seen.may_have_idea), **self._talk.typed_idea()))

    def _draw_play(self) -> h.Node:
        seen, refused = self._seen, self._talk.refusal is not None
        over = seen.outcome is not None
        change = self._ui.on(self._set_clock, repeatable=True)
        return [
            self._header(
                not over and not refused and self._clock_select(seen.clocks.length, change), playing=not over
            ),
            draw_track(seen),
            h.div(".td-stack.td-w-arena", data_id=f"{seen.stage}-{refused}")[
                self._talk.draw_refusal() if refused else self._draw_stage(seen)
            ],
            h.div(".td-w-foot")[self._dictionary.draw(), self._talk.starters(seen.stage)],
        ]

    def _draw_stage(self, seen: View) -> h.Node:
        team = {"claimed": seen.claimant, "guessing": seen.rounds and seen.guessing_team}.get(seen.stage)
        call = h.div(".td-w-call")[
            h.span[isinstance(team, int) and pawn(team)],
            parts.prompt([self._news, " ", wording.prompt(seen)]),
            self._draw_clock(seen),
        ]
        if seen.stage in ("choosing", "claimed"):
            return [call, self._draw_choosing(seen) if seen.stage == "choosing" else self._draw_claimed(seen)]
        talk = self._talk
        forms = {"guessing": talk.guess_form, "judging": talk.judge_form, "hinting": talk.hint_form}
        form = forms[seen.stage]() if seen.stage in forms else self._draw_ended(seen)
        return [call, talk.clue(seen.rounds[-1]), h.div(".td-stack.td-w-reply")[form]]

    def _draw_clock(self, seen: View) -> h.Node:
        clocks, button = seen.clocks, self._ui.button
        if clocks.shown is None:
            return None
        left = max(0, clocks.shown - self._elapsed())
        when_over = {} if clocks.paused else self._ui.on(self._time_up)
        return h.div(".td-row.td-w-clock")[
            h.span(class_=["td-w-dial", {"td-w-paused": clocks.paused}])[
                parts.countdown(left, not clocks.paused, when_over)
            ],
            button(
                _("Go on") if clocks.paused else _("Pause"),
                self._pause,
                repeatable=True,
                kind="td-primary" * clocks.paused,
            ),
            button(_("+{seconds} s").format(seconds=EXTRA_SECONDS), self._lengthen, repeatable=True),
        ]

    def _tray(self, seen: View) -> h.Element:
        language = seen.rules.words.language
        missing = seen.dice_needed(seen.claimant) - len(seen.taken)

        def tile(die: Die) -> h.Element:
            taken = die in seen.taken
            if seen.stage == "choosing" or not (missing or taken):
                return self._dictionary.tile(die.entry, f"tray-{die.number}", "td-w-aside" * bool(seen.taken))
            # The last die ends the step, so that the focus goes on to the idea.
            action = self._ui.on(self._take, die.number, repeatable=taken or missing > 1)
            return word_tile(die.entry, language, action, pressed=taken)

        return tray(seen.tray, tile, rolling=seen.stage == "choosing")

    def _draw_choosing(self, seen: View) -> h.Node:
        button = self._ui.button
        sun, moon = (claim_button(self._ui, seen, team, self._claim) for team in (0, 1))
        return [
            h.div(".td-w-race")[sun, self._tray(seen), moon],
            h.div(".td-row.td-centre")[
                button(_("Roll again"), self._roll),
                seen.barred is not None and button(_("End the time bonus"), self._end_bonus),
            ],
        ]

    def _draw_claimed(self, seen: View) -> h.Node:
        ready = len(seen.taken) == seen.dice_needed(seen.claimant)
        return [
            self._tray(seen),
            h.div(".td-row.td-bottom.td-w-claimed")[
                self._ideafier.draw(seen.players, seen.may_have_idea),
                h.div[ready and self._talk.idea_form(self._enter_idea)],
                self._ui.button(_("Withdraw"), self._withdraw, kind="td-quiet"),
            ],
        ]

    def _draw_ended(self, seen: View) -> h.Node:
        onward = (
            self._recap_button()
            if seen.outcome
            else self._ui.button(_("Next round"), self._roll, kind="td-primary td-big", data_focus=True)
        )
        return h.div(".td-row.td-bottom.td-centre")[self._talk.proof(seen.rounds[-1]), onward]

    def _ending(self) -> Ending:
        seen = self._seen
        return Ending(
            headline=wording.headline(seen),
            detail=wording.score(seen),
            won=seen.leader is not None,
            rounds=seen.rounds,
            names=seen.players,
            other_words=() if seen.rounds else [die.entry for die in seen.tray],
            seed=seen.seed,
        )
