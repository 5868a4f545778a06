"""A game between two teams, at one moment."""

from dataclasses import dataclass

from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.rounds import Round, Standing
from tendice_edu.games.ten_dice.teams.clocks import Clocks
from tendice_edu.games.ten_dice.teams.moves import Move
from tendice_edu.locales import _

# The dice that an idea needs, for each step.
TRACK = (2, 2, 3, 3, 4, 4, 5)


def team_name(team: int) -> str:
    return _("Team Moon") if team else _("Team Sun")


@dataclass(frozen=True, slots=True, kw_only=True)
class Race(Standing):
    """Seats are numbered through both teams, the first team first.

    `steps` counts each pawn's steps. `barred` is the team that must wait out the other's time bonus.
    `timed_out` says that a claim or a guess has just run out of time. `passed` is a bot that has
    passed since the last idea.
    """

    teams: tuple[tuple[str, ...], tuple[str, ...]]
    clocks: Clocks
    steps: tuple[int, ...] = (0, 0)
    claimant: int = 0
    taken: tuple[Die, ...] = ()
    barred: int | None = None
    timed_out: bool = False
    passed: int | None = None

    def members(self, team: int) -> range:
        return self.seats[len(self.teams[0]) :] if team else self.seats[: len(self.teams[0])]

    def dice_needed(self, team: int) -> int:
        return TRACK[min(self.steps[team], len(TRACK) - 1)]

    def may_claim(self, team: int) -> tuple[int, ...]:
        last = self.rounds[-1].ideafier if self.rounds and self.passed is None else None
        return tuple(seat for seat in self.members(team) if seat != last)

    @property
    def may_have_idea(self) -> tuple[int, ...]:
        return self.claimed_by or self.may_claim(self.claimant)

    @property
    def guessing_team(self) -> int:
        return (self.claimant + len(self.rounds[-1].tries)) % 2

    def guessers_at(self, played: Round, turn: int) -> tuple[int, ...]:
        team = ((played.ideafier in self.members(1)) + turn) % 2
        return tuple(seat for seat in self.members(team) if seat != played.ideafier)

    @property
    def leader(self) -> int | None:
        return None if self.steps[0] == self.steps[1] else self.steps.index(max(self.steps))


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Race):
    """`first_clock` is the clock's length at the start, from which the moves replay.

    `hidden` has the texts that no view shows.
    """

    seed: int
    first_clock: int
    rolls: int = 1
    moves: tuple[Move, ...] = ()
    hidden: frozenset[str] = frozenset()
