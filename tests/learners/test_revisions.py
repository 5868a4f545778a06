"""A question is written several times. Whatever order its lines arrive in, the latest revision counts."""

import random
from dataclasses import replace

import pytest

import tendice_edu as td
from tendice_edu.learners.store.progress import read_progress
from tendice_edu.learners.store.records import Ending, Focus, Mistake, Profile, lines_of
from tendice_edu.screens.play import play
from tendice_edu.workspace import Workspace
from tests.learners.made_up import attempt
from tests.learners.screens import Visit

STATES = [
    {"correct": False, "ending": Ending.OPEN, "hints": 1},
    {"correct": False, "ending": Ending.OPEN, "mistakes": (Mistake("too_low"),)},
    {"correct": False, "ending": Ending.SHOWN},
    {"correct": True, "ending": Ending.SOLVED},
]


@pytest.mark.parametrize("seed", range(20))
def test_the_latest_revision_counts_in_any_order_and_any_pieces(seed):
    luck = random.Random(seed)
    questions = [
        [replace(first, revision=number, **luck.choice(STATES)) for number in range(luck.randint(1, 4))]
        for first in [attempt() for _ in range(12)]
    ]
    lines = [line for revisions in questions for line in revisions]
    if seed % 2:
        luck.shuffle(lines)
    progress = read_progress(lines_of(Profile("a", "Ada", Focus()), []), "ada.jsonl")
    while lines:
        size = luck.randint(1, 3)
        before, seen = progress.attempts, [(one.id, one.correct) for one in progress.attempts]
        progress.read(lines_of(None, lines[:size]))
        del lines[:size]
        if progress.attempts is before:
            assert [(one.id, one.correct) for one in before[: len(seen)]] == seen
    latest = [revisions[-1] for revisions in questions]
    assert list(progress.known.values()) == latest
    assert progress.attempts == [one for one in latest if one.mistakes or one.ending is not Ending.OPEN]


def test_a_wrong_try_counts_at_once_and_only_once():
    ada = Workspace.of_user().of_pupil("a1", "Ada")
    puzzles = td.generate("find", "add", 1, count=2, seed=1)
    visit = Visit(play, puzzles, workspace=ada).tap("pick:0", "check")
    assert [(one.correct, one.ending) for one in td.Coach("Ada", ada.progress).attempts] == [(False, "open")]
    visit.reloaded().solve()
    assert [(one.correct, one.ending) for one in td.Coach("Ada", ada.progress).attempts] == [
        (False, "solved")
    ]
