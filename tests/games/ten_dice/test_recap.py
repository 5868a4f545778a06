import pytest

from tendice_edu.games.ten_dice.recap import entry_for, recap
from tendice_edu.games.ten_dice.rounds import Round
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.wordlist import Entry, WordList

FRENCH = builtin_pack("fr-a1")


@pytest.mark.parametrize(
    ("typed", "word", "gender", "meaning"),
    [
        ("SOLEIL", "le soleil", "m", "sun"),
        ("un éléphant", "l’éléphant", "m", "elephant"),
        ("Zorbalix", "Zorbalix", None, None),
    ],
)
def test_a_typed_word_gets_its_article_and_meaning(typed, word, gender, meaning):
    entry = entry_for(typed, FRENCH)
    assert (entry.word, entry.gender, entry.meaning("en")) == (word, gender, meaning)


@pytest.mark.parametrize(("near", "meaning"), [("cave", "fledermaus"), ("ball", "schläger")])
def test_the_words_around_it_choose_its_sense(near, meaning):
    found = entry_for("bat", builtin_pack("en-a1"), [near]).meaning("de")
    assert found.lower().endswith(meaning)
    assert "/" not in found


def test_a_teachers_translation_comes_first():
    words = WordList("Mine", "fr", (Entry("le soleil", "il sole"),))
    assert entry_for("soleil", words).meaning("en") == "il sole"


def test_the_recap_has_each_word_once():
    yellow, sky, sea = Entry("jaune"), Entry("le ciel"), Entry("la mer")
    rounds = [
        Round(0, (yellow, sky), 1, "soleil", hints=("été", "s…")),
        Round(1, (sea, sky), 1, None, hints=("", "Soleil")),
    ]
    assert [(entry.word, entry.topic) for entry in recap(FRENCH, rounds, [sky, Entry("le pain")])] == [
        ("jaune", "Dice word"),
        ("le ciel", "Dice word"),
        ("le soleil", "Idea"),
        ("l’été", "Hint"),
        ("la mer", "Dice word"),
        ("le pain", "Dice word"),
    ]
