import pytest

from tendice_edu.hosts.open_screens import KEPT_UNSEEN, OpenScreens
from tendice_edu.locales import Voice
from tendice_edu.screens.catalogue import TILES, Link
from tendice_edu.workspace import Workspace

ADDING = Link("puzzles", {"pack": "adding"})


@pytest.fixture
def screens():
    return OpenScreens(Workspace.of_user().of_pupil("ada", "Ada"), seed=1)


def tap(session, *actions):
    for action in actions:
        assert action in session.ui.offers
        session.receive({"action": action, "step": session.page["step"]})


def test_screens_that_nobody_looks_at_are_let_go(screens):
    watched = screens.open(ADDING)
    watched.listeners.append(print)
    for name in TILES:
        screens.open(Link(name))
    assert len(screens.sessions) == KEPT_UNSEEN + 2
    assert watched in screens.sessions


def test_a_link_leaves_another_device_where_it_has_gone(screens):
    tablet = screens.open(ADDING)
    tablet.listeners.append(lambda page: None)
    assert screens.open(ADDING) is tablet
    tap(tablet, "finish", "choose_again", "open_pack:dividing")
    assert "Add to make" in screens.open(ADDING).page["html"]
    assert screens.open(ADDING, tablet.id, tablet.page["bookmark"]) is tablet
    assert "Divide to make" in tablet.page["html"]


def test_another_language_opens_at_the_same_place(screens):
    tap(screens.open(ADDING), "skip")
    assert "Énigme 2 sur" in screens.open(Link("puzzles", ADDING.options, Voice("fr"))).page["html"]


def test_after_a_restart_two_devices_come_back_to_one_screen(screens):
    tap(before := screens.open(Link("puzzles")), "open_pack:adding", "skip", "hint")
    again, place = OpenScreens(screens.workspace), (before.id, before.page["bookmark"])
    first, second = (again.open(Link("puzzles"), *place) for _ in range(2))
    assert first is second
    assert first.page["html"] == before.page["html"]


@pytest.mark.parametrize("name", TILES)
@pytest.mark.parametrize("bookmark", ["../../class", "..", "x" * 5000, "a.b.c", "\0", "learner:99", "<b>"])
def test_a_bookmark_that_names_nothing_opens_the_first_page(screens, name, bookmark):
    session = screens.open(Link(name), "gone", bookmark)
    assert (session.page["notices"], bool(session.ui.offers)) == ("", True)
