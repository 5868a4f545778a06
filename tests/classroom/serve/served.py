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

import psutil
import requests
import websocket
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1

import tendice_edu as td

PATIENCE = 120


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
    """Use it in a `with` block. `home` is the teacher's data folder."""

    def __init__(self, home, *options, port=0):
        self.home, self.options, self.port = home, options, port
        home.mkdir(parents=True, exist_ok=True)
        self.log = home.with_suffix(".log")

    def __enter__(self):
        command = [sys.executable, "-m", "tendice_edu", "serve", "--port", str(self.port), *self.options]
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

    def processes(self):
        server = psutil.Process(self.process.pid)
        return [process for process in [server, *server.children(recursive=True)] if is_running(process)]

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

    def connect(self, kernel_id, **options):
        return websocket.create_connection(
            f"ws{self.address.removeprefix('http')}/api/kernels/{kernel_id}/channels",
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.session.cookies),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            timeout=PATIENCE,
            http_no_proxy=["*"],
            **options,
        )

    def open(self, path):
        answer = self.get(path)
        assert answer.status_code == 200, answer.text[-1500:]
        kernel_id = re.search(r'"kernelId": "([\w-]+)"', answer.text)[1]
        return Tab(self.connect(kernel_id), kernel_id, re.search(r'"model_id": "(\w+)"', answer.text)[1])


def frame(kind, content, buffers=(), channel="shell", **header):
    header = {"msg_id": uuid.uuid4().hex, "session": "tab", "msg_type": kind, "version": "5.3"} | header
    parts = [json.dumps(part).encode() for part in (header, {}, {"version": "2.1.0"}, content)]
    return serialize_msg_to_ws_v1([*parts, *buffers], channel)


class Tab:
    """An open activity, without a browser."""

    def __init__(self, socket, kernel_id, model_id):
        self.socket, self.kernel_id, self.model_id = socket, kernel_id, model_id
        self.heard, self.downloads = [], []
        self.act(None)

    def send(self, *arguments, **named):
        self.socket.send_binary(frame(*arguments, **named))

    def receive(self):
        received = self.socket.recv()
        if not received:
            raise websocket.WebSocketConnectionClosedException
        _, parts = deserialize_msg_from_ws_v1(received)
        self.heard.append(json.loads(parts[0])["msg_type"])
        self.downloads += parts[4:]
        return json.loads(parts[3])

    def act(self, action, **fields):
        """Send an action, or None for a fresh drawing, and wait for the answer."""
        content = {"id": uuid.uuid4().hex}
        if action is not None:
            assert action in self.actions, self.actions
            content |= {"action": action, "step": self.page["step"], "fields": fields}
        self.send("comm_msg", {"comm_id": self.model_id, "data": {"method": "custom", "content": content}})
        while True:
            page = self.receive().get("data", {}).get("state", {}).get("page", {})
            if page.get("answered") == content["id"]:
                self.page = page
                return page

    def states(self):
        """Return every widget's state, as Voilà asks for it when a page loads."""
        comm_id = uuid.uuid4().hex
        self.send("comm_open", {"comm_id": comm_id, "target_name": "jupyter.widget.control", "data": {}})
        self.send("comm_msg", {"comm_id": comm_id, "data": {"method": "request_states"}})
        while "states" not in (data := self.receive().get("data", {})):
            pass
        self.send("comm_close", {"comm_id": comm_id, "data": {}})
        return {model_id: widget["state"] for model_id, widget in data["states"].items()}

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


def practise_once(tab):
    tab.act("start")
    for action in right_taps(tab.page["html"]):
        tab.act(action)
    assert "next" in tab.actions
