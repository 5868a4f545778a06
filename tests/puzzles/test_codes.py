import json
import random
import string
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.puzzles.codes import layout, spelling
from tendice_edu.puzzles.codes.spelling import ALPHABET
from tendice_edu.puzzles.generator import search
from tests.puzzles.batches import PROMISED, batch
from tests.puzzles.brute_force import KINDS, LEVELS, prove

# Printed codes open for ever. Add to this list, and never change what is in it.
KEPT = json.loads((Path(__file__).parent.parent / "samples" / "puzzle-codes-1.json").read_bytes())


def test_kept_codes_open_the_same_puzzles():
    assert {(puzzle["kind"], puzzle["level"]) for puzzle in KEPT} == {(k, n) for k in KINDS for n in LEVELS}
    for puzzle in KEPT:
        assert td.from_code(puzzle["code"]).to_dict() == puzzle
        prove(puzzle)


@pytest.mark.parametrize("kind", KINDS)
def test_a_code_is_short_and_opens_its_puzzle(kind):
    for _, operation, sides in (case for case in PROMISED if case[0] == kind):
        for level in LEVELS:
            for puzzle in batch(kind, operation, level, sides)[::2]:
                code = puzzle.code
                assert td.from_code(code) == puzzle
                assert max(map(len, code.split("-"))) <= 6
                if sides == 6:
                    assert len(code) <= (12 if level == 1 and len(puzzle.cards) == 1 else 24)


def test_codes_stay_short_among_the_variations_of_a_large_batch(monkeypatch):
    monkeypatch.setattr(search, "_PATIENCE", 0)
    assert max(len(puzzle.code) for puzzle in td.generate("choose", "multiply", 5, count=300, seed=1)) <= 24


def test_the_alphabet_has_no_look_alikes():
    assert not set(ALPHABET) & set("0O1IL")
    assert not any(set(pair) <= set(ALPHABET) for pair in ["8B", "5S", "2Z", "6G", "UV", "9Q", "4A"])


@pytest.mark.parametrize("puzzle", KEPT[::9], ids=lambda puzzle: puzzle["code"][:12])
def test_the_check_characters_catch_each_wrong_character_and_each_swap(puzzle):
    code = puzzle["code"].replace("-", "")
    slips = {
        code[:n] + wrong + code[n + 1 :]
        for n in range(len(code))
        for wrong in string.digits + string.ascii_uppercase
    }
    slips |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(len(code) - 1)}
    for slip in slips - {code}:
        with pytest.raises(td.TenDiceError, match=r"mistake|never have"):
            spelling.read(slip)


def test_that_holds_at_every_length():
    for size in range(1, 120):
        code = spelling.spell(23**size - 5).replace("-", "")
        with pytest.raises(td.TenDiceError):
            spelling.read(code[:-1] + ALPHABET[ALPHABET.index(code[-1]) - 1])
        with pytest.raises(td.TenDiceError):
            spelling.read(ALPHABET[ALPHABET.index(code[0]) - 1] + code[1:])
        assert spelling.read(code) == 23**size - 5


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: f"  {code.replace('-', ' ')}.\n",
        lambda code: code.replace("-", "\u00a0–\u200b"),
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
    ],
)
def test_case_spaces_and_dashes_do_not_matter(typed):
    assert td.from_code(typed(KEPT[3]["code"])).to_dict() == KEPT[3]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "is empty"),
        (" - ", "is empty"),
        (None, "text in quotes"),
        (23456, "text in quotes"),
        ("234S-678", "could it be “5”"),
        ("23é4-678", "never have “É”"),
        ("23", "has a mistake"),
        pytest.param("2" * 10**6, "has a mistake", id="endless"),
        (spelling.spell(2), "newer version"),
        (spelling.spell(1 + 4 * 7), "newer version"),
    ],
)
def test_a_bad_code_gets_a_message(code, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        td.from_code(code)


def test_any_well_spelt_number_is_a_right_puzzle_or_is_refused():
    luck, opened = random.Random(1), []
    for _ in range(3000):
        code = spelling.spell(4 * luck.getrandbits(luck.randint(8, 48)))
        try:
            opened.append((code, td.from_code(code)))
        except td.TenDiceError:
            continue
    assert len(opened) > 20
    for code, puzzle in opened:
        assert puzzle.code == code
        if len(puzzle.dice) < 10:
            prove(puzzle.to_dict())


def test_any_faces_survive_the_trip():
    luck = random.Random(1)
    [puzzle] = td.generate(count=1, seed=1)
    for size in [1, 2, 3, 10, 100, 199, 200] * 3:
        faces = tuple(sorted(luck.sample(range(1, 201), size)))
        fields = layout.Fields("find", 1, faces, tuple(luck.choices(faces, k=16)), puzzle.cards)
        assert layout.unpack(spelling.read(spelling.spell(layout.pack(fields)))) == fields
