import datetime

import pytest

from tendice_edu import FileError, read_words
from tendice_edu.spreadsheets import budget
from tendice_edu.spreadsheets.class_list import read_class_list
from tendice_edu.text import tidy
from tests.spreadsheets.heavy import MOSTLY_EMPTY, REFUSED, REFUSED_AS_WORDS, SHARED
from tests.spreadsheets.makers import (
    docx,
    edited,
    ods,
    ods_row,
    web_page,
    word_document,
    workbook,
    xlsx,
    xlsx_row,
)


@pytest.mark.parametrize("case", [*REFUSED, *REFUSED_AS_WORDS])
def test_a_file_that_describes_too_much_is_refused_with_cause_and_cure(case):
    make, cause = (REFUSED | REFUSED_AS_WORDS)[case]
    content = make()
    for read in [read_words, read_class_list] if case in REFUSED else [read_words]:
        with pytest.raises(FileError, match=f"“list” .*{cause}.*(Copy just the list|save it again)"):
            read(content, name="list")


@pytest.mark.parametrize("case", MOSTLY_EMPTY)
def test_empty_rows_and_cells_cost_nothing(case):
    assert read_class_list(MOSTLY_EMPTY[case]()).names == ("Ada", "Bo")


@pytest.mark.parametrize(
    "make",
    [
        lambda names: "\n".join(names).encode(),
        lambda names: ", ".join(names).encode(),
        lambda names: word_document(names),
        lambda names: word_document(names[:5], [[name] for name in names[5:]]),
        lambda names: web_page([[name] for name in names]),
        lambda names: workbook([[f"{name};Lee"] for name in names]),
        lambda names: workbook(A=[[name] for name in names[:5]], B=[[name] for name in names[5:]]),
        lambda names: ods("".join(map(ods_row, names[:5])), "".join(map(ods_row, names[5:]))),
    ],
)
@pytest.mark.parametrize("read", [read_words, read_class_list])
def test_each_row_of_the_whole_file_counts_once(make, read, monkeypatch):
    monkeypatch.setitem(budget.LIMITS, "rows", 8)
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
    assert "Ada" in repr(list(getattr(found := read(make(names[:8])), "names", found)))
    with pytest.raises(FileError, match="over 8 rows"):
        read(make(names))


@pytest.mark.parametrize("read", [read_words, read_class_list])
def test_a_sheet_that_breaks_the_budget_is_not_just_passed_over(read, monkeypatch):
    monkeypatch.setitem(budget.LIMITS, "rows", 8)
    with pytest.raises(FileError, match="over 8 rows"):
        read(ods(ods_row("Ada"), ods_row("Bo", columns=20)))


def test_repeats_keep_their_places():
    content = ods(ods_row("", rows=900_000) + ods_row("", "chat", columns=2, rows=2))
    words = read_words(content, "fr", columns=(3, 4))
    assert [(entry.word, entry.translation) for entry in words] == [("chat", "chat")]
    assert "Row 900002 (“chat – chat”) is a duplicate of row 900001, so it was left out." in words.notes


def test_a_part_is_not_read_once_for_each_sheet():
    with pytest.raises(FileError, match="damaged"):
        read_class_list(edited(xlsx(xlsx_row(1, "Ada"), ""), "worksheets/2.xml", "worksheets/1.xml"))


def test_an_old_doctype_that_declares_nothing_is_allowed():
    assert read_class_list(docx("<w:p>Ada</w:p>", '<!DOCTYPE d SYSTEM "office.dtd">')).names == ("Ada",)


def test_a_pile_of_accents_is_cut_down():
    assert tidy("x" + "\u0316" * 1000 + "y") == "x" + "\u0316" * 200 + "y"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (SHARED, "le chat"),
        ('<c t="str"><f>A9</f><v>a_x000A_b</v></c>', "a b"),
        ('<c t="d"><v>2024-05-01T00:00:00</v></c>', "2024-05-01"),
        ("<c><v>0.30000000000000004</v></c>", "0.3"),
        ('<c r="B1"><f t="shared" si="0">C1</f><v>1</v></c><c r="C1"><f t="shared" si="0"/></c>', "=D1"),
    ],
)
def test_a_cell_reads_as_excel_shows_it(cells, expected):
    runs = "<r><t>le </t></r><r><t>chat</t></r><rPh><t>sha</t></rPh>"
    content = xlsx(f'<row><c t="inlineStr"><is><t>mot</t></is></c>{cells}</row>', strings=[runs])
    words = read_words(content, "fr", columns=(1, 1 + cells.count("</c>")))
    assert words.entries[0].translation == expected


def test_dates_count_from_the_workbooks_own_first_day():
    content = edited(
        workbook([["mai", datetime.date(2020, 5, 1)]]), "<workbookPr ", '<workbookPr date1904="1" '
    )
    assert read_words(content, "fr").entries[0].translation == "2024-05-02"


def test_the_note_on_other_sheets_does_not_repeat_a_long_name():
    content = edited(ods(ods_row("Ada"), ods_row("Bo")), '"S2"', f'"{"x" * 50_000}"')
    assert read_class_list(content).notes == (
        f"Only the sheet “S1” was read. The workbook also has “{'x' * 69}…”.",
    )
