"""Games set up by hand, to try one rule at a time."""

from tendice_edu.arithmetic.limits import parse_card
from tendice_edu.games.dice_pool.components import standard
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.state import Die, Player, Setup

RED, YELLOW, BLUE, WHITE = (0, 1, 2), (3, 4), (5, 6), (7, 8, 9)


def setup(players=2, bot=None, **options):
    return Setup(
        tuple(Player(name, bot) for name in ["Ada", "Bo", "Cy", "Di"][:players]), standard(), **options
    )


def position(dice, *cards, treats=(), **state):
    """`dice` maps ids to values, and each card is text such as "+ 7". The first player is chosen."""
    held = tuple(next(treat for treat in standard().treats if treat.effect == effect) for effect in treats)
    return new_game(setup(len(cards)), seed=1)._replace(
        pool=tuple(Die(die, standard().dice[die], value) for die, value in dice.items()),
        hands=tuple(parse_card(*card.split()) for card in cards),
        treats=(held, *[()] * (len(cards) - 1)),
        **{"chosen": 0} | state,
    )
