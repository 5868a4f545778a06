"""`td.choose`, and the pictures that a saved notebook keeps."""

import itertools
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tendice_edu as td
from tendice_edu.screens.catalogue import TILES
from tests.hosts.pictures import press, svg_of, text_of


def tables(**options):
    return td.choose(range(2, 13), lambda table: f"Table of {table}", label="Times table", start=7, **options)


def test_a_button_shows_its_thing_as_text_and_a_second_press_hides_it():
    chooser = td.choose({"<b>Show": lambda: "<i>6 + 4"})
    assert "6 + 4" not in chooser._session.page["html"]
    press(chooser, "<b>Show")
    assert "<b>Show <i>6 + 4" in text_of(chooser)
    press(chooser, "<b>Show")
    assert "6 + 4" not in chooser._session.page["html"]


def test_a_screen_that_is_left_stays_as_it_was_and_gives_its_results():
    chooser = td.choose({"Easier": "KCW-HD3-85X", "Harder": "adding"}, td.play, start="easier")
    easier = chooser.children[1]
    for step in range(9):
        easier._session.receive({"action": "hint", "step": step})
    assert press(chooser, "Harder") is chooser.children[1] is not easier
    assert press(chooser, "Easier") is chooser.children[1] is easier
    assert chooser.results == easier.results != []


def test_rows_with_one_label_move_together_and_remember(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/choices-1.json", home / "choices.json")
    first, second = tables(), tables()
    assert "Table of 8" in text_of(second)
    press(first, "4")
    assert "Table of 4" in text_of(second)
    assert "Table of 4" in text_of(tables())
    (home / "choices.json").write_text("damaged")
    third = tables()
    assert "Table of 7" in text_of(third)
    press(third, "9")
    assert "Table of 9" in text_of(first)


def test_a_button_that_fails_says_why_and_keeps_what_was_shown():
    chooser = td.choose([1, 9], lambda level: td.play(level=level, count=1), start=1)
    shown = chooser.children[1]
    chooser._session.receive({"action": "press:1", "step": 0})
    assert "level" in chooser._session.page["notices"]
    assert chooser.children[1] is shown


@pytest.mark.parametrize(
    ("options", "more", "cure"),
    [
        ([], {}, "1 to 30"),
        ("abc", {}, "1 to 30"),
        (7, {}, "1 to 30"),
        (itertools.count(), {"show": str}, "1 to 30"),
        ({"Easier": 3}, {}, "lambda"),
        ([1, 2], {"show": 3}, "lambda"),
        ([1, 2], {"show": str, "start": 3}, "one of 1, 2"),
    ],
)
def test_bad_options_are_refused(options, more, cure):
    with pytest.raises(td.TenDiceError, match=cure):
        td.choose(options, **more)


@pytest.mark.parametrize("activity", TILES)
def test_every_activity_has_a_picture_that_names_no_learner(activity, home):
    td.play("adding", learner="Zoë O’Neil")._session.receive({"action": "hint", "step": 0})
    shown = td.home(activity, learner="Zoë O’Neil")
    picture = svg_of(shown)
    assert len(picture.findall(".//{*}button")) > 1
    assert "Zoë" not in ElementTree.tostring(picture, encoding="unicode")


def test_a_report_on_files_from_elsewhere_keeps_them_out_of_its_picture(tmp_path):
    td.play("adding", learner="Zoë", folder=tmp_path / "in")._session.receive({"action": "hint", "step": 0})
    report = td.class_report(tmp_path / "in")
    assert "Zoë" in report.page["html"]
    assert set(text_of(report).split()) == {"Class", "report", "•••"}
