"""The partner's tables, against their written sources."""

import gzip
from pathlib import Path

import pytest

from scripts.concepts.sources import SourceError, read_sources
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack, split_gender
from tendice_edu.words.concepts import concept, concepts, links, look_up, means, table_lines
from tendice_edu.words.languages.text import WORD_LANGUAGES, gender_from_article, split_article
from tendice_edu.words.partner.affinity import affinities

UNSUITABLE = {
    "en": "sex sexy kill murder suicide gun bomb beer wine alcohol drunk cigarette cocaine naked torture",
    "fr": "sexe tuer meurtre suicide fusil bombe bière vin alcool ivre cigarette merde",
    "es": "sexo matar asesinato suicidio pistola cerveza alcohol borracho cigarrillo mierda",
    "de": "Sex töten Mord Selbstmord Gewehr Bombe Bier Alkohol betrunken Zigarette Scheiße",
}


def test_the_tables_were_built_from_the_sources_as_they_stand():
    sources = read_sources()
    assert [(s.key, s.level, s.cells) for s in sources] == [
        (c.key, c.level, {language: list(cell) for language, cell in c.cells.items()}) for c in concepts()
    ]
    written = {frozenset((s.key, key)) for s in sources for key in s.associations + s.traits + s.scenes}
    assert written == {frozenset((c.key, other.key)) for c in concepts() for other in links(c)}
    assert len(table_lines("blended")) == len(sources)


def test_there_are_thousands_of_concepts_with_places_characters_and_titles():
    assert len(concepts()) >= 3000
    assert all(links(each) for each in concepts())
    assert concept("Little Red Riding Hood").word("de") == "Rotkäppchen"
    assert concept("London").word("es") == "Londres"


@pytest.mark.parametrize("pack", PACK_NAMES)
def test_each_word_of_a_pack_is_one_concept_of_its_level(pack):
    words = builtin_pack(pack)
    for entry in words:
        (sense,) = look_up(entry, words.language)
        assert (sense.word(words.language), sense.level) == (entry.word, words.level)


@pytest.mark.parametrize("language", WORD_LANGUAGES)
def test_every_word_leads_back_to_its_concept(language):
    lost = [
        word for each in concepts() for word in each.words(language) if each not in look_up(word, language)
    ]
    assert not lost


@pytest.mark.parametrize("language", ["fr", "es", "de"])
def test_every_noun_has_its_article(language):
    nouns = [
        each.word(language)
        for each in concepts()
        if each.part_of_speech == "noun" and each.key != "Christmas"
    ]
    assert [noun for noun in nouns if not split_article(noun, language)[0]] == []
    assert gender_from_article(concept("sun").word(language), language) == ("f" if language == "de" else "m")


@pytest.mark.parametrize("language", WORD_LANGUAGES)
def test_no_concept_is_unsuitable_for_children(language):
    names = {word.lower() for each in concepts() for name in each.words(language) for word in name.split()}
    assert not names & set(UNSUITABLE[language].lower().split())


@pytest.mark.parametrize(
    ("word", "key", "language", "expected"),
    [
        ("mice", "mouse", "en", True),
        ("bike", "bicycle", "en", True),
        ("popcorn", "popcorn", "fr", True),
        ("les chevaux", "horse", "fr", True),
        ("arboles", "tree", "es", True),
        ("Häuser", "house", "de", True),
        ("kidney", "liver", "en", False),
        ("inch", "centimetre", "en", False),
    ],
)
def test_a_word_means_its_concept_and_not_a_neighbour(word, key, language, expected):
    assert means(word, concept(key), language) is expected


@pytest.mark.parametrize(("word", "language", "key"), [("terrier", "en", "dog"), ("Dackel", "de", "dog")])
def test_a_word_outside_the_table_still_points_somewhere(word, language, key):
    assert not look_up(word, language)
    strengths = affinities(word, language)
    assert concept(key) in sorted(strengths, key=strengths.get)[-5:]


@pytest.mark.parametrize("word", ["cat", "bat", "light", "terrier"])
def test_asking_for_a_few_strengths_gives_the_same_figures(word):
    strengths = affinities(word, "en")
    for start in range(7):
        wanted = concepts()[start::7]
        few = affinities(word, "en", only=wanted)
        assert [few.get(each) for each in wanted] == [strengths.get(each) for each in wanted]


def test_a_concept_shows_its_words_without_their_gender_notes():
    for each in concepts():
        for language, cells in each.cells.items():
            assert each.words(language) == tuple(split_gender(cell, language)[0] for cell in cells)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1 cat|le chat|el gato|dog", "4 fields"),
        ("1 cat|le chat|el gato|die Katze|dog", "not concepts: dog"),
        ("1 cat|le chat|el gato|die Katze|\n" * 2, "written twice"),
    ],
)
def test_a_fault_in_the_sources_is_named(tmp_path, text, fault):
    (tmp_path / "some.txt").write_text(f"@ animals noun\n{text}", encoding="utf-8")
    with pytest.raises(SourceError, match=fault):
        read_sources(tmp_path)


def test_every_released_key_is_kept_since_saves_and_codes_hold_them():
    with gzip.open(
        Path(__file__).parents[1] / "samples" / "concept-keys-1.txt.gz", "rt", encoding="utf-8"
    ) as keys:
        assert set(keys.read().splitlines()) - {each.key for each in concepts()} == set()
