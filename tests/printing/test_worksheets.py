"""Worksheets and keys, read back from the PDF."""

import re
import shlex
import subprocess

import pytest
import typst

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.printing.pdf.paper import room_on
from tendice_edu.printing.worksheets.layout import lay_out
from tendice_edu.puzzles.packs.titles import TITLES
from tendice_edu.puzzles.solutions.solution import solution
from tests.oracle import reaches
from tests.printing.reading import CODE, KINDS, Pdf, right_answers, squeezed, sums_in
from tests.programs import need

SIZES = {"a4": (595, 842), "letter": (612, 792)}


def printed(**options):
    return Pdf(td.worksheet(**{"seed": 1} | options).pdf)


def check_key(pdf, faces=range(1, 7)):
    sheets = pdf.sheets()
    assert all(sheets)
    for sheet, entries in zip(sheets, pdf.answers(), strict=True):
        for (kind, dice, cards), entry in zip(sheet, entries, strict=True):
            right = right_answers(kind, dice, cards, faces)
            assert sorted(sums_in(entry)) == sorted(right) != []
            if kind == "missing":
                assert f"Hidden die: {sum(right[0][1]) - sum(filter(None, dice))}\n" in entry


@pytest.mark.parametrize(("level", "paper"), [(1, "a4"), (5, "letter")])
@pytest.mark.parametrize("kind", KINDS.values())
def test_the_key_and_the_codes_are_those_of_the_puzzles_on_the_page(kind, level, paper):
    pdf = printed(kind=kind, level=level, paper=paper, count=8)
    assert pdf.sizes == {SIZES[paper]}
    check_key(pdf)
    opened = [td.from_code(code) for code in CODE.findall(pdf.text)]
    assert [(one.kind, one.dice, list(one.cards)) for one in opened] == pdf.sheets()[0]
    assert [one.level for one in opened] == [level] * 8


def test_large_faces_are_printed_as_numerals_and_long_answers_are_whole():
    pdf = printed(kind="mixed", level=5, faces=200, sheets=2, count=6)
    check_key(pdf, range(1, 201))
    numbers = set(re.findall(r"\d+", "\n".join(pdf.texts[: pdf.key_start])))
    assert {str(die) for _kind, dice, _cards in pdf.sheets()[0] for die in dice if die} <= numbers


def test_a_mixed_sheet_rises_and_opens_each_kind_with_an_example_that_is_not_on_it():
    pdf = printed(kind="mixed", level="1-5", key="none")
    levels = [td.from_code(code).level for code in CODE.findall(pdf.text)]
    assert levels == sorted(levels)
    assert set(levels) == {1, 2, 3, 4, 5}
    assert [tag["/T"] for tag in pdf.tags if tag["/S"] == "/H2"] == list(KINDS)
    assert sum(text.startswith("Example.") for text in pdf.alternatives) == 6
    worked = sums_in(pdf.text)
    assert len(worked) >= 8
    assert all(reaches(dice, operation) == goal for operation, dice, goal in worked)
    assert re.search(r"Dice Pool puzzles\s+Name\s+Date", pdf.texts[0])
    assert "nswers" not in pdf.text


def test_the_example_is_never_one_of_the_puzzles_even_when_a_set_has_them_all():
    pdf = printed(kind="missing", operation="add", level=1, sheets=5, key="none")
    alts = pdf.alternatives
    examples = {(alts[at][9:], alts[at + 1]) for at, alt in enumerate(alts) if alt.startswith("Example")}
    puzzles = {
        (alt.partition(". ")[2], alts[at + 1]) for at, alt in enumerate(alts) if alt.startswith("Puzzle")
    }
    assert len(examples) == 1
    assert examples.isdisjoint(puzzles)


def test_the_worked_key_has_every_answer_and_only_true_steps():
    pdf = printed(kind="mixed", level="2-4", key="worked")
    key = re.sub(r"(?m)^(tendice|Page).*|\u2060", "", "\n".join(pdf.texts[pdf.key_start :]))
    entries = CODE.split(key)[1:]
    for (kind, dice, cards), entry in zip(pdf.sheets()[0], entries, strict=True):
        assert set(right_answers(kind, dice, cards)) <= set(sums_in(entry))
    for code, entry in zip(CODE.findall(key), entries, strict=True):
        puzzle = td.from_code(code)
        if puzzle.kind == "most":
            steps = solution(puzzle).explanations[0].steps
            assert all(squeezed(step.text) in squeezed(entry) and step.equation.doit() for step in steps)


def test_a_test_has_no_codes_even_in_its_key():
    assert not CODE.search(printed(codes=False, key="worked", count=4).text)


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_the_pdf_is_tagged_black_and_white_and_has_its_fonts(language):
    pdf = printed(kind="mixed", count=6, key="worked", names=["Ελένη"], language=language)
    root = pdf.reader.root_object
    assert (root["/MarkInfo"]["/Marked"].value, root["/Lang"]) == (True, language)
    assert len(pdf.alternatives) >= 6 * 5
    assert all(pdf.alternatives)
    assert pdf.colours() == {frozenset({0}), frozenset({1})}
    for font in pdf.fonts:
        assert "/ToUnicode" in font
        assert "Tendice" in font["/BaseFont"]
        assert {"/FontFile2", "/FontFile3"} & set(font["/DescendantFonts"][0]["/FontDescriptor"])
    assert ("·" in pdf.text, "×" in pdf.text) == (language == "de", language != "de")


def test_the_signs_can_be_chosen():
    key = printed(operation="divide", signs="×:").texts[-1]
    assert "÷" not in key
    assert re.search(r"\d : \d", key)


@pytest.mark.parametrize(
    "options",
    [
        "--kind mixed --level 1-3 --count 6 --sheets 3 --paper letter --large-print --language de",
        "--kind most,every --operation + --faces 2,4,6,8 --count 4 --no-codes --signs ·/",
        "--tables 6,7 --sheets 2 --same --count 4",
        f"--pack {next(iter(TITLES))} --count 4 --sheets 2",
    ],
)
def test_the_small_print_makes_the_same_sheets_again(options, tmp_path):
    first, again = tmp_path / "first.pdf", tmp_path / "again.pdf"
    assert main(["worksheet", "-o", str(first), *options.split()]) == 0
    pdf = Pdf(first.read_bytes())
    assert "tendice" not in pdf.texts[0]
    footer = re.search(r"(?s)tendice (worksheet .*?)\s*(Answers|Lösungen)\s*$", pdf.texts[-1])[1]
    assert main([*shlex.split(footer), "-o", str(again)]) == 0
    assert again.read_bytes() == first.read_bytes()


def test_a_pack_or_a_list_of_puzzles_is_printed_as_it_is():
    puzzles = td.generate("most", count=5, seed=4)
    pdf = printed(pack=[puzzles[0].code, *puzzles])
    assert CODE.findall(pdf.text) == [puzzle.code for puzzle in puzzles]
    check_key(pdf)


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB.UTF-8", "a4"), ("ca_ES", "a4"), ("C", "a4")],
)
def test_the_usual_paper_is_that_of_the_locale(monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert printed(count=1).sizes == {SIZES[paper]}


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("paper", SIZES)
def test_every_puzzle_lies_whole_on_a_page_with_dice_to_circle_and_room_to_write(paper, large_print):
    width, height = room_on(paper)
    for kind in KINDS.values():
        example = {kind: td.generate(kind, level=1, count=1, seed=1)[0]}
        for level, faces in [(1, 6), (3, 12), (5, 6), (5, 200)]:
            puzzles = td.generate(kind, level=level, faces=faces, count=5, seed=1)
            sizes, pages = lay_out(puzzles, example, paper, large_print)
            assert min(sizes.die, sizes.line / 0.9) >= (12.5 if large_print else 9)
            assert [panel.puzzle for rows in pages for row in rows for panel in row.panels][1:] == puzzles
            for top, rows in zip([sizes.first_top, *[sizes.later_top] * 9], pages, strict=False):
                assert top + sum(row.height + sizes.gap for row in rows) <= height + 0.01
                assert all(sum(panel.width for panel in row.panels) <= width for row in rows)


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize(
    ("kind", "seed", "language"),
    [("find", 57, "en"), ("find", 69, "de"), ("most", 28, "fr"), ("find", 2062, "es")],
)
def test_a_usual_sheet_is_one_page_even_with_a_second_row_of_dice(kind, seed, language, paper):
    pdf = printed(kind=kind, seed=seed, language=language, paper=paper, key="none")
    assert max(len(td.from_code(code).dice) for code in CODE.findall(pdf.text)) > 6
    assert [len(CODE.findall(text)) for text in pdf.texts] == [12]


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize(
    "options",
    [
        {"kind": "mixed", "level": 5, "faces": 200, "count": 6, "key": "worked", "language": "de"},
        {"kind": "mixed", "level": 5, "faces": 200, "count": 6, "large_print": True},
        {"operation": "add", "level": 5, "faces": 20, "names": ["W" * 200, "Bo"], "title": "M" * 200},
        {"kind": "facts", "tables": 12, "address": "http://" + "w" * 110},
    ],
)
def test_no_ink_falls_where_a_printer_cannot_reach(paper, options):
    need("pdftoppm")
    pdf = td.worksheet(seed=1, paper=paper, **options).pdf
    # 25.4 dots an inch is a dot a millimetre.
    pages = subprocess.run(["pdftoppm", "-gray", "-r", "25.4"], input=pdf, capture_output=True, check=True)
    found = list(re.finditer(rb"P5\n(\d+) (\d+)\n255\n", pages.stdout))
    assert len(found) >= 3
    for page in found:
        width, height = int(page[1]), int(page[2])
        rows = [pages.stdout[page.end() + y * width :][:width] for y in range(height)]
        edge = b"".join([*rows[:7], *rows[-7:], *(row[:7] + row[-7:] for row in rows)])
        assert set(edge) == {255}


def test_a_sheet_passes_the_checks_for_universal_access(monkeypatch):
    compile_ = typst.compile

    def strictly(source, **options):
        if options["format"] != "pdf":
            return compile_(source, **options)
        return compile_(source, pdf_standards="ua-1", timestamp=0, **options)

    monkeypatch.setattr(typst, "compile", strictly)
    assert b"pdfuaid" in td.worksheet(kind="mixed", count=6, key="worked", names=["Ada", "Bo"]).pdf


def test_a_notebook_shows_the_first_page_and_a_link_and_keeps_the_title_as_text():
    shown = td.worksheet(title="<b>Year 4</b>", count=2)._repr_html_()
    assert "<b>" not in shown
    assert 'href="data:application/pdf;base64,JVBER' in shown
    assert 'src="data:image/png;base64,iVBOR' in shown
