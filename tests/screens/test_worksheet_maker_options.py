"""The worksheet maker, started on a lesson's options."""

import re

import pytest

import tendice_edu as td
from tendice_edu.printing.worksheets.orders import parse_source
from tendice_edu.screens.worksheet_maker import maker, worksheet_maker
from tests.learners.screens import Visit
from tests.printing.reading import Pdf


@pytest.fixture(autouse=True)
def no_preview(monkeypatch):
    monkeypatch.setattr(maker.WorksheetMaker, "_preview", lambda self: maker.Preview(b"", 1, ()))


def as_drawn(visit):
    """Return the fields that a browser would send."""
    page = visit.session.page["html"]
    fields = dict(re.findall(r'<input name="(\w+)" value="([^"]*)"', page))
    for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', page):
        fields[name] = re.search(r'value="([^"]*)" selected', options)[1]
    return fields


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"kind": ["find", "missing"], "operation": "subtract", "level": "1-3", "faces": 20},
        {"kind": "mixed", "operation": ["multiply", "divide"], "tables": [3, 4, 6, 8], "level": [1, 3]},
        {"tables": 7, "faces": "2-9"},
        {"kind": "combine", "goal": 24, "level": "1-3"},
        {"kind": "facts", "tables": [6, 7]},
        {"pack": "number-bonds-10"},
        {"pack": ["6WF9-HYT5"]},
    ],
)
def test_the_form_shows_and_keeps_what_was_given(options):
    visit = Visit(worksheet_maker, count=1, **options)
    visit.tap("read", **as_drawn(visit))
    assert visit.session.screen.puzzles.source() == parse_source(**{"pack": None} | options)


def test_easier_and_harder_move_both_ends_and_stop_at_the_limits():
    visit, seen = Visit(worksheet_maker, level="3-4", count=2), []
    for by in (1, 1, -1, -1, -1, -1):
        visit.tap(f"shift:{by}", **as_drawn(visit))
        seen.append((visit.session.screen.puzzles.source().levels, visit.offers(f"shift:{by}")))
    assert seen == [((4, 5), True), ((5,), False), ((4,), True), ((3,), True), ((2,), True), ((1,), False)]


@pytest.mark.parametrize(
    ("options", "fields", "same"),
    [
        ({"count": 2, "large_print": True}, {"sheets": "2"}, lambda **it: td.worksheet(sheets=2, **it)),
        (
            {"kit": "worksheet", "pack": "fr-a1", "topics": ["food"], "translations": "en"},
            {"pictures": "on"},
            lambda kit, **it: td.kit("words", parts=kit, **it),
        ),
    ],
)
def test_the_download_is_what_the_call_would_print(options, fields, same):
    session = Visit(worksheet_maker, title="Week 3", seed=1, **options).session
    [file] = session.receive({"action": "download", "step": session.page["step"], "fields": fields})
    assert Pdf(file.content).texts == Pdf(same(title="Week 3", seed=1, **options).pdf).texts


@pytest.mark.parametrize("options", [{"level": 9}, {"count": 0}, {"kit": "x"}, {"kit": "pool", "level": 1}])
def test_a_bad_option_is_refused_at_once(options):
    with pytest.raises(td.TenDiceError):
        Visit(worksheet_maker, **options)
