"""A school's plain web server on loopback, with the site in a subfolder.

Browsers trust 127.0.0.1 as they trust HTTPS. So this server is the browser's proxy and answers to a school's
name, which also lets it see and refuse every other request, even a worker's. It passes nothing on.
At its own address on loopback, the same site stands for one with HTTPS.
"""

import io
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.driver import Driver

NAME = "school.test"
SUBFOLDER = "/year%204/dice/"
ADDRESS = f"http://{NAME}{SUBFOLDER}"
# Chromium asks for these by itself, on any page with a form or with no icon yet. They are refused too.
BROWSERS_OWN = ("content-autofill.googleapis.com:443",)
SLOW = 150_000
# The browser's Python gets its luck from here. Only seeds, which take four bytes, are fixed: IDs must differ.
SEED_THE_WORKER = b"""
const draw = crypto.getRandomValues.bind(crypto);
let seeds = 0;
crypto.getRandomValues = (bytes) => (bytes.length === 4 ? bytes.fill(++seeds % 50) : draw(bytes));
"""


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def translate_path(self, path):
        # A test may replace the site while a connection is open.
        self.directory = str(self.server.folder)
        return super().translate_path(path)

    def send_head(self):
        host = self.server
        if host.is_down:
            self.close_connection = True
            return None
        origin, found, below = self.path.partition(SUBFOLDER)
        if not found or origin not in ("", f"http://{NAME}", host.origin):
            return self.do_CONNECT()
        self.path = f"/{below}"
        name = urlsplit(self.path).path.rpartition("/")[2]
        host.asked.append(name)
        if name.startswith(tuple(host.stalled)):
            host.closing.wait()
        if name.startswith(tuple(host.missing)):
            return self.send_error(404)
        if name not in host.script_prefix:
            return super().send_head()
        script = host.script_prefix[name] + Path(self.translate_path(self.path)).read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.send_header("Content-Length", len(script))
        self.end_headers()
        return io.BytesIO(script)

    def do_CONNECT(self):
        if self.path not in BROWSERS_OWN and urlsplit(self.path).path != "/favicon.ico":
            self.server.outside_requests.append(self.path)
        self.send_error(403)

    do_POST = do_CONNECT

    def copyfile(self, source, target):
        host = self.server
        while part := source.read(2**16):
            with host.line:
                host.bytes_sent += len(part)
                time.sleep(8e-6 * len(part) / host.megabits if host.megabits else 0)
            target.write(part)

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(self.server.untyped) else super().guess_type(path)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """A test can make files `missing` or `stalled` by their names' start, or `untyped` by its end."""

    def __init__(self, folder, megabits=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.outside_requests, self.closing = folder, [], threading.Event()
        self.missing, self.stalled, self.untyped = [], [], ()
        self.script_prefix = {"worker.js": SEED_THE_WORKER}
        self.megabits, self.bytes_sent, self.line = megabits, 0, threading.Lock()
        self.is_down, self.asked = False, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.proxy, self.trusted = {"server": self.origin}, self.origin + SUBFOLDER
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A page that closes during a download is no fault."""

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Visit:
    """One browser, on a host of its own."""

    def __init__(self, browser, site, width=1024, trusted=False, **options):
        self.host, self.errors = Host(site), []
        self.address = self.host.trusted if trusted else ADDRESS
        size = {"width": width, "height": 600 if width >= 1024 else 800}
        self.context = browser.new_context(
            proxy=self.host.proxy, viewport=size, reduced_motion="reduce", **options
        )
        self.context.set_default_timeout(SLOW)
        self.context.on("weberror", lambda event: self.errors.append(event.error))

    def tab(self, query=""):
        page = self.context.new_page()
        page.goto(self.address + query)
        return page

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        self.host.__exit__()
        assert (self.host.outside_requests, self.errors) == ([], [])


def screen_on(page, hands="mouse"):
    page.locator("#screen .td-body > :not([hidden])").first.wait_for(timeout=SLOW)
    return Driver(page, page.locator("#screen .td"), hands)
