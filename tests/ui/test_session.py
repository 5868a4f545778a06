import subprocess
import sys
import threading

import pytest

from tendice_edu import markup as h
from tendice_edu.ui.session import Session
from tendice_edu.workspace import Workspace


class Counter:
    def __init__(self, ui):
        self.ui, self.count, self.typed, self.meanwhile = ui, 0, None, lambda: None

    def add(self):
        self.meanwhile()
        self.count += 1
        self.typed = self.ui.fields.get("text")

    def save(self):
        self.ui.download("count.txt", str(self.count).encode())

    def draw(self):
        return [h.p[self.count], self.ui.button("Add", self.add), self.ui.button("Save", self.save)]


@pytest.fixture
def session():
    return Session(Counter, Workspace.of_user())


def tap(session, action, **more):
    return session.receive({"action": action, "step": session.page["step"], **more})


def test_an_action_counts_once_and_only_if_it_is_on_offer(session):
    for action in ("add", "add", "draw"):
        session.receive({"action": action, "step": 0})
    assert session.page["html"].startswith("<p>1</p>")


def test_a_download_goes_to_whoever_asked_and_a_page_to_every_listener(session):
    pages = []
    session.listeners += [pages.append, pages.append]
    assert [file.content for file in tap(session, "save")] == [b"0"]
    assert tap(session, "add") == []
    assert [page["html"][3] for page in pages] == ["0", "0", "1", "1"]


def test_an_errand_from_another_thread_never_waits_for_a_busy_screen_and_is_never_lost(session):
    screen, seen = session.screen, []

    def push_and_return():
        pusher = threading.Thread(target=session.later, args=[lambda: seen.append(screen.count)])
        pusher.start()
        pusher.join(30)
        assert not pusher.is_alive()

    screen.meanwhile = push_and_return
    tap(session, "add")
    assert (seen, list(session.failures)) == ([1], [])


def test_a_fault_is_apologised_for_and_logged_and_the_screen_goes_on(session, home):
    session.later(lambda: 1 / 0)
    assert "not your fault" in session.page["notices"]
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")
    tap(session, "add")
    assert (session.page["notices"], session.screen.count) == ("", 1)


def test_half_of_an_emoji_cannot_spoil_a_save(session):
    tap(session, "add", fields={"text": "sun \ud83d"})
    assert session.screen.typed.encode() == b"sun ?"


WITHOUT_JUPYTER = """
import sys
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.screens.catalogue import ACTIVITIES, Link
from tendice_edu.workspace import Workspace

for name in ACTIVITIES:
    assert OpenScreens(Workspace.of_user(), seed=1).open(Link(name)).page["html"]
assert not {"anywidget", "ipywidgets", "traitlets", "IPython", "tornado"} & sys.modules.keys()
"""


def test_every_screen_opens_without_jupyter():
    done = subprocess.run([sys.executable, "-c", WITHOUT_JUPYTER], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
