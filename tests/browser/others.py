"""Firefox and WebKit, as Debian builds them. Playwright drives only its own builds of those."""

import base64
import json
import os
import re
import shutil
import socket
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import requests
import websocket

from tests.hosts.server.served import wait_until
from tests.programs import need

WIDTH, HEIGHT = 1100, 760
_PLACE = """async (selector, text) => {
    const fits = (one) => one.getClientRects().length && (text === null || one.textContent.trim() === text);
    const target = [...document.querySelectorAll(selector)].find(fits);
    if (!target || target.disabled || document.querySelector("[data-busy]")) return null;
    target.scrollIntoView({ block: "center" });
    const box = target.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    return target.contains(document.elementFromPoint(x, y)) ? [Math.round(x), Math.round(y)] : null;
}"""
_WATCH = """() => void (window.faults ??= (() => {
    const faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    return faults;
})())"""


class Browser:
    """Real clicks and keys, on whatever is on top at that place. A subclass speaks to its browser."""

    def goto(self, address):
        assert self.run("() => window.faults ?? []") == []
        self.navigate(address)
        self.run(_WATCH)

    def wait(self, function, *arguments):
        return wait_until(lambda: self.run(function, *arguments), (arguments, self.text[:900]))

    def expect(self, text):
        self.wait("text => document.body?.innerText.includes(text)", text)

    @property
    def text(self):
        return self.run("() => document.body?.innerText ?? ''")

    @property
    def html(self):
        return self.wait("() => document.querySelector('#screen .td:not([data-busy]) .td-body')?.innerHTML")

    def tap(self, selector, text=None):
        x, y = self.run(_PLACE, selector, text) or self.wait(_PLACE, selector, text)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self.perform({"type": "pointer", "id": "mouse", "actions": steps})

    def press(self, text):
        self.tap("button, a, summary", text)

    def type(self, name, text):
        self.tap(f"[name={name}]")
        keys = [{"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")]
        self.perform({"type": "key", "id": "keys", "actions": keys})

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.picture()))


class Firefox(Browser):
    def __init__(self, address):
        self.socket = websocket.create_connection(f"{address}/session", timeout=120, suppress_origin=True)
        self.numbers, self.place = count(1), {}
        self.ask("session.new", capabilities={})
        self.place = {"context": self.ask("browsingContext.create", type="tab")["context"]}
        self.ask("browsingContext.setViewport", viewport={"width": WIDTH, "height": HEIGHT})

    def ask(self, method, **parameters):
        self.socket.send(
            json.dumps({"id": next(self.numbers), "method": method, "params": self.place | parameters})
        )
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def navigate(self, address):
        self.ask("browsingContext.navigate", url=address, wait="complete")

    def run(self, function, *arguments):
        code = f"(async () => JSON.stringify((await ({function})(...{json.dumps(arguments)})) ?? null))()"
        done = self.ask("script.evaluate", expression=code, target=self.place, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def perform(self, source):
        self.ask("input.performActions", actions=[source])

    def picture(self):
        return self.ask("browsingContext.captureScreenshot")["data"]


class WebKit(Browser):
    def __init__(self, address, proxy):
        self.address = f"{address}/session"
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
        options = {
            "binary": str(program),
            "args": ["--automation", f"--proxy={proxy}", "--ignore-host=127.0.0.1"],
        }
        opened = self.ask("", capabilities={"alwaysMatch": {"webkitgtk:browserOptions": options}})
        self.address += f"/{opened['sessionId']}"
        self.ask("/window/rect", width=WIDTH, height=HEIGHT + 40)

    def ask(self, path, **parameters):
        answer = requests.request(
            "POST" if parameters else "GET", self.address + path, json=parameters or None
        )
        assert answer.ok, answer.text
        return answer.json()["value"]

    def navigate(self, address):
        self.ask("/url", url=address)

    def run(self, function, *arguments):
        return self.ask("/execute/sync", script=f"return ({function})(...arguments)", args=arguments)

    def perform(self, source):
        self.ask("/actions", actions=[source])

    def picture(self):
        return self.ask("/screenshot")


@contextmanager
def _running(command, folder):
    settings = os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    with (folder / "log").open("w") as log:
        process = psutil.Popen(command, env=settings, stdout=log, stderr=log)
    try:
        yield folder / "log"
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


@contextmanager
def firefox(folder, proxy_port):
    """Whatever would leave loopback goes to the test's own proxy, which refuses it."""
    program = shutil.which("firefox") or need("firefox-esr")
    settings = {
        "type": 1,
        "http": "127.0.0.1",
        "ssl": "127.0.0.1",
        "http_port": proxy_port,
        "ssl_port": proxy_port,
    }
    settings = {f"network.proxy.{name}": value for name, value in settings.items()}
    settings |= {"ui.prefersReducedMotion": 1, "network.proxy.failover_direct": False}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items())
    (folder / "user.js").write_text("\n".join(lines))
    with _running(
        [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"], folder
    ) as log:
        yield Firefox(wait_until(lambda: re.search(r"ws://\S+", log.read_text()), "Firefox did not start")[0])


@contextmanager
def webkit(folder, proxy_port):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with _running([need("xvfb-run"), "-a", need("WebKitWebDriver"), f"--port={port}"], folder):

        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_until(listens, "WebKit's driver did not start")
        yield WebKit(f"http://127.0.0.1:{port}", f"http://127.0.0.1:{proxy_port}")
