"""The state of a cooperative game, its moves, and what the players may see of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, short_list, told_apart
from tendice_edu.locales import _
from tendice_edu.words.dealing import TRAY, Die, roll, words_for_game
from tendice_edu.words.grid.board import CENTRE, Board, Space, legal_spaces
from tendice_edu.words.rounds import Finish, Guess, Hint, Judge, Record, Round, Rules, Stage
from tendice_edu.words.text import WORD_LANGUAGES

MOST_PLAYERS = 40
LEARNER, COMPUTER = 0, 1

Outcome = Literal["won", "lost", "finished"]


@dataclass(frozen=True, slots=True)
class Roll:
    """Start the next round, keeping these dice as they lie. During a round it is the free roll."""

    keep: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Pass:
    player: int


@dataclass(frozen=True, slots=True)
class Idea:
    """Put a die on a space. In paper mode give `word_count` in place of `text`.

    The last three fields are for solo play: whether the computer could guess a learner's idea at all,
    and for an idea of its own, the concept that it means and the hints that it has ready.
    """

    player: int
    die: int
    space: Space
    text: str | None = None
    word_count: int = 0
    overruled: bool = False
    known: bool = True
    concept: str | None = None
    ready_hints: tuple[str, ...] = ()


Move = Roll | Pass | Idea | Guess | Judge | Hint | Record | Finish


@dataclass(frozen=True, slots=True)
class Game:
    """`placed` is the idea of the latest round, and `waiting` the guess that the ideafier must judge."""

    rules: Rules
    players: tuple[str, ...]
    super_hard: bool
    seed: int
    board: Board
    tray: tuple[Die, ...]
    rolls: int = 1
    stage: Stage = "choosing"
    mistakes: int = 0
    last_ideafier: int | None = None
    rounds: tuple[Round, ...] = ()
    placed: Idea | None = None
    waiting: tuple[str, ...] = ()
    outcome: Outcome | None = None
    moves: tuple[Move, ...] = ()

    @property
    def solo(self) -> bool:
        return len(self.players) == 1

    @property
    def may_have_idea(self) -> tuple[int, ...]:
        if self.solo:
            return (COMPUTER if self.last_ideafier == LEARNER else LEARNER,)
        return tuple(player for player in range(len(self.players)) if player != self.last_ideafier)


def player_names(players: object) -> tuple[str, ...]:
    names = told_apart(map(person_name, short_list(players, _("The players"), MOST_PLAYERS)))
    if not names:
        raise TenDiceError(_("Nobody is playing. Give one name to play with the computer, or more."))
    return names


def check_solo(rules: Rules) -> None:
    if rules.words.language not in WORD_LANGUAGES:
        raise TenDiceError(
            _(
                "The computer knows only English, French, Spanish and German. "
                "Add a second player, or choose another list."
            )
        )
    if rules.paper:
        raise TenDiceError(_("The computer cannot read paper. Add a second player, or turn paper mode off."))


def new_game(rules: Rules, players: Iterable[str], seed: int, *, super_hard: bool = False) -> Game:
    names = player_names(players)
    if len(names) == 1:
        check_solo(rules)
    words = words_for_game(rules.words, seed)
    centre = roll(words, 1, Chance(seed, "centre"))
    tray = roll(words, TRAY, Chance(seed, "roll", 0), centre)
    rules = Rules(words, rules.paper, rules.strict_accents)
    return Game(rules, names, super_hard, seed, {CENTRE: centre[0]}, tray)


@dataclass(frozen=True, slots=True)
class View:
    """What a player may know. `on_trial` is the die whose idea is being guessed, and its space.

    `secret` is the ideafier's own move, and `seed` is there only once the game is over.
    """

    rules: Rules
    players: tuple[str, ...]
    solo: bool
    super_hard: bool
    board: Board
    tray: tuple[Die, ...]
    stage: Stage
    mistakes: int
    may_have_idea: tuple[int, ...]
    legal_spaces: tuple[Space, ...]
    rounds: tuple[Round, ...]
    on_trial: tuple[Space, Die] | None
    waiting: tuple[str, ...]
    outcome: Outcome | None
    secret: Idea | None
    seed: int | None


def view(game: Game, player: int | None = None) -> View:
    """Return what this player may know. None is the shared screen."""
    placed = game.placed if game.stage != "choosing" else None
    on_trial = None
    if placed and game.stage != "ended":
        on_trial = placed.space, Die(placed.die, game.rounds[-1].words[0])
    return View(
        rules=game.rules,
        players=game.players,
        solo=game.solo,
        super_hard=game.super_hard,
        board=game.board,
        tray=game.tray,
        stage=game.stage,
        mistakes=game.mistakes,
        may_have_idea=game.may_have_idea,
        legal_spaces=legal_spaces(game.board) if game.stage == "choosing" else (),
        rounds=tuple(played.public() for played in game.rounds),
        on_trial=on_trial,
        waiting=game.waiting,
        outcome=game.outcome,
        secret=placed if placed and (placed.player == player or game.stage == "ended") else None,
        seed=game.seed if game.outcome else None,
    )
