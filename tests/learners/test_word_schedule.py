import json
import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import fsrs
import pytest

from tendice_edu.learners.coach.words import WARM_UP_SOURCE, WordSchedule
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.report import figures, findings
from tendice_edu.learners.report.summary import summarise
from tendice_edu.learners.store.missed_words import path_by_name
from tendice_edu.learners.store.records import Ending, Focus, Occasion, lines_of, new_id, now, record_from
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.wordlist import Entry, WordList
from tendice_edu.workspace import Workspace
from tests.learners.made_up import roster

SAMPLE = Path(__file__).parent.parent / "samples" / "missed-words-1.json"
PACK = builtin_pack("fr-a1")
OWN = WordList(
    "Unit", "fr", tuple(Entry(word, word[::-1]) for word in ("chat (m)", "le tour", "la tour", "vite"))
)


def answered(word, right=True, days_ago=0, source="word-puzzles", **more):
    ending, wrong = Ending.of(True, right), [] if right else ["non"]
    recall = recall_of(Occasion(new_id(), source), "fr", "?", word, [(word, right)], ending, wrong, **more)
    return replace(recall, time=now() - timedelta(days=days_ago))


def due(records, words=OWN):
    return [entry.word for entry in WordSchedule("fr", records).due(words)]


def waiting(name, language="fr"):
    schedule = WordSchedule.of(language, Workspace.of_user(), name and roster().open(name))
    return [entry.word for entry in schedule.due(builtin_pack(f"{language}-a1"))], schedule.problems


def test_a_word_is_due_when_fsrs_says_so_and_a_miss_at_once():
    scheduler = fsrs.Scheduler(learning_steps=(), enable_fuzzing=False)
    lasts = scheduler.review_card(fsrs.Card(), fsrs.Rating.Good)[0].stability
    for days in range(6):
        assert due([answered("vite", days_ago=days)]) == ["vite"] * (days >= lasts)
    assert due([answered("vite", days_ago=9), answered("la tour", False)]) == ["la tour", "vite"]
    assert due([answered("vite", days_ago=12), answered("vite", days_ago=9)]) == []


def test_two_printings_are_one_word_and_two_genders_are_two():
    assert due([answered("Le chat", False), answered("le tour", False)]) == ["chat (m)", "le tour"]


def test_an_idea_comes_back_in_a_pack_and_not_in_a_teachers_list():
    records = [answered("le pirate", False), answered("zorbax", False)]
    assert (due(records, PACK), due(records)) == (["le pirate"], [])


def test_set_after_set_reaches_every_word_and_puzzles_follow_the_warm_up():
    def dealt(records, level):
        return {puzzle.answer.word for puzzle in WordSchedule("fr", records).deal(OWN, 2, level, 1)}

    warmed = [answered(word, source=WARM_UP_SOURCE) for word in ("vite", "la tour")]
    assert dealt(warmed, None) == {"vite", "la tour"}
    assert dealt(warmed, 0) == {"chat (m)", "le tour"}
    assert dealt([*warmed, answered("vite"), answered("la tour")], None) == {"chat (m)", "le tour"}


@pytest.mark.parametrize("name", ["Zoé", None])
def test_the_words_that_an_earlier_release_stored_still_count(name):
    path = path_by_name(Workspace.of_user().own, name)
    path.parent.mkdir(parents=True)
    shutil.copy(SAMPLE, path)
    (teacher, book), _problems = waiting(name)
    assert (book, waiting(name, "de")[0], waiting("Zoe")[0]) == ("le livre", ["der Schnee"], [])
    after = WordSchedule("fr", [answered(book)], [path])
    assert [entry.word for entry in after.due(PACK)] == [teacher]


@pytest.mark.parametrize("change", ["{", "[]", {"version": 2}, {"words": {"fr": 3}}])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(change):
    content = change if isinstance(change, str) else json.dumps(json.loads(SAMPLE.read_bytes()) | change)
    path = path_by_name(Workspace.of_user().own, None)
    path.parent.mkdir(parents=True)
    path.write_text(content)
    words, [problem] = waiting(None)
    assert (words, path.name in problem, path.read_text()) == ([], True, content)


def test_the_report_names_the_words_and_help_is_never_held_against_a_learner():
    stuck = [answered("vite", source="word-grid", help=["topic", "bank"]) for _round in range(9)]
    warm = [answered("le tour", source=WARM_UP_SOURCE) for _go in range(3)]
    records = [*stuck, *warm, answered("le chat"), answered("le chat"), answered("la tour", False)]
    stored = [record_from(json.loads(line)) for line in lines_of(None, records).splitlines()]
    ada = summarise("Ada", stored, Focus())
    assert (ada.words["fr"].total, ada.troubled_languages, ada.hints) == ((11, 0, 1), [], 0)
    said = " ".join(str(one) for part in findings.learner_sections(ada) for one in part.findings)
    for text in ("3 warm-up questions.", "Most missed: la tour.", "Words known – le chat"):
        assert text in said
    assert sorted(ada.words["fr"].learning) == ["la tour", "le tour", "vite"]
    assert list(map(str, findings.class_help([ada]).findings)) == ["Ada – the word bank × 9, a topic × 9"]
    assert figures._learner_data(ada)["word_help"] == {"fr": {"bank": 9, "topic": 9}}
