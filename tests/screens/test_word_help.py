"""What a word game's screen does for a beginner."""

import shutil
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.screens.list_parts.preview import chosen_roles
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.spreadsheets.roles import Preview
from tendice_edu.words.concepts import look_up
from tendice_edu.words.lists.columns import MEANING
from tests.games.dice_pool.tapping import Tapper, offered
from tests.learners.made_up import roster
from tests.printing.reading import Pdf
from tests.screens.test_word_games import claim, grid, place, start, teams
from tests.words.class_lists import textbook

SAMPLES = Path(__file__).parent.parent / "samples"


def with_idea(typed, **options):
    screen = place(grid(pack="fr-a1", **options), "œuf")
    screen.tap("enter_idea", idea=typed)
    return screen


def reveal(screen):
    screen.tap("show:finish")
    screen.tap("finish")
    return screen.text


def test_a_correction_is_offered_masked_and_is_what_the_recap_keeps():
    screen = with_idea("la solail")
    assert "Check the spelling" in screen.text
    assert "soleil" not in screen.text
    assert 'class="td-masked"' in screen.html
    screen.tap("settle_spelling:0")
    assert "le soleil" in (recap := reveal(screen))
    assert "solail" not in recap


def test_a_child_may_keep_their_word_and_the_recap_does_not_teach_it():
    screen = with_idea("la solail")
    screen.tap("settle_spelling:None")
    ideas, words = reveal(screen).split("Words to remember")
    assert "la solail (le soleil?)" in ideas
    assert "solail" not in words


def test_a_name_is_never_questioned_and_is_marked_as_not_checked():
    screen = with_idea("Zorbalix")
    assert offered(screen.html, "guess")
    assert "Zorbalix (spelling not checked)" in reveal(screen)


def test_a_twin_is_no_right_guess_in_a_saved_game_either(tmp_path):
    game = td.new_game("word-grid", players=2, pack="fr-a1", seed=1)
    screen = place(Tapper(td.word_grid(game=game)), "œuf")
    screen.tap("enter_idea", idea="la tour")
    screen.tap("guess", guess="le tour")
    game.save(tmp_path / "game.json")
    for path in (tmp_path / "game.json", SAMPLES / "word-grid-3.json"):
        assert td.load_game(path).view(None).stage == "judging"


def test_help_is_recorded_and_costs_nothing():
    screen = start(td.word_grid(["Ada", "Bo"], "fr-a1", learner=["Ada", "Bo"], seed=1), word_bank="on")
    for _idea_then_guess in range(2):
        screen.tap("get_help")
        screen.tap("help:bank")
        screen.tap("use_word:0")
    for name in ("Ada", "Bo"):
        [record] = roster().open(name).journal.records
        assert (record.help, record.correct, record.hints) == (("topic", "bank"), True, 0)


@pytest.mark.parametrize("game", [grid, teams])
@pytest.mark.parametrize("is_on", [True, False])
def test_the_teacher_turns_pictures_and_the_bank_off(game, is_on):
    ticked = {"pictures": "on", "word_bank": "on"}
    opener = td.word_grid if game is grid else td.word_teams
    screen = Tapper(opener(pack="fr-a1", pictures=is_on, word_bank=is_on, seed=1))
    screen.tap("start", **ticked)
    assert ("data-picture" in screen.html) == is_on
    screen = claim(screen) if game is teams else screen
    screen.tap(offered(screen.html, "get_help")[0])
    assert bool(offered(screen.html, "help:bank")) == is_on


def test_each_learner_keeps_their_own_home_language(home):
    def warm_up(name):
        screen = Tapper(td.word_puzzles(textbook(), level=0, learner=name, seed=1))
        screen.tap("start", level="0")
        return screen

    warm_up("Amal").tap("choose_language", home_language="ar")
    assert '<bdi lang="ar">' in warm_up("Amal").html
    assert '<bdi lang="ar">' not in warm_up("Bo").html
    setup = Tapper(td.word_grid("Cy", textbook(), learner="Cy", seed=1))
    setup.tap("change_words", translations="ar")
    setup.tap("start")
    assert '<bdi lang="ar">' in warm_up("Cy").html
    shutil.copy(SAMPLES / "meanings-1.json", roster().open("Bo").own / "meanings.json")
    assert '<bdi lang="ar">' in warm_up("Bo").html


@pytest.mark.parametrize("kind", ["words", "word-puzzles"])
@pytest.mark.parametrize("pictures", [True, False])
def test_paper_has_a_home_language_and_credits_its_pictures(kind, pictures):
    more = {"parts": "cards"} if kind == "words" else {"count": 30}
    printout = td.kit(kind, pack=textbook(), translations="ar", pictures=pictures, seed=1, **more)
    text = Pdf(printout.pdf).text
    assert ("OpenMoji" in text) == pictures
    assert set("حصان") <= set(text)
    assert not printout.notes


def test_the_computers_idea_has_its_home_language_where_the_list_has_it():
    ui = td.word_puzzles(textbook())._session.ui
    dictionary = Dictionary(ui, "fr", "ar", words=textbook().entries)
    assert dictionary.meaning(look_up("cat", "en")[0].entry("fr")) == "قط"


def test_a_column_that_stops_being_the_words_does_not_take_anothers_language():
    preview = Preview({0: "French", 1: "German"}, [], {0: "word", 1: f"{MEANING}de"})
    assert chosen_roles(preview, {"column-1": "word"}) == {0: "", 1: "word"}
