import json
import re
import tomllib
from pathlib import Path

import pytest

import tendice_edu as td
from scripts import make_puzzle_packs
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.packs.pack import builtin_packs, load_pack, read_pack
from tendice_edu.puzzles.packs.titles import TITLES
from tendice_edu.puzzles.puzzle import graded
from tests.oracle import all_removals
from tests.puzzles.brute_force import prove, sameness

SAMPLE = Path(__file__).parent.parent / "samples" / "puzzle-pack-1.toml"


def pack_of(*entries, top=""):
    return read_pack(f"{top}\npuzzles = [{', '.join(entries)}]".encode(), "mine.toml")


def test_the_script_writes_the_packs_that_are_there():
    assert {path.stem for path in make_puzzle_packs.FOLDER.iterdir()} == set(TITLES)
    assert make_puzzle_packs.main(["--check"]) == 0


@pytest.mark.parametrize("name", TITLES)
def test_a_ready_made_pack_is_proven_described_and_rising(name):
    pack = load_pack(name)
    puzzles = [puzzle.to_dict() for puzzle in pack.puzzles]
    assert len(set(map(sameness, puzzles))) == len(puzzles) >= 20
    for puzzle in puzzles:
        prove(puzzle)
    assert pack.title == TITLES[name]
    assert 5 <= pack.ages[0] < pack.ages[1]
    assert pack.curriculum
    assert all(re.fullmatch(r"CCSS \d\.[A-Z]+\.[A-C]\.\d|England Y\d", code) for code in pack.curriculum)
    assert all(graded(p.kind, p.dice, p.cards, p.faces).level == p.level for p in pack.puzzles)
    steps = list(map(difficulty, pack.puzzles))
    assert steps == sorted(steps)
    assert steps[-1] > steps[0] + 0.5


def test_the_packs_do_what_their_titles_say():
    cards = {pack.name: {card for p in pack.puzzles for card in p.cards} for pack in builtin_packs()}
    for total in (10, 20, 100):
        assert cards[f"number-bonds-{total}"] == {("add", total)}
    alone = {"adding": "add", "subtracting": "subtract", "multiplying": "multiply", "dividing": "divide"}
    for name, operation in {**alone, "factor-pairs": "multiply"}.items():
        assert {card.operation for card in cards[name]} == {operation}
    assert not any(1 in puzzle.answer[-1].dice for puzzle in load_pack("factor-pairs").puzzles)
    assert max(goal for _, goal in cards["first-sums"]) <= 12
    for name in ("adding", "multiplying"):
        assert all(len(puzzle.answer[0].dice) > 2 for puzzle in load_pack(name).puzzles)


@pytest.mark.parametrize("name", [name for name in TITLES if name.startswith("table")])
def test_a_pack_of_tables_needs_every_fact_of_them_and_divides_too(name):
    tables, puzzles = set(map(int, name.split("-")[1:])), load_pack(name).puzzles
    for puzzle in puzzles:
        assert all(tables & {puzzle.cards[card].goal, *dice} for card, dice in puzzle.answer)
    products = [it for it in puzzles if it.kind == "find" and it.cards[0].operation == "multiply"]
    needed = [tuple(all_removals(it.dice, *it.cards[0])) for it in products]
    facts = {((max(table, times), min(table, times)),) for table in tables for times in range(2, 13)}
    assert sorted(needed) == sorted(facts)
    assert sum(puzzle.cards[0].operation == "divide" for puzzle in puzzles) >= (6 if len(tables) > 1 else 11)


def test_the_sample_of_version_1_reads():
    pack = load_pack(SAMPLE)
    assert (pack.title, pack.ages, pack.curriculum) == ("Friday’s puzzles", (7, 9), ("CCSS 2.OA.B.2",))
    assert [(puzzle.kind, puzzle.faces[-1], puzzle.answer) for puzzle in pack.puzzles] == [
        ("find", 6, ((0, (5, 2)),)),
        ("most", 6, ((0, (3, 2, 2)),)),
        ("every", 12, ((0, (8, 3)), (0, (6, 4)))),
        ("missing", 12, ((0, (8, 7)),)),
        ("choose", 6, ((1, (3, 2, 2)),)),
        ("clear", 6, ((0, (6, 2)), (1, (5, 4)))),
        ("find", 20, ((0, (18, 3)),)),
    ]
    assert pack.puzzles[-1].level == 4


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: re.sub('"(.*?)"', r"“\1”", text).encode(),
        lambda text: text.replace(" = ", "\u00a0= ").encode(),
        lambda text: text.replace("dice =", "Dice =").replace("add", "ADD").encode(),
        lambda text: json.dumps(tomllib.loads(text)).encode(),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(saved):
    assert read_pack(saved(SAMPLE.read_text(encoding="utf-8")), SAMPLE.name) == load_pack(SAMPLE)


@pytest.mark.parametrize(
    "entry",
    [
        '{dice = "5 2 4", card = "+7"}',
        '{dice = "5, 2, 4", cards = "Add to make 7"}',
        '{dice = ["5", "2", "4"], cards = [{operation = "+", goal = 7}]}',
    ],
)
def test_an_entry_may_be_written_in_several_ways(entry):
    assert pack_of(entry) == pack_of('{dice = [5, 2, 4], cards = ["add 7"]}')


def test_codes_and_the_output_of_json_are_packs():
    puzzles = td.generate("mixed", count=6, seed=1, faces=12)
    for entries in ([puzzle.to_dict() for puzzle in puzzles], [puzzle.code for puzzle in puzzles]):
        assert list(read_pack(json.dumps(entries).encode(), "made.json").puzzles) == puzzles


def test_a_wrong_answer_in_a_file_is_not_believed():
    [puzzle] = pack_of('{dice = [5, 2, 4], cards = ["add 7"], answer = [{card = 0, dice = [4, 2]}]}').puzzles
    assert puzzle.answer == ((0, (5, 2)),)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('dice = [2, 4], cards = ["add 7"]', "dice 2, 4: No dice fit the card “Add to make 7”"),
        ('kind = "most", dice = [5, 2, 4, 3], card = "add 7"', "5 + 2 = 7 and 4 + 3 = 7 use the same"),
        ('kind = "most", level = 2, dice = [5, 2, 4], card = "add 7"', "must be a smaller one"),
        ('kind = "every", dice = [5, 2, 4], card = "add 7"', "is the only way"),
        ('kind = "every", dice = "1 1 2 2 3 3 4 5 6", card = "add 9"', "more than 6"),
        ('dice = [4, "?"], card = "subtract 1"', "could show 3 or 5"),
        ('dice = [4, "?"], card = "multiply 7"', "No face of the hidden die"),
        ('dice = [4, "?", "?"], card = "add 7"', "exactly one hidden die"),
        ('kind = "most", dice = [4, "?"], card = "add 7"', "has no hidden die"),
        ('dice = [5, 2, 4], cards = ["add 7", "add 9"]', "remove the same number of dice"),
        ('dice = [5, 2, 4], cards = ["add 7", "+ 7"]', "cards are the same"),
        ('kind = "clear", dice = [5, 2, 4, 1], cards = ["add 7", "add 9"]', "cannot empty the pool"),
        ('kind = "clear", dice = [1, 2, 3, 4], cards = ["add 5", "add 6", "+7", "+8", "+9"]', "at most 4"),
        ('kind = "clear", dice = [1, 2, 2, 3, 4], cards = ["add 5", "add 7"]', "and also with"),
        ('kind = "clear", dice = [5, 2], card = "add 7"', "needs 2 to 4 cards"),
        ('dice = [7], card = "add 7"', "two or more dice"),
        ('dice = [0, 7], card = "add 7"', "from 1 to 200"),
        ('dice = [1, 7], faces = "1-6", card = "add 8"', "not among the faces"),
        ('dice = [1, 6], card = "seven"', "“seven” is not a card"),
        ('dice = [1, 6], card = "plus 7"', "not an operation"),
        ('dices = [1, 6], card = "add 7"', "Did you mean “dice”?"),
        ("dice = [1, 6]", "Give its dice and its cards"),
        ('dice = [2, 1], card = "add 3"', "the same as puzzle 1"),
        ('code = "2345-678"', "has a mistake"),
    ],
)
def test_a_bad_entry_is_named_with_its_cause(entry, cause):
    with pytest.raises(td.FileError, match=r"“mine.toml” needs mending.\nPuzzle 2[,:]") as raised:
        pack_of('{dice = [1, 2], card = "add 3"}', f"{{{entry}}}")
    assert cause in str(raised.value)


def test_several_bad_entries_are_named_at_once():
    with pytest.raises(td.FileError, match=r"(?s)Puzzle 1,.*Puzzle 8,.*not been checked"):
        pack_of(*['{dice = [1, 2], card = "add 9"}'] * 20)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "has no puzzles"),
        (b'title = "A"\npuzzles = [\n{dice = [1, 2] card = "add 3"}]', "near line 3"),
        (b"PK\x03\x04\xff\x00", "plain text"),
        pytest.param(b"puzzles = " + b"[" * 10**4, "cannot be read", id="nested"),
        (b"version = 2\npuzzles = []", "newer version"),
        (b'{"format": "tendice-words", "version": 1}', "not a file of the format"),
        (b'titel = "A"', "Did you mean “title”"),
        (b'ages = "young"\npuzzles = [{dice = [1, 2], card = "add 3"}]', "An age"),
    ],
)
def test_a_bad_file_gets_a_message(content, cause):
    with pytest.raises(td.FileError, match=cause):
        read_pack(content, "mine.toml")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("addng", "Did you mean “adding”"), ("zzz", "one of: first-sums"), ("none.toml", "There is no file")],
)
def test_an_unknown_pack_gets_a_message(name, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        load_pack(name)


def test_a_pack_is_found_by_its_title_too():
    assert load_pack("number bonds to 10") == load_pack("Number_Bonds_10") == load_pack("number-bonds-10")


@pytest.mark.parametrize(
    "text",
    ["a." * 2000 + "a = 1", "[" + "“a” . 'b'." * 1000 + "c]", f"puzzles = [{'1,' * 300_000}]"],
    ids=["dotted key", "quoted key", "values"],
)
def test_toml_that_is_slow_to_parse_is_refused(text):
    with pytest.raises(td.FileError, match=r"far more than a pack can\. Keep at most 5000"):
        read_pack(text.encode(), "mine.toml")
