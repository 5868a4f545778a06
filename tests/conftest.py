import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test's saves and progress away from the real data folder."""
    folder = tmp_path / "tendice-home"
    monkeypatch.setenv("TENDICE_HOME", str(folder))
    return folder
