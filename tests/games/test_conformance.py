"""What every game must do. Each check is also shown a broken rulebook, to prove that it can fail."""

from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import pytest

from tendice_edu import IllegalMove
from tendice_edu.chance import Chance
from tendice_edu.games.dice_pool import rulebook as pool
from tendice_edu.games.dice_pool import rules as pool_rules
from tendice_edu.games.dice_pool.moves import Choose, Remove, Sacrifice
from tendice_edu.games.dice_pool.state import Player
from tendice_edu.games.match import Match
from tendice_edu.games.ten_dice.grid import rulebook as grid
from tendice_edu.games.ten_dice.grid import rules as grid_rules
from tendice_edu.games.ten_dice.grid.moves import Roll as GridRoll
from tendice_edu.games.ten_dice.rounds import Guess, Hint, Judge
from tendice_edu.games.ten_dice.teams import rulebook as teams
from tendice_edu.games.ten_dice.teams import rules as teams_rules
from tendice_edu.games.ten_dice.teams.moves import Claim, EndBonus, Roll, Take, Withdraw
from tests.games.dice_pool.positions import setup
from tests.words.tables import rules

MOST_MOVES = 3000
SEEDS = (1, 2)


def redealt_cards(game, seat):
    other = pool_rules.new_game(game.setup, game.seed + 99)
    hands = tuple(card if each == seat else other.hands[each] for each, card in enumerate(game.hands))
    pile = other.pile[: len(game.pile)]
    return game._replace(hands=hands, pile=pile, treat_pile=game.treat_pile[::-1], seed=other.seed)


def other_idea(game, seat):
    game = replace(game, seed=game.seed + 99)
    if not game.rounds or game.rounds[-1].result or game.rounds[-1].ideafier == seat:
        return game
    game = replace(game, rounds=(*game.rounds[:-1], replace(game.rounds[-1], idea="other")))
    if hasattr(game, "placed"):
        placed = replace(
            game.placed, text="other", known=not game.placed.known, concept="other", ready_hints=("x",)
        )
        moves = tuple(placed if move is game.placed else move for move in game.moves)
        return replace(game, placed=placed, moves=moves)
    return game


def owners(game, move):
    """Who may make a move, said again from the published rules."""
    if isinstance(move, Choose | Sacrifice | Roll | GridRoll):
        return set(game.seats)
    if hasattr(move, "player"):
        return {move.player}
    if isinstance(move, Judge | Hint):
        return {game.rounds[-1].ideafier}
    if not hasattr(game, "teams"):
        return set(game.seats) - {game.rounds[-1].ideafier}
    team = {
        Claim: lambda: move.team,
        Take: lambda: game.claimant,
        Withdraw: lambda: game.claimant,
        EndBonus: lambda: 1 - game.barred,
        Guess: lambda: (game.claimant + len(game.rounds[-1].tries)) % 2,
    }[type(move)]()
    members = {seat for seat in game.seats if game.players[seat] in game.teams[team]}
    return members - {game.rounds[-1].ideafier} if isinstance(move, Guess) else members


class Case(NamedTuple):
    rulebook: object
    deal: object
    redeal: object


WITH_BOT = replace(setup(), players=(Player("Ada"), Player("Bo"), Player("Splash", "learner")))
TEAMS = [["Ada", "Bo"], ["Cy", "Di", "Ed"]]
CASES = {
    "dice pool": Case(pool.RULEBOOK, lambda seed: pool_rules.new_game(WITH_BOT, seed), redealt_cards),
    "grid": Case(grid.RULEBOOK, lambda seed: grid_rules.new_game(rules(), TEAMS[1], seed), other_idea),
    "solo grid": Case(grid.RULEBOOK, lambda seed: grid_rules.new_game(rules(), ["Ada"], seed), other_idea),
    "teams": Case(teams.RULEBOOK, lambda seed: teams_rules.new_game(rules(), TEAMS, seed), other_idea),
    "paper": Case(
        teams.RULEBOOK, lambda seed: teams_rules.new_game(rules(paper=True), TEAMS, seed), other_idea
    ),
}


def random_play(case, seed, most=MOST_MOVES):
    """Yield each game on the way, with the move that was made in it. Time passes between the moves."""
    chance, now = Chance(seed, "player"), [0]
    match = Match(case.rulebook, case.deal(seed), now=lambda: now[0])
    match.play()
    for number in range(most):
        now[0] += chance.below(4) ** 2
        match.look_at_clock()
        if match.outcome:
            assert (match.to_move, list(match.legal_moves(0))) == ((), [])
            yield match._game, None
            return
        text = "zorb" + "".join("bcdfghjklm"[int(digit)] * 2 for digit in str(number))
        if number % 10 == 0:
            assert match.to_move == tuple(seat for seat in match.seats if any(match.legal_moves(seat, text)))
        seat = chance.choice([seat for seat in match.to_move if seat in match.people])
        legal = list(islice(match.legal_moves(seat, text), 60))
        # Each kind of move is as likely as another, or bids would crowd out the rest.
        kind = chance.choice(list(dict.fromkeys(map(type, legal))))
        move = chance.choice([move for move in legal if type(move) is kind])
        if Withdraw() != move or chance.below(8) == 0:
            yield match._game, move
            match.play(move, seats=[seat])


@cache
def played(name):
    return [list(random_play(CASES[name], seed)) for seed in SEEDS]


def sample(name):
    return [step for steps in played(name) for step in steps[:: 1 + len(steps) // 40]]


def check_play_ends(case, name):
    if case is CASES[name]:
        assert all(steps[-1][0].outcome for steps in played(name))
    else:
        assert list(random_play(case, 1, len(played(name)[0]) + 50))[-1][0].outcome


def check_saves_replay(case, name):
    stored = case.rulebook.save_format
    for game, _move in [*sample(name)[::8], *(steps[-1] for steps in played(name))]:
        assert stored.parse(stored.encode(game), name) == game


def check_illegal_moves_change_nothing(case, name):
    made, refused = {type(move): move for _game, move in played(name)[0][:-1]}, set()
    for game, move in sample(name):
        trusted = Match(CASES[name].rulebook, game)
        attempts = [(move, set(game.seats) - owners(game, move))] if move else []
        attempts += [(other, game.seats) for other in made.values() if not trusted.allows(other)]
        for attempt, seats in attempts:
            match = Match(case.rulebook, game, now=lambda: 0)
            try:
                match.play(attempt, seats=seats)
            except IllegalMove as error:
                refused.add(error.reason)
            assert match._game is game
    assert refused > {"wrong_seat"}


def check_views_keep_secrets(case, name):
    for game, move in sample(name):
        for seat in (None, *game.seats) if move else ():
            assert case.rulebook.view(case.redeal(game, seat), seat) == case.rulebook.view(game, seat)


def never_ending(book):
    def apply(game, move):
        after = book.apply(game, move)
        return game if after.outcome else after

    return replace(book, apply=apply)


def forgetful(book):
    stored = book.save_format
    dump = lambda game: stored.dump(game) | {"moves": stored.dump(game)["moves"][:-1]}  # noqa: E731
    return replace(book, save_format=replace(stored, dump=dump))


def indiscreet(book):
    def view(game, _seat):
        return book.view(game, game.rounds[-1].ideafier if getattr(game, "rounds", ()) else 0)

    return replace(book, view=view)


FAULTS = {
    "never ends": (check_play_ends, never_ending),
    "loses a move": (check_saves_replay, forgetful),
    "trusts any seat": (
        check_illegal_moves_change_nothing,
        lambda book: replace(book, movers=lambda *_: range(9)),
    ),
    "shows a secret": (check_views_keep_secrets, indiscreet),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("check", [check for check, _fault in FAULTS.values()])
def test_every_game_conforms(name, check):
    check(CASES[name], name)


@pytest.mark.parametrize("name", ["dice pool", "grid", "teams"])
@pytest.mark.parametrize("fault", FAULTS)
def test_each_check_catches_a_broken_game(name, fault):
    check, broken = FAULTS[fault]
    with pytest.raises(AssertionError):
        check(CASES[name]._replace(rulebook=broken(CASES[name].rulebook)), name)


def test_random_play_tries_the_moves_that_matter():
    made = {type(move) for name in CASES for steps in played(name) for move in steps[-1][0].moves}
    assert {kind.__name__ for kind in made} >= {"Place", "Sacrifice", "Wait", "Hint", "Judge", "Pass", "Idea"}
    assert Remove in made
