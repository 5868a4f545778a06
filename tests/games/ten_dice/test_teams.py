from dataclasses import replace
from pathlib import Path

import pytest

from tendice_edu.chance import Chance
from tendice_edu.errors import IllegalMove, TenDiceError
from tendice_edu.games.ten_dice.rounds import Finish, Guess, Hint, Judge
from tendice_edu.games.ten_dice.teams.moves import (
    Claim,
    EndBonus,
    Idea,
    Lengthen,
    Pause,
    Roll,
    SetClock,
    Take,
    Wait,
    Withdraw,
)
from tendice_edu.games.ten_dice.teams.rules import apply, new_game
from tendice_edu.games.ten_dice.teams.save import SAVE_FORMAT
from tendice_edu.games.ten_dice.teams.view import view
from tests.words.tables import IDEAS, die_showing, rules

SAMPLES = Path(__file__).parents[2] / "samples"
TEAMS = [["Ada", "Bo"], ["Cy", "Di", "Ed"]]
MISS = Guess()


def start(clock=30, **options):
    return new_game(rules(**options), TEAMS, 1, clock=clock)


def play(game, *moves):
    for move in moves:
        game = apply(game, move)
    return game


def claimed(game, team=0):
    game = apply(game, Roll()) if view(game).stage == "ended" else game
    seen = view(game)
    return play(game, Claim(team), *(Take(die.number) for die in seen.tray[: seen.dice_needed(team)]))


def with_idea(game, team=0, text=None):
    game = claimed(game, team)
    return apply(game, Idea(view(game).may_have_idea[0], text or IDEAS[len(game.rounds)]))


def right(game):
    return apply(game, Guess((game.rounds[-1].idea,)))


def with_bonus(clock=30):
    """Team 0 has failed, and the next round has begun."""
    return play(with_idea(start(clock)), MISS, MISS, Hint("purple"), MISS, MISS, Roll())


def reason(game, move):
    with pytest.raises(IllegalMove) as refusal:
        apply(game, move)
    return refusal.value.reason


def test_the_sample_round():
    game = start()
    while not all(dice := [die_showing(view(game).tray, word) for word in ("boat", "screen")]):
        game = apply(game, Roll())
    game = play(game, Claim(0), *(Take(die.number) for die in dice), Idea(0, "sonar"))
    assert (view(game).rounds[-1].word_count, view(game).guessing_team) == (1, 0)
    game = play(game, Guess(("Titanic",)), Judge(None))
    assert view(game).guessing_team == 1
    game = play(game, Guess(("net",)), Judge(None), Hint("detection"))
    assert view(game).guessing_team == 0
    game = apply(game, Guess(("sonar",)))
    assert view(game).steps == (1, 0)
    game = claimed(game)
    assert reason(game, Idea(0, "zebra")) == "not_your_turn"
    assert view(game).may_have_idea == (1,)


def test_the_steps_need_more_and_more_dice_and_the_last_wins():
    game = start()
    for _ in range(7):
        assert view(game).outcome is None
        game = right(with_idea(game))
    assert [len(played.words) for played in view(game).rounds] == [2, 2, 3, 3, 4, 4, 5]
    assert (view(game).outcome, view(game).leader) == ("won", 0)


@pytest.mark.parametrize("misses", [[MISS], [MISS, MISS, Hint("purple"), MISS]])
def test_a_steal_moves_the_other_pawn_and_can_win(misses):
    game = start()
    game = replace(game, steps=(0, 6))
    seen = view(right(play(with_idea(game), *misses)))
    assert (seen.steps, seen.outcome, seen.leader, seen.rounds[-1].result) == ((0, 7), "won", 1, "stolen")


def test_a_claim_takes_exactly_the_dice_that_it_needs():
    game = claimed(start())
    tray = view(game).tray
    assert reason(game, Take(tray[2].number)) == "dice_count"
    assert reason(apply(game, Take(tray[0].number)), Idea(0, "zebra")) == "dice_count"
    assert reason(game, Idea(2, "zebra")) == "not_your_turn"
    assert reason(game, Claim(1)) == "wrong_moment"
    assert reason(game, Roll()) == "wrong_moment"


def test_the_time_bonus_bars_the_ideafiers_team_for_thirty_seconds():
    game = play(with_bonus(), Wait(20), Roll(), Wait(9.9))
    assert reason(game, Claim(0)) == "time_bonus"
    assert view(apply(game, Claim(1))).stage == "claimed"
    assert view(play(game, Wait(0.1), Claim(0))).stage == "claimed"


def test_the_time_bonus_runs_on_behind_a_claim_and_lasts_one_round():
    assert view(play(with_bonus(), Claim(1), Wait(12), Withdraw())).clocks.shown == 18
    seen = view(apply(right(with_idea(with_bonus(), 1)), Roll()))
    assert (seen.barred, seen.clocks.shown) == (None, None)


def test_with_no_clocks_the_time_bonus_lasts_until_it_is_given_up():
    game = apply(with_bonus(clock=False), Wait(999))
    assert reason(game, Claim(0)) == "time_bonus"
    assert view(play(game, EndBonus(), Claim(0), Wait(999))).stage == "claimed"


def test_a_claim_lapses_or_is_withdrawn_at_no_cost():
    game = claimed(start())
    assert view(apply(game, Wait(19.9))).stage == "claimed"
    for move in (Wait(20), Withdraw()):
        seen = view(apply(game, move))
        assert (seen.stage, seen.taken, seen.tray, seen.rounds) == ("choosing", (), view(game).tray, ())


def test_the_time_for_typing_starts_when_the_dice_are_taken_and_only_once():
    first, second = (Take(die.number) for die in view(start()).tray[:2])
    game = play(start(), Claim(0), first, Wait(15), second)
    assert view(game).clocks.shown == 20
    assert view(play(game, Wait(5), second, second)).clocks.shown == 15


def test_running_out_of_time_is_a_wrong_guess():
    game = with_idea(start())
    assert view(apply(game, Wait(29.9))).guessing_team == 0
    game = apply(game, Wait(45))
    assert (view(game).guessing_team, view(game).clocks.shown) == (1, 30)
    assert view(play(game, Wait(30), Wait(999))).stage == "hinting"


def test_a_clock_can_be_paused_lengthened_and_turned_off():
    game = apply(with_idea(start()), Wait(10))
    assert view(play(game, Pause(), Wait(99), Pause(False), Wait(5))).clocks.shown == 15
    assert view(apply(game, Lengthen(15))).clocks.shown == 35
    assert view(play(game, SetClock(60), MISS)).clocks.shown == 60
    seen = view(play(game, SetClock(0), Wait(999)))
    assert (seen.clocks.shown, seen.guessing_team) == (None, 0)
    assert view(play(game, SetClock(0), SetClock(45))).clocks.shown == 45
    assert view(play(game, Guess(("pony",)), Wait(999))).stage == "judging"
    assert reason(game, Wait(-1)) == reason(game, Wait(float("nan"))) == "negative_time"


def test_the_view_is_the_same_whatever_the_idea():
    games = [with_idea(start(), text=text) for text in ("zebra", "igloo")]
    for move in (Guess(("zebras",)), Judge(None), Wait(30), Hint("purple"), MISS):
        games = [apply(game, move) for game in games]
        assert view(games[0]) == view(games[1])


def test_paper_mode():
    game = play(claimed(start(paper=True)), Idea(1, word_count=3), Judge(None), Judge(0))
    assert (view(game).steps, view(game).rounds[-1].word_count) == ((0, 1), 3)


def test_finishing_now_names_the_leader():
    seen = view(apply(with_idea(right(with_idea(start(), 1))), Finish()))
    assert (seen.outcome, seen.leader, seen.rounds[-1].idea, seen.seed) == ("finished", 1, IDEAS[1], 1)
    assert view(apply(claimed(start()), Finish())).leader is None


@pytest.mark.parametrize(
    ("teams", "clock", "message"),
    [
        ([["Ada", "Bo"]], 30, "two teams"),
        ([["Ada", "Bo"], ["Cy"]], 30, "at least two"),
        (["Ada", "Bo"], 30, "square brackets"),
        ([*TEAMS, ["Fay", "Gus"]], 30, "at most 2"),
        (TEAMS, 3, "from 10 to 600"),
        (TEAMS, "soon", "from 10 to 600"),
    ],
)
def test_a_bad_set_up_is_refused(teams, clock, message):
    with pytest.raises(TenDiceError, match=message):
        new_game(rules(), teams, 1, clock=clock)


def test_random_moves_are_refused_or_keep_the_game_sound():
    for seed in range(12):
        game, chance = new_game(rules(), TEAMS, seed), Chance(seed)
        while (seen := view(game)).outcome is None:
            name = f"word{len(game.moves)}"
            moves = [
                Claim(chance.below(2)),
                Idea(chance.below(5), name, overruled=True),
                Roll(),
                Guess((name,)),
            ]
            moves += [Judge(0), Judge(None), Hint(name, overruled=True), Wait(chance.below(14))]
            moves += [
                Take(die.number)
                for die in seen.tray[: seen.dice_needed(seen.claimant)]
                if die not in seen.taken
            ]
            rare = [Withdraw(), Pause(), Pause(False), Lengthen(15), SetClock(0), SetClock(30), EndBonus()]
            try:
                game = apply(game, chance.choice(moves if chance.random() < 0.9 else rare))
            except IllegalMove:
                continue
            seen = view(game)
            timed = seen.stage in ("claimed", "guessing") and seen.clocks.length > 0
            assert (seen.clocks.turn is not None) == timed
            assert sum(seen.steps) == sum(played.result in ("guessed", "stolen") for played in seen.rounds)
        ideafiers = [played.ideafier for played in seen.rounds]
        assert all(map(int.__ne__, ideafiers, ideafiers[1:]))
        content = SAVE_FORMAT.encode(game)
        assert SAVE_FORMAT.parse(content, "game") == game


def test_the_sample_save_opens():
    seen = view(SAVE_FORMAT.parse((SAMPLES / "word-teams-1.json").read_bytes(), "sample"))
    assert (seen.stage, seen.steps, seen.clocks.shown, seen.clocks.paused) == ("guessing", (0, 1), 32.5, True)
    assert [entry.word for entry in seen.rounds[-1].words] == ["feather", "boat"]
