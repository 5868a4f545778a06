"""Shows a widget in Chromium with no Jupyter between: the real JavaScript, talking to this process.

For a look outside pytest:

    with chromium() as browser:
        screen = Stage(browser).show(td.dice_pool(), width=390, dark=True)
        screen.tap("Start")
        screen.screenshot("pool.png")
"""

import base64
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error, sync_playwright

from tests.browser.driver import Driver

ORIGIN = "http://127.0.0.1:9/"
HOW_TO_GET = (
    "Chromium was not found. Install Chromium, Chrome or Edge (on Debian: apt install chromium), "
    "run `python -m playwright install chromium` in the project's .venv, or set TENDICE_CHROMIUM to its path."
)
PAGE = """<!doctype html><html lang="en"><title>Stage</title>
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="screen.css"><body style="margin:8px"><main></main><script type="module">
import widget from "./screen.js";
let page = await currentPage(), queue = Promise.resolve();
const listeners = {};
const encode = (buffer) =>
  btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const model = {
  get: () => page,
  on: (name, listener) => (listeners[name] = listener),
  send: (message, _, buffers) => (queue = queue.then(async () => {
    for (const reply of await toPython(message, buffers.map(encode))) {
      if (reply.page) (page = reply.page), listeners["change:page"]();
      else listeners["msg:custom"](reply.message, reply.buffers.map(decode));
    }
  })),
};
widget.render({ model, el: document.querySelector("main") });
</script>"""


class NoChromium(Exception):
    pass


def installed_browser():
    # The headless shell draws no window of its own, and so needs a third less time.
    names = [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
        "microsoft-edge",
    ]
    places = [
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    ]
    found = [
        os.environ.get("TENDICE_CHROMIUM"),
        *map(shutil.which, names),
        *(p for p in places if Path(p).exists()),
    ]
    return next(filter(None, found), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = installed_browser() or playwright.chromium.executable_path
        if not Path(path).exists():
            raise NoChromium(HOW_TO_GET)
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


class Stage:
    """Opens pages that cannot leave loopback, and remembers everything that went wrong on them."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts, self.widgets, self.outside_requests, self.script_errors = [], [], [], []

    def new_page(self, width=1024, height=None, touch=False, **options):
        # Animations take half of a test's time, so only pages that are touched play them.
        options.setdefault("reduced_motion", "no-preference" if touch else "reduce")
        size = {"width": width, "height": height or (600 if width >= 1024 else 800)}
        context = self.browser.new_context(viewport=size, has_touch=touch, **options)
        context.set_default_timeout(30_000)
        context.route(self._leaves_loopback, self._refuse)
        self.contexts.append(context)
        return context.new_page()

    @staticmethod
    def _leaves_loopback(url):
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and parts.hostname not in ("127.0.0.1", "localhost")

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def show(self, widget, width=1024, hands="mouse", dark=False):
        """Return a Driver for the widget. Its page can be reloaded, as a notebook's can."""
        page = self.new_page(width, touch=hands == "touch")
        page.on("pageerror", lambda error: self.script_errors.append(error))
        self.widgets.append(widget)
        replies = []

        def send(message, buffers):
            replies.append({"message": message, "buffers": [base64.b64encode(b).decode() for b in buffers]})

        def to_python(message, buffers):
            replies.clear()
            widget.send = send
            widget._handle_custom_msg(message, [base64.b64decode(text) for text in buffers])
            return list(replies)

        widget.observe(lambda change: replies.append({"page": change["new"]}), "page")
        page.expose_function("toPython", to_python)
        page.expose_function("currentPage", lambda: widget.page)
        theme = '<body data-jp-theme-light="false" bgcolor="#111"' if dark else "<body"
        files = {
            "": (PAGE.replace("<body", theme), "text/html"),
            "screen.js": (widget._esm, "text/javascript"),
            "screen.css": (widget._css, "text/css"),
        }

        def serve(route):
            body, media_type = files.get(route.request.url.removeprefix(ORIGIN), ("", "text/plain"))
            route.fulfill(body=body, content_type=f"{media_type}; charset=utf-8")

        page.route(f"{ORIGIN}**", serve)
        page.goto(ORIGIN)
        return Driver(page, page.locator(".td"), hands)

    def close(self):
        for context in self.contexts:
            try:
                context.close()
            except Error as error:
                self.script_errors.append(error)
        for widget in self.widgets:
            if widget._session.failures:
                raise widget._session.failures[0]
        assert self.outside_requests == []
        assert self.script_errors == [], self.script_errors
