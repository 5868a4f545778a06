"""A report from caches equals one from the files alone, whatever has happened to them."""

import operator
import random
import shutil
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

import tendice_edu as td
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.report import cache, figures, findings
from tendice_edu.learners.report.sources import Gatherer, gather, warm
from tendice_edu.learners.report.span import ALL_DATES, Span, presets
from tendice_edu.learners.report.summary import summarise
from tendice_edu.learners.store import progress, records
from tendice_edu.learners.store.records import Ending, Focus, Task, new_id
from tests.learners.made_up import DICE, attempt, enrol, steady
from tests.learners.test_report_truth import SAMPLES, word

START = attempt().time.replace(year=2025, month=1, day=1)


@pytest.fixture(autouse=True)
def small_files_count(monkeypatch):
    monkeypatch.setattr(cache, "_WORTH_KEEPING", 1500)
    monkeypatch.setattr(cache, "_UNFOLDED", 4)


@pytest.fixture
def parsed(monkeypatch):
    lines, parse = [], progress.parse_line
    monkeypatch.setattr(progress, "parse_line", lambda line, name: lines.append(line) or parse(line, name))
    return lines


def cached(folder, span=ALL_DATES, apart=operator.call):
    return Gatherer([folder], Classroom(folder)).gather(span, apart)


def all_of(learner):
    memories = {name: (one.total, one.latest, one.memory.traces) for name, one in learner.words.items()}
    plain = replace(learner, mastery=None, earlier=None, words=None, paths=(), own=None, key=None)
    return repr(plain), learner.mastery.dump(), list(learner.whole_mastery().recent), memories


@pytest.mark.parametrize("seed", range(2))
def test_cached_and_cold_agree_after_any_change(tmp_path, seed):
    luck, journal, clock = random.Random(seed), enrol(tmp_path, "Ada", []), iter(range(10**6))

    def new(time=None):
        record = luck.choice(
            [
                attempt(luck.choice([*DICE]), luck.random() < 0.7, hints=luck.randint(0, 1)),
                word("le chat", luck.random() < 0.7),
            ]
        )
        task = luck.choice([None, Task("t", "Work", 9)])
        return replace(
            record,
            id=new_id(),
            time=time or START + timedelta(hours=5 * next(clock)),
            task=task,
            place=luck.randrange(9),
        )

    def revise(record):
        ending = luck.choice([*Ending])
        journal.record(replace(record, correct=ending is Ending.SOLVED, ending=ending))

    def edit():
        journal.path.write_bytes(journal.path.read_bytes().replace(b'"hints":1', b'"hints":2', 1))
        journal.forget()
        journal.refresh()

    def tear():
        with journal.path.open("ab") as file:
            file.write(b'{"id": "torn')

    changes = [
        *[lambda: journal.add([new() for _ in range(luck.randint(1, 6))])] * 4,
        lambda: revise(journal.records[-1]),
        lambda: revise(luck.choice(journal.records)),
        lambda: journal.add([new(START + timedelta(hours=luck.uniform(0, 40)))]),
        lambda: journal.add([new(START.replace(year=luck.choice([2001, 2900])))]),
        lambda: journal.change(focus=Focus(tables=(luck.randint(2, 9),))),
        edit,
        tear,
    ]
    journal.add([new() for _ in range(20)])
    for _step in range(25):
        luck.choice(changes)()
        whole = progress.read_progress(journal.path.read_bytes(), journal.path.name)
        for span in (ALL_DATES, Span(date(2025, 1, 3), date(2025, 1, 8))):
            report = cached(tmp_path, span)
            cold = summarise("Ada", whole.known.values(), whole.profile.focus, span)
            assert (all_of(report.learners[0]), report.problems) == (all_of(cold), whole.damage())


def test_only_what_was_appended_is_read(tmp_path, parsed):
    journal = enrol(tmp_path, "Ada", steady(2))
    warm(tmp_path, operator.call)
    journal.record(replace(journal.attempts[-1], correct=True))
    journal.add([attempt()])
    parsed.clear()
    assert cached(tmp_path).learners[0].total.tried == 49
    assert len([line for line in parsed if b"format" not in line]) == 2


def test_named_sources_use_a_cache_beside_them_and_write_none(tmp_path, parsed):
    journal = enrol(tmp_path, "Ada", steady(2))
    warm(tmp_path)
    journal.add(steady(2, 3))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    parsed.clear()
    assert gather([tmp_path]).learners[0].total.tried == 60
    assert len([line for line in parsed if b"format" not in line]) == 12
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("old", "new", "newer"), [(48, 0, 0), (48, 2, 0), (48, 20, 0), (48, 0, 20), (0, 20, 9)]
)
def test_last_week_is_ready_once_all_dates_have_been_read(tmp_path, parsed, old, new, newer):
    span = presets(date.today())["Last week"]
    monday = datetime.combine(span.until + timedelta(1), datetime.min.time()).astimezone()
    work = [replace(one, time=monday + timedelta(seconds=at)) for at, one in enumerate(steady(2, 20), -old)]
    journal = enrol(tmp_path, "Ada", work[: old + new])
    cached(tmp_path)
    journal.add(work[old + new :][:newer])
    warm(tmp_path)
    parsed.clear()
    (learner,) = cached(tmp_path, span).learners
    assert [line for line in parsed if b"format" not in line] == []
    assert learner.total.tried == old
    assert all_of(learner) == all_of(summarise("Ada", journal.records, Focus(), span))


def test_a_first_report_on_past_dates_reads_each_line_once(tmp_path, parsed):
    enrol(tmp_path, "Ada", steady(2))
    parsed.clear()
    assert [
        cached(tmp_path, span).learners[0].total.tried for span in (Span(None, START.date()), ALL_DATES)
    ] == [0, 48]
    assert len([line for line in parsed if b"format" not in line]) == 48


def test_a_large_class_is_shared_out_among_processes(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_WORTH_A_PROCESS", 1000)
    monkeypatch.setattr(cache, "MOST_PROCESSES", 2)
    for rounds, name in enumerate(["Ada", "Bo", "Cy"], 3):
        enrol(tmp_path, name, steady(2, rounds))
    shares = []
    report = cached(tmp_path, apart=lambda work: shares.append(len(done := work())) or done)
    assert (sorted(shares), [one.total.tried for one in report.learners]) == ([1, 2], [12, 16, 20])


def test_much_unread_work_goes_to_another_process(tmp_path, monkeypatch):
    from tendice_edu.hosts.server.apart import apart

    monkeypatch.setattr(cache, "_WORTH_A_PROCESS", 5000)
    enrol(tmp_path, "Ada", steady(2))
    calls = []
    reports = [cached(tmp_path, apart=lambda work: calls.append(work) or apart(work)) for _ in range(2)]
    assert (len(calls), *(one.learners[0].total for one in reports)) == (1, (36, 0, 12), (36, 0, 12))


@pytest.mark.parametrize("damage", [b"", b"{}\n{}", b"\xff" * 99, None])
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    enrol(tmp_path, "Ada", steady(2))
    before = figures.as_data(cached(tmp_path))
    (path,) = tmp_path.rglob("report-cache.json")
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b'"udice":', b'"udice":1') if damage is None else damage)
    assert path.read_bytes() != whole
    assert (figures.as_data(cached(tmp_path)), path.read_bytes()) == (before, whole)


def test_a_cache_lapses_when_the_clock_catches_up_with_a_record(tmp_path, monkeypatch):
    enrol(tmp_path, "Ada", [*steady(2), replace(attempt(), time=START.replace(year=2800))])
    assert "2800" not in findings.activity(cached(tmp_path).learners[0])
    monkeypatch.setattr(records, "now", lambda: START.replace(year=2801))
    assert "2800" in findings.activity(cached(tmp_path).learners[0])


def test_a_cache_is_kept_only_in_the_teachers_own_folder_and_is_erased_with_its_learner(tmp_path):
    for name in ("own", "read"):
        enrol(tmp_path / name, name, steady(2))
    Gatherer([tmp_path], Classroom(tmp_path / "own")).gather()
    assert [path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("report-cache*")] == ["own"]
    td.Coach("own", tmp_path / "own").delete(final=True)
    assert list((tmp_path / "own").iterdir()) == []


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_cache_is_used_or_passed_over_and_never_misread(tmp_path, version):
    shutil.copy(SAMPLES / "progress-2.jsonl", tmp_path / "zoe.jsonl")
    cold = figures.as_data(cached(tmp_path))
    (own := tmp_path / ".learners" / "zoe").mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / f"report-cache-{version}.json", own / "report-cache.json")
    assert figures.as_data(cached(tmp_path)) == cold
