import html
import re

import pytest

import tendice_edu as td
from tendice_edu.learners.store.missed_words import path_by_name
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.wordlist import Entry, WordList
from tests.games.dice_pool.tapping import Tapper, offered
from tests.printing.reading import Pdf
from tests.words.tables import WORDS, word_list


def started(pack="fr-a1", fields=None, **options):
    screen = Tapper(td.word_puzzles(pack, **{"seed": 1, "count": 2} | options))
    screen.tap("start", **fields or {})
    return screen


def first_puzzle(pack="fr-a1"):
    return puzzle_set(builtin_pack(pack), 2, None, 1)[0]


def test_the_page_holds_no_answer_until_the_puzzle_is_over():
    screen, answer = started(translations=False), first_puzzle().idea.bare("fr")
    for action in ("hint", "hint", "hint", "give_up"):
        assert not re.search(rf"\b{answer}\b", html.unescape(str(screen.widget.page)))
        screen.tap(action)
    assert answer in screen.text


@pytest.mark.parametrize(("pack", "options"), [("en-a1", {}), ("fr-a1", {"translations": False})])
def test_with_no_meanings_the_last_hint_is_more_letters(pack, options):
    screen = started(pack, **options)
    screen.tap("hint")
    screen.tap("hint")
    assert "Show more letters" in screen.text
    screen.tap("hint")
    assert " ".join(first_puzzle(pack).idea.bare(pack[:2])[:2]) in screen.text
    assert not offered(screen.html, "hint")


def test_a_word_that_was_looked_up_comes_back_for_that_learner_only():
    screen, puzzle = started(fields={"learner": "Ada"}), first_puzzle()
    screen.tap("look_up:0")
    screen.tap("answer", answer=puzzle.answer.word)
    screen.tap("finish")
    assert "You solved 1 of 1 puzzle." in screen.text
    assert "1 missed word is waiting" in Tapper(td.word_puzzles("fr-a1", learner="Ada")).text
    assert "waiting" not in Tapper(td.word_puzzles("fr-a1", learner="Bo")).text
    later = started(learner="Ada", seed=50, count=1)
    later.tap("give_up")
    assert puzzle.words[0].word in later.text


def test_the_learner_may_insist_on_a_wrong_answer():
    screen = started()
    assert not offered(screen.html, "insist")
    screen.tap("answer", answer="algèbre")
    screen.tap("insist")
    assert "You decide!" in screen.text


@pytest.mark.parametrize(("learner", "has_key"), [(None, True), ("Ada", False)])
def test_a_screen_for_one_learner_prints_no_key(learner, has_key):
    screen, sent = Tapper(td.word_puzzles(learner=learner, count=1)), []
    screen.widget.send = lambda message, buffers: sent.extend(buffers)
    screen.tap("print")
    assert ("Answer key" in Pdf(sent[0]).text) is has_key


def test_a_damaged_file_is_reported_and_the_set_goes_on(home):
    path = path_by_name(home, None)
    path.parent.mkdir(parents=True)
    path.write_text("{")
    screen = started()
    screen.tap("give_up")
    assert re.search(f"not saved yet.*{path.name}", screen.text)
    screen.tap("next")
    assert "Puzzle 2 of 2" in screen.text


def test_a_teachers_list_is_counted_first_and_stays_text():
    assert "I know 20 of these 21 words." in Tapper(td.word_puzzles(word_list([*WORDS, "zorbax"]))).text
    screen = started(WordList("<i>", "en", (Entry("cow", "<script>"), Entry("white"))), translations="fr")
    assert "only 1 puzzle" in screen.text
    screen.tap("give_up")
    assert "&lt;script&gt;" in screen.html
    assert "cannot make any puzzles" in started(word_list(["zorbax"])).text


@pytest.mark.parametrize(
    "options",
    [{"pack": "fr-z9"}, {"level": 4}, {"count": 0}, {"learner": " "}, {"seed": "x"}, {"translations": "it"}],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(td.TenDiceError):
        td.word_puzzles(**options)
