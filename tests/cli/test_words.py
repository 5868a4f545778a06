import json
import shutil
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.cli import main

SAMPLES = Path(__file__).parent.parent / "samples" / "word-lists"


def test_json_stands_alone_and_notes_go_to_standard_error(capsys):
    assert main(["words", str(SAMPLES / "workbook.xlsx"), "--language", "fr", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == json.loads((SAMPLES / "expected.json").read_bytes())
    assert "was read as a title" in err
    assert "Add 8 more words" in err


@pytest.mark.parametrize("name", ["pack.json", "pack", "cards.csv"])
def test_what_is_saved_reads_back(name, tmp_path, capsys):
    assert main(["words", str(SAMPLES / "typed.txt"), "-o", str(tmp_path / name)]) == 0
    assert "Unit 4 (fr): 12 words" in capsys.readouterr().out
    assert td.read_words(tmp_path / name).entries == td.read_words(SAMPLES / "typed.txt").entries


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv"], "There is no file"),
        (["list.csv", "--language", "Klingon"], "not the code of a language"),
        (["list.csv", "-o", "list.csv"], "is the list itself"),
        (["list.csv", "-o", "nowhere/pack.json"], "does not exist"),
        (["list.csv", "-o", "lessons"], "is a folder"),
        (["list.csv", "-o", "x" * 300], "cannot be used"),
        (["list.csv", "-o", "pack.xlsx"], "ends in .json"),
        (["list.csv", "--columns", "5"], "Column 5 is empty"),
    ],
)
def test_bad_input_gets_a_message_and_harms_nothing(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("lessons").mkdir()
    shutil.copy(SAMPLES / "clean.csv", "list.csv")
    assert main(["words", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True)
    assert Path("list.csv").read_bytes() == (SAMPLES / "clean.csv").read_bytes()
