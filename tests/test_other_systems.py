"""What Windows does differently, simulated. macOS's limit on open files is in the server's tests."""

import errno
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

import run
import tendice_edu as td
from tendice_edu import storage
from tendice_edu.hosts.server import addresses
from tendice_edu.locales import speaking
from tendice_edu.spreadsheets import export
from tests.hosts.server.served import Served


@pytest.fixture
def scanner(monkeypatch):
    """Return a function that has a virus scanner refuse the next changes, and gives the pauses."""
    monkeypatch.setattr(storage, "ON_WINDOWS", True)
    monkeypatch.setattr(storage, "time", SimpleNamespace(sleep=(pauses := []).append))

    def hold(method, times):
        real, refusals = getattr(Path, method), iter(range(times))

        def held(*paths, **options):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*paths, **options)

        monkeypatch.setattr(Path, method, held)
        return pauses

    return hold


def test_a_file_that_a_scanner_holds_for_a_moment_is_saved_moved_and_removed(scanner, tmp_path):
    for method in ("replace", "rename", "unlink"):
        pauses = scanner(method, 3)
    storage.write_atomically(tmp_path / "a", b"new")
    assert storage.rename(tmp_path / "a", tmp_path / "b").read_bytes() == b"new"
    storage.remove(tmp_path / "b")
    assert (list(tmp_path.iterdir()), len(pauses)) == ([], 9)


def test_a_file_that_stays_locked_is_named_within_a_second_and_kept(scanner, tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    pauses = scanner("replace", 100)
    with pytest.raises(td.FileError, match="locked"):
        storage.write_atomically(path, b"new")
    assert sum(pauses) < 1
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("number", [errno.EACCES, 10013])
def test_a_reserved_port_is_passed_over(monkeypatch, number):
    def bind(port, _host):
        if port < 8870:
            raise OSError(number, "Access is denied")
        return [port]

    monkeypatch.setattr(addresses, "bind_sockets", bind)
    assert addresses.listen("127.0.0.1", None) == [8870]
    for port, cause in [(8866, "in use"), (80, "administrators")]:
        with pytest.raises(td.TenDiceError, match=cause):
            addresses.listen("127.0.0.1", port)


def test_scripts_are_served_as_scripts_whatever_the_registry_says(home):
    with Served(home, prelude="import mimetypes; mimetypes.add_type('text/plain', '.js')") as server:
        visitor = server.stranger()
        script = visitor.get("/").text.partition('<script src="')[2].partition('"')[0]
        assert visitor.get(script).headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("language", "separator", "decimal_mark", "row"),
    [
        ("en", ";", ",", "a;0,5"),
        ("es", ",", ".", "a,0.5"),
        ("de", ";", ".", "a;0.5"),
        ("de", "ab", "", "a;0,5"),
    ],
)
def test_a_spreadsheet_follows_the_region(monkeypatch, language, separator, decimal_mark, row):
    registry = SimpleNamespace(
        HKEY_CURRENT_USER=None,
        OpenKey=lambda _root, _name: nullcontext({"sList": separator, "sDecimal": decimal_mark}),
        QueryValueEx=lambda key, name: (key[name], 1),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(export, "sys", SimpleNamespace(platform="win32"))
    with speaking(language):
        assert export.csv_bytes([["a", 0.5]]).decode("utf-8-sig").strip() == row


@pytest.mark.parametrize(
    ("platform", "length", "cure"),
    [
        ("win-arm64", 9, "x64"),
        ("win-amd64", 98, "too long"),
        ("win-amd64", 97, "network"),
        ("linux", 98, "network"),
    ],
)
def test_a_failed_installation_names_its_cure(platform, length, cure):
    assert cure in run.advice(platform, "x" * length)
