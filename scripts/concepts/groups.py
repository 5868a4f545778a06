"""Keeps stereotypes out of the computed links.

Embeddings learn from what people write, prejudice included. So a group of people has only the links that
are written for it, and those say what the word means, never what its members are like. A group's name that is
outside the table leads only to what `sources/concepts/outlying.txt` gives it.
"""

import numpy as np

from concepts.sources import Source
from concepts.wordnet import WordNet

# These lists are model-written.
GROUPS = {
    *("boy", "girl", "man", "woman", "lady", "gentleman", "guy", "lad", "male", "female", "feminine"),
    *("masculine", "mother", "father", "brother", "sister", "son", "daughter", "wife", "husband", "aunt"),
    *("uncle", "nephew", "niece", "boyfriend", "girlfriend", "grandmother", "grandfather", "grandparents"),
    *("bride", "groom", "widow", "bachelor", "hostess", "teenager", "elderly", "blind", "deaf", "mute"),
    *("lame", "wheelchair", "immigrant", "foreigner", "foreign", "native", "tribe", "clan", "pilgrim"),
    *("English", "French", "German", "Spanish", "religion", "faith", "mosque", "synagogue", "priest"),
    *("monk", "nun", "pope", "turban", "veil", "Ramadan", "Eid", "Hanukkah", "Diwali", "Holi"),
}
COLOURS = {"black", "white", "brown", "yellow", "red", "pink", "blue", "dark", "pale", "tan", "blond", "skin"}
_LANDS = {"country", "continent"}
# In WordNet, a word for a group of people lies below one of these.
_KINDS_OF_PEOPLE = {
    *("inhabitant", "religious person", "religion", "person of color", "white person", "black person", "jew"),
    *("homosexual", "bisexual", "transsexual", "female person", "male person", "ethnic group", "migrant"),
    *("foreigner", "refugee", "semite", "african", "amerindian", "slav", "gypsy", "national", "native"),
}
# WordNet files these elsewhere.
_OTHER_GROUP_WORDS = {
    *("disabled", "handicapped", "disability", "autistic", "autism", "dyslexic", "homeless", "transgender"),
    *("trans", "queer", "gay", "feminist", "atheist", "ethnic", "racial", "minority", "immigration"),
    *("asylum", "latino", "latina", "hispanic", "oriental", "indigenous", "girly", "girlish", "boyish"),
    *("manly", "womanly", "housewife", "blonde", "hijab", "headscarf", "imam", "rabbi", "koran", "quran"),
}
_USUAL_SENSE = 0.25


def lands(sources: list[Source]) -> set[str]:
    return {source.key for source in sources if source.part == "name" and _LANDS & set(source.associations)}


def _is_person(source: Source) -> bool:
    return source.topic == "characters" or (source.topic in ("people", "jobs") and source.part == "noun")


def computable(sources: list[Source]) -> np.ndarray:
    """Return which pairs of concepts may have a link that nobody wrote."""
    places = lands(sources)
    # An embedding knows only the word, so a window's blind would take on what is said of blind people.
    group, colour, land = (
        np.array([one.cells["en"][0] in words for one in sources]) for words in (GROUPS, COLOURS, places)
    )
    person = np.array(list(map(_is_person, sources)))
    trait = np.array([one.part in ("adjective", "verb") or one.topic in ("ideas", "body") for one in sources])
    barred = group[:, None] | (colour[:, None] & (person | land)) | (land[:, None] & (person | trait))
    return ~(barred | barred.T)


def names_a_group(word: str, wordnet: WordNet) -> bool:
    if word in _OTHER_GROUP_WORDS:
        return True
    names = [name for name, weight in wordnet.senses.get(word, ()) if weight >= _USUAL_SENSE]
    # An adjective such as "Islamic" stands for the noun that it comes from.
    names += [
        target
        for name in names[:1]
        for relation, target in wordnet.synsets[name].pointers
        if name[0] == "a" and relation == "related"
    ]
    for name in names:
        synset = wordnet.synsets[name]
        if name[0] == "n" and _KINDS_OF_PEOPLE & set(synset.words[:2]):
            return True
        names += [
            target for relation, target in synset.pointers if relation == "broader" and target not in names
        ]
    return False


def others(sources: list[Source]) -> set[int]:
    """Return the concepts that a word outside the table may lead to by a computed link."""
    return {number for number, source in enumerate(sources) if source.key not in GROUPS}
