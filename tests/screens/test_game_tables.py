"""Tables, through the screens that pupils use."""

import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.game_tables.presence import AWAY_SECONDS, IDLE_SECONDS
from tendice_edu.learners.game_tables.room import KEPT_DAYS, MOST_FOR_A_PLAYER, WRONG_CODES
from tendice_edu.learners.live import LiveClass
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.lists.pack_format import dump_pack
from tests.games.dice_pool.tapping import next_tap, shown_cards
from tests.screens.lesson import Lesson
from tests.screens.table_machine import Machine

SAMPLE = Path(__file__).parent.parent / "samples" / "table-1"
WORDS = {"pack": "en-a1"}


@pytest.fixture
def lesson():
    return Lesson("Ada", "Bo", "Cy", "Di", "Eli")


def names(table):
    return list(table.rules.names(table.match.view()))


def play_turns(table, devices, turns):
    wanted = len(table.match.view().turns) + turns
    for _round in range(60 * turns):
        for device in devices:
            if table.match.outcome or len(table.match.view().turns) >= wanted:
                return
            if action := next_tap(device.html):
                device.tap(action)
    raise AssertionError([device.text for device in devices])


def enter_idea(device, idea):
    for name in ("pick_die", "pick_space"):
        device.tap(next(action for action in device.actions if action.startswith(name)))
    device.tap("enter_idea", idea=idea)


def go_away(lesson, device):
    device.sleep()
    lesson.wait(AWAY_SECONDS + 1)


def look_at_files(lesson):
    lesson.tables._read_files()


@pytest.mark.parametrize("game", ["dice-pool", "word-grid", "word-teams"])
def test_nothing_stalls_or_leaks_or_is_lost_in_a_seeded_lesson(game):
    counts = Machine(game, 2).run(130)
    assert all(counts[name] for name in ("restart", "race", "moves", "pages with a secret to keep"))


def test_one_pupil_starts_a_table_from_the_list_and_another_joins_it(lesson):
    ada, bo = lesson["Ada"].open(), lesson["Bo"].open()
    ada.tap("choose_game:word-grid").tap("start_table", name=" Otters ", pack="de-a1", hard="yes")
    assert (lesson.table.name, lesson.table.options) == ("Otters", {"pack": "de-a1"})
    bo.tap("look_again", f"join:{lesson.table.id}")
    assert "Bo Here" in ada.text
    bo.tap("start_game")
    assert names(lesson.table) == ["Ada", "Bo"]
    assert lesson.table.match.view().rules.words.language == "de"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": "RED"}, "That name is taken"),
        ({"name": "shit"}, "cannot be used in class"),
        ({"name": "x" * 41}, "at most 40 letters"),
        ({"name": "Blue", "tables": "seven"}, "seven"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(lesson, fields, said):
    lesson.seat("dice-pool", "Ada")
    assert said in lesson["Bo"].open().tap("start_table", **fields).text
    assert [table.name for table in lesson.tables.all()] == ["Red"]


def test_a_link_makes_no_table_of_an_unsuitable_name_and_any_other_name_stays_text(lesson):
    with pytest.raises(TenDiceError, match="cannot be used in class"):
        lesson.seat("dice-pool", "Ada", table="merde")
    (ada,) = lesson.seat("dice-pool", "Ada", table="../<b>É</b>")
    assert "<b>É" not in ada.html
    assert lesson.table.path.parent.parent == lesson.tables.folder


def test_bots_fill_the_empty_seats_unless_the_players_say_no(lesson):
    lesson.start("dice-pool", "Ada", "Bo")
    assert lesson.table.match.stand_ins == {2, 3}
    cy, _di = lesson.seat("dice-pool", "Cy", "Di", table="Blue")
    cy.tap("fill_seats", "start_game")
    (eli,) = lesson.seat("dice-pool", "Eli", table="Blue")
    assert names(lesson.tables.all()[0]) == ["Cy", "Di"]
    assert "you join in the next game" in eli.text
    assert not shown_cards(eli.html)


def test_with_words_that_no_bot_knows_a_table_waits_for_people(lesson):
    lesson.workspace.word_packs.mkdir()
    words = replace(builtin_pack("es-a1"), language="it", title="Parole")
    (lesson.workspace.word_packs / "own.json").write_bytes(dump_pack(words))
    (ada,) = lesson.start("word-grid", "Ada", pack="own")
    assert "Wait for 1 more player." in ada.text
    assert lesson.table.status == "waiting"


def test_a_full_table_is_watched_and_a_place_in_its_lobby_goes_only_when_its_owner_has(lesson):
    *_others, di, eli = lesson.seat("dice-pool", *lesson.devices)
    assert "This table is full" in eli.text
    go_away(lesson, di)
    eli.reload().tap("start_game")
    assert names(lesson.table) == ["Ada", "Bo", "Cy", "Eli"]
    assert "You are watching" in di.reload().text
    assert not shown_cards(di.html)


def test_a_latecomer_waits_for_the_end_of_the_round_and_the_save_still_opens(lesson):
    (ada,) = lesson.start("word-grid", "Ada", **WORDS)
    enter_idea(ada, "summer")
    bo, cy = lesson.seat("word-grid", "Bo", "Cy")
    assert "Bo: you join after this turn." in bo.text
    assert names(lesson.table) == ["Ada", "Splash"]
    ada.tap(next(action for action in ada.actions if action.startswith("judge:0")))
    assert names(lesson.table) == ["Ada", "Bo", "Cy"]
    before = lesson.table.match.view()
    lesson.restart()
    assert lesson.table.match.view() == before
    assert "you join" not in cy.reload().text
    assert (len(lesson.records("Ada")), lesson.records("Bo")) == (1, [])


def test_the_table_waits_or_a_bot_stands_in_and_its_turns_are_nobodys(lesson):
    ada, bo = lesson.start("dice-pool", "Ada", "Bo")
    table, card = lesson.table, shown_cards(bo.html)
    bo.sleep()
    lesson.wait(AWAY_SECONDS - 1)
    assert "away" not in ada.text
    lesson.wait(2)
    assert "Bo is away." in ada.text
    assert shown_cards(bo.reload().html) == card
    assert "away" not in ada.text
    go_away(lesson, bo)
    ada.tap(f"stand_in:{bo.key}")
    while not any(turn.player == 1 for turn in table.match.view().turns):
        ada.tap("choose:1") if "choose:1" in ada.actions else play_turns(table, [ada], 1)
    lesson.restart()
    assert 1 in lesson.table.match.stand_ins
    bo.reload()
    assert 1 not in lesson.table.match.stand_ins
    assert lesson.records("Bo") == []
    assert all(turn.by_bot for turn in lesson.table.match.view().turns if turn.player == 1)


def test_a_tablet_that_lies_idle_can_be_stood_in_for_but_bots_never_play_alone(lesson):
    ada, bo = lesson.start("dice-pool", "Ada", "Bo")
    lesson.wait(IDLE_SECONDS + 1)
    assert "Are you waiting for Bo?" in ada.text
    ada.tap(f"stand_in:{bo.key}")
    assert "The computer is playing for Bo." in bo.text
    with pytest.raises(TenDiceError, match="Somebody has to play"):
        lesson.table.stand_in(ada.key)
    bo.tap("come_back")
    assert lesson.table.match.stand_ins == {2, 3}


def test_two_share_a_device_and_each_has_their_own_record(lesson):
    ada, cy = lesson.seat("dice-pool", "Ada", "Cy")
    ada.tap("show_page:friend").tap("add_friend", code=lesson["Bo"].code.lower())
    ada.tap("show_page:friend").tap("add_friend", friend="Gran")
    assert "Bo On Ada’s device" in cy.text
    cy.tap("start_game")
    for look in ["look:0", "look:2", "look:3"] * 8:
        play_turns(lesson.table, [ada.tap(*{look} & {*ada.actions}), cy], 1)
    turns = lesson.table.match.view().turns
    for seat, name in enumerate(["Ada", "Cy", "Bo"]):
        taken = sum(turn.player == seat and not turn.is_sacrifice for turn in turns)
        assert sum(record.correct for record in lesson.records(name)) == taken > 0

    seed = lesson.table.match.view().seed
    lesson.seat("dice-pool", "Bo")[0].tap("show_page:players", "start_same_deal")
    assert lesson.table.match._game.seed == seed
    assert [player.device == ada.key for player in lesson.table.players] == [True, False, False, True]


def test_a_friends_code_cannot_be_guessed_and_their_name_is_checked(lesson):
    ada, _bo = lesson.seat("dice-pool", "Ada", "Bo")
    ada.tap("show_page:friend")
    assert "at this table already" in ada.tap("add_friend", friend="bo").text
    assert "cannot be used in class" in ada.tap("add_friend", friend="shit").text
    for _try in range(WRONG_CODES):
        assert "Nobody in this class" in ada.tap("add_friend", code="AAAAAA").text
    assert "too many tries" in ada.tap("add_friend", code=lesson["Cy"].code).text
    assert len(lesson.table.players) == 2


def test_of_claims_on_four_threads_one_wins_and_the_clock_runs_out_with_no_page_open(lesson):
    devices = lesson.start("word-teams", "Ada", "Bo", "Cy", "Di", **WORDS)
    messages = [device.message(f"claim:{seat // 2}") for seat, device in enumerate(devices)]
    threads = [
        threading.Thread(target=device.session.receive, args=[message])
        for device, message in zip(devices, messages, strict=True)
    ]
    for act in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            act(thread)
    match = lesson.table.match
    assert [move.kind for move in match._game.moves if move.kind != "wait"] == ["claim"]
    for device in devices:
        device.sleep()
    lesson.wait(19)
    assert match.view().stage == "claimed"
    lesson.wait(2)
    assert match.view().timed_out


def test_the_teams_can_be_mixed(lesson):
    ada, *_others = lesson.seat("word-teams", "Ada", "Bo", "Cy", **WORDS)
    ada.tap("mix_teams", "start_game")
    assert lesson.table.match.view().teams == (("Ada", "Cy"), ("Bo", "Bubbles"))


def test_leaving_hands_the_seat_to_a_bot_and_the_last_to_leave_closes_the_table(lesson):
    ada, bo = lesson.start("dice-pool", "Ada", "Bo")
    bo.tap("show_page:players", "leave_table")
    lesson.restart()
    assert "Start a table" in bo.reload().text
    assert lesson.table.match.stand_ins == {1, 2, 3}
    ada.reload().tap("show_page:players", "leave_table")
    assert not list(lesson.tables.folder.iterdir())


def test_the_teacher_sets_a_table_and_closes_it(lesson):
    (ada,) = lesson.seat("word-grid", "Ada", table="Mine")
    table = lesson.tables.make("dice-pool", "Red", {}, [Member(lesson[n].key, n) for n in ("Ada", "Bo")])
    assert lesson.tables.all() == [table]
    assert "This table has been closed." in ada.text
    assert "Bo Not here yet" in ada.tap(f"join:{table.id}").text
    lesson.tables.close(table.id)
    assert "Start a table" in ada.text
    lesson.restart()
    ada.reload()
    assert lesson.tables.all() == []


def test_nobody_can_fill_the_server_with_tables(lesson):
    for number in range(MOST_FOR_A_PLAYER):
        lesson.start("dice-pool", "Ada", table=str(number))
    with pytest.raises(TenDiceError, match="too many tables"):
        lesson.seat("dice-pool", "Ada", table="One more")


@pytest.mark.parametrize("is_noticed_first", [True, False])
def test_no_table_names_a_pupil_who_is_erased(lesson, is_noticed_first):
    _ada, eli = lesson.start("dice-pool", "Ada", "Eli")
    eli.sleep()
    learner = Classroom.of(lesson.workspace).learner(Member(eli.key, "Eli"))
    learner.delete()
    if is_noticed_first:
        look_at_files(lesson)
    learner.erase()
    stored = "".join(path.read_text() for path in lesson.tables.folder.rglob("*.json"))
    assert "Eli" not in stored
    assert eli.key not in stored
    assert ("Ada" in stored) == is_noticed_first


def test_a_table_that_the_disk_refuses_plays_on_and_is_saved_later(lesson, monkeypatch):
    def refuse(*_given, **_named):
        raise FileError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_atomically", refuse)
        ada, _bo = lesson.start("dice-pool", "Ada", "Bo")
        look_at_files(lesson)
        assert "not saved yet" in ada.tap("bid:2").text
    assert backlog.retry(lesson.workspace.shared) is None
    lesson.restart()
    assert lesson.table.match.view().bids[0].count == 2


def with_sample(lesson):
    """Its pupils' keys are their names."""
    shutil.copytree(SAMPLE, lesson.tables.folder, copy_function=shutil.copyfile)
    (path,) = lesson.tables.folder.glob("*/table.json")
    text = path.read_text()
    for name, device in lesson.devices.items():
        text = text.replace(f'"{name.lower()}"', f'"{device.key}"')
    path.write_text(text)
    lesson.restart()
    return path


def test_the_first_format_opens(lesson):
    with_sample(lesson)
    table = lesson.table
    assert (table.status, table.options) == ("playing", {"hard": "yes"})
    assert names(table) == ["Ada", "Bo", "Gran", "Cy"]
    assert table.match.stand_ins == {1, 3}
    assert len(table.match.view().turns) == 2
    assert list(table.seats_at(lesson["Ada"].key)[1]) == [0, 2]


@pytest.mark.parametrize("damaged", ["table.json", "games/*/*.json"])
def test_a_damaged_table_says_so_and_starts_afresh(lesson, damaged):
    next(with_sample(lesson).parent.glob(damaged)).write_text("{")
    (ada,) = lesson.seat("dice-pool", "Ada")
    assert "damaged" in ada.text
    assert "damaged" not in ada.tap("start_game").text


def test_a_newer_table_is_left_alone_and_a_forgotten_one_is_removed(lesson):
    path = with_sample(lesson)
    text = path.read_text()
    path.write_text(newer := text.replace('"version": 1', '"version": 2'))
    with pytest.raises(TenDiceError, match="taken"):
        lesson.seat("dice-pool", "Ada")
    assert path.read_text() == newer
    path.write_text(text)
    for file in path.parent.rglob("*.json"):
        os.utime(file, (0, file.stat().st_mtime - (KEPT_DAYS + 1) * 86400))
    lesson.restart()
    assert lesson.tables.all() == []
    assert not path.parent.exists()


def test_a_tables_clock_stands_still_while_the_class_is_paused(lesson):
    ada, *_others = lesson.start("word-teams", "Ada", "Bo", "Cy", "Di", **WORDS)
    live = LiveClass.of(lesson.workspace)
    del live.now
    ada.tap("claim:0")
    live.pause()
    stopped = lesson.table.match.elapsed()
    assert lesson.table.match.elapsed() == stopped
    live.resume()
    assert lesson.table.match.elapsed() > stopped
