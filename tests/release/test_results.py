"""What a released call returns, and what a released command prints, keeps its names and its meanings."""

import json

import ipywidgets
import pytest

import tendice_edu as td
from tests.release import observations
from tests.release.released import lost, released_class, sample, tendice

RELEASED = sample("release-1-results.json")
SCREENS = [
    "home",
    "dice_pool",
    "play",
    "practice",
    "class_report",
    "word_grid",
    "word_teams",
    "word_puzzles",
    "word_list_editor",
    "worksheet_maker",
]


@pytest.mark.parametrize("name", RELEASED)
def test_a_result_has_all_that_it_had(name):
    assert lost(RELEASED[name], getattr(observations, name)()) == []


@pytest.mark.parametrize(
    ("now", "losses"),
    [
        ({"dice": [{"value": 1, "colour": "red"}], "seed": 2}, 0),
        ({}, 1),
        ({"dice": []}, 1),
        ({"dice": [{"value": 2}]}, 1),
        ({"dice": [{"value": True}]}, 1),
    ],
)
def test_only_a_new_key_is_no_loss(now, losses):
    assert len(lost({"dice": [{"value": 1}]}, now)) == losses


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_is_a_widget_and_needs_no_arguments(name):
    for screen in (getattr(td, name)(), getattr(td, name)(language="fr", seed=1)):
        assert isinstance(screen, ipywidgets.DOMWidget)
        screen.close()


def test_the_report_reads_the_released_class(tmp_path):
    report = json.loads(tendice("report", released_class(tmp_path / "data"), "--json"))
    counts = {each["name"]: (each["attempts"], each["correct"]) for each in report["learners"]}
    assert {name: count for name, count in counts.items() if count[0]} == {
        "Cy": (6, 6),
        "Di": (2, 2),
        "Éloi": (4, 4),
    }
    assert report["problems"] == []
