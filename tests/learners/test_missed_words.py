import json
import shutil
from pathlib import Path

import pytest

from tendice_edu.learners.store.missed_words import MissedWords, path_by_name
from tendice_edu.words.concepts import concept
from tendice_edu.workspace import Workspace
from tests.learners.made_up import roster

SAMPLE = Path(__file__).parent.parent / "samples" / "missed-words-1.json"


def first_release_path(name):
    return path_by_name(Workspace.of_user().own, name)


def missed_by(name):
    return roster().open(name).missed_words() if name else MissedWords.at(first_release_path(None))


def test_a_missed_word_is_kept_until_it_has_gone_well_twice():
    sun, sky = concept("sun"), concept("sky")
    missed_by("Zoé").record("fr", {sun: True, sky: False})
    assert missed_by("ZOÉ").waiting("fr") == [sun]
    assert missed_by("Zoé").waiting("de") == missed_by("Zoe").waiting("fr") == []
    missed_by("Zoé").record("fr", {sun: False})
    assert missed_by("Zoé").waiting("fr") == [sun]
    missed_by("Zoé").record("fr", {sun: False})
    assert missed_by("Zoé").waiting("fr") == []


def test_two_windows_keep_each_others_words():
    first, second = missed_by(None), missed_by(None)
    first.record("fr", {concept("sun"): True})
    second.record("fr", {concept("sky"): True})
    assert first.waiting("fr") == [concept("sun"), concept("sky")]


def test_the_sample_file_is_read():
    path = first_release_path("Zoé")
    path.parent.mkdir(parents=True)
    shutil.copy(SAMPLE, path)
    assert missed_by("Zoé").waiting("fr") == [concept("teacher"), concept("book")]


@pytest.mark.parametrize(
    "content",
    [
        "{",
        "[]",
        *(
            json.dumps(json.loads(SAMPLE.read_bytes()) | change)
            for change in ({"version": 2}, {"words": {"fr": 3}})
        ),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(content):
    path = missed_by("../Ada").path
    path.parent.mkdir(parents=True)
    path.write_text(content)
    missed = missed_by("../Ada")
    missed.record("fr", {concept("sun"): True})
    assert path.name in str(missed.failure)
    assert (missed.waiting("fr"), path.read_text()) == ([concept("sun")], content)
