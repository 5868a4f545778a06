"""Both word games on a device of one's own, a shared one and the wall, and the filter on their screens."""

import json
import re
from dataclasses import replace

import pytest

import tendice_edu as td
from tendice_edu.learners.store.records import Task
from tendice_edu.screens.word_grid import word_grid
from tendice_edu.screens.word_list_editor import word_list_editor
from tendice_edu.screens.word_puzzles import word_puzzles
from tendice_edu.screens.word_teams import word_teams
from tendice_edu.workspace import Workspace
from tests.games.devices import restart
from tests.learners.screens import Visit
from tests.screens.lesson import Lesson
from tests.words.tables import WORDS, word_list

OPENERS = {"word-grid": word_grid, "word-teams": word_teams}
NAMES = ["Ada", "Bo", "Cy", "Di"]


def devices(name, *seats, players=NAMES, pack=None, **options):
    game = td.new_game(name, players, seed=1, pack=pack or word_list(), **options)
    return [game, *(Visit(OPENERS[name], game=game, seats=own) for own in seats)]


def offers(visit, start):
    return [action for action in visit.session.ui.offers if action.startswith(start)]


def pick(visit):
    if claims := offers(visit, "claim"):
        return visit.tap(claims[0]).tap(*offers(visit, "take")[:2])
    return visit.tap(offers(visit, "pick_die")[0], offers(visit, "pick_space")[0])


def sent(visit):
    return json.dumps(visit.session.page)


@pytest.mark.parametrize("name", OPENERS)
def test_the_wall_has_no_controls_and_only_the_ideafier_gets_the_idea(name):
    _game, ada, bo, pair, wall = devices(name, [0], [1], [2, 3], [])
    steps = [
        lambda: pick(ada),
        lambda: ada.tap("enter_idea", idea="Zorbalix"),
        lambda: bo.tap("guess:0", guess="lion"),
        lambda: ada.tap("judge:None"),
        lambda: name == "word-teams" and pair.tap("no_guess:1"),
        lambda: ada.tap("hint", hint="purple"),
    ]
    for step in steps:
        step()
        assert not re.search("<(button|input|select|form)", wall.session.page["html"])
        assert not any("Zorbalix" in sent(visit) for visit in (bo, pair, wall))
    assert "Zorbalix" in sent(ada)
    bo.tap(*offers(bo, "guess"), guess="zorbalix")
    assert "Zorbalix" in wall.text
    bo.tap("roll")
    assert "Zorbalix" in ada.text
    bo.tap("show:finish", "finish")
    assert ("That is all for today" in wall.text, wall.session.ui.offers) == (True, {})


@pytest.mark.parametrize("name", OPENERS)
def test_only_a_shared_device_masks_what_is_typed(name):
    _game, ada, pair = devices(name, [0], [2, 3])
    assert "td-masked" not in sent(pick(ada))
    ada.tap("withdraw")
    assert "td-masked" in sent(pick(pair))
    assert "Whose idea?" in pair.text
    assert "Zorbalix" not in sent(pair.tap("enter_idea", idea="Zorbalix"))


def test_two_teams_that_claim_at_once_are_told_who_was_first():
    game, ada, bo, cy = devices("word-teams", [0], [1], [2])
    late = {"action": "claim:1", "step": cy.session.page["step"]}
    ada.tap("claim:0")
    cy.session.receive(late)
    assert game.view().claimant == 0
    assert all("Ada (Team Sun) was first" in visit.text and not offers(visit, "take") for visit in (bo, cy))
    with pytest.raises(td.IllegalMove, match="Team Sun was first"):
        game.play(replace(game._game.moves[0], team=1, by=()))


def test_nobody_can_roll_or_cut_in_while_an_idea_is_written_in_the_grid():
    _game, ada, bo = devices("word-grid", [0], [1])
    ada.tap(offers(ada, "pick_die")[0])
    bo.tap("pass")
    ada.tap(offers(ada, "pick_space")[0])
    assert ada.offers("enter_idea")
    assert "Ada was first" in bo.text
    assert not offers(bo, ("roll", "pass", "pick", "withdraw"))


def test_a_guess_being_typed_outlasts_the_others_moves_and_a_stale_one_is_dropped():
    game, ada, bo, cy = devices("word-teams", [0], [1], [2], players=[*NAMES, "Ed", "Flo"], clock=600)
    pick(ada).tap("enter_idea", idea="Zorbalix")
    step = cy.session.page["step"]
    for move in (lambda: bo.tap("pause", "lengthen", "guess:0", guess="lion"), lambda: ada.tap("judge:None")):
        move()
        assert (cy.session.page["step"], 'name=\\"guess\\"' in sent(cy)) == (step, True)
    cy.session.receive({"action": "guess:0", "step": step, "fields": {"guess": "tiger"}})
    assert game.view().rounds[-1].wrong_guesses == ("lion",)


def test_one_child_reading_the_rules_does_not_stop_the_tables_clock():
    game, ada, bo = devices("word-teams", [0], [1], clock=600)
    pick(ada)
    bo.tap("show:rules")
    assert not game.held


def test_no_message_can_be_sent_as_a_guess_or_a_hint():
    _game, ada, bo = devices("word-grid", [0], [1])
    pick(ada).tap("enter_idea", idea="Zorbalix")
    assert "too long for a guess" in bo.tap("guess:0", guess="meet me after school").text
    assert "cannot be used in class" in bo.tap("guess:0", guess="twat").text
    assert not re.search("school|twat", sent(ada))
    bo.tap("no_guess:0")
    assert not ada.tap("hint", hint="see you later").offers("overrule")
    assert "later" not in sent(bo)


def test_a_guess_goes_to_the_record_of_whoever_made_it_and_a_bots_to_nobodys():
    lesson = Lesson("Ada", "Bo", "Cy")
    ada, bo, _cy = lesson.start("word-grid", "Ada", "Bo", "Cy", pack="en-a1")
    for start in ("pick_die", "pick_space"):
        ada.tap(next(action for action in ada.actions if action.startswith(start)))
    ada.tap("enter_idea", idea="Zorbalix")
    bo.tap("guess:0", guess="Zorbalix")
    assert [len(lesson.records(name)) for name in ("Ada", "Bo", "Cy")] == [1, 1, 0]

    game = td.new_game("word-grid", ["Eve", "Flo"], seed=1, pack="en-a1")
    flo = Visit(word_grid, game=game, seats=[1], learner="Flo")
    game.stand_in(1, True)
    eve = pick(Visit(word_grid, game=game, seats=[0])).tap("enter_idea", idea="Zorbalix")
    eve.tap("judge:0", "roll")
    assert game.view().rounds[-1].by_bot
    eve.tap("guess:0", guess=game.view(1).rounds[-1].idea)
    assert not flo.session.screen.sheet.learners[1].journal.records


@pytest.mark.parametrize("name", OPENERS)
def test_long_names_are_told_apart(name):
    players = [f"Maximiliane von und zu Hohenzollern-Sigmaringen {end}" for end in ("Adler", "Bauer")]
    _game, wall = devices(name, [], players=[*players, "Cy", "Di"])
    assert all(end in wall.text for end in ("Adler", "Bauer"))


@pytest.mark.parametrize("opener", OPENERS.values())
def test_no_meanings_is_remembered_unless_the_call_says_otherwise(opener):
    Visit(opener, seed=1).tap("change_words", translations="").tap("start")
    restart()
    assert "Tap a word for its meaning" not in Visit(opener, resume=True).text
    assert "Tap a word for its meaning" in Visit(opener, resume=True, translations="de").text


def test_an_assignments_options_cannot_be_changed_or_dodged():
    def as_work(ui):
        ui.recorder.task = Task("abc", "Homework", 0)
        return word_grid(ui, pack="en-a1", super_hard=True, translations=False, resume=True)

    Visit(word_grid, pack="en-a1").tap("start")
    work = Visit(as_work)
    assert re.search(r'name="super_hard" checked disabled', work.session.page["html"])
    assert not offers(work, ("carry_on", "upload"))
    work.tap("change_words", pack="fr-a1", translations="fr").tap("read_setup", "start", paper="on")
    seen = work.session.screen.seen
    assert (seen.super_hard, seen.rules.paper, seen.rules.words.language) == (True, False, "en")
    assert "Tap a word for its meaning" not in work.text


def test_a_child_cannot_type_a_rude_name_and_a_teacher_can_enter_a_real_one():
    lesson = Lesson("Ada", "Dick")
    pupil = lesson["Ada"].workspace
    for opener, fields in [(word_grid, {"players": "Ada\nTw4t"}), (word_teams, {"team-1": "Cy\nmerde"})]:
        assert "cannot be used in class" in Visit(opener, workspace=pupil).tap("start", **fields).text
    assert not list(pupil.own.rglob("games/*/*.json"))
    for visit in (Visit(word_grid, workspace=pupil), Visit(word_grid, workspace=lesson.workspace)):
        assert visit.tap("start", players="Ada\nDick").offers("roll")
    assert Visit(word_grid, ["Ada", "Dick"]).tap("start").offers("roll")


def test_only_a_teachers_list_brings_its_own_words():
    content, teacher = "\n".join([*WORDS, "bitch"]).encode(), Workspace.of_user()
    for workspace, said in [(teacher, "21 words"), (teacher.of_pupil("a", "Ada"), "cannot be used in class")]:
        visit = Visit(word_grid, workspace=workspace)
        visit.session.receive({"action": "upload_words", "step": 0, "file": "mine.txt"}, [content])
        assert said in visit.text


def test_a_rude_name_or_answer_in_a_word_puzzle_is_not_saved(home):
    visit = Visit(word_puzzles, pack="en-a1", learner="Ada", choices=False, seed=1)
    assert "cannot be used in class" in Visit(word_puzzles).tap("start", learner="Twat").text
    visit.tap(*offers(visit, "start")).tap("answer", answer="wanker")
    assert "cannot be used in class" in visit.text
    assert not any(b"wanker" in path.read_bytes() for path in home.rglob("*.json*"))


def test_the_teacher_adds_allows_and_takes_out_words_on_a_screen():
    page = Visit(word_list_editor).tap("open_filter")
    page.tap("add_to:blocked", blocked="skibidi, <b>poo</b>").tap("add_to:allowed", allowed="Dick")
    assert "<b>poo" not in page.session.page["html"]
    assert "is stopped" in page.tap("try_word", tried="Skibidis").text
    assert [td.referee(word, []).ok for word in ("skibidi", "dick")] == [False, True]
    page.tap("add_to:allowed", allowed="SKIBIDI").tap("take_out:allowed:1")
    assert [td.referee(word, []).ok for word in ("skibidi", "dick")] == [True, False]
    assert "Type a word first" in page.tap("add_to:blocked", blocked=" , ").text
