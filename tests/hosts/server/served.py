"""A real `tendice serve` on loopback, and visitors who speak to it as a browser would."""

import html
import json
import os
import re
import subprocess
import sys
import time
import uuid
from collections import Counter
from urllib.parse import urlencode

import psutil
import requests
import websocket

import tendice_edu as td
from tests.programs import SEED_THE_PROCESS

PATIENCE = 60


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, what
        time.sleep(0.05)
    return result


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Served:
    """Use it in a `with` block. `home` is the teacher's data folder, and `prelude` is run first."""

    def __init__(self, home, *options, port=0, prelude=""):
        self.home, self.options, self.port, self.prelude = home, options, port, prelude
        home.mkdir(parents=True, exist_ok=True)
        self.log = home.with_suffix(".log")

    def __enter__(self):
        # A shell that runs the tests in the background tells all that they start to ignore Ctrl+C.
        hear = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
        program = f"{SEED_THE_PROCESS}\n{hear}\n{self.prelude}\nimport tendice_edu.__main__"
        command = [sys.executable, "-c", program, "serve", "--port", str(self.port), *self.options]
        environment = os.environ | {"TENDICE_HOME": str(self.home)}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            wait_until(lambda: "+C" in self.output or self.process.poll() is not None, "no address")
            found = re.search(r"(http://127\.0\.0\.1:(\d+))/teacher\?key=(\w+)", self.output)
            assert found, self.output
        except BaseException:
            self.process.kill()
            raise
        self.address, self.port, self.key = found.groups()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            self.process.kill()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def file(self):
        return json.loads((self.home / "class" / "class.json").read_text(encoding="utf-8"))

    def entry(self, name):
        return next(pupil for pupil in self.file["pupils"] if pupil["name"] == name)

    def folder_of(self, name):
        return self.home / "class" / "pupils" / self.entry(name)["id"]

    def stranger(self):
        return Visitor(self.address)

    def teacher(self):
        visitor = self.stranger()
        visitor.get(f"/teacher?key={self.file['teacher_key']}")
        return visitor

    def add(self, *names):
        self.teacher().submit("/teacher/pupils", names="\n".join(names)).raise_for_status()

    def slip_link(self, name, path="/"):
        return (
            f"{path}{'&' if '?' in path else '?'}join={self.file['join_code']}&me={self.entry(name)['code']}"
        )

    def pupil(self, name):
        """Return a pupil who has come in by the link on their slip."""
        if all(pupil["name"] != name for pupil in self.file["pupils"]):
            self.add(name)
        visitor = self.stranger()
        visitor.get(self.slip_link(name))
        return visitor


def faultless_class(folder):
    """The body of a fixture: a class with a join code, in which nothing may fail."""
    with Served(folder / "home", "--host", "127.0.0.1") as server:
        yield server
    assert "Traceback" not in server.output
    assert not list(server.home.rglob("errors.log"))


class Visitor:
    def __init__(self, address):
        self.address = address
        self.session = requests.Session()
        self.session.trust_env = False

    def request(self, method, path, **options):
        answer = self.session.request(method, self.address + path, timeout=PATIENCE, **options)
        answer.encoding = "utf-8"
        return answer

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def submit(self, path, files=None, **fields):
        if "_xsrf" not in self.session.cookies:
            self.get("/join")
        return self.request(
            "POST", path, data={"_xsrf": self.session.cookies["_xsrf"], **fields}, files=files
        )

    @property
    def cookies(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.session.cookies)

    def connect(self, address, **options):
        return websocket.create_connection(
            f"ws{self.address.removeprefix('http')}{address}",
            cookie=self.cookies,
            timeout=PATIENCE,
            http_no_proxy=["*"],
            **options,
        )

    def open(self, path, after=None):
        """Follow a link, or else reload the tab `after`."""
        answer = self.get(path)
        assert answer.status_code == 200, answer.text[-1500:]
        return Tab(self.connect(socket_address(answer.text, after and after.page)))


def socket_address(page_html, earlier_page=None):
    address, who = (re.search(f'data-{name}="([^"]*)"', page_html)[1] for name in ("socket", "who"))
    place = {name: earlier_page[name] for name in ("session", "bookmark")} if earlier_page else {}
    return f"{html.unescape(address)}&{urlencode({'who': who} | place)}"


class Closed(Exception):
    """Its argument is the code with which the server closed the socket."""


class Tab:
    """An open activity, without a browser."""

    def __init__(self, socket):
        self.socket, self.downloads = socket, []
        self.page = self.receive()

    def receive(self):
        """Return the next page. Downloads are put aside."""
        deadline = time.monotonic() + PATIENCE
        while True:
            assert time.monotonic() < deadline, "only heartbeats came"
            kind, content = self.socket.recv_data()
            if kind == websocket.ABNF.OPCODE_CLOSE:
                self.socket.shutdown()
                raise Closed(int.from_bytes(content[:2], "big"))
            if kind == websocket.ABNF.OPCODE_BINARY:
                self.downloads.append(content)
            elif content and "download" not in (page := json.loads(content)):
                return page

    def send(self, action, file=None, **fields):
        """Send an action, or None for a fresh drawing. `file` is a name and its bytes."""
        message = {"id": uuid.uuid4().hex}
        if action is not None:
            assert action in self.actions, self.actions
            message |= {"action": action, "step": self.page["step"], "fields": fields}
        if file:
            self.socket.send_binary(json.dumps(message | {"file": file[0]}).encode() + b"\n" + file[1])
        else:
            self.socket.send(json.dumps(message))
        return message["id"]

    def wait_for(self, condition):
        while not condition(page := self.receive()):
            pass
        self.page = page
        return page

    def act(self, action, **fields):
        sent = self.send(action, **fields)
        return self.wait_for(lambda page: page["answered"] == sent)

    def closing_code(self):
        try:
            self.wait_for(lambda page: False)
        except Closed as closed:
            return closed.args[0]

    @property
    def actions(self):
        return [html.unescape(name) for name in re.findall(r'data-action="([^"]*)"', self.page["html"])]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", self.page["html"])).split())

    def close(self):
        self.socket.close()


def right_taps(page_html):
    """Return the actions that solve the puzzle on a page, or None if there is none to solve."""
    if not (found := re.search(r'class="[^"]*\btd-pz"[^>]* data-id="([A-Z0-9-]+)"', page_html)):
        return None
    puzzle = td.from_code(found[1])
    if None in puzzle.dice:
        (face,) = Counter(puzzle.answer[0].dice) - Counter(puzzle.dice)
        return [f"pick_face:{face}", "check"]
    taps, left = [], list(puzzle.dice)
    for answer in puzzle.answer[:1] if puzzle.kind == "find" else puzzle.answer:
        left = left if puzzle.kind == "clear" else list(puzzle.dice)
        taps += [f"pick_card:{answer.card}"] * (len(puzzle.cards) > 1)
        for value in answer.dice:
            taps.append(f"pick:{left.index(value)}")
            left[left.index(value)] = 0
        taps.append("check")
    return taps


def practise_once(tab, first="start"):
    tab.act(first)
    for action in right_taps(tab.page["html"]):
        tab.act(action)
    assert "next" in tab.actions
