"""Runs a real front end for a test, the way a teacher starts it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import nbformat

from tendice_edu.hosts.lab import EXTENSION, copy_notebooks
from tests.browser.driver import Driver
from tests.hosts.server.hub import free_ports
from tests.programs import SEED_THE_PROCESS


class FrontEnd:
    """What is the same in all three. `page` shows the open notebook."""

    def menu(self, menu, command):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(f'.lm-Menu [data-command="{command}"]').click()

    def run_all(self):
        """Run every cell, and return a Driver for the first screen."""
        self.menu("Run", "runmenu:run-all")
        return self.screen()

    def restart(self, command="kernelmenu:restart"):
        self.page.evaluate("document.querySelectorAll('.td').forEach(root => (root.dataset.old = ''))")
        self.menu("Kernel", command)
        self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def restart_and_run_all(self):
        self.restart("runmenu:restart-and-run-all")
        return self.screen()

    def screen(self, place=0):
        return Driver(self.page, self.page.locator(".td:not([data-old]):visible").nth(place))


class Lab(FrontEnd):
    route = "lab/tree"

    def __init__(self, stage, folder):
        self.stage, self.folder = stage, folder
        self.log = folder.parent / "lab.log"

    def command(self):
        return ["tendice_edu", "lab", str(self.folder)]

    def __enter__(self):
        settings = {
            name: str(self.folder.parent / name.lower())
            for name in (
                "JUPYTER_CONFIG_DIR",
                "JUPYTER_DATA_DIR",
                "JUPYTER_RUNTIME_DIR",
                "JUPYTERLAB_WORKSPACES_DIR",
                "IPYTHONDIR",
            )
        }
        (startup := Path(settings["IPYTHONDIR"], "profile_default", "startup")).mkdir(
            parents=True, exist_ok=True
        )
        (startup / "seed.py").write_text(SEED_THE_PROCESS)
        # Two tests that start at once would both choose Jupyter's usual port.
        [self.port] = free_ports(1)
        command = [sys.executable, "-m", *self.command(), "--no-browser", "--port", str(self.port)]
        with self.log.open("w") as log:
            self.server = subprocess.Popen(
                command, env=os.environ | settings, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 120
        while not (found := self._ready()):
            if self.server.poll() is not None or time.monotonic() > deadline:
                self.server.kill()
                raise AssertionError(self.log.read_text())
            time.sleep(0.1)
        self.address, self.token = found.groups()
        return self

    def _ready(self):
        """Return the address and the token once the server listens. Jupyter prints them before it does."""
        found = re.search(rf"(http://127\.0\.0\.1:{self.port})/\S*token=(\w+)\s", self.log.read_text())
        with socket.socket() as probe:
            return found if found and probe.connect_ex(("127.0.0.1", self.port)) == 0 else None

    def __exit__(self, *_):
        self.server.terminate()
        try:
            self.server.wait(30)
        except subprocess.TimeoutExpired:
            self.server.kill()

    def write(self, name, *cells):
        """Make a notebook of these code cells."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.folder / name)

    def open(self, name, width=1280, height=900):
        self.page = self.stage.new_page(width, height)
        # Safari before 17.4 lacks it, and anywidget needs it.
        self.page.add_init_script("delete AbortSignal.any")
        self.page.goto(f"{self.address}/{self.route}/{name}?token={self.token}")
        return self.page

    def run_all(self):
        # The toolbar's dot says "idle" before there is a kernel, and cells that are run then do nothing.
        self.page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(timeout=120_000)
        return super().run_all()

    def stop_everything(self):
        self.page.context.close()
        self.__exit__()

    def start_again(self):
        self.__enter__()


class Notebook7(Lab):
    """Plain `jupyter notebook`, which finds our extension where a wheel puts it."""

    route = "notebooks"

    def command(self):
        copy_notebooks(self.folder)
        installed = self.folder.parent / "jupyter_data_dir" / "labextensions" / EXTENSION.name
        shutil.copytree(EXTENSION, installed, dirs_exist_ok=True)
        return ["notebook", str(self.folder), "--ip=127.0.0.1", "--allow-root"]


class Lite(FrontEnd):
    """JupyterLite on a built site. Its server and its kernel both live in the page."""

    def __init__(self, visit):
        self.visit = visit

    def open(self, name, width, height):
        self.page = self.visit.tab(f"lab/index.html?path={name}")
        self.page.set_viewport_size({"width": width, "height": height})
        return self.page

    def stop_everything(self):
        self.page.close()

    def start_again(self):
        pass
