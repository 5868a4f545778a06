import pytest

from tests.browser.lab import Lab
from tests.browser.stage import NoChromium, Stage, chromium
from tests.programs import missing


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
