"""What the three games write into learners' records, and into `results`."""

from functools import partial

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.facts import product
from tendice_edu.games.dice_pool.state import Player, Setup
from tendice_edu.games.dice_pool.tables import components_for, parse_topic
from tendice_edu.hosts.notebook import ScreenWidget
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Task
from tendice_edu.learners.store.roster import Roster
from tendice_edu.screens.dice_pool import dice_pool
from tendice_edu.screens.word_teams import word_teams
from tendice_edu.ui.session import Session
from tendice_edu.workspace import Workspace
from tests import oracle
from tests.games.devices import device, match_of, restart
from tests.games.dice_pool.positions import position
from tests.games.dice_pool.tapping import Tapper, next_tap, offered, shown_cards, shown_dice
from tests.screens.test_assignments import Class
from tests.screens.test_dice_pool import at
from tests.screens.test_word_games import claim, grid, place, teams
from tests.words.tables import word_list


def journal(name, folder=None):
    return Roster(folder or Workspace.of_user().progress).open(name).journal


def told(name):
    return [(one.outcome, one.ending, len(one.mistakes), one.hints) for one in journal(name).records]


def pool(players=("Ada",), **options):
    return Tapper(td.dice_pool(players, **{"seed": 1, "learner": "Ada"} | options))


def slip(screen):
    screen.tap(first := shown_dice(screen.html)[0][0])
    screen.tap("check")
    screen.tap(first)


def finish_turn(screen):
    screen.play_turn()


def opened(opener, workspace=None, task=None, **options):
    def build(ui):
        ui.recorder.task = task
        return opener(ui, seed=1, **options)

    return Tapper(ScreenWidget(Session(build, workspace or Workspace.of_user())))


@pytest.mark.parametrize("tables", [None, 7])
def test_each_of_a_childs_removals_is_a_puzzle_that_opens_and_nothing_else_is(tables, tmp_path):
    screen = pool(["Bo", "Ada"], bots=1, tables=tables, open_cards=True, folder=tmp_path / "class")
    screen.play_to_the_end()
    turns, rows = match_of(screen.widget).view().turns, screen.widget.results
    own = [turn for turn in turns if turn.player == 1 and len(turn.taken) > 1]
    attempts = journal("Ada", tmp_path / "class").attempts
    assert len(attempts) == len(own) > 1
    for attempt, turn in zip(attempts, own, strict=True):
        puzzle = td.from_code(attempt.code)
        assert (attempt.source, attempt.outcome, puzzle.kind) == ("dice-pool", "unaided", "find")
        assert sorted(puzzle.dice) == sorted(die.value for die in turn.taken + turn.left)
        assert puzzle.cards == (turn.card,)
        assert sorted(puzzle.dice[at] for at in attempt.steps[0][1:]) == sorted(
            die.value for die in turn.taken
        )
        assert abs(attempt.difficulty - puzzle.level) <= 0.5
    assert [one.profile.name for one in Roster(tmp_path / "class").learners()] == ["Ada"]
    assert [row["learner"] for row in rows] == [("Bo", "Ada", "Splash")[turn.player] for turn in turns]
    assert all((row["outcome"] is None) == (row["bot"] or row["sacrifice"]) for row in rows)
    assert len({tuple(row) for row in rows}) == 1


def test_wrong_tries_and_hints_are_stored_at_once_and_outlive_a_restart():
    screen = pool()
    slip(screen)
    screen.tap("hint")
    assert told("Ada") == [("wrong", "open", 1, 1)]
    restart()
    screen = Tapper(td.dice_pool(learner="Ada", resume=True))
    slip(screen)
    finish_turn(screen)
    assert told("Ada") == [("wrong", "solved", 2, 1)]
    restart()
    screen = device("dice_pool", bookmark=screen.widget.page["bookmark"], learner="Ada")
    assert [(row["turn"], row["wrong_tries"]) for row in screen.widget.results] == [(1, 2)]
    assert len(journal("Ada").attempts) == 1


def test_the_same_seed_played_again_counts_again_and_an_assignment_counts_on():
    task = Task("monday", "Monday’s game", 0)
    for _game in range(2):
        screen = opened(dice_pool, task=task, learner="Ada", bots=0)
        screen.tap("people:1")
        screen.tap("start")
        assert "Monday’s game" in screen.text
        screen.tap("hint")
        finish_turn(screen)
    first, second = journal("Ada").records
    assert first.code == second.code
    assert [(one.task, one.place, one.outcome) for one in (first, second)] == [
        (task, place, "helped") for place in (0, 1)
    ]


@pytest.mark.parametrize("taps", [["stuck"], ["hint"] * 5])
def test_giving_up_or_being_shown_the_answer_is_wrong_and_can_be_put_right(taps):
    screen = pool()
    for action in taps:
        screen.tap(action)
    assert told("Ada") == [("wrong", "shown", 0, taps.count("hint"))]
    finish_turn(screen)
    assert told("Ada") == [("wrong", "solved", 0, taps.count("hint"))]


def test_a_bid_of_nothing_is_wrong_only_when_the_card_had_a_removal():
    seen = set()
    for seed in range(8):
        screen = pool([name := f"Child {seed}", "Bo"], learner=name, tables=7, seed=seed)
        screen.tap("look:0")
        dice = [value for _action, value, _picked in shown_dice(screen.html)]
        seen.add(possible := bool(oracle.all_removals(dice, *shown_cards(screen.html)[-1])))
        screen.tap("bid:0")
        assert told(name) == [("wrong", "shown", 0, 0)] * possible
    assert seen == {True, False}


def test_a_mistyped_step_is_a_wrong_try():
    screen = pool(type_steps=True)
    while (action := next_tap(screen.html)) != "check":
        screen.tap(action)
    screen.tap("check")
    screen.tap("type_step", step="")
    assert told("Ada") == []
    screen.tap("type_step", step="999")
    assert [mistake.reason for mistake in journal("Ada").attempts[0].mistakes] == ["too_high"]


def test_a_miss_is_kept_when_a_treat_changes_the_puzzle():
    screen = pool(seed=2)
    while not (offered(screen.html, "arm:(?:flip|nudge)") and next_tap(screen.html).startswith("pick")):
        screen.tap(next_tap(screen.html))
    slip(screen)
    missed = journal("Ada").records[-1]
    screen.tap(offered(screen.html, "arm:(?:flip|nudge)")[0])
    for way in offered(screen.html, "arm")[:1]:
        screen.tap(way)
    screen.tap(min(shown_dice(screen.html), key=lambda die: die[1])[0])
    assert offered(screen.html, "undo_treats")
    screen.play_turn()
    after = journal("Ada").records[-1]
    assert (after.id, after.code, after.outcome, after.ending) == (missed.id, missed.code, "wrong", "solved")


def test_a_pupil_records_only_their_own_seat_whatever_is_typed_or_passed(home):
    workspace = Workspace.of_user().of_pupil("ada", "Ada")
    journal("Bo").change()
    screen = opened(dice_pool, workspace, learner="Bo")
    assert "You play as Ada" in screen.text
    screen.tap("start", name0="Queen", name1="Bo", open_cards="on", record="on")
    for _turn in range(6):
        finish_turn(screen)
    rows = [row["learner"] for row in screen.widget.results if row["outcome"]]
    assert set(rows) == {"Ada", "Bo"}
    assert len(Learner.signed_in(workspace).journal.attempts) == rows.count("Ada")
    assert told("Bo") == []
    assert ">Ada\nPlayer 2</textarea>" in opened(word_teams, workspace, pack=word_list()).html


@pytest.mark.parametrize(("shown", "ticked"), [(True, True), (True, False), (False, True)])
def test_a_typed_name_is_recorded_only_if_the_set_up_said_so(shown, ticked):
    journal("Ada").change()
    screen = Tapper(td.dice_pool(seed=1))
    screen.tap("people:1", name0="ada" if shown else "")
    assert ("Save the progress of ada" in screen.text) == shown
    screen.tap("start", name0="ada", **{"record": "on"} if ticked else {})
    restart()
    finish_turn(screen := Tapper(td.dice_pool(resume=True)))
    assert len(told("Ada")) == (shown and ticked)
    assert [row["outcome"] for row in screen.widget.results] == ["unaided"]


def test_naming_players_alone_writes_no_progress():
    journal("Ada").change()
    finish_turn(pool(learner=None))
    assert told("Ada") == []


def test_each_device_records_its_own_seat():
    both = ["Ada", "Bo"]
    first = device("dice_pool", players=both, learner=both, seed=1, seats=[0])
    second = device(
        "dice_pool", bookmark=first.widget.page["bookmark"], players=both, learner=both, seats=[1]
    )
    assert [list(one.widget._session.screen.sheet.learners) for one in (first, second)] == [[0], [1]]


def test_resume_passes_over_a_game_that_the_learner_is_not_in():
    pool(["Bo"], learner=None)
    assert offered(Tapper(td.dice_pool(learner="Ada", resume=True)).html, "start")


@pytest.mark.parametrize(
    "call",
    [
        partial(td.dice_pool, ["Bo"]),
        partial(td.word_grid, ["Bo", "Cy"]),
        partial(td.word_teams, [["Bo", "Cy"], ["Di", "Ed"]]),
    ],
)
def test_a_learner_must_be_one_of_the_players(call):
    with pytest.raises(td.TenDiceError, match="“Ada” is not one of the players"):
        call(learner=["bo", "Ada"])
    with pytest.raises(td.TenDiceError, match="must be a list"):
        call(learner=7)


def test_an_assigned_game_keeps_to_its_tables_and_carries_the_task(tmp_path):
    pupils = Class(tmp_path / "class")
    work = pupils.set("dice-pool", {"tables": "7"})
    visit = pupils.pupil("Ann", work).tap("people:1").tap("start", tables="2")
    while not visit.offers("explain") or not pupils.records("Ann"):
        visit.tap(next_tap(visit.session.page["html"]))
    [attempt] = pupils.records("Ann")
    assert (attempt.task.id, attempt.place) == (work.id, 0)
    assert 49 in td.from_code(attempt.code).faces


def test_hints_on_tables_lead_to_the_fact_and_build_on_what_the_child_knows(monkeypatch):
    def hinted(known):
        monkeypatch.setattr("tendice_edu.learners.seating.known_facts", lambda _journal: frozenset(known))
        screen = at(position({0: 7, 1: 8, 2: 4, 3: 2}, "* 56")._replace(setup=setup), learner="Ada")
        for _hint in range(4):
            screen.tap("hint")
            assert "Read the hint aloud" in screen.html
        assert "This card can take: 8 × 7 = 56" in screen.text
        screen.tap("check")
        screen.tap("explain")
        assert "Read the explanation aloud" in screen.html
        return screen.text

    setup = Setup((Player("Ada"),), components_for(parse_topic(7, None)))
    assert "7 × 7 = 49" in hinted({product(7, 7)})
    assert "7 × 7 = 49" not in hinted(())


def miss(screen, guess):
    screen.tap("guess", guess=guess)
    screen.tap("judge:None")


def test_a_round_of_the_grid_is_recorded_as_it_goes_and_once():
    screen = place(grid(learner=["Ada", "Bo"]))
    watcher = device("word_grid", bookmark=screen.widget.page["bookmark"], learner=["Ada", "Bo"])
    screen.tap("enter_idea", idea="zeppelin")
    miss(screen, "blimp")
    [open_round] = journal("Bo").records
    assert (open_round.mistakes, open_round.solution, told("Ada")) == (("blimp",), "", [])
    assert (open_round.revision, watcher.widget.results) == (0, [])
    screen.tap("hint", hint="airship")
    screen.tap("guess", guess="zeppelin")
    assert (told("Ada"), told("Bo")) == ([("unaided", "solved", 0, 0)], [("wrong", "solved", 1, 1)])
    words = [entry.word for entry in match_of(screen.widget).view().rounds[0].words]
    [recall] = journal("Bo").records
    assert (recall.source, recall.topic, recall.solution) == ("word-grid", "en", "zeppelin")
    assert recall.items == tuple((word, True) for word in words)
    [row] = screen.widget.results
    assert (row["learner"], row["result"], row["question"]) == ("Ada", "guessed", " + ".join(words))


def test_a_word_that_was_looked_up_is_not_known_even_after_a_restart():
    screen = place(grid(learner="Bo", pack="fr-a1"))
    screen.tap("enter_idea", idea="zeppelin")
    screen.tap("look_up:clue-1")
    restart()
    Tapper(td.word_grid(learner="Bo", resume=True)).tap("guess", guess="zeppelin")
    [recall] = journal("Bo").records
    assert ([well for _word, well in recall.items], recall.outcome) == ([True, False], "helped")


@pytest.mark.parametrize("stolen", [False, True])
def test_a_round_between_teams_counts_for_those_who_took_part(stolen):
    names = ["Ada", "Bo", "Cy", "Di"]
    screen = claim(teams(learner=names))
    screen.tap("enter_idea", idea="zeppelin")
    if stolen:
        miss(screen, "blimp")
    screen.tap("guess", guess="zeppelin")
    right, wrong = [("unaided", "solved", 0, 0)], [("wrong", "shown", 1, 0)]
    assert list(map(told, names)) == ([right, wrong, right, right] if stolen else [right, right, [], []])
    assert {well for _word, well in journal("Bo").records[0].items} == {not stolen}


def test_a_round_that_the_bell_cuts_short_is_a_row_and_no_record():
    screen = place(grid(learner="Ada"))
    screen.tap("enter_idea", idea="zeppelin")
    screen.tap("show:finish")
    screen.tap("finish")
    screen.tap("to_setup")
    assert ([row["result"] for row in screen.widget.results], told("Ada")) == (["unfinished"], [])
