import html
import re

import pytest

import tendice_edu as td
from tendice_edu.learners.store.missed_words import path_by_name
from tendice_edu.screens.word_grid import word_grid
from tendice_edu.screens.word_puzzles import word_puzzles
from tendice_edu.screens.word_teams import word_teams
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.wordlist import Entry, WordList
from tests.games.dice_pool.tapping import Tapper, offered
from tests.learners.made_up import roster
from tests.learners.screens import Visit
from tests.printing.reading import Pdf
from tests.words.class_lists import WELSH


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
    assert path.name in Visit(word_puzzles).text
    screen = started()
    screen.tap("give_up")
    screen.tap("next")
    assert "Puzzle 2 of 2" in screen.text


def test_a_teachers_list_stays_text():
    screen = started(WordList("<i>", "cy", (Entry("<b>", "<script>"),)), {"level": "0"})
    assert "only 1 puzzle" in screen.text
    for action in ("ready", "give_up", "finish"):
        screen.tap(action)
        assert ("&lt;script&gt;" in screen.html, "<script>" in screen.html, "<b>" in screen.html) == (
            True,
            False,
            False,
        )


def test_any_language_is_asked_by_meaning_and_says_what_is_not_checked():
    visit = Visit(word_puzzles, WELSH, count=1, seed=1, learner="Ada")
    assert "cannot check" in visit.text
    [puzzle] = puzzle_set(WELSH, 1, None, 1)
    assert "cannot check" in visit.tap("start").text
    assert puzzle.answer.translation in visit.text
    assert not re.search(rf"\b{puzzle.answer.word}\b", str(visit.session.page))
    visit.tap("answer", answer=puzzle.answer.word + puzzle.answer.word[-1])
    for page in (visit, visit.reloaded()):
        assert ("Well done" in page.text, puzzle.answer.word in page.text) == (False, True)
    [record] = roster().open("Ada").journal.records
    assert (record.outcome, record.mistakes, record.solution) == ("helped", (), puzzle.answer.word)


def test_finish_now_keeps_the_open_puzzle_and_its_miss_counts_without_a_name():
    visit, puzzle = Visit(word_puzzles, seed=1, count=2).tap("start", "finish"), first_puzzle()
    assert puzzle.question in visit.text
    visit.tap("next", "hint").tap("answer", answer="algèbre").tap("finish", answer="half ty")
    assert ("Kept for you" in visit.text, puzzle.answer.word in visit.text) == (True, False)
    assert "1 missed word" in Visit(word_puzzles).text
    later = visit.reloaded().tap("next").text
    assert all(text in later for text in ("algèbre", puzzle.clue.word("fr")))
    assert 'value="half ty"' in visit.tap("next").session.page["html"]


def answer_by_choosing(visit, words):
    """Know only the list, and choose the word whose meaning is shown."""
    page = html.unescape(visit.session.page["html"])
    meaning = re.search(r"td-wp-cue.*?<bdi[^>]*>(.*?)<", page)[1]
    choices = re.findall(r'data-action="(choose:\d)".*?<bdi>(?:<s>)?(.*?)<', page)
    [action] = [action for action, text in choices if Entry(text, meaning) in words]
    visit.tap(action, "next" if "10 of 10" not in visit.text else "finish")


@pytest.mark.parametrize(
    ("game", "players"), [(word_grid, ["Ada", "Bo"]), (word_teams, [["Ada", "Bo"], ["Cy", "Di"]])]
)
def test_a_game_offers_a_warm_up_which_is_recorded_and_leads_back(game, players):
    visit = Visit(game, players, WELSH, learner="Ada", seed=1)
    fields = dict(re.findall(r'<textarea[^>]* name="([^"]+)"[^>]*>([^<]*)', visit.session.page["html"]))
    visit.tap("warm_up", **fields)
    assert sum(entry.word + entry.translation in visit.text for entry in WELSH) == 10
    visit.tap("ready")
    for _word in range(10):
        answer_by_choosing(visit, WELSH)
    assert "You have met 10 words." in visit.text
    records = roster().open("Ada").journal.records
    assert [(one.source, one.correct) for one in records] == [("word-warm-up", True)] * 10
    rest = {
        entry.word + entry.translation
        for entry in WELSH
        if entry.word not in {one.solution for one in records}
    }
    visit.tap("more")
    assert all(card in visit.text for card in rest)
    assert visit.tap("finish", "close").offers("start")
    assert Visit(word_puzzles, learner="Ada", resume=True).offers("start")


def test_the_recap_leads_into_practice_on_its_words_and_back():
    visit = Visit(word_grid, ["Ada", "Bo"], WELSH, seed=1).tap("start", names="Ada\nBo")
    recap = visit.tap("show:finish", "finish").text
    [met] = [entry for entry in WELSH if f"> {entry.word}<" in visit.session.page["html"]]
    assert met.translation in visit.tap("practise").text
    assert "Well done" in visit.tap("answer", answer=met.word).text
    assert visit.tap("finish", "close").text == recap


@pytest.mark.parametrize(
    "options",
    [{"pack": "fr-z9"}, {"level": 4}, {"count": 0}, {"learner": " "}, {"seed": "x"}, {"translations": "?"}],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(td.TenDiceError):
        td.word_puzzles(**options)
