"""Looking back over a finished game. A turn is judged only by what its player could know and choose."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tendice_edu.arithmetic.operations import Card
from tendice_edu.games.dice_pool.moves import Remove, Reroll
from tendice_edu.games.dice_pool.plans import Position, with_fewest_treats
from tendice_edu.games.dice_pool.rules import apply, new_game, tweaked
from tendice_edu.games.dice_pool.state import Game, Pool, Turn
from tendice_edu.games.dice_pool.treats import Effect, Tweak
from tendice_edu.games.dice_pool.view import View

Verdict = Literal["most", "more_with_treats", "treats_not_needed", "fewer", "by_bot", "forced", "avoidable"]
"""A person's removal is held against the largest that their own card had without treats.

Nobody is judged on a computer's removal, nor on a sacrifice: it is `forced`, or else `avoidable` by a treat
that the rules let the team keep.
"""


class Change(NamedTuple):
    """What one treat did to a die, or to the goal if `die` is None."""

    effect: Effect
    die: int | None
    before: int
    after: int


class Way(NamedTuple):
    """A player's dice out of a pool. The card and all the dice are as the changes left them."""

    player: int
    card: Card
    pool: Pool
    dice: Pool
    changes: tuple[Change, ...] = ()


class Lookback(NamedTuple):
    """`other` is the way that was missed. `rival` is a seat that was seen to have more, and how many dice."""

    turn: Turn
    verdict: Verdict
    played: Way
    other: Way | None = None
    rival: tuple[int, int] | None = None

    @property
    def is_judged(self) -> bool:
        return not (self.turn.by_bot or self.turn.is_sacrifice)

    @property
    def has_star(self) -> bool:
        return self.is_judged and self.verdict != "fewer"


def review(view: View) -> list[Lookback]:
    """Return nothing until the game is over, since a review shows the cards in hand."""
    if view.seed is None:
        return []
    lookbacks: list[Lookback] = []
    rerolls: tuple[Change, ...] = ()
    replay = new_game(view.setup, view.seed)
    for move in view.moves:
        before, replay = replay, apply(replay, move)
        if isinstance(move, Reroll):
            faces = _face(before.pool, move.die), _face(replay.pool, move.die)
            rerolls += (Change(Effect.REROLL, move.die, *faces),)
        elif len(replay.turns) > len(before.turns):
            turn = view.turns[len(lookbacks)]
            played = _way(before, turn.player, turn.taken, move.tweaks if isinstance(move, Remove) else ())
            lookbacks.append(_judged(before, turn, played._replace(changes=rerolls + played.changes)))
            rerolls = ()
    return lookbacks


def _judged(game: Game, turn: Turn, played: Way) -> Lookback:
    if turn.is_sacrifice:
        rescue = min(_rescues(game), key=lambda way: len(way.changes), default=None)
        return Lookback(turn, "avoidable" if rescue else "forced", played, rescue)
    if turn.by_bot:
        return Lookback(turn, "by_bot", played)
    count, plain = len(turn.taken), _largest(game, turn.player, _position(game, turn.player))
    if count < len(plain.dice):
        return Lookback(turn, "fewer", played, plain)
    rival = max(
        (one for one in _in_plain_sight(game) if one[1] > count), key=lambda one: one[1], default=None
    )
    if count > len(plain.dice):
        return Lookback(turn, "more_with_treats", played, None, rival)
    if turn.spent:
        return Lookback(turn, "treats_not_needed", played, plain, rival)
    return Lookback(turn, "most", played, None, rival)


def _in_plain_sight(game: Game) -> Iterator[tuple[int, int]]:
    """Yield what each seat was sure to take. A person's bid may be wrong, and a bot plays only its bid."""
    for seat, bid in enumerate(game.bids):
        if game.is_bot(seat):
            yield seat, bid.count if bid else 0
        elif game.setup.open_cards:
            yield seat, len(_position(game, seat).best())


def _rescues(game: Game) -> Iterator[Way]:
    """Yield the removals that treats were sure to make. Nobody knew of one that a bot did not bid."""
    for seat, bid in enumerate(game.bids):
        if not game.is_bot(seat) or (bid and bid.count):
            effects = [treat.effect for treat in game.treats[seat]]
            if found := with_fewest_treats(_position(game, seat), effects, game.setup.components.faces):
                yield _largest(game, seat, found)


def _position(game: Game, seat: int) -> Position:
    card = game.hands[seat]
    assert card, "everyone holds a card when a turn begins"
    return Position(game.pool, card)


def _largest(game: Game, seat: int, position: Position) -> Way:
    return _way(game, seat, *position.plan(position.best()))


def _way(game: Game, seat: int, dice: Pool, tweaks: Iterable[Tweak]) -> Way:
    pool, card, _none = _position(game, seat)
    changes = []
    for tweak in tweaks:
        before = card.goal if tweak.die is None else _face(pool, tweak.die)
        pool, card = tweaked(pool, card, [tweak], game.setup.components.faces)
        after = card.goal if tweak.die is None else _face(pool, tweak.die)
        changes.append(Change(tweak.effect, tweak.die, before, after))
    return Way(seat, card, pool, dice, tuple(changes))


def _face(pool: Pool, die: int) -> int:
    return next(one.value for one in pool if one.id == die)
