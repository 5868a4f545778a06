import json
from functools import cache

import pytest

import tendice_edu as td
from tendice_edu.words.builtin import PACK_NAMES, TOPICS, builtin_pack
from tendice_edu.words.concepts import concept, links, look_up
from tendice_edu.words.puzzles.answers import judge, other_answers
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tendice_edu.words.puzzles.working import WordWorking
from tendice_edu.words.wordlist import Entry, WordList
from tests.words.class_lists import WELSH, textbook
from tests.words.tables import word_list


@cache
def sixty(pack):
    return puzzle_set(builtin_pack(pack), 60, None, 1)


def senses(puzzle):
    return [look_up(word, puzzle.language)[0] for word in puzzle.words]


def made_by_hand(idea, *keys, language="fr"):
    words = tuple(concept(key).entry(language) for key in keys)
    choices = tuple(concept(key).word(language) for key in (idea, "fork", "lion", "train"))
    return WordPuzzle(
        language, 1, words, concept(idea).entry(language), choices, concept(idea), concept("summer")
    )


def asking(word, language, *others):
    """Return the puzzle that asks for the first word of a list by its meaning."""
    entries = tuple(Entry(*pair.split("=")) for pair in (word, *others))
    puzzles = puzzle_set(WordList("Unit", language, entries), 9, 0, 1)
    return next(puzzle for puzzle in puzzles if puzzle.answer == entries[0])


@pytest.mark.parametrize("pack", PACK_NAMES)
def test_each_pack_has_sixty_graded_puzzles_with_written_links(pack):
    words, puzzles = builtin_pack(pack), sixty(pack)
    assert len({puzzle.idea for puzzle in puzzles}) == 60
    assert [puzzle.level for puzzle in puzzles] == [1] * 20 + [2] * 20 + [3] * 20
    for puzzle in puzzles:
        assert 2 <= len(puzzle.words) <= 4
        assert set(puzzle.words) <= set(words)
        assert all(puzzle.idea in links(sense) for sense in [*senses(puzzle), puzzle.clue])
        assert puzzle.clue.level <= words.level
        assert WordPuzzle.from_code(json.loads(json.dumps(puzzle.code))) == puzzle
        assert td.referee(puzzle.answer.word, puzzle.words, words.language).ok
        clue = puzzle.clue.word(words.language)
        assert td.referee(clue, puzzle.words, words.language, hint_for=puzzle.answer.word).ok


@pytest.mark.parametrize("pack", ["en-a1", "fr-a2", "es-b1", "de-b1"])
def test_only_one_of_the_four_choices_fits(pack):
    places = set()
    for puzzle in sixty(pack):
        texts = puzzle.choices
        assert len(set(texts)) == 4
        assert [text for text in texts if judge(puzzle, text).result == "right"] == [puzzle.answer.word]
        wrong = [look_up(text, puzzle.language)[0] for text in texts if text != puzzle.answer.word]
        assert all(sum(sense in links(choice) for sense in senses(puzzle)) <= 1 for choice in wrong)
        places.add(texts.index(puzzle.answer.word))
    assert places == {0, 1, 2, 3}


def test_the_answers_in_the_key_are_accepted():
    others = [(puzzle, other) for puzzle in sixty("de-a1")[::3] for other in other_answers(puzzle)]
    assert others
    assert {judge(puzzle, other).result for puzzle, other in others} == {"right"}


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


@pytest.mark.parametrize("level", [None, 0])
@pytest.mark.parametrize("words", [textbook(), WELSH, word_list(["zorbax", "cow"])], ids=["fr", "cy", "bare"])
def test_every_word_of_a_teachers_list_is_an_answer(words, level):
    puzzles, listed = puzzle_set(words, 60, level, 1), [entry.word for entry in words]
    assert sorted(puzzle.answer.word for puzzle in puzzles) == sorted(listed)
    for puzzle in puzzles:
        assert [text for text in puzzle.choices if judge(puzzle, text).result == "right"] == [
            puzzle.answer.word
        ]
        assert set(puzzle.choices) <= set(listed)
        assert not {word.word for word in puzzle.words} & set(listed)
        assert WordPuzzle.from_code(json.loads(json.dumps(puzzle.code))) == puzzle


def test_dice_lead_to_a_word_only_in_the_sense_that_the_teacher_means():
    def has_dice(meaning):
        words = WordList("Unit", "fr", (Entry("la glace", meaning), *textbook()))
        [puzzle] = puzzle_set(words, 1, None, 1, rank=lambda entry: entry.word != "la glace")
        return puzzle.idea is concept("ice cream")

    assert (has_dice("ice cream"), has_dice("mirror")) == (True, False)


def test_words_that_mean_the_same_are_never_choices_together():
    puzzle = asking("grand=big, tall", "fr", "gros=big (fat)", "haut=Tall", "petit=small", "vite=fast")
    assert (sorted(puzzle.choices), sorted(other_answers(puzzle))) == (
        ["grand", "petit", "vite"],
        ["gros", "haut"],
    )


@pytest.mark.parametrize(
    ("language", "words", "typed"),
    [
        (
            "fr",
            ["chat (m)=cat"],
            {"le chat": "right", "chat": "right", "la chat": "corrected", "cat": "again"},
        ),
        (
            "fr",
            ["grand(e)=big"],
            {"grand": "right", "grande": "right", "petit": "wrong", "grnad": "corrected"},
        ),
        ("fr", ["se lever=to get up"], {"se lever": "right", "se laver": "wrong"}),
        ("fr", ["la tour=tower"], {"tour": "right", "le tour": "wrong"}),
        ("fr", ["la voile=sail", "le voile=veil"], {"la voile": "right", "le voile": "wrong"}),
        ("fr", ["le marché=market"], {"marche": "wrong", "la marche": "wrong", "un marché": "right"}),
        ("fr", ["l’école=school"], {"l'école": "right", "ecole": "corrected", "la maizon": "again"}),
        ("fr", ["le vélo=bike"], {"la bicyclette": "again", "les vélos": "right"}),
        ("es", ["el/la estudiante=student"], {"la estudiante": "right", "el estudiante": "right"}),
        ("de", ["die Sonne, -n=sun"], {"die Sonne": "right", "der Sonne": "corrected", "der Mond": "wrong"}),
        ("en", ["to run=courir"], {"run": "right", "to run": "right", "courir": "again"}),
        (
            "it",
            ["nonno=grandad", "nonna=granny"],
            {"Nonno": "right", "nonna": "wrong", "nonnno": "corrected"},
        ),
        ("it", ["il papà=dad", "il papa=pope"], {"il papa": "wrong", "papà": "right"}),
        ("cy", ["tŷ=house", "cartref=home, house"], {"ty": "corrected", "cartref": "again", "ci": "wrong"}),
    ],
)
def test_a_lists_word_is_judged_in_a_textbooks_forms(language, words, typed):
    puzzle = asking(words[0], language, *words[1:])
    judged = {text: judge(puzzle, text) for text in typed}
    assert {text: one.result for text, one in judged.items()} == typed
    assert all(puzzle.plain in one.message for one in judged.values() if one.result == "corrected")


def test_a_word_with_no_meaning_is_asked_by_its_letters():
    puzzle = asking("किताब घर", "hi")
    assert sorted(puzzle.question.split()) == sorted(["कि", "ता", "ब", "घ", "र"])
    assert "".join(puzzle.question.split()) != "किताबघर"


@pytest.mark.parametrize(
    ("text", "result", "message"),
    [
        ("  Le VÉLO ", "right", ""),
        ("ve\u0301lo", "right", ""),
        ("velo", "corrected", "Look at the spelling"),
        ("la vélo", "corrected", "“le vélo”, not “la vélo”"),
        ("le vélp", "corrected", "Look at the spelling"),
        ("les vélos", "right", "counts as"),
        ("une bicyclette", "right", "counts as"),
        ("la voiture", "right", "fits too"),
        ("bicycle", "again", "in the language that you are learning"),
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
    assert {word.meanings["en"] for word, lost in attempt.words().items() if lost} == missed


def test_missed_words_come_back_in_up_to_half_of_a_set():
    words = builtin_pack("fr-a1")
    missed = [concept(key).entry("fr") for key in ("Eiffel Tower", "slow", "ear", "algebra")]
    for seed in range(3):
        answers = [puzzle.answer.word for puzzle in puzzle_set(words, 6, None, seed, missed)]
        assert (len(set(answers)), [word.word in answers for word in missed]) == (6, [True] * 3 + [False])
