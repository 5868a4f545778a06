"""The word bank, the pictures and the syllables."""

import random
from xml.etree import ElementTree

import pytest

import tendice_edu as td
from tendice_edu.art.pictures import svg_of
from tendice_edu.words.bank import Bank
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.concepts import concept
from tendice_edu.words.glossary import Glossary, _labels
from tendice_edu.words.languages.syllables import middle_break
from tendice_edu.words.languages.text import count_words
from tendice_edu.words.wordlist import Entry
from tests.words.class_lists import WELSH, textbook


@pytest.mark.parametrize("name", ["fr-a1", "de-b1", "textbook", "welsh"])
def test_the_bank_keeps_the_golden_rules_and_a_guesser_is_offered_the_ideafiers_word(name):
    words = WELSH if name == "welsh" else textbook() if name == "textbook" else builtin_pack(name)
    bank, chance, language = Bank(words), random.Random(1), words.language
    for count in (2, 3, 2, 4, 2):
        dice = chance.sample(words.entries, count)
        first, *others = map(bank.text, bank.ideas(dice, []))
        assert all(td.referee(idea, dice, language).ok for idea in (first, *others))
        assert first not in map(bank.text, bank.ideas(dice, [first]))
        hints = [bank.text(hint, is_hint=True) for hint in bank.hints(first, dice, [])]
        assert hints
        assert all(td.referee(hint, dice, language, hint_for=first).ok for hint in hints)
        length = count_words(first, language)
        assert first in map(bank.text, bank.guesses(dice, [], length, hints[:1], []))


@pytest.mark.parametrize(
    ("typed", "found"),
    [("حصان", ["le cheval"]), ("Tall", ["grand(e)"]), ("the moon", ["la lune"]), ("zorbalix", [])],
)
def test_a_word_is_looked_up_from_any_column_or_from_english(typed, found):
    assert [entry.word for entry in Bank(textbook()).find(typed, ["en"])][:1] == found


def test_every_picture_has_a_concept_and_a_drawing():
    for key, label in _labels().items():
        assert concept(key).key == key
        for outline in [False] * bool(label.code) + [True] * bool(label.on_paper):
            assert ElementTree.fromstring(svg_of(label.code, outline=outline)).tag.endswith("svg")


@pytest.mark.parametrize(
    ("language", "word", "translation", "code"),
    [
        ("fr", "chat (m)", "cat", "1F408"),
        ("cy", "cath", "cat", "1F408"),
        ("fr", "le tour", "turn", None),
        ("en", "to fly", "voler", "not 1FAB0"),
        ("en", "table", "la table", "not 1F3D3"),
        ("en", "summer", "l’été", "not 1F37A"),
    ],
)
def test_a_picture_shows_the_sense_that_is_meant(language, word, translation, code):
    entry = Entry(word, translation)
    picture = Glossary(language, [entry]).picture(entry)
    assert picture != code[4:] if code and code.startswith("not") else picture == code


def test_a_long_word_breaks_at_a_syllable():
    assert middle_break("Krankenschwester", "de") == len("Kranken")
    assert middle_break("Krankenschwester", "xx") is None
