import pytest

import tendice_edu as td
from tendice_edu.games.ten_dice.recap import recap
from tendice_edu.games.ten_dice.rounds import Round
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack
from tendice_edu.words.concepts import look_up
from tendice_edu.words.referee.matches import is_right
from tendice_edu.words.referee.spelling import check_spelling
from tests.words.class_lists import WELSH, textbook


@pytest.mark.parametrize(
    ("language", "typed", "verdict", "offer"),
    [
        ("fr", "la solail", "correction", "le soleil"),
        ("fr", "la sourri", "correction", "la souris"),
        ("fr", "la souri", "correction", "la souris"),
        ("fr", "ecole", "correction", "école"),
        ("fr", "la lait", "correction", "le lait"),
        ("fr", "le école", "correction", "l’école"),
        ("fr", "l'haricot", "correction", "le haricot"),
        ("fr", "la petit fille", "correction", "la petite fille"),
        ("fr", "the sun", "foreign", "le soleil"),
        ("fr", "house", "foreign", "la maison"),
        ("fr", "la voile", "right", None),
        ("fr", "le voile", "right", None),
        ("fr", "Harry Potter", "right", None),
        ("fr", "Wembanyama", "unchecked", None),
        ("fr", "zorbalix", "unchecked", None),
        ("es", "la agua", "correction", "el agua"),
        ("es", "la problema", "correction", "el problema"),
        ("es", "cumpleanos", "correction", "cumpleaños"),
        ("es", "la estudiante", "right", None),
        ("de", "der Madchen", "correction", "das Mädchen"),
        ("de", "Kaese", "correction", "Käse"),
        ("de", "Fuss", "correction", "Fuß"),
        ("de", "floss", "right", None),
        ("en", "freind", "correction", "friend"),
        ("en", "an dog", "correction", "a dog"),
        ("en", "color", "right", None),
        ("it", "mangio", "right", None),
        ("it", "la gatto", "unchecked", None),
    ],
)
def test_a_word_is_checked_for_spelling_article_and_language(language, typed, verdict, offer):
    found = check_spelling(typed, language)
    assert (found.verdict, next(iter(found.offers), None)) == (verdict, offer)


@pytest.mark.parametrize("name", PACK_NAMES)
def test_no_word_of_a_pack_is_questioned(name):
    pack = builtin_pack(name)
    assert [entry.word for entry in pack if not check_spelling(entry.word, pack.language).is_right] == []


def test_without_a_dictionary_a_slip_for_a_listed_word_is_corrected():
    assert check_spelling("cefyl", "cy", WELSH).offers == ("ceffyl",)


def test_no_rude_word_is_offered():
    assert check_spelling("merdde", "fr").offers == ()


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [("le tour", "la tour", False), ("marche", "marché", False), ("la lait", "le lait", True)],
)
def test_gender_and_accent_tell_words_apart(one, other, is_same):
    assert is_right(one, other, "fr") == is_same


@pytest.mark.parametrize(
    ("language", "word", "idea"),
    [
        ("es", "jugar", "juguete"),
        ("es", "jugar", "juguetes"),
        ("es", "agua", "paraguas"),
        ("fr", "boire", "boisson"),
        ("de", "singen", "Gesang"),
        ("de", "der Fuß", "FUSSBALL"),
        ("en", "die", "death"),
        ("fr", "chat (m)", "chats"),
        ("fr", "grand(e)", "grandes"),
        ("fr", "se lever", "levé"),
        ("es", "el/la estudiante", "estudiantes"),
        ("de", "die Sonne, -n", "sonnig"),
        ("en", "to run", "running"),
    ],
)
def test_a_changed_stem_or_a_textbooks_form_hides_no_relative(language, word, idea):
    ruling = td.referee(idea, [word], language)
    assert (ruling.reason, ruling.sure) == ("variation", True)


@pytest.mark.parametrize(
    ("language", "word", "idea"),
    [("de", "Dach", "Dachs"), ("es", "hombre", "hombro"), ("en", "show", "shower")],
)
def test_a_known_lookalike_passes(language, word, idea):
    assert td.referee(idea, [word], language).ok


def recapped(words, *ideas):
    rounds = [Round(0, (), 1, idea) for idea in ideas]
    return [(entry.word, entry.topic) for entry in recap(words, rounds)]


def test_the_recap_changes_no_right_word_and_keeps_no_wrong_one():
    right = ["la voile", "le voile", "le tour", "la tour", "la marche", "le marché"]
    kept = recapped(builtin_pack("fr-a1"), *right, "la lait", "la solail", "dog", "Zorbalix")
    assert kept == [*((word, "Idea") for word in [*right, "le lait"]), ("Zorbalix", "Idea, not checked")]


def test_the_computer_knows_a_textbooks_forms():
    unknown = [entry.word for entry in textbook() if not look_up(entry, "fr")]
    assert unknown == ["s’il vous plaît"]


def test_an_idea_on_the_teachers_list_keeps_its_meanings():
    [entry] = recap(textbook(), [Round(0, (), 1, "grand")])
    assert (entry.word, entry.meanings["ar"]) == ("grand(e)", "كبير")
