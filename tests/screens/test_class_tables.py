"""The teacher's page of tables, and the views for the wall."""

import re
from statistics import mean

import pytest

import tendice_edu as td
from tendice_edu.chance import Chance
from tendice_edu.learners.classroom import Member
from tendice_edu.learners.game_tables import TABLE_GAMES, GameTables
from tendice_edu.learners.groups import Groups
from tendice_edu.screens.class_tables import class_tables
from tendice_edu.screens.class_tables.dealing import Deal
from tendice_edu.screens.wall import wall
from tests.learners.made_up import attempt
from tests.learners.screens import Visit
from tests.screens.test_class_round import POOL, Lesson, looked

NAMES = [f"Child{number}" for number in range(8)]


@pytest.fixture
def lesson():
    return Lesson(NAMES)


def deal(lesson, way="random", absent=(), **fields):
    page = Visit(class_tables, workspace=lesson.workspace, seed=1)
    if page.offers("go:deal"):
        page.tap("go:deal")
    fields = {"game": "dice-pool", "size": "4", "way": way} | fields
    fields |= {f"pupil-{name.lower()}": "on" for name in NAMES if name not in absent}
    return page.tap("read_choices", **fields).tap("deal", **fields)


def seated(lesson):
    """Return each table as the sorted numbers of its children."""
    tables = GameTables.of(lesson.workspace).all()
    return sorted(sorted(NAMES.index(player.name) for player in table.players) for table in tables)


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_everyone_gets_one_seat_at_tables_of_even_size(game):
    rules = TABLE_GAMES[game]
    for size in range(max(2, rules.fewest), rules.most + 1):
        for total in range(1, 36):
            pupils, dealer = [Member(str(at), "") for at in range(total)], Deal(rules, size, Chance(total))
            levels = [dealer.by_level(pupils, lambda one: int(one.key), mixed=mixed) for mixed in (0, 1)]
            for tables in (dealer.at_random(pupils), *levels):
                sizes = sorted(map(len, tables))
                assert sorted(one for table in tables for one in table) == sorted(pupils)
                assert min(total, max(2, rules.fewest)) <= sizes[0] <= sizes[-1] <= rules.most
                assert sizes[-1] - sizes[0] <= 1
                assert total % size or set(sizes) == {size}


def test_mixed_levels_make_even_tables_and_even_teams():
    pupils = [Member(str(level), "") for level in range(16)]
    dealer = Deal(TABLE_GAMES["word-teams"], 4, Chance(1))
    tables = dealer.by_level(pupils, lambda one: int(one.key), mixed=True)
    assert {mean(int(one.key) for one in team) for table in tables for team in (table[:2], table[2:])} == {
        7.5
    }


def test_levels_come_from_the_records(lesson):
    for number, name in enumerate(NAMES):
        lesson.learner(name).journal.add(attempt(correct=bool(number % 2)) for _ in range(10))
    deal(lesson, "like")
    assert seated(lesson) == [[0, 2, 4, 6], [1, 3, 5, 7]]
    deal(lesson, "mixed")
    assert [sum(number % 2 for number in table) for table in seated(lesson)] == [2, 2]


def test_groups_stay_together_and_the_absent_get_no_seat(lesson):
    groups = Groups(lesson.room)
    keys = {"Ants": (0, 1, 2), "Bees": (2, 3, 4), "Choir": (5, 6)}
    ants, bees, _choir = (groups.keep(name, [f"child{one}" for one in keys[name]]) for name in keys)
    page = deal(lesson, "groups", ["Child1"], **{f"group-{ants.id}": "on", f"group-{bees.id}": "on"})
    assert seated(lesson) == [[0, 2], [3, 4], [5, 6, 7]]
    assert "come late?Child1Give" in page.text
    assert "Ants" not in page.text


def test_pairs_get_no_computer_players(lesson):
    deal(lesson, size="2").tap("start_all")
    assert [len(table.match.seats) for table in GameTables.of(lesson.workspace).all()] == [2] * 4


def test_a_latecomer_gets_the_free_seat_or_else_a_new_table(lesson):
    page = deal(lesson, absent=NAMES[3:]).tap("start_all")
    assert "Child3 sits at Table 1" in page.tap("give_seat", latecomer="child3").text
    page.tap("give_seat", latecomer="child4").tap("give_seat", latecomer="child5")
    assert seated(lesson) == [[0, 1, 2, 3], [4, 5]]


def test_a_deal_that_cannot_work_changes_nothing(lesson):
    deal(lesson)
    before = seated(lesson)
    assert "Tick at least one" in deal(lesson, absent=NAMES).text
    assert "times table" in deal(lesson, tables="99").text
    assert seated(lesson) == before


def test_the_teacher_follows_the_tables_opens_one_and_clears_them_away(lesson):
    projector = Visit(wall, table="table 1", workspace=lesson.workspace)
    page = deal(lesson, game="word-grid", pack="en-a1")
    first = GameTables.of(lesson.workspace).all()[0]
    assert page.text.count("Waiting to start") == 2
    assert all(player.name in projector.text for player in first.players)
    assert page.tap("start_all").text.count("Dice placed: 0 of") == 2
    assert "Mistakes" in projector.text
    assert f'href="wall?table={first.id}"' in page.session.page["html"]
    assert "td-wall" in page.tap("go:wall").reloaded().session.page["html"]

    assert "End 1 game" in page.tap("to_list", f"clear:{first.id}").text
    page.tap("to_list")
    assert len(seated(lesson)) == 2
    page.tap("clear:", "clear_for_good")
    assert seated(lesson) == []
    assert "closed" in looked(projector).text
    deal(lesson)
    assert "Waiting to start" in projector.text


def test_a_wall_shows_a_game_without_its_hands_and_follows_it():
    game = td.new_game("dice-pool", 3, seed=1)
    projector = Visit(wall, game)
    assert not re.search(r"(Add|Subtract|Multiply|Divide) to make", projector.session.page["html"])
    assert not projector.session.ui.offers
    before = projector.text
    game.play(game.legal_moves(game.to_move[0])[0])
    assert projector.text != before


def test_a_wall_keeps_a_puzzles_answer_until_it_is_asked_for():
    projector = Visit(wall, POOL)
    assert "6 + 1" not in projector.text
    assert "6 + 1 = 7" in projector.tap("show_solution").reloaded().text
    assert "Strategy" in Visit(wall, td.explain([6, 1], "add", 7)).text
    with pytest.raises(td.TenDiceError, match="not a puzzle"):
        Visit(wall, 7)
