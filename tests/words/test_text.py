import pytest

from tendice_edu import TenDiceError
from tendice_edu.words.languages import text


@pytest.mark.parametrize(
    ("typed", "tidy", "normal", "folded"),
    [
        (" L’e\u0301cole\u00a0", "L’école", "l'école", "l'ecole"),
        ("Cœur\u200b  brisé", "Cœur brisé", "cœur brisé", "coeur brise"),
        ("arc – en\u2011ciel", "arc – en\u2011ciel", "arc-en-ciel", "arc-en-ciel"),
        ("Stra\u00adße\0", "Straße", "straße", "strasse"),
        ("\x1b[31mrot\x1b[0m", "rot", "rot", "rot"),
        ("がっこう", "がっこう", "がっこう", "がっこう"),
        ("👩\u200d🔧", "👩\u200d🔧", "👩\u200d🔧", "👩\u200d🔧"),
    ],
)
def test_the_three_forms_of_a_text(typed, tidy, normal, folded):
    assert (text.tidy(typed), text.normal(typed), text.folded(typed)) == (tidy, normal, folded)


@pytest.mark.parametrize(
    ("word", "language", "article", "rest", "gender"),
    [
        ("L’école", "fr", "L’", "école", None),
        ("l ' eau", "fr", "l '", "eau", None),
        ("de la crème", "fr", "de la", "crème", "f"),
        ("une île", "fr", "une", "île", "f"),
        ("lapin", "fr", "", "lapin", None),
        ("le", "fr", "", "le", None),
        ("l’", "fr", "", "l’", None),
        ("el agua", "es", "el", "agua", "f"),
        ("el aguacate", "es", "el", "aguacate", "m"),
        ("Das Kind", "de", "Das", "Kind", "n"),
        ("to run", "en", "to", "run", None),
        ("die hard", "en", "", "die hard", None),
        ("il gatto", "it", "il", "gatto", "m"),
        ("ten kot", "pl", "", "ten kot", None),
    ],
)
def test_articles(word, language, article, rest, gender):
    assert text.split_article(word, language) == (article, rest)
    assert text.gender_from_article(word, language) == gender


def test_words_are_counted_as_the_rules_count_them():
    assert [text.count_words(idea, "fr") for idea in ["l’arc-en-ciel", "la pomme de terre", " ? "]] == [
        1,
        3,
        0,
    ]
    assert text.word_key("L'ÉCOLE ", "fr") == text.word_key("e\u0301cole", "fr")


def test_a_language_is_named_by_code_or_name():
    names = ["FR", "fr_CA", "Französisch", "español", "Italian", "Русский", "haw"]
    assert [text.word_language(name) for name in names] == ["fr", "fr", "fr", "es", "it", "ru", "haw"]
    for bad in ["", "Klingon", None, 3]:
        with pytest.raises(TenDiceError, match="not the code of a language"):
            text.word_language(bad)
