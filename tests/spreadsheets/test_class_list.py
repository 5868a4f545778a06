import random
from contextlib import suppress

import pytest

from tendice_edu import FileError
from tendice_edu.spreadsheets.class_list import parse_class_list, read_class_list
from tests.spreadsheets.makers import as_csv, open_spreadsheet, web_page, word_document, workbook

PUPILS = [
    *[
        ("Zoë", "O’Brien"),
        ("José María", "García"),
        ("Sam", "Lee"),
        ("Sam", "Lee"),
        ("Anne-Sophie", "de la Tour"),
    ],
    *[("Jürgen", "Groß"), ("True", "Null"), ("Nan", "Page"), ("Bo", "Child")],
]
NAMES = tuple(" ".join(pupil) for pupil in PUPILS)
TURNED = [pupil[::-1] for pupil in PUPILS]
TITLES = [
    "Class 4B",
    "Year 4",
    "Mrs Okafor’s class",
    "CE2",
    "Klasse 3a",
    "4B",
    "Lista de alumnos, 3º A",
    "Robins",
]
TITLES += ["Maths 2024/25", "Liste des élèves"]


def listed(pattern="{}", end="\n"):
    return end.join(pattern.format(name, n=n, a=chr(96 + n)) for n, name in enumerate(NAMES, 1))


KINDS = {
    **{
        f"marker {mark!r}": listed(mark + "{}")
        for mark in ["", "{n}. ", "{n} ", "{n}\t", "{n},", "• ", "- ", "{a}) "]
    },
    **{
        f"end {end!r}": listed(end=end)
        for end in ["\r", "\r\n", "\n\n", ", ", ",", "; ", "\t", ",\n", ";;\n"]
    },
    **{f"title {title}": f"{title}\n\n{listed()}" for title in TITLES},
    **{f"title {title} over columns": as_csv([[title, ""], [], *PUPILS]) for title in TITLES},
    **{f"title {title} over a header": f"{title}\nName\n{listed()}" for title in TITLES},
    **{
        f"header {label}": f"{label}\n{listed()}"
        for label in [
            "NAME",
            "Names:",
            "Pupil",
            "Student name",
            "Nom de l’élève",
            "Alumno/a",
            "Schüler*innen",
            "Nombre y apellidos",
            "Child’s full name",
        ]
    },
    **{
        f"header {labels}": as_csv([labels, *PUPILS], delimiter=";")
        for labels in [
            ("First name", "Last name"),
            ("Forename", "Surname"),
            ("first_name", "last_name"),
            ("FirstName", "LastName"),
            ("Nombre", "Apellidos"),
            ("Name", "Surname"),
            ("Legal Forename", "Legal Surname"),
            ("Student First", "Student Last"),
        ]
    },
    **{
        f"header {labels}": as_csv([labels, *TURNED])
        for labels in [
            ("Nom", "Prénom"),
            ("NOM DE FAMILLE", "PRENOM(S)"),
            ("Name", "Vorname"),
            ("Nachname", "Vorname"),
            ("Apellido(s)", "Nombre"),
            ("Family name", "Given name"),
            ("Nom élève", "Prénom élève"),
        ]
    },
    "close title": f"Class 4B\n{listed()}",
    "two columns": as_csv(PUPILS),
    "tabs": as_csv(PUPILS, delimiter="\t"),
    "header and spaces": "First name, Last name\n" + "\n".join(map(", ".join, PUPILS)),
    "school export": as_csv(
        [
            ["Exported", "2024-09-01"],
            ["Teacher", "A. Smith"],
            [],
            ["ID", "Parent name", "Surname", "Forename", "User name", "Gender"],
        ]
        + [[n, "Pat Doe", *pupil, f"u{n}", "F"] for n, pupil in enumerate(TURNED)]
        + [["Total: 9"]]
    ),
    "no header, more columns": as_csv(
        [n, *pupil, "4B", "MF"[n % 2], f"p{n}@example.org"] for n, pupil in enumerate(PUPILS)
    ),
    "name and house": as_csv([name, ["Red", "Blue"][n % 2]] for n, name in enumerate(NAMES)),
    "name and class": listed("{}, 4B"),
    "footer": f"{listed()}\n\n9 pupils\nPage 1 of 1",
    "groups": "\n".join(["Group 1", *NAMES[:4], "", "Group 2", *NAMES[4:]]),
    "header repeated": as_csv(
        [("First name", "Surname"), *PUPILS[:4], ("First name", "Surname"), *PUPILS[4:]]
    ),
    "two header rows": as_csv([("Pupil", "Details"), ("First name", "Surname"), *PUPILS]),
    "side by side": as_csv(
        [
            ("No", "Name", "No", "Name"),
            *((n, a, n + 5, b) for n, (a, b) in enumerate(zip(NAMES[:5], [*NAMES[5:], ""], strict=True))),
        ]
    ),
    "a sentence": ", ".join(NAMES[:-1]) + " and " + NAMES[-1],
    "workbook": workbook(
        [[None, "Class 4B"], [], [None, "Prénom", "Nom"], *([None, *pupil] for pupil in PUPILS)]
    ),
    "bold title": workbook([["Little Owls"], *([name] for name in NAMES)], bold=[1]),
    "later sheet": workbook(Notes=[["Read me"], ["Updated in May"]], Class=PUPILS),
    "CSV in one column": workbook([["Vorname;Name"], *([";".join(pupil)] for pupil in PUPILS)]),
    "LibreOffice": open_spreadsheet(PUPILS),
    "Word": word_document(NAMES),
    "web page": web_page([("Surname", "First name"), *TURNED]),
    **{
        f"encoding {name}": listed().encode(name)
        for name in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"]
    },
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_way_of_saving_reads_the_same(kind):
    content = KINDS[kind]
    pupils = parse_class_list(content) if isinstance(content, str) else read_class_list(content)
    assert pupils.names == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["Ada"],
        ["Ada", "Bo"],
        ["Lovelace, Ada"] * 2,
        ["Lovelace, Ada", "García López, María José", "Lee, Sam"],
        ["Ada Lovelace", "Martin King, Jr.", "Bo", "Cy", "Di"],
        ["A. Smith", "C. Jones", "B. Lee"],
        ["#let x = <b>$1</b>", "=1+1", "Ada - Bo", "*Cy*", "a\\b", "@home"],
        ['Robert "Bobby" Tables', '"Jo" March', "O'Neil"],
        ["Pupil 1", "Pupil 2", "Pupil 3"],
        ["Sam 1", "Ada", "Sam 2", "Bo"],
        ["Ada", "Bo", "Kind", "Ben Set", "Name Le", "An", "De", "No"],
        ["Ελένη", "Дмитрий", "李明", "محمد", "🙂"],
        ["Year 4’s dice"],
        ["W" * 200, "Bo"],
    ],
)
def test_names_stay_as_typed(names):
    pupils = parse_class_list("\n".join(names))
    assert (list(pupils.names), pupils.notes) == (names, ())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('Name\n"Lovelace, Ada"\n"Lee, Sam"', ["Lovelace, Ada", "Lee, Sam"]),
        ("Name\nLovelace, Ada\nLee, Sam", ["Lovelace, Ada", "Lee, Sam"]),
        ("Apellido 1;Apellido 2;Nombre\nGarcía;López;Ana", ["Ana García López"]),
        ("First,Middle,Last\nAda,King,Lovelace\nBo,,\n,,Lee", ["Ada Lovelace", "Bo", "Lee"]),
        ("Name,First name,Last name\nX,Ada,Lovelace", ["Ada Lovelace"]),
        ("Prénom,Classe\nAda,CE2", ["Ada"]),
        ("Ada,\nBo,Lee\nCy,Young", ["Ada", "Bo Lee", "Cy Young"]),
        ("Ada\n\nBo\nCy\nDi", ["Ada", "Bo", "Cy", "Di"]),
        ("Фамилия,Имя\nПетров,Иван", ["Иван Петров"]),
        ("Όνομα;Επώνυμο\nΕλένη;Παππά", ["Ελένη Παππά"]),
        ("Names in 4B\nAda\nBo", ["Ada", "Bo"]),
        ("Ada,L\nBo,M\nCy,F\nDi,K", ["Ada L", "Bo M", "Cy F", "Di K"]),
        ("Ada Lee <a@example.org>; Bo Fox <b@example.org>", ["Ada Lee", "Bo Fox"]),
        (
            "Ada,Lee\nBo,Fox\nCy,Ng\nDi,Li\nName,Surname\nEd,Wu",
            ["Ada Lee", "Bo Fox", "Cy Ng", "Di Li", "Ed Wu"],
        ),
        ("Ada, Bo", ["Ada", "Bo"]),
        ("Ada, Bo, Cy,\nDi, Ed", ["Ada", "Bo", "Cy", "Di", "Ed"]),
    ],
)
def test_what_a_list_means(text, names):
    assert list(parse_class_list(text).names) == names


def test_what_is_left_out_is_reported():
    assert parse_class_list("Class 4B\nName,Age\nAda,8\n,9\nTotal: 1").notes == (
        "Row 1 (“Class 4B”) was read as a title.",
        "Row 4 (“9”) is not part of the list, so it was left out.",
        "Row 5 (“Total: 1”) is not part of the list, so it was left out.",
    )
    assert "lost letters" in parse_class_list("?ukasz\nAda").notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no names"),
        ("First name,Last name\n", "no names"),
        ("Ada Lovelace,Pat Doe\nBo Lee,Kim Lee", "not clear which columns"),
        ("Ada,Bo,Cy\nDi,Ed,Flo", "not clear which columns"),
        ("Boys,Girls\nBo,Ada\nCy,Di", "not clear which columns"),
        ("Class\n4B\n4B", "not clear which columns"),
        ("Who,Class,Age\nAda,4B,8", "not clear which columns"),
        ("Ada\n" + "x" * 201, "Row 2 .* too long"),
    ],
)
def test_a_list_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(FileError, match=cause):
        parse_class_list(text)


def test_any_text_gives_names_or_a_message():
    chance = random.Random(1)
    pieces = [*'\n\n\n\n\t,;"-:•1 #|', "Ada", "Bo Lee", "Name", "Surname", "Class 4", "2. ", "Age", " and "]
    for _ in range(500):
        with suppress(FileError):
            names = parse_class_list("".join(chance.choices(pieces, k=chance.randrange(1, 40)))).names
            assert all(name == name.strip() != "" for name in names)
