"""One page, no fact twice, the child's footer and the sheet of a table's facts."""

import re
from collections import Counter

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.printing.worksheets import class_set, worksheet
from tendice_edu.printing.worksheets.examples import examples_for
from tendice_edu.printing.worksheets.layout import lay_out
from tendice_edu.printing.worksheets.orders import parse_source
from tendice_edu.printing.worksheets.style import parse_style
from tendice_edu.puzzles.generator.recipe import parse_recipe
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.puzzles.packs.pack import load_pack
from tests.oracle import reaches
from tests.printing.reading import CODE, Pdf, squeezed, sums_in

ADDRESS = "http://192.168.1.20:8866/"


def style(paper="a4", address=None):
    return parse_style(None, paper, "answers", True, False, True, address)


def repeats(puzzles):
    return sum(count - 1 for count in Counter(fact for it in puzzles for fact in needed_facts(it)).values())


@pytest.mark.parametrize(
    ("options", "count", "unavoidable"),
    [({"tables": 7}, 11, 0), ({"tables": 7}, 12, 1), ({"level": 1}, 12, 0), ({"kind": "clear"}, 6, 0)],
)
def test_a_sheet_asks_no_fact_twice_unless_it_must(options, count, unavoidable):
    hands = class_set.generated(parse_recipe(**options), count, 4, seed=1).hands
    assert list(map(repeats, hands)) == [unavoidable] * 4
    assert len({puzzle.identity for hand in hands for puzzle in hand}) == 4 * count


@pytest.mark.parametrize("sheets", [1, 2, 9])
def test_nor_does_a_sheet_from_a_pack(sheets):
    puzzles = load_pack("table-8").puzzles
    hands = class_set.from_pack(puzzles, 11, sheets, seed=1).hands
    assert list(map(repeats, hands)) == [0] * sheets
    assert hands[0] == class_set.from_pack(puzzles, 11, 1, seed=1).hands[0]


def test_a_class_set_of_most_puzzles_keeps_to_a_page_each():
    hands = class_set.generated(parse_recipe("most"), 12, 30, seed=1).hands
    examples = examples_for([worksheet.Sheet(None, hand) for hand in hands])
    assert {len(lay_out(hand, examples, "letter", False).pages) for hand in hands} == {1}


@pytest.mark.parametrize(
    ("options", "paper"),
    [({"tables": 7, "level": 3}, "letter"), ({"pack": "table-7"}, "a4")],
)
def test_the_proposed_count_fills_one_page(options, paper):
    count = worksheet.one_page_count(parse_source(**{"pack": None} | options), style(paper, ADDRESS))

    def pages(count):
        printed = td.worksheet(**options, count=count, paper=paper, address=ADDRESS, key="none", seed=3)
        return len(Pdf(printed.pdf).texts)

    assert (pages(count), pages(count + 2)) == (1, 2)


def test_the_proposal_is_the_usual_count_where_that_fits_and_never_more_than_there_are():
    assert worksheet.one_page_count(parse_recipe(), style()) == 12
    assert worksheet.one_page_count(parse_source(td.generate(count=3, seed=1)), style()) == 3


@pytest.mark.parametrize("address", [None, "192.168.1.20:8866/"])
def test_a_child_reads_an_address_or_plain_words_and_only_the_key_has_the_command(address):
    pdf = Pdf(td.worksheet(count=2, seed=1, one_sided=True, address=address).pdf)
    sheet, key = pdf.texts
    assert "Stuck?" in sheet
    assert "tendice" not in sheet
    assert "tendice worksheet --kind find" in key
    assert (ADDRESS in sheet) == bool(address)


@pytest.mark.parametrize("address", ["javascript://x", "two words", "http://" + "a" * 200, "http://a\0"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(td.TenDiceError, match="cannot be printed as the class’s address"):
        td.worksheet(address=address)


def test_a_printout_tells_each_childs_codes_in_the_order_on_paper():
    first, second = td.generate(count=2, seed=1)
    given = [first, *td.generate("most", count=1, seed=1), second]
    printout = worksheet.personal_sheets([("Ada", given), ("Bo", given[::-1])], style())
    ada, bo = printout.sheets
    assert (ada.name, ada.codes[:2], bo.name) == ("Ada", (first.code, second.code), "Bo")
    assert [tuple(CODE.findall(text)) for text in Pdf(printout.pdf).texts[:2]] == [ada.codes, bo.codes]


def test_the_facts_sheet_has_every_fact_to_complete_and_a_true_key():
    pdf = Pdf(td.worksheet(kind="facts", tables="2 and 7", names=["Ada"], one_sided=True).pdf)
    for table, sheet, key in zip((2, 7), pdf.texts[:2], pdf.texts[2:], strict=True):
        assert "Ada" in sheet
        assert all(f"{times}×{table}=" in squeezed(sheet) for times in range(1, 13))
        assert all(f"{times}×{table}={times * table}" in squeezed(key) for times in range(1, 13))
        assert not re.search(r"= *\d+ *$", sheet, re.MULTILINE)
        worked = sums_in(key)
        assert len(worked) > 20
        assert all(
            reaches(sorted(terms, reverse=True), operation) == made for operation, terms, made in worked
        )
    assert {("multiply", (10, 7), 70), ("subtract", (70, 7), 63)} <= set(sums_in(pdf.texts[-1]))


def test_the_command_prints_a_class_set_of_facts_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr("tendice_edu.printing.worksheets.table_facts._PAGES_IN_A_PART", 2)
    options = ["--kind", "facts", "--tables", "2s", "--sheets", "3", "-o", str(tmp_path / "7.pdf")]
    assert main(["worksheet", *options]) == 0
    texts = Pdf((tmp_path / "7.pdf").read_bytes()).texts
    assert [text.split("\n")[0].strip() for text in texts] == [
        *["The 2 times table", ""] * 3,
        "Answers: The 2 times table",
    ]


@pytest.mark.parametrize("options", [{}, {"tables": 13}, {"tables": 7, "level": 2}])
def test_a_facts_sheet_says_what_it_needs(options):
    with pytest.raises(td.TenDiceError, match="needs tables from 2 to 12"):
        td.worksheet(kind="facts", **options)
