"""The first release's class folder, served today: a test for each row of its README."""

import pytest
from playwright.sync_api import expect

from tests.hosts.server.served import Served
from tests.release.released import released_class

SLIP = "/?join=VXPT7X&me=R4XXN9"
SLOW = 90_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(released_class(tmp_path_factory.mktemp("release") / "home"), "--host", "127.0.0.1") as server:
        yield server
    assert "Traceback" not in server.output
    assert not list(server.home.rglob("errors.log"))


@pytest.fixture
def page(stage, server):
    page = stage.new_page()
    page.set_default_timeout(SLOW)
    page.goto(server.address + SLIP)
    return page


def opened(page, server, path):
    page.goto(server.address + path)
    screen = page.locator("#screen .td")
    screen.get_by_role("button").first.wait_for()
    expect(screen.locator(".td-notice")).to_have_count(0)
    return screen


def rolled_dice(screen):
    return screen.get_by_label("The rolled dice")


def test_the_printed_slip_signs_cy_in(page):
    expect(page.get_by_role("link", name="Cy", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_dice_pool_carries_on(page, server):
    screen = opened(page, server, "/play/dice-pool?resume=yes")
    expect(screen).to_contain_text("Round 2 of 4")
    expect(screen).to_contain_text("13 cards left")


def test_the_grid_carries_on_and_then_a_link_opens_the_teachers_list(page, server):
    screen = opened(page, server, "/play/word-grid?pack=fr-a1&resume=yes")
    board = screen.get_by_label("The board")
    expect(board).to_contain_text("homme")
    word, frame = board.get_by_text("homme").bounding_box(), board.bounding_box()
    # The centre is the second of four rows and of four columns.
    for start, length in (("x", "width"), ("y", "height")):
        assert 1 / 4 < (word[start] + word[length] / 2 - frame[start]) / frame[length] < 2 / 4
    expect(rolled_dice(screen)).to_contain_text("ciel")

    screen = opened(page, server, "/play/word-grid?pack=animaux")
    expect(screen).to_contain_text("21 words")


def test_the_teams_carry_on(page, server):
    expect(rolled_dice(opened(page, server, "/play/word-teams?pack=de-a1&resume=yes"))).to_contain_text(
        "kaufen"
    )


def test_the_report_has_each_pupils_work(page, server):
    screen = opened(page, server, f"/teacher/report?key={server.file['teacher_key']}")
    # These three have done all twelve, so the fourth pupil has none.
    expect(screen).to_contain_text("12 puzzles")
    for name, count in {"Cy": 6, "Di": 2, "Éloi": 4}.items():
        screen.get_by_role("button", name=name, exact=True).click()
        expect(screen).to_contain_text(f"{count} puzzles, {count} right", timeout=SLOW)
        screen.get_by_role("button", name="Back to the class").click()
