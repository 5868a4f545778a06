from dataclasses import replace

import pytest

from tendice_edu.games.ten_dice import teammate
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.grid import partner
from tendice_edu.games.ten_dice.grid.moves import Idea, Pass, Roll
from tendice_edu.games.ten_dice.grid.rulebook import RULEBOOK
from tendice_edu.games.ten_dice.grid.rules import apply, new_game
from tendice_edu.games.ten_dice.grid.save import SAVE_FORMAT
from tendice_edu.games.ten_dice.grid.state import COMPUTER, LEARNER
from tendice_edu.games.ten_dice.grid.view import view
from tendice_edu.games.ten_dice.rounds import Guess, Hint, Judge, Rules
from tendice_edu.screens.word_grid import solo
from tendice_edu.words import concepts
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.wordlist import Entry
from tests.words.tables import WORDS, word_list

NONSENSE = [f"zorb{letter}x" for letter in "abcdefghijklmnopqrst"]


def learner_has(idea, words=("yellow", "sky")):
    """A solo game in which the learner has just joined these two words."""
    game = new_game(Rules(word_list()), ["Ada"], 1)
    centre, first = (Die(100 + place, Entry(word)) for place, word in enumerate(words))
    game = replace(game, board={(1, 1): centre}, tray=(first, *game.tray[1:]))
    return apply(game, Idea(LEARNER, first.number, (0, 1), idea))


def computer_has(text, language="fr", hints=(), **options):
    game = apply(
        new_game(Rules(builtin_pack(f"{language}-a1"), **options), ["Ada"], 1, super_hard=True), Pass(LEARNER)
    )
    key = concepts.look_up(text, language)[0].key
    move = Idea(COMPUTER, game.tray[0].number, (0, 1), text, overruled=True, concept=key, ready_hints=hints)
    return apply(game, move)


def played(game):
    return RULEBOOK.after_bots(game, RULEBOOK.bots(game))


def answered(game, move):
    return played(apply(game, move))


def aside(game):
    return solo.aside(view(game), solo.reasons(view(game)))


def test_the_computer_never_sees_the_idea(monkeypatch):
    """A likely idea, an unlikely one and one that is no word give it one view, and so the same guesses."""
    views, think = [], teammate.think
    monkeypatch.setattr(teammate, "think", lambda seen, most: views.append(seen) or think(seen, most))
    ideas = ["sun", "zebra", "Zorbalix"]
    assert len({played(learner_has(idea)).moves[-1] for idea in ideas}) == 1
    hinted = [apply(apply(learner_has(idea), Guess()), Hint("summer")) for idea in ideas]
    assert len({played(game).moves[-1] for game in hinted}) == 1
    assert views[0] == views[1] == views[2] != views[3] == views[4] == views[5]
    assert not any(idea in repr(views) for idea in ideas[1:])


def test_it_offers_three_guesses_with_reasons_and_any_of_them_counts():
    game = played(learner_has("zebra"))
    assert len(game.waiting) == 3
    assert "“yellow”" in solo.reasons(view(game))[game.waiting[0]]
    for guess in game.waiting:
        right = played(learner_has(guess))
        assert (right.rounds[-1].result, aside(right)) == ("guessed", solo.reasons(view(game))[guess])
    assert played(game) == game


def test_it_uses_the_hint_and_repeats_no_guess():
    game = played(learner_has("banana"))
    first = game.waiting
    game = answered(apply(game, Judge(None)), Hint("monkey"))
    assert game.rounds[-1].result == "guessed"
    assert not set(first) & set(game.rounds[-1].tries[-1].texts)


def test_it_admits_words_that_it_does_not_know_and_they_cost_nothing():
    assert aside(played(learner_has("sun", ("zorbax", "sky")))).startswith("I do not know “zorbax”.")
    game = played(learner_has("sun", NONSENSE[:2]))
    assert ("I have no guess." in aside(game), game.stage) == (True, "hinting")
    game = answered(game, Hint("quiffle"))
    assert (game.rounds[-1].result, game.mistakes) == ("cancelled", 0)


@pytest.mark.parametrize(
    ("idea", "result", "mistakes"), [("Zorbalix", "cancelled", 0), ("fork", "missed", 1)]
)
def test_only_an_idea_outside_its_vocabulary_is_cancelled(idea, result, mistakes):
    game = apply(played(learner_has(idea)), Judge(None))
    game = apply(answered(game, Hint("cloud")), Judge(None))
    assert (game.rounds[-1].result, game.mistakes) == (result, mistakes)


@pytest.mark.parametrize(
    ("idea", "guess", "strict", "right"),
    [
        ("le vélo", "une bicyclette", False, True),
        ("le cheval", "chevaux", False, True),
        ("manger", "mangeons", False, True),
        ("l’éléphant", "elephant", False, True),
        ("l’éléphant", "elephant", True, False),
        ("le papillon", "papilon", False, True),
        ("le poisson", "poison", False, False),
        ("le vélo", "voiture", False, False),
        ("le cheval", "horse", False, False),
    ],
)
def test_it_judges_the_learners_guess(idea, guess, strict, right):
    game = answered(computer_has(idea, strict_accents=strict), Guess((guess,)))
    assert (game.rounds[-1].result == "guessed", game.mistakes) == (right, 0 if right else 1)


@pytest.mark.parametrize(("guess", "praised"), [("lemon", "lemon"), ("fork", None), ("banana", None)])
def test_it_admits_that_a_wrong_guess_fits_too(guess, praised):
    game = apply(new_game(Rules(word_list()), ["Ada"], 1), Pass(LEARNER))
    game = replace(game, board={(1, 1): Die(100, Entry("yellow"))}, tray=(Die(101, Entry("fruit")),))
    game = answered(apply(game, Idea(COMPUTER, 101, (0, 1), "banana")), Guess((guess,)))
    assert partner.near_miss(view(game)) == praised


def test_when_its_hints_run_out_it_spells_the_idea():
    game = computer_has("le cheval", hints=("selle",))
    for _ in range(3):
        game = answered(game, Guess())
    assert view(game).rounds[-1].hints == ("selle", "c…", "ch…")
    assert "cheval" not in repr(view(game, LEARNER).rounds) + repr(view(game, LEARNER).secret)


def test_with_no_good_idea_it_looks_at_three_rolls_and_passes():
    game = played(apply(new_game(Rules(word_list(NONSENSE)), ["Ada"], 1), Pass(LEARNER)))
    assert game.moves[1:] == (Roll(), Roll(), Pass(COMPUTER))
    assert (aside(game), game.may_have_idea) == ("I found no good idea, so I pass.", (LEARNER,))


def test_it_counts_the_words_that_it_knows():
    assert partner.known_count(word_list([*WORDS[:12], *NONSENSE])) == 12


@pytest.mark.parametrize("pack", ["en-a1", "fr-a2", "es-b1", "de-a1"])
def test_its_ideas_and_hints_are_lawful_and_its_games_replay(pack):
    words = builtin_pack(pack)
    game = new_game(Rules(words), ["Ada"], 2)
    for _ in range(6):
        game = answered(game, Pass(LEARNER))
        if game.stage == "choosing":
            continue
        current = game.rounds[-1]
        assert all(
            referee(hint, current.words, words.language, hint_for=current.idea).ok
            for hint in game.placed.ready_hints
        )
        game = answered(game, Guess((current.idea,)))
        idea = concepts.concept(game.placed.concept)
        assert partner.revealed_idea(view(game)).word == current.idea
        assert all(
            set(concepts.look_up(entry, words.language)) & set(concepts.links(idea))
            for entry in current.words
        )
        game = apply(game, Roll())
    assert len(game.board) >= 4
    assert SAVE_FORMAT.parse(SAVE_FORMAT.encode(game), "game") == game
