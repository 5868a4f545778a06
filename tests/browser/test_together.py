"""A lesson at a table, for each game: separate browsers and a projector, through a class's mishaps."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.test_serve import SLOW, new_page, screen_on
from tests.browser.word_players import play_grid, play_teams
from tests.games.dice_pool.tapping import next_tap, whereabouts
from tests.hosts.server.served import Served

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
# What every screen of a Dice Pool table shows alike: the roll, the chairs and the bids.
_TABLE = """root => [...root.querySelectorAll('.td-dp-pool, .td-dp-row, .td-dp-says')]
    .map(part => part.dataset.id ?? part.ariaLabel ?? part.textContent).join()"""


def play_pool(screens, turns=None):
    """Whoever has something to do does it, and then every other device must catch up."""
    rolls = set()
    while roll := whereabouts((pages := [screen.root.inner_html() for screen in screens])[0]):
        rolls.add(roll)
        if turns and len(rolls) > turns:
            return
        mover, action = next(pair for pair in zip(screens, map(next_tap, pages), strict=True) if pair[1])
        while action:
            mover.tap(mover.action(action))
            action = action.startswith(("pick", "take")) and next_tap(mover.root.inner_html())
        table = mover.root.evaluate(_TABLE)
        for screen in screens:
            screen.page.wait_for_function(f"table => ({_TABLE})(document) === table", arg=table)


class Classroom:
    def __init__(self, stage, home, running):
        self.stage, self.running = stage, running
        self.server = running.enter_context(Served(home, "--host", "127.0.0.1"))
        self.server.add(*NAMES)

    def visit(self, path):
        page = new_page(self.stage)
        page.goto(self.server.address + path)
        return screen_on(page)

    def restart(self, screens):
        """The pages must find the server again by themselves."""
        self.running.close()
        assert "Traceback" not in self.server.output
        for screen in screens:
            expect(screen.page.locator(".td-pause")).to_be_visible(timeout=SLOW)
        self.server = self.running.enter_context(
            Served(self.server.home, *self.server.options, port=self.server.port)
        )
        for screen in screens:
            expect(screen.page.locator(".td-pause")).to_be_hidden(timeout=SLOW)


@pytest.fixture
def classroom(stage, tmp_path):
    with ExitStack() as running:
        yield (classroom := Classroom(stage, tmp_path / "class", running))
    assert "Traceback" not in classroom.server.output
    assert not list(classroom.server.home.rglob("errors.log"))


@pytest.mark.parametrize(
    ("link", "starters", "play", "board"),
    [
        ("dice-pool?hard=yes", 2, play_pool, ".td-dp-board"),
        ("word-grid?pack=en-a1", 2, play_grid, ".td-w-grid"),
        ("word-teams?pack=en-a1", 4, play_teams, ".td-w-track"),
    ],
    ids=["dice-pool", "word-grid", "word-teams"],
)
def test_a_game_is_played_to_its_end_through_a_reload_a_latecomer_and_a_restart(
    classroom, link, starters, play, board
):
    def arrive(name):
        return classroom.visit(classroom.server.slip_link(name, f"/play/{link}&table=Red"))

    # The players of these tests give the turn to the first device that can take it: the newest.
    players = [arrive(name) for name in NAMES[:starters]][::-1]
    wall = classroom.visit(f"/teacher/wall?table=Red&key={classroom.server.key}")
    players[-1].expect(NAMES[starters - 1])
    players[-1].tap("Start")
    for screen in (*players, wall):
        expect(screen.root.locator(board)).to_be_visible(timeout=SLOW)
    if players[0].field("clock").count():
        # A slow machine must not run out of time.
        players[0].choose("clock", 0)
    play(players, 1)

    before = players[1].root.locator(board).text_content()
    players[1].page.reload()
    players[1] = screen_on(players[1].page)
    assert players[1].root.locator(board).text_content() == before

    players.insert(0, arrive(NAMES[starters]))
    # Between its rounds, the grid names nobody but the device's own player.
    for screen in players[:1] if "word-grid" in link else (*players, wall):
        screen.expect(NAMES[starters])
    play(players, 2)
    wall.check_look(tallest=600)

    before = [screen.root.locator(board).text_content() for screen in (*players, wall)]
    classroom.restart([*players, wall])
    for screen, shown in zip((*players, wall), before, strict=True):
        expect(screen.root.locator(board)).to_have_text(shown, timeout=SLOW)
    play(players)

    result = players[0].root.locator(".td-prompt").first.text_content()
    for screen in (*players, wall):
        screen.expect(result)
    assert wall.root.locator(".td-wall-view :is(button, input)").count() == 0
    for name in NAMES[starters - 1 : starters + 1]:
        assert any(path.stat().st_size for path in classroom.server.folder_of(name).rglob("*.jsonl")), name
