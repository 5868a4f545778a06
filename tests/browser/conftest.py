import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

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
    folder = tmp_path_factory.mktemp("site")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "installed")
    settings = os.environ | {"PYTHONPATH": str(folder / "installed")}
    done = subprocess.run([sys.executable, "-c", BUILD], cwd=folder, env=settings, capture_output=True)
    problem = done.stderr.decode()
    if "download Python for the browser" in problem:
        missing(problem)
    assert done.returncode == 0, problem
    return folder / ".hidden" / "my site"
