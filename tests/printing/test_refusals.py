"""A request that cannot be met says why, and harms no file."""

import errno
import os
import subprocess
import sys

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.printing.worksheets import class_set
from tendice_edu.puzzles.packs.titles import TITLES

PACK = next(iter(TITLES))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("worksheet --sheets 2001", "2000"),
        ("worksheet --sheets 0", "number of sheets"),
        ("worksheet --sheets 2000 --count 13", "at most 24000"),
        ("worksheet --count 1001", "1000"),
        ("worksheet --count many", "many"),
        ("worksheet --paper a5", "a4"),
        ("worksheet --key some", "worked"),
        ("worksheet --title " + "x" * 201, "too long"),
        ("worksheet --names nobody.csv", "nobody.csv"),
        ("worksheet --names class.txt --sheets 1", "has 2 names"),
        (f"worksheet --pack {PACK} --level 2", "brings its own"),
        (f"worksheet --pack {PACK} --count 999", "Ask for at most"),
        ("worksheet -o nowhere/sheet.pdf", "nowhere"),
        ("worksheet -o class.txt", "must end in .pdf"),
        ("worksheet -o .", "folder"),
        ("kit chess", "words"),
        ("kit pool --pack fr-a1", "only for the kit “words”"),
        ("kit words --choices", "only for the kit “word-puzzles”"),
        ("kit word-puzzles --level 4", "level"),
        ("kit words --parts mat", "boards"),
        ("kit words --rolls 0", "number of rolls"),
        ("kit words --topics nothing", "nothing"),
    ],
)
def test_a_bad_request_is_refused_before_any_puzzle_is_drawn(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(class_set, "generated")
    (tmp_path / "class.txt").write_text("Ada\nBo")
    assert main([*words.split(), *([] if " -o " in words else ["-o", "out.pdf"])]) == 2
    assert message in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("class.txt", "Ada\nBo")]


@pytest.mark.parametrize(
    "options",
    [{"names": []}, {"names": [" "]}, {"names": 5}, {"pack": []}, {"pack": [5]}, {"pack": 5}, {"path": 5}],
)
def test_a_wrong_argument_is_our_own_error(options):
    with pytest.raises(td.TenDiceError):
        td.worksheet(**options)


def test_a_sheet_with_more_puzzles_than_exist_says_what_to_change():
    with pytest.raises(td.TenDiceError, match=r"you asked for 100.*other faces"):
        td.worksheet(kind="missing", operation="add", level=1, count=100, seed=1)


def test_a_file_that_is_open_elsewhere_stays_whole(tmp_path, monkeypatch):
    def locked(*_paths):
        raise PermissionError(errno.EACCES, "Permission denied")

    (target := tmp_path / "sheet.pdf").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(td.FileError, match=r"sheet\.pdf.*(?i:close)"):
        td.worksheet(target, count=1)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_disk_that_fills_up_leaves_the_old_file_whole(tmp_path):
    import resource

    (target := tmp_path / "sheet.pdf").write_bytes(b"old")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "tendice_edu", "worksheet", "-o", target],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert (done.returncode, "sheet.pdf" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
