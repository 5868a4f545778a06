import json
import re

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.puzzles.packs.pack import load_pack


def run(capsys, line, status=0):
    assert main(line.split()) == status
    return capsys.readouterr()


@pytest.mark.parametrize(
    ("options", "same"),
    [
        ("", {}),
        (
            "--kind most --operation x --level 3 --faces 1-12",
            {"kind": "most", "operation": "*", "level": 3, "faces": 12},
        ),
        (
            "--kind find,missing --tables 6,7 --count 4",
            {"kind": ["find", "missing"], "tables": [6, 7], "count": 4},
        ),
        ("--operation - --level 1-2", {"operation": "subtract", "level": [1, 2]}),
    ],
)
def test_json_is_what_generate_gives(options, same, capsys):
    out, err = run(capsys, f"puzzles {options} --seed 5 --json")
    assert (json.loads(out), err) == ([puzzle.to_dict() for puzzle in td.generate(seed=5, **same)], "")


def test_a_drawn_seed_is_shown_and_stays_out_of_the_json(capsys):
    out, err = run(capsys, "puzzles --json")
    seed = re.search(r"seed (\d+)", err)[1]
    assert run(capsys, f"puzzles --json --seed {seed}").out == out
    assert re.search(r"10 puzzles, from seed \d+", run(capsys, "puzzles").out)


def test_answers_are_printed_only_on_request(capsys):
    assert "=" not in run(capsys, "puzzles --kind mixed --seed 1").out
    key = run(capsys, "puzzles --kind most --operation add --seed 1 --answers").out.split("Answers\n")[1]
    for line, puzzle in zip(key.splitlines(), td.generate("most", "add", seed=1), strict=False):
        assert line.endswith(f"{' + '.join(map(str, puzzle.answer[0].dice))} = {puzzle.cards[0].goal}")


def test_each_listed_code_shows_its_puzzle_and_solution(capsys):
    codes = re.findall(r"\[(.+)\]", run(capsys, "puzzles --kind mixed --count 6 --seed 1").out)
    for code, puzzle in zip(codes, td.generate("mixed", count=6, seed=1), strict=True):
        assert (
            json.loads(run(capsys, f"show {code.lower().replace('-', ' ')} --json").out) == puzzle.to_dict()
        )
        shown = run(capsys, f"show {code}").out
        for card, dice in puzzle.answer:
            assert str(td.Removal(dice, *puzzle.cards[card])) in shown


def test_show_speaks_other_languages(capsys):
    [puzzle] = td.generate("most", "multiply", count=1, seed=1)
    shown = run(capsys, f"show {puzzle.code} --language de").out
    assert "Würfel" in shown
    assert " · ".join(map(str, puzzle.answer[0].dice)) in shown


def test_a_pack_is_listed_and_a_bad_one_is_named(capsys, tmp_path, monkeypatch):
    listed = json.loads(run(capsys, "puzzles --pack dividing --json").out)
    assert listed == [puzzle.to_dict() for puzzle in load_pack("dividing").puzzles]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('puzzles = [{dice = [2, 4], card = "add 7"}]')
    assert "Puzzle 1, with the dice 2, 4: No dice fit" in run(capsys, "puzzles --pack mine.toml", 2).err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("puzzles --count 5001", "from 1 to 5000"),
        ("puzzles --count 0", "from 1 to 5000"),
        ("puzzles --level hard", "from 1 to 5"),
        ("puzzles --faces 12-1", "run backwards"),
        ("puzzles --kind sudoku", "one of find"),
        ("puzzles --pack adding --level 2", "Leave out --pack or --level"),
        ("puzzles --kind missing --operation divide --level 1 --count 99 --json", "other faces"),
        ("show 2345-678 --json", "has a mistake"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(line, cause, capsys):
    out, err = run(capsys, line, status=2)
    assert out == ""
    assert cause in err
