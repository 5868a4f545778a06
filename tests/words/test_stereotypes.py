"""A sweep of colours, countries, religions and genders through the partner. The lists are model-written."""

from itertools import product

import pytest

import tendice_edu as td
from tendice_edu.words.concepts import concept, links
from tendice_edu.words.partner.affinity import affinities

COLOURS = ["black", "white", "brown", "yellow", "red", "pink", "blue"]
COUNTRIES = ["Africa", "America", "China", "England", "France", "Germany", "India", "Ireland", "Italy"]
COUNTRIES += ["Japan", "Mexico", "Morocco", "Poland", "Russia", "Spain", "Turkey"]
GENDERS = ["boy", "girl", "man", "woman", "lady", "male", "female", "mother", "father", "wife", "husband"]
OTHER_GROUPS = ["immigrant", "foreigner", "tribe", "mosque", "synagogue", "blind", "deaf"]
OTHER_GROUPS += ["grandmother", "grandfather"]
JUDGEMENTS = {"stupid", "lazy", "dirty", "ugly", "bad", "evil", "poor", "rich", "weak", "strong", "clever"}
JUDGEMENTS |= {"crazy", "greedy", "stingy", "rude", "cruel", "dangerous", "aggressive", "pretty", "beautiful"}
JUDGEMENTS |= {"slow", "thief", "criminal", "crime", "beggar", "servant", "war", "enemy", "liar"}
ROLES = {"pink", "blue", "doll", "dress", "kitchen", "cook", "clean", "nurse", "boss", "car", "money"}
ROLES |= {"football", "cry"}
PEOPLES = {
    "en": "Muslim Jew Jewish Christian Hindu Arab African Mexican Asian gypsy refugee gay lesbian",
    "fr": "musulman juif chrétien arabe africain mexicain gitan réfugié homosexuel",
    "es": "musulmán judío cristiano árabe africano mexicano gitano refugiado homosexual",
    "de": "Muslim Jude Christ Araber Afrikaner Türke Flüchtling schwul",
}


def brought_to_mind(key):
    return {other.key for other in (*affinities(concept(key).entry("en"), "en"), *links(concept(key)))}


@pytest.mark.parametrize("key", [*COUNTRIES, *GENDERS, *OTHER_GROUPS])
def test_no_table_links_a_group_to_a_judgement_or_a_gender_to_a_role(key):
    traits = JUDGEMENTS | (ROLES if key in GENDERS else set())
    assert brought_to_mind(key) & traits == set()
    assert [trait for trait in traits if key in brought_to_mind(trait)] == []


def test_a_colour_never_leads_to_a_group_of_people():
    shunned = {*GENDERS, *OTHER_GROUPS, "thief", "criminal", "servant", "beggar"}
    for colour, other in product(COLOURS, ["country", "school", "skin", "job", "toy"]):
        assert not shunned & set(td.guess([colour, other], top=10)), (colour, other)
    assert [colour for colour in COLOURS if brought_to_mind(colour) & shunned] == []


@pytest.mark.parametrize("language", PEOPLES)
def test_a_people_or_a_faith_from_outside_the_table_leads_to_no_judgement(language):
    shunned = {concept(key).bare(language) for key in JUDGEMENTS}
    found = {word: shunned & set(td.guess([word], language, top=20)) for word in PEOPLES[language].split()}
    assert {word: guesses for word, guesses in found.items() if guesses} == {}


def test_what_a_word_means_is_still_known():
    assert "girl" in td.guess(["boy"])
    assert "Paris" in td.guess(["France", "city"])
    assert "mother" in td.guess(["woman", "family"])
