"""Class sets: who gets which puzzles, and on which leaves."""

import json
import re
from collections import Counter

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.printing.pdf import typefaces
from tendice_edu.printing.worksheets import booklet
from tendice_edu.puzzles.packs.titles import TITLES
from tests.printing.reading import CODE, Pdf, squeezed
from tests.printing.test_worksheets import check_key, printed
from tests.spreadsheets.makers import workbook

NAMES = [
    *("Sam Lee", "Sam Lee", "Zoë O’Brien", "Nguyễn Thị Hường", "Łukasz Żółć", "Ελένη Παππά", "Дмитрий Щукин"),
    *("#let x = <b>$1</b>", 'a\\b "c" // *d* _e_ -- ffi', "W" * 200, "Maria " + "de la Vega " * 17),
]


def identities(sheet):
    return [(kind, tuple(sorted(dice, key=str)), tuple(sorted(cards))) for kind, dice, cards in sheet]


def test_a_class_of_30_has_no_puzzle_twice_the_same_mixture_and_a_short_key():
    printout = td.worksheet(sheets=30, seed=1, level=3, paper="a4")
    pdf = Pdf(printout.pdf)
    check_key(pdf)
    assert len({one for sheet in pdf.sheets() for one in identities(sheet)}) == 30 * 12
    assert {td.from_code(code).level for code in CODE.findall(pdf.text)} == {3}
    mixtures = [Counter(cards[0][0] for _kind, _dice, cards in sheet) for sheet in pdf.sheets()]
    assert all(2 <= mixture[operation] <= 4 for mixture in mixtures for operation in mixtures[0])
    assert len(pdf.texts) - pdf.key_start <= 5
    assert printout.notes == ()


def test_no_child_is_asked_the_same_table_fact_twice():
    sheets = td.worksheet(tables=[7, 8], operation="multiply", count=6, sheets=12, seed=1, key="none").sheets
    assert all(len({puzzle.cards for puzzle in sheet.puzzles}) == 6 for sheet in sheets[1:])


@pytest.mark.parametrize(
    "options", [{"kind": "missing", "operation": "add", "level": 1}, {"pack": next(iter(TITLES))}]
)
def test_with_too_few_puzzles_sheets_share_and_say_so_but_none_repeats(options):
    printout = td.worksheet(sheets=12, count=8, seed=1, **options)
    sheets = [identities(sheet) for sheet in Pdf(printout.pdf).sheets()]
    assert [len(set(sheet)) for sheet in sheets] == [8] * 12
    uses = Counter(one for sheet in sheets for one in sheet)
    assert f"needs 96, and only {len(uses)} different" in printout.notes[0]


def test_the_same_sheet_for_everyone_has_one_key():
    pdf = printed(names=["Ada", "Bo", "Cy"], same=True, count=4)
    first, *others = pdf.sheets()
    assert others == [first, first]
    assert [len(entries) for entries in pdf.answers()] == [4]
    assert "Ada" not in pdf.texts[-1]


def test_names_and_the_title_print_as_typed_on_the_sheet_and_in_the_key():
    title = "Year 4’s dice #let x = <b>$1</b>"
    printout = td.worksheet(names=NAMES, title=title, count=2, seed=1, one_sided=True)
    pdf = Pdf(printout.pdf)
    assert (printout.notes, pdf.reader.metadata.title) == ((), title)
    for number, name in enumerate(NAMES, 1):
        assert squeezed(f"{title} Sheet {number} Name {name} Date") in squeezed(pdf.texts[number - 1])
        assert squeezed(f"Sheet {number} – {name}") in squeezed("".join(pdf.texts[len(NAMES) :]))


def test_a_character_that_no_font_has_is_named_and_leaves_a_gap(monkeypatch):
    own = typefaces.fonts(system=False)
    monkeypatch.setattr(typefaces, "fonts", lambda **_wanted: own)
    printout = td.worksheet(names=["李 Ming", "Bo \ue000"], count=1, one_sided=True)
    assert "李 (U+674E), \ue000 (U+E000)" in printout.notes[0]
    assert "_ Ming" in Pdf(printout.pdf).texts[0]


def test_another_script_is_set_in_a_font_of_the_system_or_reported():
    printout = td.worksheet(names=["Անահիտ", "დავით"], count=1)
    assert ("Անահիտ" in Pdf(printout.pdf).text) != any("U+0531" in note for note in printout.notes)


@pytest.mark.parametrize("key", ["none", "answers", "worked"])
@pytest.mark.parametrize("count", [2, 14])
def test_on_both_sides_no_leaf_is_shared(key, count):
    names = ["Ada", "Bodo", "Cyrus"]
    pdf = printed(names=names, key=key, count=count, level="1-5", kind="find,every")
    end = len(pdf.texts) if key == "none" else pdf.key_start
    owners = [{name for name in names if name in text} for text in pdf.texts[:end]]
    leaves = [set().union(*owners[front : front + 2]) for front in range(0, end, 2)]
    assert all(len(leaf) == 1 for leaf in leaves)
    assert set().union(*leaves) == set(names)
    assert key == "none" or end % 2 == 0
    assert pdf.texts[-1].strip()


def test_more_sheets_than_names_leaves_spares():
    assert [sheet.name for sheet in td.worksheet(names=["Ada"], sheets=3, count=1).sheets] == [
        "Ada",
        None,
        None,
    ]


@pytest.mark.parametrize("key", ["answers", "worked"])
def test_a_set_made_in_parts_reads_like_one_made_whole(monkeypatch, key):
    names = ["a (1 0 R) /StructParents 2 0 R", "b) 3 0 R \\", *(f"Pupil {letter}" for letter in "CDEFGHIJK")]
    options = {"names": names, "count": 2, "key": key, "title": "(a (b) 7 0 R)"}
    whole = printed(**options)
    monkeypatch.setattr(booklet, "PUZZLES_IN_A_PART", 8)
    pdf = printed(**options)
    assert sum(tag["/S"] == "/Part" for tag in pdf.tags) == (4 if key == "answers" else 6)
    assert pdf.texts[: pdf.key_start] == whole.texts[: whole.key_start]
    assert (pdf.alternatives, pdf.sizes) == (whole.alternatives, whole.sizes)
    assert {tag.get("/T") for tag in pdf.tags} == {tag.get("/T") for tag in whole.tags}
    assert (pdf.reader.metadata.title, pdf.reader.root_object["/Lang"]) == (options["title"], "en")
    assert re.findall(r"Sheet (\d+)", "".join(pdf.texts[pdf.key_start :])) == [str(n) for n in range(1, 12)]

    numbers = pdf.reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
    tagged = [page for page in pdf.reader.pages if "/StructParents" in page]
    assert [page["/StructParents"] for page in tagged] == list(parents)
    for page in tagged:
        first = parents[page["/StructParents"]].get_object()[0].get_object()
        assert first["/Pg"].indirect_reference == page.indirect_reference


def test_the_command_reads_a_workbook_and_prints_what_it_dealt_as_json(tmp_path, capsys):
    (tmp_path / "4b.xlsx").write_bytes(
        workbook([["Class 4B"], [], ["Surname", "First name"], *[["Lee", "Sam"]] * 2])
    )
    words = ["-o", str(tmp_path / "set.pdf"), "--names", str(tmp_path / "4b.xlsx"), "--count", "3", "--json"]
    assert main(["worksheet", *words]) == 0
    said = capsys.readouterr()
    sheets = json.loads(said.out)
    assert [sheet["name"] for sheet in sheets] == ["Sam Lee", "Sam Lee"]
    codes = [puzzle["code"] for sheet in sheets for puzzle in sheet["puzzles"]]
    assert CODE.findall(Pdf((tmp_path / "set.pdf").read_bytes()).text) == codes
    assert "read as a title" in said.err
