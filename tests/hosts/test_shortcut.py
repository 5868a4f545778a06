import configparser
import os
import shlex
import struct
import subprocess
import sys

import pytest

from tendice_edu.art.dice import die
from tendice_edu.cli import main
from tendice_edu.hosts.shortcut import icon_file, launch_settings

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="Elsewhere this would write to the real desktop"
)


@pytest.fixture
def user(tmp_path, monkeypatch):
    folder = tmp_path / "Ms O’Neil"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.delenv("SUDO_USER", raising=False)
    return folder


def entry_of(launcher):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(launcher, encoding="utf-8")
    return parser["Desktop Entry"]


@on_linux
def test_the_launcher_starts_tendice_from_a_folder_with_a_space(user, monkeypatch, capsys):
    python = user / "my python"
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    assert main(["shortcut"]) == main(["shortcut"]) == 0
    (launcher,) = (user / "Desktop").iterdir()
    assert str(launcher) in capsys.readouterr().out
    assert os.access(launcher, os.X_OK)
    entry = entry_of(launcher)
    assert entry["Terminal"] == "true"
    assert os.path.getsize(entry["Icon"]) > 1000  # noqa: PTH202
    started = subprocess.run([*shlex.split(entry["Exec"]), "--help"], cwd=entry["Path"], capture_output=True)
    assert started.stdout.startswith(b"usage: tendice lab")


@on_linux
def test_a_class_gets_a_launcher_of_its_own(user):
    assert main(["shortcut"]) == main(["shortcut", "--host", "127.0.0.1"]) == 0
    commands = {entry_of(path)["Exec"].partition(" -m ")[2] for path in (user / "Desktop").iterdir()}
    assert commands == {"tendice_edu lab", "tendice_edu serve --host 127.0.0.1"}


@on_linux
@pytest.mark.parametrize("host", ["a; b", "$(id)", "", "a\nExec=b"])
def test_a_host_never_becomes_a_command(user, host, capsys):
    assert main(["shortcut", "--host", host]) == 2
    assert "not an address" in capsys.readouterr().err
    assert not (user / "Desktop").exists()


@on_linux
def test_a_desktop_that_cannot_be_written_is_named(user, capsys):
    (user / "Desktop").write_text("a file")
    assert main(["shortcut"]) == 2
    assert "Desktop" in capsys.readouterr().err


def test_the_macos_command_is_quoted_for_its_shell():
    python = "/Users/Ms O'Neil/venv/bin/python"
    script = launch_settings(python, ["lab"], "darwin")["script"]
    assert shlex.split(script) == [python, "-m", "tendice_edu", "lab"]


def test_the_icons_headers_describe_their_picture():
    svg = str(die(5, "red"))
    png, ico, icns = (icon_file(svg, platform)[1] for platform in ("linux", "win32", "darwin"))
    assert struct.unpack(">2I", png[16:24]) == (256, 256)
    size, start = struct.unpack("<2I", ico[14:22])
    assert ico[start : start + size] == png
    assert struct.unpack(">I", icns[4:8]) == (len(icns),)
    assert icns[16:] == png
