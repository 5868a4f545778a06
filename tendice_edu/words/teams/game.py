"""The state of a game between two teams, its moves, and what the players may see of it."""

from dataclasses import dataclass, replace
from typing import Literal

from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, short_list, told_apart
from tendice_edu.locales import _
from tendice_edu.words.dealing import TRAY, Die, roll, words_for_game
from tendice_edu.words.rounds import Finish, Guess, Hint, Judge, Record, Round, Rules, Stage
from tendice_edu.words.teams.clocks import USUAL_SECONDS, Clocks, clock_length

# The dice that an idea needs, for each step.
TRACK = (2, 2, 3, 3, 4, 4, 5)
MOST_IN_TEAM = 20

Outcome = Literal["won", "finished"]


@dataclass(frozen=True, slots=True)
class Roll:
    """Start the next round. During a round it is the free roll."""


@dataclass(frozen=True, slots=True)
class Claim:
    team: int


@dataclass(frozen=True, slots=True)
class Take:
    """Take a die for the claim, or put it back."""

    die: int


@dataclass(frozen=True, slots=True)
class Withdraw:
    pass


@dataclass(frozen=True, slots=True)
class Idea:
    """An idea for the dice taken. In paper mode give `word_count` in place of `text`."""

    player: int
    text: str | None = None
    word_count: int = 0
    overruled: bool = False


@dataclass(frozen=True, slots=True)
class Wait:
    """Time passes. A clock that reaches zero has run out."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Pause:
    paused: bool = True


@dataclass(frozen=True, slots=True)
class Lengthen:
    """Add to the clock that is running."""

    seconds: int


@dataclass(frozen=True, slots=True)
class SetClock:
    """Change the seconds for a guess. 0 turns the clocks off."""

    seconds: int


@dataclass(frozen=True, slots=True)
class EndBonus:
    """The team with the time bonus gives it up. With the clocks off, nothing else ends it."""


Timing = Wait | Pause | Lengthen | SetClock | EndBonus
Move = Roll | Claim | Take | Withdraw | Idea | Guess | Judge | Hint | Record | Finish | Timing


@dataclass(frozen=True, slots=True)
class Table:
    """Everything but the luck to come. Players are numbered through both teams, the first team first.

    `steps` counts each pawn's steps. `barred` is the team that must wait out the other's time bonus.
    """

    rules: Rules
    teams: tuple[tuple[str, ...], tuple[str, ...]]
    tray: tuple[Die, ...]
    clocks: Clocks
    stage: Stage = "choosing"
    steps: tuple[int, ...] = (0, 0)
    claimant: int = 0
    taken: tuple[Die, ...] = ()
    barred: int | None = None
    rounds: tuple[Round, ...] = ()
    waiting: tuple[str, ...] = ()
    outcome: Outcome | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return self.teams[0] + self.teams[1]

    def team_of(self, player: int) -> int:
        return int(player >= len(self.teams[0]))

    def dice_needed(self, team: int) -> int:
        return TRACK[min(self.steps[team], len(TRACK) - 1)]

    @property
    def may_have_idea(self) -> tuple[int, ...]:
        """Return the claiming team's players, but for the ideafier of the last round."""
        last = self.rounds[-1].ideafier if self.rounds else None
        everyone = range(len(self.players))
        return tuple(each for each in everyone if self.team_of(each) == self.claimant and each != last)

    @property
    def guessing_team(self) -> int:
        return (self.claimant + len(self.rounds[-1].tries)) % 2

    @property
    def leader(self) -> int | None:
        return None if self.steps[0] == self.steps[1] else self.steps.index(max(self.steps))


@dataclass(frozen=True, slots=True)
class Game:
    """`first_clock` is the clock's length at the start, from which the moves replay."""

    table: Table
    seed: int
    first_clock: int
    rolls: int = 1
    moves: tuple[Move, ...] = ()


def team_names(teams: object) -> tuple[tuple[str, ...], tuple[str, ...]]:
    lists = [short_list(team, _("A team"), MOST_IN_TEAM) for team in short_list(teams, _("The teams"), 2)]
    if len(lists) < 2 or any(len(team) < 2 for team in lists):
        raise TenDiceError(_("This game needs two teams, with at least two names in each."))
    names = told_apart(map(person_name, lists[0] + lists[1]))
    return names[: len(lists[0])], names[len(lists[0]) :]


def new_game(rules: Rules, teams: object, seed: int, *, clock: object = USUAL_SECONDS) -> Game:
    rules = replace(rules, words=words_for_game(rules.words, seed))
    clocks = Clocks(clock_length(clock))
    tray = roll(rules.words, TRAY, Chance(seed, "roll", 0))
    return Game(Table(rules, team_names(teams), tray, clocks), seed, clocks.length)


@dataclass(frozen=True, slots=True)
class View(Table):
    """What every player may know. `seed` is there only once the game is over."""

    seed: int | None = None


def view(game: Game) -> View:
    known = {name: getattr(game.table, name) for name in Table.__dataclass_fields__}
    known["rounds"] = tuple(played.public() for played in game.table.rounds)
    return View(**known, seed=game.seed if game.table.outcome else None)
