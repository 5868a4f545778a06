import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tendice_edu.learners.store.appender import try_lock
from tests.browser.lab import Lab
from tests.browser.stage import NoChromium, Stage, chromium
from tests.programs import missing

ROOT = Path(__file__).parents[2]
BUILD = """
import sys, tendice_edu.cli
assert "installed" in tendice_edu.__file__
sys.exit(tendice_edu.cli.main(["site", ".hidden/my site"]))
"""


@pytest.fixture(scope="session")
def browser():
    try:
        with chromium() as browser:
            yield browser
    except NoChromium as error:
        missing(str(error))


@pytest.fixture
def stage(browser):
    stage = Stage(browser)
    yield stage
    stage.close()


@pytest.fixture
def lab(stage, tmp_path, home):
    """Real JupyterLab, started by `tendice lab`. It takes some seconds, so most tests use `stage`."""
    with Lab(stage, tmp_path / "lessons") as lab:
        yield lab
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A build takes half a minute, so the first worker that needs one makes it for all."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own) / "site"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("a+b", buffering=0) as lock:
        while try_lock(lock) is False:
            time.sleep(0.2)
        if not (site := folder / ".hidden" / "my site").exists():
            build_site_in(folder)
    return site


def build_site_in(folder):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "installed")
    settings = os.environ | {"PYTHONPATH": str(folder / "installed")}
    done = subprocess.run([sys.executable, "-c", BUILD], cwd=folder, env=settings, capture_output=True)
    problem = done.stderr.decode()
    if "download Python for the browser" in problem:
        missing(problem)
    assert done.returncode == 0, problem
