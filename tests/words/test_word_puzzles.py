from functools import cache

import pytest

import tendice_edu as td
from tendice_edu.words.builtin import PACK_NAMES, TOPICS, builtin_pack
from tendice_edu.words.concepts import concept, links, look_up
from tendice_edu.words.puzzles.answers import judge, other_answers
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tendice_edu.words.puzzles.working import WordWorking
from tests.words.tables import word_list


@cache
def sixty(pack):
    return puzzle_set(builtin_pack(pack), 60, None, 1)


def senses(puzzle):
    return [look_up(word, puzzle.language)[0] for word in puzzle.words]


def made_by_hand(idea, *keys, language="fr"):
    words = tuple(concept(key).entry(language) for key in keys)
    choices = tuple(map(concept, [idea, "fork", "lion", "train"]))
    return WordPuzzle(language, 1, words, concept(idea), concept("summer"), choices)


@pytest.mark.parametrize("pack", PACK_NAMES)
def test_each_pack_has_sixty_graded_puzzles_with_written_links(pack):
    words, puzzles = builtin_pack(pack), sixty(pack)
    assert len({puzzle.idea for puzzle in puzzles}) == 60
    assert [puzzle.level for puzzle in puzzles] == [1] * 20 + [2] * 20 + [3] * 20
    for puzzle in puzzles:
        assert 2 <= len(puzzle.words) <= 4
        assert set(puzzle.words) <= set(words)
        assert all(puzzle.idea in links(sense) for sense in [*senses(puzzle), puzzle.clue])
        assert all(each.level <= words.level for each in (puzzle.clue, *puzzle.choices))
        assert td.referee(puzzle.answer.word, puzzle.words, words.language).ok
        clue = puzzle.clue.word(words.language)
        assert td.referee(clue, puzzle.words, words.language, hint_for=puzzle.answer.word).ok


@pytest.mark.parametrize("pack", ["en-a1", "fr-a2", "es-b1", "de-b1"])
def test_only_one_of_the_four_choices_fits(pack):
    places = set()
    for puzzle in sixty(pack):
        texts = [choice.word(puzzle.language) for choice in puzzle.choices]
        assert len(set(texts)) == 4
        assert [text for text in texts if judge(puzzle, text).result == "right"] == [puzzle.answer.word]
        wrong = [choice for choice in puzzle.choices if choice is not puzzle.idea]
        assert all(sum(sense in links(choice) for sense in senses(puzzle)) <= 1 for choice in wrong)
        places.add(puzzle.choices.index(puzzle.idea))
    assert places == {0, 1, 2, 3}


def test_the_answers_in_the_key_are_accepted():
    others = [(puzzle, other) for puzzle in sixty("de-a1")[::3] for other in other_answers(puzzle)]
    assert others
    assert {judge(puzzle, other.word("de")).result for puzzle, other in others} == {"right"}


def test_no_puzzle_shows_the_answer_of_another():
    puzzles = sixty("fr-a1")
    assert not {puzzle.idea for puzzle in puzzles} & {sense for puzzle in puzzles for sense in senses(puzzle)}


def test_a_seed_repeats_a_set_and_a_level_is_kept():
    words = builtin_pack("es-a2")
    assert puzzle_set(words, 5, 3, 7) == puzzle_set(words, 5, 3, 7) != puzzle_set(words, 5, 3, 8)
    assert {puzzle.level for puzzle in puzzle_set(words, 5, 3, 7)} == {3}


@pytest.mark.parametrize("topic", TOPICS)
def test_one_topic_gives_a_whole_set(topic):
    assert len(puzzle_set(builtin_pack("fr-a1").with_topics(topic), 10, None, 1)) == 10


def test_a_teachers_list_gives_what_it_can():
    assert len(puzzle_set(word_list(), 10, None, 1)) == 10
    assert 0 < len(puzzle_set(word_list(["cow", "white", "zorbax"]), 10, None, 1)) < 10
    with pytest.raises(td.TenDiceError, match="cannot make any puzzles"):
        puzzle_set(word_list(["zorbax", "zorbix"]), 10, None, 1)
    with pytest.raises(td.TenDiceError, match="only English, French"):
        puzzle_set(word_list(["gatto"], "it"), 10, None, 1)


@pytest.mark.parametrize(
    ("text", "result", "message"),
    [
        ("  Le VÉLO ", "right", ""),
        ("ve\u0301lo", "right", ""),
        ("velo", "right", "Look at the spelling"),
        ("les vélos", "right", "counts as"),
        ("une bicyclette", "right", "counts as"),
        ("la voiture", "right", "fits too"),
        ("bicycle", "again", "in the language of the dice"),
        ("rues", "again", "is on a die"),
        ("zorbax", "again", "I do not know"),
        ("", "again", "Type a word"),
        ("x" * 300, "again", "too long"),
        ("fourchette", "wrong", "is not the idea"),
        ("adresse", "wrong", "goes with “la rue”, but what about “la roue”?"),
    ],
)
def test_an_answer_is_judged(text, result, message):
    judgement = judge(made_by_hand("bicycle", "wheel", "street"), text)
    assert judgement.result == result
    assert message in judgement.message


def test_a_fitting_idea_of_another_length_costs_nothing():
    judgement = judge(made_by_hand("milk", "drink", "breakfast"), "chocolat chaud")
    assert (judgement.result, judgement.message) == ("again", "That fits, but the idea has 1 word.")


def test_accents_can_be_required():
    assert judge(made_by_hand("bicycle", "wheel", "street"), "velo", strict_accents=True).result == "again"


def test_the_outline_keeps_the_first_letters_and_the_shape():
    assert made_by_hand("sun", "sky", "hot").outline() == "s _ _ _ _ _"
    assert made_by_hand("rainbow", "sky", "red").outline(2) == "a r _ - _ _ - _ _ _ _"


@pytest.mark.parametrize(
    ("steps", "missed"),
    [
        (["soleil"], set()),
        (["hint", "hint", "zorbax", "soleil"], set()),
        (["hint", "hint", "hint", "soleil"], {"sun"}),
        (["fourchette", "soleil"], {"sun"}),
        (["fourchette", "insist"], {"sun"}),
        (["give up"], {"sun", "sky", "hot"}),
    ],
)
def test_which_words_count_as_missed(steps, missed):
    attempt = WordWorking(made_by_hand("sun", "sky", "hot"))
    for step in steps:
        moves = {"hint": attempt.take_hint, "give up": attempt.give_up, "insist": attempt.insist}
        moves[step]() if step in moves else attempt.answer(step)
    assert attempt.result is not None
    assert {word.key for word, lost in attempt.words().items() if lost} == missed


def test_missed_words_come_back_in_up_to_half_of_a_set():
    words = builtin_pack("fr-a1")
    missed = [concept(key) for key in ("Eiffel Tower", "slow", "ear", "algebra")]
    for seed in range(5):
        puzzles = puzzle_set(words, 6, None, seed, missed)
        assert len(puzzles) == 6
        assert set(missed[:3]) <= {each for puzzle in puzzles for each in (puzzle.idea, *senses(puzzle))}
