import json
import random
from pathlib import Path
from statistics import fmean

import pytest

from tendice_edu.errors import TenDiceError
from tendice_edu.words.referee.rulings import referee, same_word
from tendice_edu.words.wordlist import Entry

PAIRS = json.loads((Path(__file__).parent / "word-pairs.json").read_text(encoding="utf-8"))["languages"]


@pytest.mark.parametrize(
    ("language", "word", "idea"),
    [
        ("en", "dance", "dance"),
        ("en", "dance", "dancer"),
        ("en", "to dance", "DANCING queen"),
        ("en", "king", "King Kong"),
        ("en", "king", "the king’s speech"),
        ("en", "king", "king-size"),
        ("en", "king", "ki\u200bng"),
        ("en", "king", "ｋｉｎｇ!"),
        ("en", "mouse", "three blind mice"),
        ("en", "dancer", "dance"),
        ("en", "ball", "football"),
        ("en", "ice cream", "ice-creams"),
        ("en", "big, large (size)", "large"),
        ("fr", "l’école", "ecole"),
        ("fr", "l'école", "maître d’e\u0301cole"),
        ("fr", "l’œil", "les yeux"),
        ("fr", "le cœur", "coeur"),
        ("fr", "le ciel", "arc-en-ciel"),
        ("fr", "se laver", "lavons"),
        ("es", "ir", "fueron"),
        ("fr", "écrire", "écrit"),
        ("es", "el pez", "peces"),
        ("es", "la flor", "florero"),
        ("de", "der König", "Koenigin"),
        ("de", "der Fuß", "FÜSSE"),
        ("de", "der Hund, -e", "Hunde"),
        ("de", "gehen", "ging"),
    ],
)
def test_a_variation_is_refused(language, word, idea):
    ruling = referee(idea, ["zebra", word], language)
    assert (ruling.ok, ruling.sure, ruling.reason, ruling.word) == (False, True, "variation", word)


@pytest.mark.parametrize(
    ("language", "word", "idea"),
    [
        ("en", "corn", "corner"),
        ("en", "car", "carpet"),
        ("en", "king", "parking"),
        ("en", "big", "large"),
        ("en", "plan", "planet"),
        ("es", "el mar", "marido"),
        ("de", "der Wein", "weinen"),
        ("en", "football", "footpath"),
        ("fr", "la pomme de terre", "nom de plume"),
        ("fr", "le chat", "château"),
        ("fr", "le thé", "la théorie"),
        ("es", "el sol", "soldado"),
        ("de", "der Hund", "hundert"),
        ("de", "das Eis", "die Reise"),
    ],
)
def test_a_lookalike_or_a_synonym_is_allowed(language, word, idea):
    ruling = referee(idea, [word], language)
    assert (ruling.ok, ruling.sure, ruling.reason) == (True, True, "ok")


@pytest.mark.parametrize(
    ("language", "word", "idea"),
    [
        ("en", "football", "foot"),
        ("en", "ice cream", "ice"),
        ("en", "rainbow", "rain bow"),
        ("en", "king", "k-i-n-g"),
        ("en", "king", "kingkongish"),
        ("en", "snorkelwump", "snorkelwumps"),
        ("fr", "se laver", "lave-vaisselle"),
        ("de", "schön", "schon"),
        ("de", "das Futter", "Katzenfutterdosenöffner"),
    ],
)
def test_a_doubtful_case_goes_to_the_table(language, word, idea):
    ruling = referee(idea, [word], language)
    assert (ruling.ok, ruling.sure, ruling.reason) == (False, False, "variation")


@pytest.mark.parametrize(
    ("language", "word", "idea"),
    [
        ("en", "feather", "nom de plume"),
        ("en", "bread", "pain"),
        ("en", "dog", "Hunde"),
        ("fr", "le soleil", "the Sun"),
        ("fr", "le pied", "football"),
        ("fr", "l’homme", "Superman"),
        ("en", "dog", "dachshund"),
        ("de", "der Hund", "Hotdog"),
        ("es", "el gato", "Hello cats"),
        ("de", Entry("der Dachs", "the badger"), "badger"),
        ("fr", Entry("le blaireau", meanings={"de": "der Dachs"}), "Dachs"),
    ],
)
def test_a_translation_only_ever_asks(language, word, idea):
    ruling = referee(idea, [word], language)
    assert (ruling.ok, ruling.sure, ruling.reason) == (False, False, "translation")


def test_a_sure_fault_comes_before_a_doubt():
    ruling = referee("foot of the king", ["football", "king"])
    assert (ruling.sure, ruling.word) == (True, "king")
    assert "king" in ruling.message


@pytest.mark.parametrize(
    ("hint", "reason"),
    [
        ("detection", "ok"),
        ("the ship", "ok"),
        ("deep-sea", "ok"),
        ("deep sea", "one_word"),
        (" ?! ", "empty"),
        ("a" * 201, "too_long"),
        ("boats", "variation"),
        ("bateau", "translation"),
        ("Sonar", "idea_word"),
        ("operate", "idea_word"),
        ("Echoes", "earlier_hint"),
    ],
)
def test_a_hint_keeps_its_own_rules(hint, reason):
    ruling = referee(hint, ["boat", "screen"], hint_for="sonar operator", earlier_hints=["echo"])
    assert (ruling.ok, ruling.reason) == (reason == "ok", reason)
    assert "sonar" not in ruling.message.lower()
    assert "operat" not in ruling.message.lower()


@pytest.mark.parametrize(
    ("language", "word", "idea", "ok", "sure"),
    [
        ("it", "gatto", "Gatto nero", False, True),
        ("it", "gatto", "gatti", False, True),
        ("it", "mangiare", "mangio", False, True),
        ("it", "il gatto", "gatto", False, True),
        ("it", "il gatto", "il cane", True, True),
        ("cy", "cath", "y gath", False, True),
        ("eu", "etxea", "etxeak", False, False),
        ("it", "gatto", "tigre", True, True),
        ("ru", "кошка", "КОШКА", False, True),
        ("zh", "猫", "熊猫", False, False),
        ("hi", "किताब", "कुत्ता", True, True),
    ],
)
def test_another_language_gets_what_its_libraries_know_and_is_told_so(language, word, idea, ok, sure):
    ruling = referee(idea, [word], language)
    assert (ruling.ok, ruling.sure, ruling.reason) == (ok, sure, "plain" if ok else "variation")
    assert ("only compare spellings" if language == "zh" else "but not word families") in ruling.message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((None, ["king"]), "text in quotes"),
        (("sun", [3]), "text in quotes"),
        (("sun", "king"), "square brackets"),
        (("sun", ["king"] * 201), "too many"),
        (("sun", ["king"], "?"), "language"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(TenDiceError, match=cause):
        referee(*arguments)


@pytest.mark.parametrize(
    ("language", "first", "second", "same"),
    [
        ("en", "went", "to go", True),
        ("en", "Ice creams", "ice-cream", True),
        ("en", "dancer", "dance", False),
        ("en", "ice", "ice cream", False),
        ("fr", "les chevaux", "le cheval", True),
        ("de", "Häuser", "das Haus", True),
    ],
)
def test_the_same_word_means_an_inflection_and_no_more(language, first, second, same):
    assert same_word(first, second, language) == same_word(second, first, language) == same


def test_a_derivative_is_flagged_and_a_lookalike_is_not():
    assert referee("dancer", ["dance"], "en").reason == "variation"
    assert referee("corner", ["corn"], "en").ok


@pytest.mark.parametrize("language", [*PAIRS, "it"])
def test_any_text_gets_a_ruling_and_never_passes_against_itself(language):
    luck = random.Random(4)
    for _ in range(200):
        text = "".join(luck.choices("aeinrstlßéœ猫1 -'’,/()\t{}🎲\u0301", k=luck.randrange(12)))
        assert referee("sun", [text], language, hint_for=text, earlier_hints=[text]).message
        assert not referee(text, [text], language).ok, text


def share_flagged(language, kind):
    return fmean(
        referee(idea, [word], language).reason == "variation" for word, idea in PAIRS[language][kind]
    )


@pytest.mark.parametrize("language", PAIRS)
def test_most_inflections_and_derivatives_are_flagged(language):
    assert share_flagged(language, "inflections") >= 0.95
    assert share_flagged(language, "derivatives") >= 0.75


@pytest.mark.parametrize(("language", "most"), [("en", 0.062), ("fr", 0.06), ("es", 0.06), ("de", 0.09)])
def test_the_share_of_lookalikes_flagged_gets_no_worse(language, most):
    """The target is 6%. English and German miss it on these pairs, which were written to mislead."""
    assert share_flagged(language, "lookalikes") <= most
