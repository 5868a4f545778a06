"""What the report claims: outcomes, guessing, groups, words, assignments, dates and the page for home."""

import csv
import io
import json
import random
import re
import shutil
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import combinations_with_replacement
from pathlib import Path

import pypdf
import pytest

import tendice_edu as td
from benchmarks.random_tapping import GUESSERS, OTHERS, is_called_a_guesser, puzzles_to_tap, records_of
from tendice_edu.cli import main
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.report import findings
from tendice_edu.learners.report.groups import groups_of
from tendice_edu.learners.report.home import home_page
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.report.span import ALL_DATES, presets
from tendice_edu.learners.report.summary import summarise, tally
from tendice_edu.learners.store.records import Ending, Focus, Occasion, Task, new_id
from tendice_edu.learners.store.register import Register
from tendice_edu.learners.task_records import by_place
from tendice_edu.screens.class_report import class_report
from tendice_edu.workspace import Workspace
from tests.learners.made_up import ADDS_FOR_MULTIPLY, DICE, attempt, enrol, small_class, steady
from tests.learners.screens import Visit

SAMPLES = Path(__file__).parents[1] / "samples"
HARD = list(combinations_with_replacement((9, 8, 7, 6), 2))


@pytest.fixture
def data(capsys):
    def run(*words):
        assert main(["report", "--json", *map(str, words)]) == 0
        return {one["name"]: one for one in json.loads(capsys.readouterr().out)["learners"]}

    return run


def download(visit, action):
    (file,) = visit.session.receive(
        {"action": action, "step": visit.session.page["step"], "fields": {"count": "8"}}
    )
    return file.content


def pages_in(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def rows_in(content):
    return {row["Learner"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}


def word(text, right=True, hints=0):
    occasion, wrong = Occasion(new_id(), "word-puzzles", 15), [] if right else ["non"]
    return recall_of(occasion, "fr", "a + b", text, [(text, right)], Ending.SOLVED, wrong, hints)


def at_the_top(hard_facts_right):
    def easy():
        return [attempt(operation, True, 5, dice=(12, 2)) for _round in range(12) for operation in DICE]

    return easy() + [attempt("multiply", hard_facts_right, 5, dice=dice) for dice in HARD] + easy() + easy()


def guesses():
    return [attempt(one, False, seconds=1, mistakes=[mistake]) for one, mistake in _WILD * 4]


_WILD = [
    (name, ADDS_FOR_MULTIPLY._replace(reason=why, used=None))
    for name, why in zip(DICE, ("one_die", "negative", "too_low", "remainder"), strict=True)
]


def test_unaided_helped_and_wrong_stand_apart_in_every_form(data):
    left_open = replace(attempt(correct=False, hints=2), ending=Ending.OPEN)
    skipped, paper = (
        replace(attempt(), skipped=True),
        replace(attempt(correct=False, seconds=None), source="paper"),
    )
    enrol(None, "Bo", [attempt(), *(attempt(hints=3) for _ in range(15)), skipped, paper, left_open])
    enrol(None, "Cy", [])
    figures = {name: data()["Bo"][name] for name in ("attempts", "correct", "unaided", "hints")}
    assert figures == {"attempts": 18, "correct": 17, "unaided": 1, "hints": 47}
    visit, said = Visit(class_report), "18 puzzles, 1 right unaided, 16 with help, 1 wrong. 47 hints taken."
    assert "Add: half or more need help." in visit.text
    assert said in visit.tap("show:class").text
    assert "! 1 | 16 | 1" in visit.text
    assert said in download(visit, "report:html").decode()
    assert said in pages_in(download(visit, "report:pdf"))[0]
    row = rows_in(download(visit, "report:csv"))["Bo"]
    assert [row[name] for name in ("Unaided", "With help", "Wrong", "Add: with help")] == [
        "1",
        "16",
        "1",
        "16",
    ]


def test_a_pupil_with_no_work_is_in_the_report_and_gets_a_sheet(data, tmp_path):
    teacher = Workspace.of_user().in_class("")
    Register(teacher).add(["Ada", "Bo"])
    for source in (teacher.shared, teacher.class_folder, teacher.pupils):
        assert [(name, one["attempts"]) for name, one in data(source).items()] == [("Ada", 0), ("Bo", 0)]
    assert [*data("--class", "my class")] == ["Ada", "Bo"]
    visit = Visit(class_report, workspace=teacher, seed=1)
    text = " ".join(pages_in(download(visit, "sheets")))
    (printed,) = Assignments(Classroom.of(teacher)).all()
    codes = [code for key in printed.pupils for code in printed.codes_for(key)]
    assert (printed.on_paper, len(codes), [code for code in codes if code not in text]) == (True, 16, [])
    visit.tap("learner:1", "delete")
    assert [pupil.name for pupil in Register(teacher).pupils()] == ["Ada"]


def test_simulated_guessers_are_told_from_the_slow_the_quick_and_the_mistaken():
    puzzles, luck = puzzles_to_tap(3, count=1), random.Random(3)
    children = [
        GUESSERS["taps at random"],
        *(OTHERS[name] for name in ("slow and struggling", "quick and right", "quick, adds for multiply")),
    ]
    for with_tries in (True, False):
        said = [
            [is_called_a_guesser(records_of(child, puzzles, luck, with_tries=with_tries)) for _ in range(4)]
            for child in children
        ]
        assert list(map(sum, said)) == [4, 0, 0, 0]


def test_no_time_is_no_evidence_and_one_idea_is_no_guess():
    assert is_called_a_guesser(guesses())
    assert not is_called_a_guesser([replace(one, seconds=None) for one in guesses()])
    assert not is_called_a_guesser(
        [attempt("multiply", False, seconds=1, mistakes=[ADDS_FOR_MULTIPLY]) for _ in range(20)]
    )
    assert not is_called_a_guesser(guesses() + steady(2, 1))
    assert is_called_a_guesser(guesses() + [replace(one, seconds=None) for one in steady(2)])


def test_a_guesser_gets_no_misconception_now_or_later(data):
    enrol(None, "Wen", steady(2) + guesses())
    enrol(None, "Was", guesses() + guesses() + steady(2))
    wen, was = data()["Wen"], data()["Was"]
    assert (wen["guessing"], wen["mistakes"], was["guessing"], was["mistakes"]) == (True, [], False, [])
    assert [step.partition(" – ")[0] for step in wen["next"]] == ["May be guessing"]
    visit = Visit(class_report)
    assert "May be guessing" in visit.text
    assert "No mistake has come up often yet." in visit.tap("show:mistakes").text


def test_there_are_always_three_groups_and_each_reason_is_true():
    histories = {
        "Too few attempts to judge.": [],
        "May be guessing.": guesses(),
        "Multiply: half or more are wrong.": steady(2) + [attempt("multiply", False) for _ in range(8)],
        "Three or more facts to learn": at_the_top(False),
        "At the top level": at_the_top(True),
        "Not yet shown to know the hardest": at_the_top(True)[:48],
        "Words (Français): at least four in five are unaided.": [word("le chat") for _ in range(8)],
    }
    sorts, luck = (
        [summarise(reason, records, Focus()) for reason, records in histories.items()],
        random.Random(1),
    )
    for _class in range(200):
        learners = luck.choices(luck.sample(sorts, luck.randint(1, len(sorts))), k=luck.randint(1, 12))
        groups = groups_of(learners)
        assert len(groups) == min(3, len(learners))
        assert sorted(one.name for group in groups for one in group.members) == sorted(
            one.name for one in learners
        )
        for group in groups:
            assert all(
                findings.reason(part).startswith(one.name) for part in group.parts for one in part.members
            )
            are_ready = {one.name.startswith(("At the top", "Words")) for one in group.members}
            assert are_ready == {"Ready for a challenge" in findings.group_title(1, group)}


def test_a_child_who_fails_the_hard_facts_is_shown_them_and_is_never_ready(data):
    enrol(None, "Dara", at_the_top(False))
    dara = data()["Dara"]
    assert min(skill["rating"] for skill in dara["skills"].values()) > 4.5
    assert {dara["facts"][f"{small} × {large}"] for large, small in HARD} == {"learning"}
    assert (dara["facts"]["2 × 12"], "challenge" in " ".join(dara["next"])) == ("known", False)
    assert Visit(class_report).tap("learner:0").session.page["html"].count("td-fact-grid") == 1


def test_a_groups_buttons_set_and_print_the_work_that_it_needs():
    small_class(None)
    classroom = Classroom.of(Workspace.of_user())
    bo = next(member.key for member in classroom.members() if member.name == "Bo")
    visit = Visit(class_report, seed=1).tap("set_work:0")
    (work,) = Assignments(classroom).all()
    assert (work.pupils, work.activity, work.options) == ((bo,), "practice", {"operation": "multiply"})
    assert ("is set for Bo." in visit.text, visit.offers("set_work:0")) == (True, False)
    assert "Bo" in pages_in(download(visit, "print_work:0"))[0]
    printed = Assignments(classroom).all()[0]
    assert {td.from_code(code).cards[0].operation for code in printed.codes_for(bo)} == {"multiply"}
    assert "Begun by 0 of 1" in visit.tap("show:work").text
    assert "Bo" in visit.tap("assignment:0").text


def test_a_class_that_does_only_words_has_a_report_and_groups(data):
    enrol(None, "Ada", [word("le chat") for _ in range(8)])
    enrol(None, "Bo", [word("le chien", right=False) for _ in range(8)])
    enrol(None, "Cy", [word("le chien", number % 3 < 2, hints=int(number == 0)) for number in range(9)])
    assert [one["words"] for one in data().values()][:2] == [
        {"fr": {"le chat": "known"}},
        {"fr": {"le chien": "learning"}},
    ]
    visit = Visit(class_report, seed=1)
    assert re.search(
        "Work with you.*Bo.*Practise words.*le chien.*Cy.*Ready for a challenge.*Ada", visit.text
    )
    assert "le chien (2 learners)" in visit.tap("show:words").text
    assert rows_in(download(visit, "report:csv"))["Cy"]["Words (Français): with help"] == "1"
    visit.tap("show:tomorrow", "set_work:1")
    assert "Word puzzles" in pages_in(download(visit, "print_work:1"))[0]
    printed, on_screen = Assignments(Classroom.of(Workspace.of_user())).all()
    assert (printed.on_paper, on_screen.options["pack"], on_screen.pupils) == (True, "fr-a1", printed.pupils)


def test_assignments_are_counted_as_on_the_grid(data):
    luck, task = random.Random(1), Task("t1", "=Homework", 20)
    records = [
        replace(
            attempt(correct=luck.random() < 0.6, hints=luck.randint(0, 1)),
            task=task,
            place=luck.randrange(22),
            source=luck.choice(["paper", "puzzles"]),
        )
        for _ in range(30)
    ]
    enrol(None, "Ada", records)
    enrol(None, "Bo", [])
    Assignments(Classroom.of(Workspace.of_user())).keep(Assignment(task.title, "puzzles", 20, id=task.id))
    expected = tally([*by_place(task, records).values()])
    ada, bo = (
        [(one["title"], one["done"], one["right"]) for one in each["assignments"]] for each in data().values()
    )
    assert (ada, bo) == ([("=Homework", expected.tried, expected.right)], [("=Homework", 0, 0)])
    row = rows_in(download(Visit(class_report), "report:csv"))["Ada"]
    assert [row[f"'=Homework: {name}"] for name in ("done", "right")] == [
        str(expected.tried),
        str(expected.right),
    ]


def on_paper(right, wrong=0):
    marks = [True] * right + [False] * wrong
    return [replace(attempt(correct=mark, seconds=None), source="paper") for mark in marks]


def reasons(**histories):
    learners = [summarise(name, records, Focus()) for name, records in histories.items()]
    return " ".join(str(one) for section in findings.tomorrow(learners) for one in section.findings)


def test_guessing_gives_its_own_figures_until_a_good_sheet_ends_it():
    figures = "Very fast and wrong: 16 of the last 16 timed answers."
    for right, wrong in ((7, 0), (8, 4)):
        dev = summarise("Dev", steady(2) + guesses() + on_paper(right, wrong), Focus())
        assert findings.tomorrow([dev])[0].findings[0].detail == f"May be guessing. {figures}"
        assert figures in findings.class_trouble([dev]).findings[0].detail
        assert figures in findings.next_steps(dev)[0].detail
    assert "guessing" not in reasons(Dev=guesses() + on_paper(11, 1))
    assert "guessing" not in reasons(Dev=guesses() + on_paper(12) + [attempt()])
    assert figures in reasons(Dev=guesses() + on_paper(12) + guesses())
    assert "added together: 32 of their last 32" in reasons(**{name: guesses() for name in "ABCD"})


def test_a_fact_missed_only_by_guessing_is_not_one_to_teach():
    def tricky(*later):
        records = guesses() + on_paper(12) + [attempt("multiply", False, dice=dice) for dice in later]
        return [fact.key for fact in summarise("Dev", records, Focus()).tricky]

    assert (tricky(), tricky((8, 7))) == ([], ["7 × 8"])


def test_the_latest_answers_decide_between_close_levels():
    records = [attempt(one, hints=int(one == "multiply" and turn < 3)) for turn in range(8) for one in DICE]
    ben = summarise("Ben", records, Focus())

    def with_multiply_at(level):
        levels = {"add": 4.0, "subtract": 4.0, "multiply": level, "divide": 3.2}
        return replace(ben, skills={key: replace(one, rating=levels[key]) for key, one in ben.skills.items()})

    assert [with_multiply_at(level).weakest for level in (3.2, 3.6, 3.8)] == [
        "multiply",
        "multiply",
        "divide",
    ]
    assert "More multiplying" in str(home_page(with_multiply_at(3.3), ALL_DATES, "en"))
    pair = groups_of([with_multiply_at(3.3)] * 6)[-1].parts[0]
    count = len(pair.members)
    assert f"added together: {5 * count} unaided, {3 * count} with help" in findings.reason(pair)


@pytest.mark.parametrize("dates", [{}, {"until": "2025-08-01"}])
def test_work_is_set_while_the_same_work_is_open_and_unfinished(dates):
    journal = enrol(None, "Bo", steady(2) + [attempt("multiply", False) for _ in range(8)])
    store = Assignments(Classroom.of(Workspace.of_user()))

    def can_set(**other):
        return Visit(class_report, **dates | other).offers("set_work:0")

    first, second = Visit(class_report, **dates), Visit(class_report, **dates)
    first.tap("set_work:0")
    second.tap("set_work:0")
    (work,) = store.all()
    assert (can_set(), can_set(until="2025-01-01")) == (False, True)
    store.change(work.id, closed=True)
    assert can_set()
    store.change(work.id, closed=False)
    done = [replace(attempt("multiply", False), task=work.task, place=at) for at in range(work.total)]
    journal.add(on(1, *done[:-1]))
    assert not can_set()
    journal.add(on(2, done[-1]))
    assert can_set()


def test_missed_facts_are_a_need_before_there_is_a_level():
    misses = [attempt("multiply", False, dice=dice) for dice in HARD[:3]]
    assert reasons(Ann=misses).startswith("Ann – Three or more facts to learn, such as")
    assert reasons(Ann=misses[:2]) == "Ann – Too few attempts to judge."


def test_word_work_is_known_to_be_set():
    enrol(None, "Bo", [word("le chien", right=False) for _ in range(8)])
    assert "Work is set" in Visit(class_report).tap("set_work:0").reloaded().text


def test_a_few_words_are_stuck_or_too_few_to_judge(data):
    enrol(None, "Emma", [word(f"mot{number}", number == 4) for number in range(5)])
    enrol(None, "Zoe", [word("le chat"), word("le chien", right=False)])
    text = Visit(class_report).tap("show:words").text
    assert re.search(r"Emma0/5 ! 1 \| 0 \| 4Zoe\? 1 \| 0 \| 1.*Who is stuckEmma", text)
    assert "mot0, mot1, mot2 and mot3" in " ".join(data()["Emma"]["next"])
    assert "le chien" in " ".join(data()["Zoe"]["next"])
    said = findings.class_trouble([summarise("Cy", steady(3), Focus()), summarise("Di", [], Focus())])
    assert said.otherwise == "Nobody is known to be stuck. Too few attempts to judge: Di."


def test_assignments_with_one_title_are_told_apart(data):
    journal = enrol(None, "Ada", [])
    enrol(None, "Bo", [])
    classroom = Classroom.of(Workspace.of_user())
    ada, bo = (member.key for member in classroom.members())
    given = [("Sums", (ada, bo)), ("Sums", (bo,)), ("Sums (1)", None), ("7 times table", None)]
    for day, (title, pupils) in enumerate(given, 1):
        made = datetime(2025, 9, day, tzinfo=UTC)
        Assignments(classroom).keep(Assignment(title, "puzzles", 2, pupils=pupils, id=f"t{day}", made=made))
    journal.add([replace(attempt(correct=False, dice=(3, 5)), task=Task("t1", "Sums", 2))])
    visit = Visit(class_report)
    content = download(visit, "report:csv")
    headings, row = next(csv.reader(io.StringIO(content.decode()))), rows_in(content)["Ada"]
    assert len(set(headings)) == len(headings)
    assert [row[f"Sums ({number}): done"] for number in (1, 2, 3)] == ["0", "1", ""]
    assert (row["Facts being learnt"], row["Which facts are being learnt"]) == ("1", "3 + 5")
    assert "Sums (2)Begun by 1 of 2, finished by 0. In all, 1 answer," in visit.tap("show:work").text
    assert "Sums (2) – 1 of 2 done" in visit.tap("show:tomorrow", "learner:0").text
    assert [one["title"] for one in data()["Bo"]["assignments"]].count("Sums") == 2


@pytest.mark.parametrize(("ending", "done"), [(Ending.OPEN, 0), (Ending.SHOWN, 1)])
def test_a_miss_that_can_still_be_put_right_is_wrong_but_not_done(data, ending, done):
    missed = attempt(correct=False, mistakes=[ADDS_FOR_MULTIPLY])
    enrol(None, "Ada", [replace(missed, task=Task("t", "Sums", 1), ending=ending)])
    assert f"Begun by 1 of 1, finished by {done}." in Visit(class_report).tap("show:work").text
    [work] = data()["Ada"]["assignments"]
    assert (work["done"], work["wrong"]) == (done, 1)


def test_a_sheet_that_leads_the_way_adds_no_hints_taken():
    led = replace(attempt(hints=1), source="paper")
    assert summarise("Ada", [led, attempt(hints=2)], Focus()).hints == 2


def on(day, *records):
    noon = datetime(2025, 9, day, 12).astimezone(UTC)
    return [replace(one, time=noon + timedelta(seconds=place)) for place, one in enumerate(records)]


def test_any_dates_count_only_their_own_work(data, tmp_path):
    folder = tmp_path / "class"
    enrol(
        folder,
        "Ada",
        on(1, attempt(), attempt()) + on(2, attempt(correct=False, hints=1)) + on(9, attempt(dice=(9, 8))),
    )
    spans = {
        ("--to", "2025-09-01"): (2, 0),
        ("--from", "2025-09-02"): (2, 1),
        ("--from", "2025-09-03", "--to", "2025-09-08"): (0, 0),
    }
    for words, counts in spans.items():
        ada = data(folder, *words)["Ada"]
        assert ((ada["attempts"], ada["hints"]), "8 + 9" in ada["facts"]) == (counts, "--to" not in words)
    visit, dates = (
        Visit(class_report, folder=folder, since=date(2025, 9, 2), until="2025-09-08"),
        "From 2025-09-02 to 2025-09-08",
    )
    assert dates in download(visit, "report:html").decode()
    assert dates in pages_in(download(visit, "report:pdf"))[0]
    assert [rows_in(download(visit, "report:csv"))["Ada"][name] for name in ("Dates", "Puzzles")] == [
        dates,
        "1",
    ]
    visit.tap("show:class").tap("preset", dates="other")
    assert "Swap them" in visit.tap("dates", since="2025-09-09", until="2025-09-01").text
    assert "On 2025-09-01" in visit.tap("dates", since="2025-09-01", until="2025-09-01").reloaded().text
    assert "2 puzzles, 2 right unaided" in visit.text
    assert "4 puzzles" in visit.tap("preset", dates="_").text
    assert presets(date(2025, 9, 7))["Last week"] == (date(2025, 8, 25), date(2025, 8, 31))
    with pytest.raises(td.TenDiceError, match="as in 2026-09-30"):
        td.class_report(since="01/02/2025")


def test_each_family_has_one_page_in_its_own_language(tmp_path, capsys):
    folder = small_class(tmp_path / "class")
    enrol(
        folder, "W" * 200, at_the_top(False) + [word(f"le mot {number}", number % 2) for number in range(40)]
    )
    (own := gather([folder]).learners[2].own).mkdir(parents=True)
    shutil.copy(SAMPLES / "family-1.json", own / "family.json")
    visit = Visit(class_report, folder=folder).tap("show:home").tap("family_language:1", family1="de")
    assert main(["report", "--folder", str(folder), "--learner", "Di", "--home-language", "es"]) == 0
    assert main(["report", str(folder), "--home", str(tmp_path / "home.pdf")]) == 0
    pages = pages_in((tmp_path / "home.pdf").read_bytes())
    assert pages == pages_in(download(visit, "print_home"))
    learners = gather([folder]).learners
    for page, learner, language in zip(pages, learners, ("en", "de", "fr", "es", "en"), strict=True):
        assert " ".join(home_page(learner, ALL_DATES, language).lead.split()) in page
        assert not re.search(r"level|niveau|nivel|stufe|stuck|wrong|%", page, re.IGNORECASE)
    assert re.findall(r'"(\w\w)" selected', visit.session.page["html"]) == ["en", "de", "fr", "es", "en"]


def test_a_page_for_home_claims_only_what_was_shown():
    def said(records):
        page = home_page(summarise("Bo", records, Focus()), ALL_DATES, "en")
        return " ".join(" ".join(page.sections[0][1]).split()), page

    assert "has not started" in said([])[0]
    assert "without help" not in said([attempt(hints=1) for _ in range(20)])[0]
    assert "guess" not in str(said(guesses())[1]).lower()
    can, page = said([attempt() for _ in range(12)] + [attempt("multiply", False) for _ in range(8)])
    assert can == "Add without help, as in 4 + 3 = 7. Recall 1 number fact: 3 + 4 = 7."
    assert (page.game.title, page.game.example[-1]) == ("Roll and multiply", "7 × 7 = 49")
