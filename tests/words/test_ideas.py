from functools import cache

import pytest

import tendice_edu as td
from scripts.concepts.sources import read_sources
from tendice_edu.chance import Chance
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack
from tendice_edu.words.concepts import look_up
from tendice_edu.words.partner import ideas
from tendice_edu.words.partner.ideas import Imagination, best_idea
from tendice_edu.words.wordlist import Entry
from tests.words.tables import word_list


@cache
def written_pairs():
    return {frozenset((s.key, key)) for s in read_sources() for key in s.associations + s.traits + s.scenes}


def idea_for(*choices, used=(), words=None):
    entries = [[Entry(word) for word in choice.split()] for choice in choices]
    return best_idea(Imagination(words or builtin_pack("en-a1")), entries, used, Chance(1))


@pytest.mark.parametrize("pack", PACK_NAMES)
def test_an_idea_has_a_written_link_to_each_word_and_keeps_to_the_level_and_the_rules(pack):
    words, chance = builtin_pack(pack), Chance(2, pack)
    mind, language, sizes = Imagination(words), words.language, set()
    for size in (2, 3, 4) * 4:
        choices = [chance.sample(words, size) for _ in range(20 if size == 2 else 200)]
        if not (found := best_idea(mind, choices, [], chance)):
            continue
        sizes.add(size)
        dice, idea = choices[found.choice], found.concept
        assert all({look_up(word, language)[0].key, idea.key} in written_pairs() for word in dice)
        assert idea.level <= words.level
        assert td.referee(idea.word(language), dice, language).ok
        assert found.hints
        for place, hint in enumerate(found.hints):
            earlier = found.hints[:place]
            assert td.referee(hint, dice, language, hint_for=idea.word(language), earlier_hints=earlier).ok
            assert {look_up(hint, language)[0].key, idea.key} in written_pairs()
            assert look_up(hint, language)[0].level <= words.level
    assert sizes >= {2, 3}


def test_it_searches_every_choice_for_the_best():
    found = idea_for("algebra cow", "zorbax sky", "yellow sky hot", "paper river")
    assert (found.choice, found.concept.key) == (2, "sun")


@pytest.mark.parametrize("shortlist", [1, 3, 24])
def test_it_takes_the_idea_that_weighing_the_whole_shortlist_would(shortlist, monkeypatch):
    monkeypatch.setattr(ideas, "_SHORTLIST", shortlist)
    words = builtin_pack("de-a2")
    mind = Imagination(words)
    for seed in range(12):
        chance, luck = Chance(seed, "words"), Chance(seed)
        choices = [chance.sample(words, 2) for _ in range(60)]
        drafts = [
            (merit + ideas._VARIETY * luck.random(), dice, idea)
            for dice in choices
            for idea, merit in mind.joining(dice).items()
        ]
        drafts.sort(key=lambda draft: -draft[0])
        weighed = []
        for merit, dice, idea in [draft for draft in drafts if mind.is_lawful(draft[2], draft[1])][
            :shortlist
        ]:
            leads = mind.leads(idea, dice)
            if ideas._is_guessable(leads, mind.strengths(idea, dice)) and any(mind.hints(idea, dice, leads)):
                weighed.append((merit + ideas._PER_CHANCE * ideas._chance_of_guess(leads), idea))
        found = best_idea(mind, choices, [], Chance(seed))
        assert (found and found.concept) is max(weighed, key=lambda draft: draft[0], default=(0, None))[1]


def test_it_offers_nothing_rather_than_nonsense():
    assert idea_for("storm laugh letter plate") is None
    assert idea_for("zorbax sky") is None
    assert idea_for() is None


def test_an_idea_is_used_once_under_any_name():
    assert idea_for("wheel pedal").concept.key == "bicycle"
    again = idea_for("wheel pedal", used=["bikes"])
    assert again is None or again.concept.key != "bicycle"


def test_an_idea_never_holds_a_dice_word():
    mind = Imagination(builtin_pack("de-a1"))
    dice = [Entry("der Schnee"), Entry("der Hut")]
    (snowman,) = look_up("Schneemann", "de")
    assert snowman in mind.joining(dice)
    assert not mind.is_lawful(snowman, dice)


def test_a_teachers_list_sets_the_level_by_its_words():
    assert Imagination(word_list()).level == "A2"
    assert Imagination(word_list(["antelope", "algebra", "equator", "cat"])).level == "B2"
    assert Imagination(word_list(["zorbax"])).level == "A2"


def test_an_idea_that_the_rules_would_call_a_repeat_is_not_offered():
    """Glasses are another concept than glass, but to the referee they are its plural."""
    assert idea_for("eye read").concept.key == "glasses"
    again = idea_for("eye read", used=["glass"])
    assert again is None or again.concept.key != "glasses"
