"""A configuration in a real JupyterHub on loopback. Only passwords, ports, the classes and luck differ."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import unquote

import psutil

from tests.hosts.server.served import Visitor, is_running, wait_until
from tests.programs import SEED_THE_PROCESS

CONFIGURATION = Path(__file__).parents[3] / "docs" / "reference" / "jupyterhub_config.py"
RELEASED = Path(__file__).parents[2] / "samples" / "jupyterhub-config-1.txt"
FOR_THE_TEST = """
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.bind_url = "http://127.0.0.1:{}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{}"
c.Spawner.cmd[1:3] = ["-c", "{}; import tendice_edu.__main__"]
"""


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class Hub:
    """Use it in a `with` block."""

    def __init__(self, folder, classes=None, configuration=CONFIGURATION, more=""):
        self.folder, self.log = folder, folder / "hub.log"
        self.settings = configuration.read_text() + more
        if classes:
            self.settings = self.settings.replace("\nLANGUAGE =", f"\nCLASSES = {classes!a}\nLANGUAGE =")

    def __enter__(self):
        ports = free_ports(3)
        self.address = f"http://127.0.0.1:{ports[0]}"
        (self.folder / CONFIGURATION.name).write_text(
            self.settings + FOR_THE_TEST.format(*ports, SEED_THE_PROCESS)
        )
        # Debian's proxy finds its modules here only under Debian's own Node.js.
        settings = {"NODE_PATH": "/usr/share/nodejs"} | os.environ
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "jupyterhub", "-f", CONFIGURATION.name]
            self.process = psutil.Popen(
                command, cwd=self.folder, env=settings, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            wait_until(lambda: "is now running" in self.output or self.process.poll() is not None, "no hub")
            assert self.process.poll() is None, self.output
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        started = self.processes()
        with suppress(psutil.NoSuchProcess):
            self.process.terminate()
        try:
            wait_until(lambda: not any(map(is_running, started)), "the hub left a process")
        finally:
            for left in filter(is_running, started):
                left.kill()

    @property
    def output(self):
        return self.log.read_text()

    def processes(self):
        return [self.process, *self.process.children(recursive=True)] if self.process.poll() is None else []

    def user(self, name):
        visitor = Visitor(self.address)
        visitor.session.headers["Sec-Fetch-Mode"] = "navigate"
        token = re.search(r'name="_xsrf" value="([^"]+)"', visitor.get("/hub/login").text)[1]
        visitor.request("POST", "/hub/login", data={"_xsrf": token, "username": name}, allow_redirects=False)
        return visitor

    def reach(self, visitor, path):
        """Follow an address as a browser would, waiting while the hub starts the server behind it."""
        answer = visitor.get(path)
        if "/hub/spawn-pending/" not in answer.url:
            return answer
        owner = re.search("/hub/spawn-pending/([^/?]+)", answer.url)[1]
        wait_until(lambda: f"Adding user {unquote(owner)} to proxy" in self.output, "no server")
        return self.reach(visitor, path)
