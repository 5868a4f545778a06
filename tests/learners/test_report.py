"""`tendice report`, read back from its text, JSON, CSV, HTML and PDF."""

import csv
import io
import json
import re
from html.parser import HTMLParser
from statistics import mean

import pypdf
import pytest

import tendice_edu as td
from tendice_edu.chance import Chance
from tendice_edu.cli import main
from tendice_edu.learners.report.sheets import class_set, sheet_for
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.report.summary import summarise
from tendice_edu.learners.store.records import Focus
from tendice_edu.puzzles.needs import needed_facts
from tests.learners.made_up import DICE, attempt, enrol, small_class, steady
from tests.oracle import all_removals

TRICKY_NAMES = ["=1+1", "@SUM(A1)", "<script>x</script>", "#let x = $1", "Zoë, O’Neil", "W" * 200]


@pytest.fixture
def folder(tmp_path):
    return small_class(tmp_path / "class")


@pytest.fixture
def report(capsys):
    def run(*words, status=0):
        assert main(["report", *map(str, words)]) == status
        return capsys.readouterr()

    return run


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def test_the_class_report_says_who_needs_help_with_what(folder, report):
    text = report(folder).out
    assert text.startswith(
        "Class report · 4 learners · 138 puzzles · All dates\n"
        "138 puzzles, 106 right unaided, 0 with help, 32 wrong."
    )
    groups, levels, stuck, mistakes = re.split("\nLevels|Who is stuck|Commonest mistakes", text)
    assert stuck.strip() == "Bo – Multiply, the last 12: 3 unaided, 0 with help, 9 wrong."
    assert "Adds when the card says “Multiply” – In 8 puzzles, most often by Bo." in mistakes
    assert "1. Work with you\n  Bo – Multiply: half or more are wrong." in groups
    assert "Di – Too few attempts to judge" in groups
    assert re.search(r"Di +\? +\? +\? +\?\n +2 \| 0 \| 0\n", levels)
    assert re.search(r"Ada +5\.0 +5\.0 +5\.0 +5\.0\n( +8 \| 0 \| 0){4}", levels)


def test_a_learner_report_has_missed_facts_and_next_steps(folder, report):
    text = report(folder, "--learner", " bo").out
    assert "8 × 7 = 56 (11 misses)" in text
    assert "Stuck: Multiply" in text
    assert "7 and 8 times tables" in text
    assert "Ada" not in text
    assert "Let them do 13 more puzzles." in report(folder, "--learner", "Di").out


def test_the_report_agrees_with_the_coach(folder, report):
    learners = {one["name"]: one for one in json.loads(report(folder, "--json").out)["learners"]}
    ratings = {name: skill["rating"] for name, skill in learners["Cy"]["skills"].items()}
    assert ratings == pytest.approx(td.Coach("Cy", folder).ratings, abs=0.005)
    assert max(ratings.values()) < min(skill["rating"] for skill in learners["Ada"]["skills"].values())
    assert (learners["Cy"]["attempts"], learners["Cy"]["correct"]) == (48, 36)
    assert learners["Di"]["skills"]["add"] == {
        "rating": None,
        "attempts": 2,
        "stuck": False,
        "unaided": 2,
        "helped": 0,
        "wrong": 0,
    }


def test_bad_files_are_named_and_do_not_stop_the_rest(folder, report, tmp_path):
    (folder / "photo.jsonl").write_bytes(bytes(range(256)))
    (folder / "empty.jsonl").touch()
    (folder / "future.jsonl").write_text('{"format": "tendice-progress", "version": 99}\n')
    with enrol(folder, "Cy", []).path.open("a") as file:
        file.write('{"id": "torn')
    output = report(folder, tmp_path / "lost.jsonl", "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for words in (
        "photo.jsonl",
        "empty.jsonl",
        "future.jsonl” comes from a newer",
        "lost.jsonl",
        "1 damaged",
    ):
        assert words in output.err
        assert words in page
    assert "4 learners" in page


def test_one_child_handing_in_twice_is_one_learner_and_two_sams_are_two(tmp_path):
    sam = enrol(tmp_path / "a", "Sam", [attempt(), attempt()])
    (tmp_path / "monday.jsonl").write_bytes(sam.export())
    enrol(tmp_path / "at home", "sam", [*sam.attempts, attempt()])
    sam.add([attempt()])
    enrol(tmp_path / "b", "Sam", [attempt()])
    enrol(tmp_path / "b", "Gone", [attempt()]).change(deleted=True)
    gathered = gather([tmp_path, tmp_path / "a"])
    assert [(one.name, one.total.tried) for one in gathered.learners] == [("Sam", 4), ("Sam 2", 1)]
    assert ["shown as “Sam 2”" in problem for problem in gathered.problems] == [True]
    assert [one.profile.name for one in gathered.deleted] == ["Gone"]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
def test_the_csv_opens_in_excel_and_holds_no_formula(folder, report, tmp_path, language, separator):
    for name in TRICKY_NAMES:
        enrol(folder, name, [attempt()])
    report(folder, "-o", tmp_path / "report.CSV", "--language", language)
    content = (tmp_path / "report.CSV").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert len({len(row) for row in rows}) == 1
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    by_name = {row[0].lstrip("'"): row for row in rows[1:]}
    assert set(by_name) == {"Ada", "Bo", "Cy", "Di", *TRICKY_NAMES}
    assert by_name["Ada"][1:3] == ["32", "32"]
    assert by_name["Ada"][5] == ("5.0" if language == "en" else "5,0")
    assert by_name["Di"][5:9] == [""] * 4


def test_the_page_is_self_contained_and_names_stay_text(folder, report, tmp_path):
    for name in TRICKY_NAMES:
        enrol(folder, name, steady(2))
    report(folder, "-o", tmp_path / "report.html")
    page, tags, texts, parser = (tmp_path / "report.html").read_text(encoding="utf-8"), [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(page)
    assert not {"script", "link", "img", "iframe"} & {tag for tag, _ in tags}
    assert all(attributes["href"].startswith("#") for _, attributes in tags if "href" in attributes)
    assert not re.search(r"url\(|@import", page)
    assert set(TRICKY_NAMES) <= set(texts)


def test_the_pdf_has_the_class_and_then_a_page_a_learner(folder, report, tmp_path):
    for name in TRICKY_NAMES:
        enrol(folder, name, steady(2))
    report(folder, "-o", tmp_path / "report.pdf", "--paper", "letter")
    pages = pages_of(tmp_path / "report.pdf")
    whole_class = " ".join(pages[:-10])
    assert all(words in whole_class for words in [*TRICKY_NAMES[:-1], "Who is stuck", "What to do tomorrow"])
    (own,) = [page for page in pages[-10:] if page.startswith("Bo ")]
    assert "8 × 7 = 56 (11 misses)" in own
    assert "Ada" not in own
    assert pypdf.PdfReader(tmp_path / "report.pdf").pages[0].mediabox.height == 792


def test_each_sheet_is_at_its_childs_level_with_their_weak_facts(folder):
    enrol(folder, "Cy", [attempt("multiply", False, 3, dice=(9, 6)), attempt("add", False, 3, dice=(9, 8))])
    enrol(folder, "Di", []).change(focus=Focus(tables=(5,)))
    learners = gather([folder]).learners
    sheets = dict(class_set(learners, 10, seed=1))
    # A fact that is being learnt comes among easier dice, and so only the other half is at the child's level.
    levels = {name: mean(one.level for one in sheet if one.kind != "find") for name, sheet in sheets.items()}
    assert levels["Ada"] > 4.5 > levels["Cy"] > levels["Bo"]
    for learner in learners[1:3]:
        assert levels[learner.name] == pytest.approx(mean(learner.judged.values()), abs=0.75)
    assert all(len({puzzle.identity for puzzle in puzzles}) == 10 for puzzles in sheets.values())

    def answers(name):
        return {(*puzzle.cards[0], dice) for puzzle in sheets[name] for _card, dice in puzzle.answer}

    def facts(name):
        return [fact.key for puzzle in sheets[name] for fact in needed_facts(puzzle)]

    assert {"6 × 9", "8 + 9"} <= {*facts("Cy")}
    assert "7 × 8" in facts("Bo")
    assert all(len(facts(name)) == len({*facts(name)}) for name in ("Ada", "Cy"))
    assert {operation for operation, *_ in answers("Di")} == {"multiply", "divide"}
    for puzzle in (one for puzzles in sheets.values() for one in puzzles if one.kind == "find"):
        assert {dice for _card, dice in puzzle.answer} == set(all_removals(puzzle.dice, *puzzle.cards[0]))


def test_the_printed_sheets_name_each_child_and_show_no_level(folder, report, tmp_path):
    assert "seed 3" in report(folder, "--sheets", tmp_path / "sheets.pdf", "--seed", 3, "--count", 6).out
    pages = pages_of(tmp_path / "sheets.pdf")
    for name, puzzles in class_set(gather([folder]).learners, 6, seed=3):
        own = next(page for page in pages if name in page.split())
        assert all(puzzle.code in own for puzzle in puzzles)
    assert not re.search("level|paddling|floating|swimming|diving", " ".join(pages), re.IGNORECASE)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "class/ada.jsonl"], "must end in .html, .pdf or .csv"),
        (["-o", "nowhere/report.csv"], "does not exist"),
        (["-o", "a.pdf", "--sheets", "a.pdf"], "a file each"),
        (["--learner", "Zed"], "No learner is called"),
        (["--sheets", "a.pdf", "--count", "0"], "from 1 to 40"),
    ],
)
def test_a_bad_request_gets_its_cure(folder, report, monkeypatch, words, message):
    monkeypatch.chdir(folder.parent)
    assert message in report(folder, *words, status=2).err


def test_with_no_progress_the_command_says_so(report, tmp_path):
    assert "No progress was found" in report(status=2).err
    assert "nowhere" in report(tmp_path / "nowhere", status=2).err


def test_a_few_lucky_answers_do_not_earn_a_hard_sheet():
    lucky = summarise("Di", [attempt(operation, True, 4) for operation in DICE], Focus())
    assert min(lucky.mastery.ratings.of.values()) > 3
    assert max(puzzle.level for puzzle in sheet_for(lucky, 8, Chance(1))) <= 2
