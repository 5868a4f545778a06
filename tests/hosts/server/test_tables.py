"""What the socket carries to each seat of a table."""

import json
import re

import pytest

from tendice_edu.games.opening import RULEBOOKS
from tests.games.dice_pool.tapping import shown_cards
from tests.hosts.server.served import Served, Tab, socket_address

NAMES = ("Ada", "Bo", "Cy", "Di")
IDEA = "Zqxwvk"
NO_PATIENCE = "from tendice_edu.learners.game_tables import presence; presence.AWAY_SECONDS = 0.3"


class Wire:
    """A socket that keeps every byte that comes over it."""

    def __init__(self, socket, heard):
        self._socket, self._heard = socket, heard

    def recv_data(self):
        kind, content = self._socket.recv_data()
        self._heard.append(content.decode())
        return kind, content

    def __getattr__(self, name):
        return getattr(self._socket, name)


class Pupil:
    def __init__(self, server, name, game):
        self.visitor, self.heard, self.tab = server.pupil(name), [], None
        self.path = f"/play/{game}?table=Red&pack=en-a1"
        self.open()

    def open(self, *, reload=False):
        if self.tab:
            self.tab.close()
        self.heard.append(page := self.visitor.get(self.path).text)
        address = socket_address(page, self.tab.page if reload else None)
        self.tab = Tab(Wire(self.visitor.connect(address), self.heard))

    def tap(self, name, **fields):
        self.tab.act(None)
        actions = re.findall(
            rf'data-action="({name}[^"]*)"(?![^>]*aria-pressed="true")', self.tab.page["html"]
        )
        self.tab.act(actions[0], **fields)

    def come_and_go(self):
        self.open(reload=True)
        self.open()
        self.tab.act(None)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("tables") / "home", prelude=NO_PATIENCE) as server:
        server.add(*NAMES)
        yield server
    assert "Traceback" not in server.output
    assert not list(server.home.rglob("errors.log"))


def game_on_disk(server, game):
    (path,) = server.home.glob(f"class/tables/{game}-*/games/*/*.json")
    return RULEBOOKS[game].save_format.parse(path.read_bytes(), path.name)


def test_each_socket_carries_only_its_own_card(server):
    pupils = [Pupil(server, name, "dice-pool") for name in NAMES[:3]]
    pupils[1].tap("start_game")
    pupils.append(Pupil(server, "Di", "dice-pool"))
    for pupil in pupils:
        pupil.tap("bid:2")
        pupil.come_and_go()
    game = game_on_disk(server, "dice-pool")
    assert len(set(game.hands)) > 1
    for pupil, card in zip(pupils, game.hands, strict=True):
        sent = "".join(pupil.heard).replace('\\"', '"')
        assert set(shown_cards(sent)) == {(card.operation.value, card.goal)}
        assert set(re.findall(r"(\w+) to make (\d+)", sent)) == {
            (card.operation.value.title(), str(card.goal))
        }
        assert str(game.seed) not in sent

    assert "Ada, Bo, Cy and Di" in pupils[3].visitor.get("/").text
    pupils[3].tab.close()
    pupils[0].tab.wait_for(lambda page: "Di is away." in page["html"])


@pytest.mark.parametrize(
    ("game", "taps"), [("word-grid", ["pick_die", "pick_space"]), ("word-teams", ["claim", "take", "take"])]
)
def test_an_idea_is_on_no_socket_but_its_owners(server, game, taps):
    ada, *others = [Pupil(server, name, game) for name in NAMES[:3]]
    for name in ("start_game", *taps):
        ada.tap(name)
    ada.tap("enter_idea", idea=IDEA)
    others.append(Pupil(server, "Di", game))
    state = game_on_disk(server, game)
    assert (state.rounds[-1].idea, state.stage) == (IDEA, "guessing")
    for pupil in (ada, *others):
        pupil.come_and_go()
        sent = json.dumps(pupil.heard).casefold()
        assert (IDEA.casefold() in sent) == (pupil is ada)
        assert str(state.seed) not in sent
