import pytest

import tendice_edu as td
from tendice_edu.chance import Chance
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.languages.text import count_words, split_article
from tendice_edu.words.partner.guesses import ranked_guesses, unknown_words


@pytest.mark.parametrize(
    ("words", "language", "idea"),
    [
        (["yellow", "sky", "hot"], "en", "sun"),
        (["jaune", "le ciel", "chaud"], "fr", "soleil"),
        (["AMARILLO", "cielo", "caliente"], "es", "sol"),
        (["gelb", "der Himmel", "heiß"], "de", "Sonne"),
        (["bananas", "trees", "climbed"], "en", "monkey"),
    ],
)
def test_the_first_guess(words, language, idea):
    assert td.guess(words, language)[0] == idea


def test_it_favours_an_idea_that_fits_all_the_words():
    """Night goes far more strongly with dark, and hair with fur, but neither fits the other words."""
    guesses = td.guess(["dark", "wing", "fur"])
    assert "bat" in guesses[:2]
    assert not {"night", "hair"} & set(guesses)


def test_the_hint_changes_its_mind():
    assert td.guess(["yellow", "fruit"], hint="sour")[0] == "lemon"
    assert td.guess(["yellow", "fruit"], hint="monkey")[0] == "banana"


def test_a_dice_word_is_not_guessed_under_a_rarer_name():
    assert not {"movie", "telly"} & set(td.guess(["film", "television"], top=30))
    assert td.guess(["bunny", "carrot"])[0] == "rabbit"


@pytest.mark.parametrize("pack", ["en-a2", "fr-b1", "es-a1", "de-a1"])
def test_guesses_keep_the_golden_rules_and_the_word_count(pack):
    words, chance = builtin_pack(pack), Chance(1)
    for count in [1, 1, 2] * 8:
        *dice, hint = (entry.word for entry in chance.sample(words, chance.between(3, 5)))
        guesses = td.guess(dice, words.language, count, hint, top=4)
        assert len(set(guesses)) == 4
        for guess in guesses:
            assert td.referee(guess, dice, words.language).ok
            assert td.referee(hint, [], words.language, hint_for=guess).reason != "idea_word"
            assert count_words(guess, words.language) == count
            assert not split_article(guess, words.language)[0]


def test_it_does_not_repeat_a_wrong_guess_under_another_name():
    first = ranked_guesses(["wheel", "pedal"], "en", word_count=1)[0]
    later = ranked_guesses(["wheel", "pedal"], "en", word_count=1, avoid=["bikes"], top=20)
    assert first.word == "bicycle"
    assert first.concept not in [guess.concept for guess in later]


def test_a_reason_claims_only_the_links_that_it_has():
    guesses = ranked_guesses(["bark", "puppy", "algebra"], "en", top=10)
    dog = next(guess for guess in guesses if guess.word == "dog")
    assert dog.reason == "It goes with “bark” and “puppy”, but I am not sure about “algebra”."


def test_unknown_words_are_named_and_do_no_harm():
    assert unknown_words(["zorbax", "cats"], "en") == ("zorbax",)
    assert td.guess(["zorbax"]) == []
    assert td.guess(["zorbax", "yellow", "sky"]) == td.guess(["yellow", "sky"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"words": "sky"}, "square brackets"),
        ({"words": []}, "at least one"),
        ({"words": ["sky", 3]}, "must be text"),
        ({"words": ["sky", " "]}, "is empty"),
        ({"words": ["sky"] * 11}, "too many"),
        ({"words": ["s" * 201]}, "too long"),
        ({"language": "it"}, "does not speak"),
        ({"word_count": 0}, "word count"),
        ({"hint": 7}, "must be text"),
        ({"top": 101}, "number of guesses"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(td.TenDiceError, match=message):
        td.guess(**{"words": ["sky"]} | arguments)
