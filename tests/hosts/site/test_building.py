"""What `tendice site` does to its folder, and says when it cannot build. Nothing here uses the network."""

import ast
import io
import re
import sys
import tarfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from tendice_edu.cli import main
from tendice_edu.hosts.site import building, licences, lite, offline, packing, runtime

ROOT = Path(__file__).parents[3]
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for npm is a shell script")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache" / "runtime"
    monkeypatch.setattr(runtime, "cache_folder", lambda: folder)
    return folder


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Return a function that makes a shell script the only npm."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def install(script):
        (tmp_path / "bin" / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / "npm").chmod(0o755)

    return install


@pytest.fixture
def small_pyodide(tmp_path, npm, monkeypatch):
    archive = tmp_path / "pyodide.tgz"
    with tarfile.open(archive, "w:gz") as packed:
        for name in (*runtime.CORE_FILES, runtime.LOCK_FILE):
            packed.addfile(tarfile.TarInfo(f"package/{name}"), io.BytesIO())
    npm(f"/bin/cp '{archive}' .")
    monkeypatch.setattr(runtime, "PYODIDE_SHA256", runtime.sha256(archive))


def refusal(capsys, *words):
    assert main(["site", *map(str, words)]) == 2
    return capsys.readouterr().err


@on_unix
@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "Install Node.js"),
        ("echo 'npm error code ENOTFOUND'; exit 1", "(?s)npm could not download.*ENOTFOUND"),
        ("echo other > pyodide.tgz", "not the published pyodide"),
    ],
)
def test_a_download_that_fails_is_explained_and_leaves_nothing(tmp_path, cache, npm, capsys, script, message):
    if script:
        npm(script)
    assert re.search(message, refusal(capsys, tmp_path / "site"))
    assert not (tmp_path / "site").exists()
    assert not list(cache.parent.iterdir())


@on_unix
def test_pip_follows_the_users_settings(tmp_path, cache, small_pyodide, monkeypatch, capsys):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    message = refusal(capsys, tmp_path / "site")
    assert all(part in message for part in ("pip could not download", str(cache), "anywidget"))


@on_unix
def test_the_runtime_is_fetched_once_and_again_only_when_damaged(cache, small_pyodide, monkeypatch):
    monkeypatch.setattr(runtime, "_fetch_wheels", lambda target: (target / "a.whl").write_text("whole"))
    downloads = []
    assert runtime.runtime_files(downloads.append) == runtime.runtime_files(downloads.append)
    assert len(downloads) == 1
    (cache / "a.whl").write_text("torn")
    runtime.runtime_files(downloads.append)
    assert (len(downloads), (cache / "a.whl").read_text()) == (2, "whole")


def test_missing_tools_are_named_before_anything_is_fetched(tmp_path, cache, monkeypatch, capsys):
    monkeypatch.setattr(lite, "find_spec", lambda name: None)
    assert 'pip install ".[site]"' in refusal(capsys, tmp_path / "site")
    assert not cache.parent.exists()


def test_a_folder_that_is_not_a_site_is_left_alone(tmp_path, cache, capsys):
    (tmp_path / "index.html").write_text("the school’s own page", encoding="utf-8")
    assert "holds other files" in refusal(capsys, tmp_path)
    assert "is a file" in refusal(capsys, tmp_path / "index.html")
    assert "name is empty" in refusal(capsys, "")
    (tmp_path / building.MARK).write_text('{"format": "tendice-site", "version": 2}')
    assert "newer version" in refusal(capsys, tmp_path)
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "the school’s own page"


@pytest.fixture
def earlier_site(tmp_path, monkeypatch):
    """A site to build over, with an empty runtime and no JupyterLite."""
    for name in runtime.CORE_FILES:
        (tmp_path / name).touch()
    (tmp_path / runtime.LOCK_FILE).write_text('{"info": {}}')
    packing.write_zip(tmp_path / runtime.LIBRARY, {})
    fetched = list(tmp_path.glob("py*"))
    monkeypatch.setattr(runtime, "runtime_files", lambda say: fetched)
    monkeypatch.setattr(lite, "build_lite", lambda site, *_: site.mkdir())
    site = tmp_path / "site"
    (site / "static").mkdir(parents=True)
    for name in ("CNAME", "index.html", "static/stale.js"):
        (site / name).write_text("earlier")
    (site / building.MARK).write_bytes((ROOT / "tests/samples/site-1.json").read_bytes())
    return site


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_building_again_replaces_the_site_and_keeps_other_files(earlier_site):
    assert main(["site", str(earlier_site), "--language", "FR", "--signs", ".:"]) == 0
    ours = {".nojekyll", "index.html", "static", building.MARK, licences.PAGE}
    ours |= {offline.MANIFEST, offline.SERVICE_WORKER}
    assert {path.name for path in earlier_site.iterdir()} == {"CNAME", *ours}
    assert not (earlier_site / "static" / "stale.js").exists()
    assert r'"language": "fr", "signs": "\u00b7:"' in (earlier_site / "index.html").read_text(
        encoding="utf-8"
    )


def test_a_build_that_fails_at_the_last_step_leaves_the_earlier_site(earlier_site, monkeypatch, capsys):
    before, rename = contents(earlier_site), Path.rename

    def refuse_one(source, target):
        if source == earlier_site / "static":
            raise PermissionError(13, "in use", str(source))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refuse_one)
    assert "locked or read-only" in refusal(capsys, earlier_site)
    assert contents(earlier_site) == before


def test_the_browser_gets_the_tested_version_of_every_library_that_the_screens_import():
    tested = dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE))
    pinned = dict(pin.split("==") for pin in runtime.pins())
    assert {name for name in pinned if tested.get(name, pinned[name]) != pinned[name]} == {"ipython", "jedi"}
    imported, in_a_browser = set(), ("notebook", "open_screens", "bridge")
    for path in (ROOT / "tendice_edu").rglob("*.py"):
        if path.relative_to(ROOT).parts[1] not in ("hosts", "cli") or path.stem in in_a_browser:
            for node in ast.walk(ast.parse(path.read_bytes())):
                imported |= {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()
                imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    modules = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names - {"tendice_edu"}
    owners = packages_distributions()
    assert {canonicalize_name(owners[module][0]) for module in modules} - pinned.keys() == {"markupsafe"}
