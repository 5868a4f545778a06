"""The removals that a player could make, with and without treats, and where white dice are best seated."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card, Dice, descending
from tendice_edu.arithmetic.solver import best_dice
from tendice_edu.games.dice_pool.components import NEUTRAL, Components
from tendice_edu.games.dice_pool.state import Chairs, Die, Pool, values
from tendice_edu.games.dice_pool.treats import Effect, Tweak, moved_goal, turned

# Every use of three treats on ten dice, or of all of them on a few dice, is well within this.
_MOST_POSITIONS = 5000


class Plan(NamedTuple):
    """Dice to remove, showing their values after the tweaks. No dice means no removal."""

    dice: Pool = ()
    tweaks: tuple[Tweak, ...] = ()


class Position(NamedTuple):
    """The pool and the card, after the tweaks that led here."""

    pool: Pool
    card: Card
    tweaks: tuple[Tweak, ...] = ()

    def best(self) -> Dice:
        return largest(descending([die.value for die in self.pool]), self.card)

    def plan(self, removal: Dice, liking: Callable[[Die], float] | None = None) -> Plan:
        """Pick dice with these values: first those that a treat has turned, then the best liked."""
        turned_dice = [tweak.die for tweak in self.tweaks]
        wanted, dice = list(removal), []
        for die in sorted(
            self.pool, key=lambda die: (die.id not in turned_dice, -liking(die) if liking else 0)
        ):
            if die.value in wanted:
                wanted.remove(die.value)
                dice.append(die)
        taken = [None, *(die.id for die in dice)]
        return Plan(tuple(dice), tuple(tweak for tweak in self.tweaks if tweak.die in taken) if dice else ())


@lru_cache(maxsize=4096)
def largest(pool: Dice, card: Card) -> Dice:
    return best_dice(pool, *card)


def after_one_treat(
    position: Position, effect: Effect, faces: Dice, twins: bool = False
) -> Iterator[Position]:
    """Yield each different way to use this treat. A reroll is luck, not a plan, and yields none.

    Of the dice that show one value only one is tried, unless `twins`.
    """
    pool, card, tweaks = position
    if effect is Effect.NEW_GOAL:
        for step in (1, -1):
            if (goal := moved_goal(card.goal, step)) is not None:
                yield Position(pool, Card(card.operation, goal), (*tweaks, Tweak(effect, None, step)))
    elif effect is not Effect.REROLL:
        for place in {die.id if twins else die.value: place for place, die in enumerate(pool)}.values():
            die = pool[place]
            for step in (0,) if effect is Effect.FLIP else (-1, 1):
                if (value := turned(die.value, effect, step, faces)) is not None:
                    changed = (*pool[:place], Die(die.id, die.colour, value), *pool[place + 1 :])
                    yield Position(changed, card, (*tweaks, Tweak(effect, die.id, step)))


def spend_while_gaining(position: Position, effects: Sequence[Effect], faces: Dice) -> Position:
    """Try each treat in turn, and keep its best use if that removes more dice."""
    for effect in effects:
        options = (position, *after_one_treat(position, effect, faces))
        position = max(options, key=lambda option: len(option.best()))
    return position


def with_fewest_treats(start: Position, effects: Sequence[Effect], faces: Dice) -> Position | None:
    """Return a position that has a removal, after as few of these treats as will make one."""
    waiting, tried = deque([(start, tuple(sorted(effects)))]), set[object]()
    while waiting and len(tried) < _MOST_POSITIONS and len(start.pool) > 1:
        position, left = waiting.popleft()
        if (key := (values(position.pool), position.card, left)) in tried:
            continue
        if position.best():
            return position
        tried.add(key)
        for place, effect in enumerate(left):
            if effect not in left[:place]:
                rest = left[:place] + left[place + 1 :]
                waiting += [(after, rest) for after in after_one_treat(position, effect, faces)]
    return None


def obvious_seat(chairs: Chairs, unseated: Pool, pool: Pool) -> str | None:
    """Return the group for the next white die, or None if its seat matters and the player should choose.

    It matters when two unlike groups could still be filled this round, and the waiting dice cannot fill both.
    """
    colours = [die.colour for die in pool]
    whites = len(unseated) + colours.count(NEUTRAL)
    groups = sorted(chairs.open_groups, key=lambda group: group.room)
    in_reach = [group for group in groups if group.room <= whites + colours.count(group.colour)]
    kinds = {(group.room, colours.count(group.colour)) for group in in_reach}
    if pool and len(kinds) > 1 and sum(group.room for group in in_reach) > len(unseated):
        return None
    return (in_reach or groups)[0].colour


def reroll_results(position: Position, components: Components) -> Iterator[tuple[Die, list[int]]]:
    """For each different die, yield the size of the largest removal after each face that it could roll."""
    for die in {die.value: die for die in position.pool}.values():
        others = [other.value for other in position.pool if other.id != die.id]
        faces = components.faces_of(die.id)
        yield die, [len(largest(descending([*others, face]), position.card)) for face in faces]
