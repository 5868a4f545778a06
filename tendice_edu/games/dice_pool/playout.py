"""One game, played to its end by bots alone."""

from collections.abc import Sequence

from tendice_edu.games.dice_pool.bots import Greedy
from tendice_edu.games.dice_pool.moves import Choose
from tendice_edu.games.dice_pool.rulebook import RULEBOOK
from tendice_edu.games.dice_pool.rules import apply, must_sacrifice
from tendice_edu.games.dice_pool.state import Game
from tendice_edu.games.dice_pool.view import view


def play_out(game: Game, team: Sequence[Greedy]) -> Game:
    """Play to the end, with the first bot making the choices that are the whole team's."""
    bots = {bot.seat: bot.move for bot in team}
    while not (game := RULEBOOK.after_bots(game, bots)).outcome:
        favourite, turns = team[0].choose(view(game, 0)), len(game.turns)
        # If nobody bid, each may still try a reroll, or find a removal that they had overlooked.
        for seat in game.seats if favourite is None else [favourite]:
            game = RULEBOOK.after_bots(apply(game, Choose(seat)), bots)
            if len(game.turns) > turns:
                break
        if len(game.turns) == turns and must_sacrifice(game):
            giver = team[team[0].choose_to_sacrifice(view(game, 0))]
            game = apply(game, giver.sacrifice(view(game, giver.seat)))
    return game
