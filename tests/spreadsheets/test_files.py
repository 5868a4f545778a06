import csv
import io
import random
from pathlib import Path

import pytest

from tendice_edu import FileError, TenDiceError
from tendice_edu.locales import speaking
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.class_list import read_class_list
from tendice_edu.spreadsheets.delimited import Dialect, split_text
from tendice_edu.spreadsheets.encodings import decode
from tendice_edu.spreadsheets.export import csv_bytes, unguarded
from tests.spreadsheets.makers import archive, as_csv, edited, open_spreadsheet, workbook

WESTERN = ["cp1252", "mac_roman", "cp850", "iso8859_15"]


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("Chloé Léa Hélène François Noël Anaïs", WESTERN),
        ("Jürgen Müller Jörg Weiß Käthe Özlem", WESTERN),
        ("José María Muñoz Íñigo Raúl Ramón", WESTERN),
        ("le café, tea", WESTERN),
        ("die Tür, door", WESTERN),
        ("el niño, boy", WESTERN),
        ("la fenêtre; le père; où; là", WESTERN),
        ("Søren Åsa Björk João Zoë Siân Niccolò", ["cp1252", "mac_roman"]),
        ("l’école – school\n• le cœur – “heart”…", ["cp1252", "mac_roman"]),
        ("le cœur, la sœur, l'été", ["cp1252", "iso8859_15"]),
        ("Łukasz Michał Małgorzata Wiśniewski Dąbrowska", ["cp1250", "iso8859_2"]),
        ("Jiří Dvořák Tomáš Kateřina Černý", ["cp1250", "iso8859_2"]),
        ("Ayşe Çağla Işık Gül İbrahim Yılmaz", ["cp1254"]),
        ("Иван Петров Мария Ольга Дмитрий", ["cp1251", "koi8_r", "cp866"]),
        ("кошка,cat\nсобака,dog", ["cp1251"]),
        ("Олена Їжак Андрій Софія", ["cp1251"]),
        ("Ελένη Γιώργος Νίκος Μαρία Δημήτρης", ["cp1253", "iso8859_7"]),
        ("γάτα,cat\nσκύλος,dog", ["cp1253"]),
        ("שרה דוד אברהם מרים יוסף", ["cp1255"]),
        ("محمد فاطمة أحمد ليلى يوسف", ["cp1256"]),
        ("さくら\n田中 太郎\nやまだ はなこ\n鈴木 一郎", ["cp932"]),
        ("王小明\n李华\n张伟\n刘洋\n陈静\n杨丽", ["gb18030"]),
        ("김민준\n이서연\n박지훈\n최수아\n정하은", ["cp949"]),
    ],
)
def test_an_unmarked_encoding_is_worked_out(text, encodings):
    assert {name: decode(text.encode(name))[0] for name in encodings} == dict.fromkeys(encodings, text)


def test_a_guess_at_the_encoding_is_reported():
    assert decode("l’école".encode("cp1252"))[1] == []
    assert "“Иван”" in decode("Иван Петров".encode("cp1251"))[1][0]


def test_cells_come_back_as_the_csv_module_wrote_them():
    chance = random.Random(2)
    for _ in range(300):
        delimiter = chance.choice(",;\t|")
        cell = lambda: "a" + "".join(chance.choices('ab ,;\t|"', k=6)) + chance.choice(["", "\nb"])  # noqa: E731
        rows = [(cell(), cell(), cell()) for _ in range(4)]
        sheet = split_text(
            as_csv(rows, delimiter=delimiter),
            Dialect(lambda cells: False, separator=delimiter),
            Budget("list"),
        )
        assert [row.cells for row in sheet.rows] == rows


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\n" * (3 * 2**20), "larger than 5 MB"),
        (archive({"xl/sharedStrings.xml": b" " * (51 * 2**20)}), "unpacks to over 50 MB"),
        (open_spreadsheet([("a", "b")], repeats=10**9), "over 500\u00a0000 rows"),
        (workbook([["Ada"]])[:-200], "damaged"),
        (edited(workbook([["Ada"]]), "</sheetData>", ""), "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old Excel or Word file, or has a password"),
        (b"%PDF-1.7", "is a PDF"),
        (rb"{\rtf1 Ada}", "rich text"),
        (archive({"collection.anki21": ""}), "Anki package"),
        (archive({"Index/Document.iwa": ""}), "Numbers or Pages"),
        (archive({"photo.jpg": ""}), "not a list"),
        (b"\x89PNG\r\n" + random.Random(1).randbytes(3000), "not a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(FileError, match=f"“list.csv” .*{cause}"):
        read_class_list(content, name="list.csv")


@pytest.mark.parametrize(
    "source", [None, 3, "", "Ada\nBo", "a\0b", "missing.csv", Path(), "~nobody-at-all/x"]
)
def test_a_bad_path_gets_a_message(source):
    with pytest.raises(TenDiceError):
        read_class_list(source)


def test_a_workbook_that_states_a_wrong_size_is_read_whole():
    content = edited(workbook([["Ada"], ["Bo"], ["Cy"]]), 'ref="A1:A3"', 'ref="A1:A1"')
    assert read_class_list(content).names == ("Ada", "Bo", "Cy")


def test_an_export_suits_the_excel_of_its_language():
    rows = [("Zoë", -3, 0.5, None, "a,b")]
    assert csv_bytes(rows) == '\ufeffZoë,-3,0.5,,"a,b"\r\n'.encode()
    with speaking("de"):
        assert csv_bytes(rows) == "\ufeffZoë;-3;0,5;;a,b\r\n".encode()


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_exported_cell_is_a_formula_whichever_separator_excel_expects(language, delimiter):
    texts = [
        "=1+1",
        "+1",
        "-ment",
        "@SUM(A1)",
        " =1",
        "\t=1",
        "\r=1",
        "a;=1",
        "a,=1",
        'a;"=1',
        "'=1",
        "＝1",
        "a\n=1",
    ]
    with speaking(language):
        content = csv_bytes([(text, text) for text in texts]).decode("utf-8-sig")
    cells = [
        cell for row in csv.reader(io.StringIO(content, newline=""), delimiter=delimiter) for cell in row
    ]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]
    if delimiter == {"en": ",", "de": ";"}[language]:
        assert [unguarded(cell) for cell in cells[::2]] == texts
