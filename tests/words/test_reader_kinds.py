"""One list, saved in every way that we know of, reads the same."""

import csv
import json
from pathlib import Path

import pytest

import tendice_edu as td
from tests.spreadsheets.makers import as_csv, open_spreadsheet, web_page, word_document, workbook

SAMPLES = Path(__file__).parent.parent / "samples" / "word-lists"
EXPECTED = [tuple(each.values()) for each in json.loads((SAMPLES / "expected.json").read_bytes())]
LISTS = {
    "fr": EXPECTED,
    "de": [
        *[
            ("Kürbis", "pumpkin"),
            ("Straße", "street, road"),
            ("Öl", "oil"),
            ("null", "zero"),
            ("U-Bahn", "tube"),
        ],
        *[
            ("Übung", "exercise"),
            ("Fußball", "football"),
            ("Käfer", "beetle"),
            ("Wort", "word"),
            ("Hund", "dog"),
        ],
    ],
    "es": [
        *[
            ("¿qué tal?", "how are you?"),
            ("la cigüeña", "stork"),
            ("el año", "year"),
            ("¡hola!", "hello, hi"),
        ],
        *[("el lápiz", "pencil"), ("no", "no"), ("la lección", "lesson"), ("inglés", "English")],
    ],
    "en": [
        *[("true", "vrai"), ("null", "nul"), ("None", "aucun"), ("NaN", "pas un nombre"), ("N/A", "s.o.")],
        *[
            ("to wait", "attendre, espérer"),
            ("T-shirt", "le tee-shirt"),
            ("front", "devant"),
            ("word", "le mot"),
        ],
    ],
}


def lines(pattern, end="\n"):
    return lambda pairs: end.join(
        pattern.format(word, meaning, n=n, a=chr(96 + n)) for n, (word, meaning) in enumerate(pairs, 1)
    )


def under(*top, **dialect):
    return lambda pairs: as_csv([*top, *pairs], **dialect)


def mixed(*patterns):
    return lambda pairs: "\n".join(patterns[n % len(patterns)].format(*pair) for n, pair in enumerate(pairs))


def halves(pairs):
    half = (len(pairs) + 1) // 2
    return [
        [*pair, "", *(pairs[half + n] if half + n < len(pairs) else ())]
        for n, pair in enumerate(pairs[:half])
    ]


SEPARATORS = [
    "\t",
    ";",
    "; ",
    " ; ",
    "|",
    " | ",
    " - ",
    " – ",
    "–",
    " — ",
    " = ",
    "=",
    ": ",
    " : ",
    ":",
    " -> ",
]
SEPARATORS += [" → ", " => ", " / ", "::", "##", " ...... ", "    ", "\t\t", " \t ", "\u00a0–\u00a0", " -- "]
MARKERS = ["{n}. ", "{n}.", "{n}) ", "({n}) ", "{n} ", "{n}.\t", "{n}\t", "{n} - ", "{n}: ", "{a}) ", "{a}. "]
MARKERS += ["- ", "-", "* ", "• ", "•\t", "\uf0b7\t", "o\t", "– ", "  ◦ ", "- [ ] ", "\t"]
HEADERS = [
    *[("Word", "Translation"), ("MOT", "TRADUCTION"), ("palabra ", " traducción"), ("Wort", "Übersetzung")],
    *[("Term", "Definition"), ("Front", "Back"), ("Vokabel", "Bedeutung"), ("Término", "Significado")],
    *[("Mots", "Sens"), ("Word:", "Meaning:"), ("Vorderseite", "Rückseite"), ("Vocabulary", "What it means")],
    *[("Target language", "Translation(s)"), ("Mot", "Word"), ("New word", "My translation")],
]
TITLES = [
    "Unit 4",
    "Unité 4 : les animaux",
    "Lektion 3 – Tiere",
    "Vocabulario, unidad 2",
    "# Week 2",
    "Our words",
]

KINDS = {
    **{f"separator {mark!r}": lines("{}" + mark + "{}") for mark in SEPARATORS},
    **{f"marker {mark!r}": lines(mark + "{} – {}") for mark in MARKERS},
    **{f"marker {mark!r} with tabs": lines(mark + "{}\t{}") for mark in ["{n}. ", "•\t", "{n}\t", "- "]},
    **{
        f"line end {end!r}": lines("{}\t{}", end)
        for end in ["\r", "\r\n", "\r\r\n", "\n\n", "\u2028", "\x0b"]
    },
    **{f"header {header}": under(header, delimiter=";") for header in HEADERS},
    **{f"title {title}": lambda p, t=title: f"{t}\n\n" + lines("{} - {}")(p) for title in TITLES},
    **{f"close title {title}": lambda p, t=title: f"{t}\n" + lines("{}\t{}")(p) for title in TITLES},
    **{f"CSV title {title}": under([title, ""], ["", ""]) for title in TITLES},
    **{
        f"cards {a!r} {b!r}": lines("{}" + a + "{}", b)
        for a, b in ["\t;", ",;", (" - ", ";"), "\t|", ("\t", "##")]
    },
    "plain CSV": under(),
    "unquoted commas": lines("{},{}"),
    "unquoted commas under a header": lambda p: "word,translation\n" + lines("{},{}")(p),
    "comma and space": lines("{}, {}"),
    "comma, space and quotes": lines('"{}", "{}"'),
    "single quotes": lines("'{}';'{}'"),
    "all quoted": under(("word", "translation"), quoting=csv.QUOTE_ALL),
    "quoted tabs": under(delimiter="\t", quoting=csv.QUOTE_ALL),
    "sep line": lambda p: "sep=;\n" + under(delimiter=";")(p),
    "empty columns": lambda p: as_csv([["", "", *pair, "", ""] for pair in p] + [[""] * 6] * 30),
    "brackets": lines("{} ({})"),
    "bold Markdown": lines("{n}. **{}** – {}"),
    "Markdown table": lambda p: "| Word | Meaning |\n|---|:--|\n" + lines("| {} | {} |")(p),
    "code fence": lambda p: "```csv\n" + as_csv(p) + "```\n",
    "underlined title": lambda p: "Animals and more\n=======\n" + lines("{} = {}")(p),
    "mixed separators": mixed("{} - {}", "{} = {}", "{}: {}", "{} – {}", "{} - {}", "{}\t{}"),
    "a typed line among tabs": mixed("{}\t{}", "{}\t{}", "{}\t{}", "{} - {}"),
    "uneven tabs": mixed("{}\t\t{}", "{}\t{}", "{}\t\t\t{}"),
    "uneven spaces": mixed("{} - {}", "{} - {}", "{}  -  {}", "{}- {}"),
    "typed header": lambda p: "Word - Meaning\n" + lines("{n}. {} - {}")(p),
    "name and date": lambda p: "Name: ________\nDate: 12/03/2024\n\n" + lines("{} – {}")(p),
    "semicolon at each end": lines("{}\t{};"),
    "two-line cards": lines("{}\n{}", "\n\n"),
    "export details": under(["Exported by", "Admin"], ["Date", "2024-03-01"], [], ["Word", "Translation"]),
    "two header rows": under(["Vocabulary", "Details"], ["Word", "Translation"]),
    "header repeated": lambda p: as_csv([("Word", "Meaning"), *p[:4], ("Word", "Meaning"), *p[4:]]),
    "header sorted down": lambda p: as_csv([*p[:6], ("Word", "Meaning"), *p[6:]]),
    "columns reversed": lambda p: as_csv([("Translation", "Word"), *(pair[::-1] for pair in p)]),
    "more columns": lambda p: as_csv(
        [
            ("No.", "Example", "Word", "Checked", "Meaning"),
            *((n, f"A {n}.", w, "x", m) for n, (w, m) in enumerate(p)),
        ]
    ),
    "row numbers": lambda p: as_csv((n, *pair) for n, pair in enumerate(p, 1)),
    "topic first": lambda p: as_csv(("Spring", *pair) for pair in p),
    "side by side": lambda p: workbook([["Word", "Meaning", None, "Word", "Meaning"], *halves(p)]),
    "across the page": lambda p: workbook(zip(("Word", "Translation"), *p, strict=True)),
    "workbook": workbook,
    "unknown bold header": lambda p: workbook([("To learn", "It is"), *p], bold=[1]),
    "typed into one column": lambda p: workbook([line] for line in lines("{n}. {} – {}")(p).split("\n")),
    "CSV in one column": lambda p: workbook(line.split(",") for line in lines("{};{}")(p).split("\n")),
    "notes sheet first": lambda p: workbook(Notes=[["Read me"], ["Learn these by Friday."]], Words=p),
    "hidden sheet first": lambda p: workbook(Old=[("a", "b")] * 30, Words=p, hidden=["Old"]),
    "LibreOffice": open_spreadsheet,
    "Word table": lambda p: word_document(["Unit 4"], [("Word", "Meaning"), *p]),
    "Word paragraphs": lambda p: word_document(lines("{}\t{}")(p).split("\n")),
    "web page": web_page,
    "old Anki": lines('<div>{}</div>\t<span style="a:b;c:d">{}</span><br><img src="x.png">'),
    "Anki with semicolons": lambda p: "#separator:Semicolon\n#html:true\n" + lines('"<i>{}</i>&nbsp;";{}')(p),
    "Anki with columns": lambda p: (
        "#separator:tab\n#columns:Tags\tFront\tBack\n#tags column:1\n" + lines("t{n}\t{}\t{}")(p)
    ),
    "Anki cards": lines('"<style>.card {{ a: b; }}</style>{0}"\t"{0}<hr id=answer>{1}"'),
    "printed JSON": lambda p: json.dumps([{"word": word, "translation": meaning} for word, meaning in p]),
    "garbled UTF-8": lambda p: as_csv(p).encode().decode("cp1252"),
    **{
        f"encoding {name}": lambda p, name=name: as_csv(p, delimiter=";").encode(name)
        for name in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
    },
    "two encodings": lambda p: as_csv(p[:4]).encode() + as_csv(p[4:]).encode("cp1252"),
}


def pairs_of(words):
    return [(entry.word, entry.translation) for entry in words.entries]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("[!.]*")), ids=lambda path: path.name)
@pytest.mark.parametrize("language", ["fr", None])
def test_each_sample_reads_as_expected(path, language):
    words = td.read_words(path, language=language)
    assert (pairs_of(words), words.language) == (EXPECTED, "fr")
    assert all("title" in note for note in words.notes)


@pytest.mark.parametrize("kind", KINDS)
def test_each_way_of_saving_reads_the_same(kind):
    for language, pairs in LISTS.items():
        content = KINDS[kind](pairs)
        words = td.read_words(content.encode() if isinstance(content, str) else content, language)
        assert pairs_of(words) == pairs, (content, words.notes)


@pytest.mark.parametrize(
    "kind",
    [
        *(lines(mark + "{}") for mark in ["", *MARKERS]),
        *(lines("{}", end) for end in [", ", ",", ";", "; ", "\t", ",\n", "\n\n", " | "]),
        *(
            lambda p, t=title: f"{t}\n\n" + lines("{}")(p)
            for title in [*TITLES, "Words", "Français", "Animals:"]
        ),
        lambda p: "word\n" + lines("{}")(p),
        lambda p: "Animals\n" + lines("{n}. {}")(p),
        lambda p: as_csv([("Word", "Translation"), *((word, "") for word, _meaning in p)]),
    ],
)
def test_words_with_no_translations(kind):
    for language, pairs in LISTS.items():
        words = td.read_words(kind(pairs).encode(), None if "Français" in kind(pairs) else language)
        assert pairs_of(words) == [(word, None) for word, _meaning in pairs], kind(pairs)
