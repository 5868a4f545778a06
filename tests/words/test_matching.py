import pytest

from tendice_edu.words.referee.matches import compare, is_right, lacks_accents


@pytest.mark.parametrize(
    ("guess", "idea", "language"),
    [
        ("SUN", "sun", "en"),
        ("sun", "the sun", "en"),
        ("a sun?", "Sun", "en"),
        ("swim", "to swim", "en"),
        (" ice  cream\u00a0", "ice-cream", "en"),
        ("sun flower", "sunflower", "en"),
        ("su\u200bn", "sun", "en"),
        ("l’école", "l'école", "fr"),
        ("L’ école", "école", "fr"),
        ("e\u0301cole", "l’école", "fr"),
        ("aujourd’hui", "aujourd'hui", "fr"),
        ("la soleil", "le soleil", "fr"),
        ("¿el sol?", "sol", "es"),
        ("sonne", "die Sonne", "de"),
    ],
)
def test_a_guess_is_right_however_it_is_typed(guess, idea, language):
    assert is_right(guess, idea, language, strict_accents=True)
    assert not lacks_accents(guess, idea, language)


@pytest.mark.parametrize(
    ("guess", "idea", "language"),
    [
        ("ecole", "l’école", "fr"),
        ("ècole", "école", "fr"),
        ("coeur", "le cœur", "fr"),
        ("montana", "la montaña", "es"),
        ("Tur", "die Tür", "de"),
        ("Tuer", "die Tür", "de"),
        ("Fuss", "der Fuß", "de"),
    ],
)
def test_a_missing_accent_counts_unless_accents_are_strict(guess, idea, language):
    assert is_right(guess, idea, language)
    assert lacks_accents(guess, idea, language)
    assert not is_right(guess, idea, language, strict_accents=True)


def test_a_well_spelt_guess_is_not_corrected_to_a_badly_spelt_idea():
    assert is_right("école", "ecole", "fr")
    assert not lacks_accents("école", "ecole", "fr")


@pytest.mark.parametrize(("guess", "idea"), [("", "sun"), ("?", "!"), ("the", "the sun"), ("sunny", "sun")])
def test_other_text_is_not_right(guess, idea):
    assert not is_right(guess, idea, "en")


@pytest.mark.parametrize(
    ("guess", "idea", "language", "likeness"),
    [
        ("The Sun", "sun", "en", "same"),
        ("ecole", "école", "fr", "accents"),
        ("mice", "mouse", "en", "inflection"),
        ("les chevaux", "le cheval", "fr", "inflection"),
        ("bicyclette", "le vélo", "fr", "synonym"),
        ("elefant", "elephant", "en", "typo"),
        ("hrose", "horse", "en", "typo"),
        ("house", "horse", "en", "different"),
        ("poison", "le poisson", "fr", "different"),
        ("cst", "cat", "en", "different"),
        ("gato", "gatto", "it", "typo"),
    ],
)
def test_how_close_a_guess_comes(guess, idea, language, likeness):
    assert compare(guess, idea, language) == likeness
