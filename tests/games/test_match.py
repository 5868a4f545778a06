import gc
import json
import threading
from itertools import combinations
from pathlib import Path

import pytest

from tendice_edu import IllegalMove
from tendice_edu.games.dice_pool.moves import Bid, Choose, Remove
from tendice_edu.games.dice_pool.rulebook import RULEBOOK as POOL
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.treats import Effect, Tweak
from tendice_edu.games.match import GRACE_SECONDS, Match, reopen, start
from tendice_edu.games.ten_dice.grid.rulebook import RULEBOOK as GRID
from tendice_edu.games.ten_dice.rounds import Finish, Guess
from tendice_edu.games.ten_dice.teams.moves import Wait
from tendice_edu.games.ten_dice.teams.rulebook import RULEBOOK as TEAMS
from tendice_edu.saves import Saves
from tendice_edu.workspace import Workspace
from tests.games.devices import restart
from tests.games.dice_pool.positions import position, setup
from tests.games.ten_dice import test_teams

RELEASED = sorted((Path(__file__).parents[1] / "samples/release-1-saves").glob("*-*.json"))


def saves():
    return Saves(POOL.save_format, Workspace.of_user())


class Watcher:
    def __init__(self, match):
        self.match, self.free = match, []
        match.watch(self.hear)

    def hear(self):
        self.free.append(not self.match._lock.locked())


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save_is_written_back_as_it_was(path):
    formats = {book.save_format.name: book.save_format for book in (POOL, GRID, TEAMS)}
    stored = formats[json.loads(content := path.read_bytes())["format"]]
    assert stored.encode(stored.parse(content, path.name)) == content


def test_several_moves_are_made_together_or_not_at_all():
    match = Match(POOL, game := position({0: 6, 1: 1, 2: 3}, "+ 7", "- 4", chosen=None))
    with pytest.raises(IllegalMove, match="too high"):
        match.play(Choose(0), Remove(0, frozenset({0, 2})))
    assert match._game is game


def test_the_wrong_seat_is_not_told_why_a_removal_fails():
    match = Match(POOL, position({0: 6, 1: 1, 2: 3}, "+ 7", "- 4"))
    with pytest.raises(IllegalMove) as refusal:
        match.play(Remove(0, frozenset({0, 2})), seats=[1])
    assert refusal.value.reason == "wrong_seat"


def test_every_removal_is_listed():
    match = Match(POOL, position({0: 3, 1: 3, 2: 4, 3: 1, 4: 6}, "+ 7", treats=["flip"]))
    tried = (
        Remove(0, frozenset(dice), tweaks)
        for size in range(6)
        for dice in combinations(range(5), size)
        for tweaks in [(), *((Tweak(Effect.FLIP, die),) for die in dice)]
    )
    assert {move for move in match.legal_moves(0) if isinstance(move, Remove)} == set(
        filter(match.allows, tried)
    )


def test_an_outcome_says_why():
    match = Match(POOL, position({0: 6, 1: 1}, "+ 7", round=4))
    assert match.outcome is None
    match.play(Remove(0, frozenset({0, 1})))
    assert (match.outcome.won, match.outcome.reason) == (True, "pool_empty")
    (match := Match(TEAMS, test_teams.start())).play(Finish())
    assert (match.outcome.won, match.outcome.reason) == (False, "finished")


def test_a_lone_bot_waits_to_be_chosen():
    match = start(POOL, new_game(setup(1, "greedy"), 1), saves())
    assert (match.view().turns, match.view().bids[0].player) == ((), 0)
    match.play(Choose(0))
    assert len(match.view().turns) == 1


def test_watchers_are_called_outside_the_lock_and_not_kept_alive():
    match = Match(POOL, new_game(setup(), 1))
    kept, heard_by_dropped = Watcher(match), Watcher(match).free
    gc.collect()
    match.play(Bid(0, 2))
    with pytest.raises(IllegalMove):
        match.play(Bid(0, 1))
    assert (kept.free, heard_by_dropped) == ([True], [])


def test_threads_that_open_one_save_share_a_match_and_lose_no_move():
    name, matches, together = start(POOL, new_game(setup(4), 1), saves()).name, [], threading.Barrier(4)
    restart()

    def play(seat):
        together.wait()
        matches.append(match := reopen(POOL, name, saves()))
        for _ in range(10):
            match.play(Bid(seat, 2), seats=[seat])

    threads = [threading.Thread(target=play, args=[seat]) for seat in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(set(matches)) == 1
    assert [len(save.state.moves) for save in saves().unfinished()] == [40]


def test_a_save_that_another_process_has_played_on_is_read_again():
    match = start(POOL, new_game(setup(), 1), saves())
    theirs = saves().named(match.name)
    theirs.keep(POOL.apply(theirs.state, Bid(0, 3)))
    assert reopen(POOL, match.name, saves()).view().bids[0].count == 3


@pytest.fixture
def guessing():
    now = [0]
    return Match(TEAMS, test_teams.with_idea(test_teams.start()), now=lambda: now[0]), now


def test_only_the_matchs_own_time_runs_a_clock_out(guessing):
    match, now = guessing
    now[0] = 29
    match.look_at_clock()
    assert not match.allows(Wait(30))
    assert match.view().guessing_team == 0
    now[0] = 30
    match.look_at_clock()
    assert (match.view().guessing_team, match._game.moves[-1]) == (1, Wait(30))


def test_a_guess_is_too_late_even_if_no_browser_called_time(guessing):
    match, now = guessing
    now[0] = 30 + GRACE_SECONDS
    with pytest.raises(IllegalMove, match="Time is up"):
        match.play(Guess(("zebra",)))
    assert (match.view().steps, match.view().guessing_team) == ((0, 0), 1)
