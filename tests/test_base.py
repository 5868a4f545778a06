import errno
import os
import subprocess
import sys

import pytest

import tendice_edu as td
from tendice_edu import storage
from tendice_edu.chance import Chance
from tendice_edu.cli import COMMANDS, main
from tendice_edu.inputs import person_name, told_apart


def test_every_public_name_loads():
    assert all(getattr(td, name).__name__ == name for name in td.__all__)
    assert not hasattr(td, "nothing")


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, tendice_edu; sys.exit(bool({'sympy', 'ipywidgets', 'typst'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_seed_gives_the_same_luck_for_ever():
    assert Chance(1, "cards").sample(range(29), 5) == [26, 10, 12, 3, 5]
    assert Chance(1, "roll").sample(range(29), 5) != [26, 10, 12, 3, 5]


def test_names_are_tidied_and_told_apart():
    assert person_name("  Zoe\u0308\n<b> ") == "Zoë <b>"
    assert told_apart(["Sam", "sam", "Sam 2"]) == ("Sam", "sam 2", "Sam 2 2")


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, "full")

    (folder := tmp_path / "work").mkdir()
    (path := folder / "kept.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(td.FileError, match="no room on the disk"):
        storage.write_atomically(path, b"new")
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


def test_solve_lists_the_removals_and_explains_the_best(capsys):
    assert main(["solve", "6,3,2,1,1", "x", "6"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1:5] == ["3 removals:", "  3 × 2 × 1 = 6", "  6 × 1 = 6", "  3 × 2 = 6"]
    assert [line.rpartition("  ")[2] for line in lines[-2:]] == ["2 × 3 = 6", "6 × 1 = 6"]
    assert main(["solve", "6 3 2", "-", "1", "--json"]) == 0
    assert capsys.readouterr().out == "[[6, 3, 2], [3, 2]]\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve 0,3 + 3", "not “0”"),
        ("solve 2.5,3 + 3", "not “2.5”"),
        ("solve , + 3", "Give the dice"),
        ("solve 1,2 ^ 3", "not an operation"),
        ("simulate --players 5", "from 1 to 4"),
        ("simulate --games 0", "number of games"),
        ("lab --port 99999", "The port"),
    ],
)
def test_the_command_refuses_bad_input_with_status_2(capsys, words, cause):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: tendice {command}")


@pytest.mark.parametrize("words", ["solve --language de --help", "solve -h --language=DE"])
def test_the_help_speaks_the_language(capsys, words):
    with pytest.raises(SystemExit, match="0"):
        main(words.split())
    assert "Würfel" in capsys.readouterr().out
