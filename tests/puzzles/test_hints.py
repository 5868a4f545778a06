"""Follow each hint as a child might, in every way that it allows."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.facts import BONDS, TABLE_FACTS
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.puzzles.solutions.solution import solution
from tendice_edu.puzzles.solutions.working import Working
from tests import oracle
from tests.puzzles.batches import batch
from tests.puzzles.brute_force import KINDS

OPERATIONS = ("add", "subtract", "multiply", "divide")
CODES = ["5WWY-7H9M-W4R", "354N-WDT-C2Y-W83", "4HKN-PKD8-WKPD-N6X", "35KMD-TMDM-N3WDX-NCNR"]
LEAVING_OUT = "YMW4V-5RR9P-M9FHP-JCVF6"


def terms_in(sentence):
    return re.split(" [+−×÷] ", re.search(r"([\d?]+(?: [+−×÷] [\d?]+)+) =", sentence)[1])


def named_in(hint):
    """Return the dice that a last hint tells the child to take, in its order."""
    taking = r"(?:take from|Take(?: the)?|Start with|(?:One|One of them) is the|Then use|(?:,| and) \d+ ÷) "
    dice = re.findall(taking + r"(\d+(?:(?:, | and | [+−×÷] )\d+)*)", hint)
    return [int(die) for die in re.findall(r"\d+", " ".join(dice))]


def ways_to_follow(working, card, named, size):
    """Yield the places of each removal of that size which starts with the named dice."""
    dice, (operation, goal) = working.puzzle.dice, working.puzzle.cards[card]
    for places in combinations(set(range(len(dice))) - working.gone, size):
        values = [dice[place] for place in places]
        starts_right = operation in ("add", "multiply") or max(values) == named[0]
        if starts_right and Counter(named) <= Counter(values) and oracle.reaches(values, operation) == goal:
            yield places


def leave_out(working, card, terms, last):
    dice, goal = working.puzzle.dice, working.puzzle.cards[card].goal
    places = set(range(len(dice))) - working.gone
    assert int(terms[0]) == sum(dice[place] for place in places)
    spares = [
        spare
        for spare in combinations(places, len(terms) - 1)
        if sum(dice[place] for place in spare) == int(terms[0]) - goal
    ]
    named = [int(die) for die in re.findall(r"One of them is (\d+)", last)]
    assert any(set(named) <= {dice[place] for place in spare} for spare in spares)
    ends = [working.with_dice(places - set(spare), card) for spare in spares]
    assert all(end.tries[-1].ok for end in ends)
    return ends[0]


def follow_hints(puzzle, known):
    working = Working(puzzle)
    while not working.solved:
        _nudge, picture, last = hints = working.next_hints(known)
        assert [hint.picture is not None for hint in hints] == [False, True, False]
        assert (
            "?" in picture.picture.description
            or "finish" in picture.picture.description
            or picture.picture.spaces
        )
        terms = terms_in(picture)
        assert "?" in terms
        assert "?" in last
        if puzzle.kind == "missing":
            (operation, goal), seen = puzzle.cards[0], [int(term) for term in terms if term != "?"]
            [face] = (face for face in puzzle.faces if oracle.reaches([*seen, face], operation) == goal)
            assert operation in ("add", "multiply") or (terms[0] == "?") == (face > max(seen))
            assert not any(f"shows {face}" in hint or solution(puzzle).answers[0] in hint for hint in hints)
            working = working.with_face(face)
            assert working.solved
            continue
        card = next((at for at, card in enumerate(puzzle.cards) if f"“{card_text(card)}”" in picture), 0)
        if "leave out" in picture:
            working = leave_out(working, card, terms, last)
            continue
        starts = [[int(term) for term in terms if term != "?"]]
        one = [1] * ("The 1 changes nothing" in picture)
        if "putting back" in picture:
            gap, old = re.search(r"is (\d+) more than the (\d+)", last).groups()
            starts.append([*starts[0], int(gap) + int(old)])
        elif len(terms) - len(one) > 2:
            assert not re.search(r"[×÷] 1\b", last)
            starts.append([*named_in(last), *one])
            assert len(starts[1]) == len(terms) - 1, last
        for named in starts:
            ways = ways_to_follow(working, card, named, len(terms))
            ends = [working.with_dice(places, card) for places in ways]
            assert ends, (puzzle, hints)
            assert all(end.tries[-1].ok for end in ends), (puzzle, hints)
        # What has been taken away so far may equal the goal by chance.
        assert "that you take from" in last or not re.search(rf"= {puzzle.cards[card].goal}\b", last), puzzle
        working = ends[0]


@pytest.mark.parametrize("kind", KINDS)
def test_every_hint_leads_to_an_accepted_answer_and_none_gives_it(kind):
    luck = random.Random(5)
    for operation in OPERATIONS:
        for level in (1, 2, 3, 4, 5):
            for puzzle in batch(kind, operation, level, 12)[:4]:
                follow_hints(puzzle, luck.sample([*TABLE_FACTS, *BONDS], luck.choice([0, 40])))


@pytest.mark.parametrize("code", [*CODES, LEAVING_OUT])
def test_the_hints_of_these_puzzles_too(code):
    follow_hints(td.from_code(code), ())


def test_the_arrows_of_a_hint_stop_at_the_goal_before_a_last_1():
    picture = Working(td.from_code("4VJT22-VFP3F-V3WVT6-VDC2C")).next_hints()[1].picture
    assert picture.description == "Arrows through 20, ?, 5 and 5, marked ÷ ?, ÷ ? and ÷ 1."


def test_a_save_with_more_hints_than_there_are_still_opens():
    working = Working.replayed(td.from_code(CODES[0]), ["hint"] * 4 + [66])
    assert (working.solved, working.hints) == (True, 4)
