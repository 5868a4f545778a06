"""Bots in people's seats, in both word games."""

import json
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.games.ten_dice.grid import moves as grid
from tendice_edu.games.ten_dice.rounds import HIDDEN, Guess, Hint, Judge, StandIn
from tendice_edu.games.ten_dice.teams import moves as teams
from tests.words.tables import IDEAS, WORDS, word_list

SAMPLES = Path(__file__).parents[2] / "samples"


def with_bots(name, players, bots, pack="en-a1", seed=1, **options):
    game = td.new_game(name, players, seed=seed, pack=pack, **options)
    assert all(game.stand_in(seat, True) for seat in bots)
    return game


def offer(game, seat, text):
    """Have an idea for whichever dice come first."""
    seen = game.view()
    if hasattr(seen, "board"):
        return game.play(grid.Idea(seat, seen.tray[0].number, seen.legal_spaces[0], text, overruled=True))
    team = int(seat in seen.members(1))
    taken = [teams.Take(die.number) for die in seen.tray[: seen.dice_needed(team)]]
    return game.play(teams.Claim(team), *taken, teams.Idea(seat, text, overruled=True))


def play_alone(game):
    """Seat 0 accepts the first guess at its ideas, and finds a bot's by looking at that bot's view."""
    for number in range(200):
        seen = game.view()
        if game.outcome:
            return
        assert 0 in game.to_move
        if seen.stage == "choosing":
            offer(game, 0, f"Zorb{'x' * number}")
        elif seen.stage == "guessing":
            game.play(Guess((game.view(seen.rounds[-1].ideafier).rounds[-1].idea,)), seats=[0])
        else:
            onward = {"judging": Judge(0), "hinting": Hint("purple", overruled=True)}
            game.play(onward.get(seen.stage) or game.legal_moves(0)[0], seats=[0])


@pytest.mark.parametrize(("name", "players"), [("word-grid", 2), ("word-teams", 4)])
def test_bots_carry_a_game_with_one_person_to_its_end(name, players, tmp_path):
    game = with_bots(name, players, range(1, players))
    play_alone(game)
    assert game.outcome
    assert {played.by_bot for played in game.view().rounds} == {True, False}
    game.save(tmp_path / "game.json")
    assert td.load_game(tmp_path / "game.json").view() == game.view()


@pytest.mark.parametrize(("name", "players"), [("word-grid", 3), ("word-teams", 6)])
def test_a_bot_neither_claims_nor_guesses_ahead_of_a_person(name, players):
    game = with_bots(name, players, [2])
    assert game.view().stage == "choosing"
    offer(game, 0, "zebra")
    assert (game.view().stage, game.view().rounds[-1].tries) == ("guessing", ())
    game.stand_in(1, True)
    assert game.view().stage == "judging"


@pytest.mark.parametrize(("name", "players"), [("word-grid", 2), ("word-teams", 4)])
def test_a_bots_guess_does_not_depend_on_the_idea(name, players):
    games = [with_bots(name, players, [1]) for _ in range(2)]
    for game, idea in zip(games, ["Zorbalix", "volcano"], strict=True):
        offer(game, 0, idea)
    assert games[0].view().waiting == games[1].view().waiting != ()


@pytest.mark.parametrize("idea", ["volcano", "Assiettix"])
def test_a_bot_judges_and_hints_for_an_ideafier_who_has_gone(idea):
    game = td.new_game("word-grid", 2, seed=1, pack="en-a1", super_hard=True)
    offer(game, 0, idea)
    game.stand_in(0, True)
    for wrong in IDEAS[2:6]:
        game.play(Guess((wrong,)))
    hints = game.view().rounds[-1].hints
    assert len(set(hints)) == 4
    assert all(td.referee(hint, []).ok and hint != idea for hint in hints)
    game.play(Guess((idea + "s",)))
    assert game.view().rounds[-1].result == "guessed"


def test_a_teammate_asks_the_bot_which_passes_if_it_has_no_idea():
    for pack, stage in [
        ("en-a1", "guessing"),
        (word_list([f"zorb{'x' * n}" for n in range(20)]), "choosing"),
    ]:
        game = with_bots("word-teams", 4, [1, 3], pack)
        offer(game, 0, "igloo")
        game.play(Judge(0)) if game.view().stage == "judging" else game.play(Guess(("igloo",)))
        game.play(teams.Roll())
        assert (game.view().stage, game.view().may_claim(0)) == ("choosing", (1,))
        game.play(teams.Claim(0), seats=[0])
        assert game.view().stage == stage
        assert 0 in (game.view().guessers if stage == "guessing" else game.view().may_claim(0))


def test_a_claim_is_given_up_when_its_player_goes_away():
    for name, claim in [("word-grid", grid.Claim((0,))), ("word-teams", teams.Claim(0, (0,)))]:
        game = td.new_game(name, 4, seed=1)
        game.play(claim)
        assert game.to_move == (0,)
        game.stand_in(0, True)
        assert (game.view().stage, game.to_move) == ("choosing", (0, 1, 2, 3))


def test_bots_wait_in_an_empty_room_and_no_player_can_hand_a_seat_over():
    game = with_bots("word-teams", 4, range(4))
    assert game.view().rounds == ()
    with pytest.raises(td.IllegalMove):
        game.play(StandIn(0, False))


def test_a_bot_fills_no_seat_on_words_that_it_cannot_read_but_covers_for_an_absence():
    game = td.new_game("word-grid", 2, seed=1, pack=word_list(language="it"))
    assert not game.stand_in(1, True)
    game.play(grid.Roll())
    assert game.stand_in(1, True)
    offer(game, 0, "zebra")
    game.play(Hint("purple"))
    assert (game.view().rounds[-1].result, game.view().mistakes) == ("cancelled", 0)
    assert not td.new_game("word-grid", 2, paper=True).stand_in(1, True)


@pytest.mark.parametrize("name", ["word-grid", "word-teams"])
def test_a_sample_with_a_stand_in_and_a_claim_opens(name):
    game = td.load_game(SAMPLES / f"{name}-2.json")
    assert (game.stand_ins, game.view().claimed_by, game.view().rounds[0].tries[0].by) == ({3}, (1,), (1,))


@pytest.mark.parametrize("name", ["word-grid", "word-teams"])
def test_no_move_brings_an_unsuitable_word_into_a_game_even_overruled(name, tmp_path):
    game = td.new_game(name, 4, seed=1, pack=word_list([*WORDS, "bitch"]))

    def refused(play):
        before = game.view()
        with pytest.raises(td.IllegalMove) as caught:
            play()
        return caught.value.reason == "unsuitable" and game.view() == before

    assert refused(lambda: offer(game, 0, "shit"))
    offer(game, 0, "zebra")
    assert refused(lambda: game.play(Guess(("SH1T",))))
    game.play(Guess(("bitch",)), Judge(None), *[Guess()] * (name == "word-teams"))
    assert refused(lambda: game.play(Hint("shit", overruled=True)))
    game.save(tmp_path / "game.json")
    assert json.loads(saved := (tmp_path / "game.json").read_text())["version"] == 1
    assert "shit" not in saved.lower()


def test_an_old_save_with_such_words_opens_and_hides_them(tmp_path):
    game, path = td.new_game("word-grid", 2, seed=1, pack=word_list()), tmp_path / "game.json"
    offer(game, 0, "zebra")
    game.play(Guess(("igloo",)), Judge(None), Hint("purple"), Guess(("zebra",)))
    game.save(path)
    path.write_text(
        path.read_text().replace("zebra", "shit").replace("igloo", "twat").replace("purple", "crap")
    )
    old = td.load_game(path)
    (played,) = old.view().rounds
    assert (played.result, played.idea, played.hints) == ("guessed", HIDDEN, (HIDDEN,))
    shown = json.dumps([old.view(0).to_dict(), td.word_grid(game=old).page])
    assert not any(word in shown for word in ("shit", "twat", "crap"))
