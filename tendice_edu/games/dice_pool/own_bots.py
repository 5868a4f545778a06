"""A learner's own bot in a seat. It picks the dice, and its bid is always true to what it picked."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from tendice_edu.arithmetic.limits import parse_dice
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.verdict import check
from tendice_edu.games.dice_pool.bots import Greedy
from tendice_edu.games.dice_pool.moves import Move, Place, Remove, Reroll, Sacrifice
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.plans import Plan, Position
from tendice_edu.games.dice_pool.rulebook import RULEBOOK, places, removals, rerolls, sacrifices
from tendice_edu.games.dice_pool.state import Game, values
from tendice_edu.games.dice_pool.treats import Effect
from tendice_edu.games.dice_pool.view import View
from tendice_edu.games.match import Rulebook
from tendice_edu.games.move import AnyMove
from tendice_edu.inputs import one_of, shown
from tendice_edu.locales import _

Some = TypeVar("Some", bound=Move)


class Mover(Protocol):
    def move(self, view: Any, legal_moves: list[Any], /) -> Any: ...


Strategy = Callable[[list[int], str, int], Iterable[int] | Removal | None]
OwnBot = Mover | Strategy

# A save cannot hold a learner's code, so it names the bot that plays the seat without it.
_IN_A_SAVE = "greedy"
_NOT_THE_LEARNERS = (str(Path(__file__).parents[2]), sys.prefix, sys.base_prefix)


def parse_bot(bot: Any) -> tuple[str, OwnBot | None]:
    """Return the kind of bot that a game's state names, and the learner's own bot if this is one."""
    if isinstance(bot, type) and hasattr(bot, "move"):
        message = _("{name} is a class. Add brackets to make a bot from it: {name}().")
        raise TenDiceError(message.format(name=bot.__name__))
    if isinstance(bot, str):
        return one_of(bot, _("The bot"), BOTS), None
    if hasattr(bot, "move") and not _takes(bot.move, 2):
        raise TenDiceError(_("Begin your bot’s method like this: def move(self, view, legal_moves):"))
    if not hasattr(bot, "move") and not _takes(bot, 3):
        message = _(
            "A bot is one of {choices}, an object with a method move(view, legal_moves), "
            "or a function of (dice, operation, goal). “{value}” is none of those."
        )
        raise TenDiceError(
            message.format(choices=", ".join(BOTS), value=shown(getattr(bot, "__name__", bot)))
        )
    return _IN_A_SAVE, bot


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        # Some built-in functions do not tell.
        return True
    return True


def seated(bot: OwnBot, seat: int) -> Greedy:
    return _MovesPicked(seat, bot.move) if hasattr(bot, "move") else _DicePicked(seat, bot)


def rulebook_with(bot: OwnBot | None) -> Rulebook[Game, Move, View]:
    """Return the rulebook in which this bot plays every computer player's seat."""
    if bot is None:
        return RULEBOOK
    return replace(
        RULEBOOK,
        bots=lambda game: {seat: seated(bot, seat).move for seat in RULEBOOK.bots(game)},
        own_bot=bot,
    )


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    """Run a learner's code. A screen shows no traceback, so the message names their line."""
    try:
        return function(*arguments)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_LEARNERS)] or frames
        message = _("Your bot stopped at line {number} of {function}, “{code}”, with {error}")
        raise TenDiceError(
            message.format(
                number=own[-1].lineno,
                function=own[-1].name,
                code=own[-1].line or "…",
                error=f"{type(error).__name__}: {error}",
            )
        ) from error


class _MovesPicked(Greedy):
    """Asks an object at each choice of its own: the dice to take, a reroll, a chair, a die to give up."""

    def __init__(self, seat: int, pick: Callable[[View, list[Any]], object]) -> None:
        super().__init__(seat, 0)
        self._pick = pick
        self._meant: dict[object, Remove | None] = {}

    def _ask(self, view: View, moves: list[Some]) -> Some:
        move = _call(self._pick, view, list(moves))
        if isinstance(move, AnyMove) and move in moves:
            return moves[moves.index(move)]
        if move is None:
            raise TenDiceError(
                _("Your bot’s move gave back nothing. End it with return and one of legal_moves.")
            )
        message = _("Your bot’s move gave back “{value}”. It must return one item of legal_moves.")
        raise TenDiceError(message.format(value=shown(move)))

    def _removals(self, view: View) -> list[Remove]:
        # With every mix of its treats, a bot that hoards them would be offered thousands.
        return removals(view, self.seat, most_treats=1)

    def _removal(self, view: View) -> Remove | None:
        """Ask once for each roll, so that even a random bot plays what it bid."""
        if (situation := (view.cards_left, view.pool, view.own_treats)) not in self._meant:
            moves = self._removals(view)
            self._meant = {situation: self._ask(view, moves) if moves else None}
        return self._meant[situation]

    def plan(self, view: View) -> Plan:
        move = self._removal(view)
        return Plan(tuple(die for die in view.pool if die.id in move.dice), move.tweaks) if move else Plan()

    def play(self, view: View) -> Reroll | Remove | None:
        if gambles := rerolls(view, self.seat):
            moves: list[Remove | Reroll] = [*self._removals(view), *gambles]
            return self._ask(view, moves)
        return self._removal(view)

    def sacrifice(self, view: View) -> Sacrifice:
        return self._ask(view, sacrifices(view, self.seat))

    def place(self, view: View) -> Place:
        return self._ask(view, places(view, self.seat))


class _DicePicked(Greedy):
    """Lets a function pick the dice. It uses no treats."""

    def __init__(self, seat: int, strategy: Strategy) -> None:
        super().__init__(seat, 0)
        self._strategy = strategy

    def _treats(self, view: View) -> list[Effect]:
        return []

    def plan(self, view: View) -> Plan:
        pool = values(view.pool)
        answer = _call(self._strategy, list(pool), view.card.operation.value, view.card.goal)
        dice = parse_dice(answer.dice if isinstance(answer, Removal) else answer or [])
        plan = Position(view.pool, view.card).plan(dice)
        if len(plan.dice) < len(dice):
            problem = _("Some of those dice are not in the pool.")
        elif dice and not (verdict := check(dice, *view.card)).ok:
            problem = verdict.message
        else:
            return plan
        message = _("Your bot picked {dice} from {pool} for the card “{card}”. {problem} Mend your function.")
        raise TenDiceError(
            message.format(dice=list(dice), pool=list(pool), card=card_text(view.card), problem=problem)
        )
