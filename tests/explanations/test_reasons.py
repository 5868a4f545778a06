"""Each cell of a table of tries, and each claim beside it, is held against brute force."""

import re
from collections import Counter
from math import prod

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.puzzles.solutions.solution import solution
from tests import oracle
from tests.puzzles.batches import batch


def puzzles(kind):
    for operation in ("add", "subtract", "multiply", "divide"):
        for level in (1, 2, 3, 4, 5):
            yield from batch(kind, operation, level, 12)


def numbers(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def dice_in(text):
    return tuple(sorted(numbers(text), reverse=True))


def all_ways(pool, card):
    return {tuple(sorted(way, reverse=True)) for way in oracle.all_removals(pool, *card)}


def assert_lists(cell, ways):
    lines = [] if cell in ("no way", "no new way") else cell.splitlines()
    more = numbers(lines.pop())[0] if lines and "more" in lines[-1] else 0
    assert set(map(dice_in, lines)) <= ways
    assert len(set(lines)) + more == len(ways)


@pytest.mark.parametrize("kind", ["every", "most"])
def test_a_table_by_starting_die_misses_no_way(kind):
    tables = 0
    for puzzle in puzzles(kind):
        [card], reasons = puzzle.cards, solution(puzzle).reasons
        ways, rows = all_ways(puzzle.dice, card), reasons.table[1:]
        tables += bool(rows)
        assert not rows or {way[0] for way in ways} <= {int(row[0]) for row in rows}
        for start, rest, cell, *count in rows:
            own = {way for way in ways if way[0] == int(start)}
            assert rest == "1" or oracle.reaches([int(start), int(rest)], card.operation) == card.goal
            if count and own:
                assert dice_in(cell) in own
                assert int(count[0]) == len(numbers(cell)) == max(map(len, own))
            else:
                assert_lists(cell, own)
            assert cell != "no new way" or any(int(start) in way for way in ways)
        if "too little" in reasons.after:
            *dice, total = numbers(reasons.after.partition(".")[0])
            assert oracle.reaches(dice, card.operation) == total < card.goal
    assert tables > 100


def test_no_room_is_shown_by_the_least_that_one_more_die_makes():
    shown = 0
    for puzzle in puzzles("most"):
        [(operation, goal)], before = puzzle.cards, solution(puzzle).reasons.before
        if "no room" in before:
            *dice, total = numbers(before.partition("since")[2])
            usable = [die for die in puzzle.dice if operation == "add" or (die > 1 and not goal % die)]
            usable += [1] * (operation == "multiply" and 1 in puzzle.dice)
            assert dice == sorted(usable)[: len(puzzle.answer[0].dice) + 1]
            assert (sum if operation == "add" else prod)(dice) == total > goal
            shown += 1
    assert shown > 50


@pytest.mark.parametrize("kind", ["choose", "clear"])
def test_a_table_by_card_lists_its_ways(kind):
    for puzzle in puzzles(kind):
        reasons = solution(puzzle).reasons
        for card, (name, cell, *most) in zip(puzzle.cards, reasons.table[1:], strict=True):
            ways = all_ways(puzzle.dice, card)
            assert name == card_text(card)
            assert_lists(cell, ways)
            assert most in ([], [str(max(map(len, ways), default=0))])
            assert not most or len(numbers(cell.splitlines()[0])) == int(most[0])
            assert "any order" not in reasons.after or len(ways) == 1


def test_the_reason_for_taking_a_card_next_holds_for_the_dice_that_are_left():
    seen = Counter()
    for puzzle in puzzles("clear"):
        pool, waiting = Counter(puzzle.dice), list(puzzle.cards)
        for told in solution(puzzle).explanations:
            ways = {card: all_ways(list(pool.elements()), card) for card in waiting}
            if re.search("has only one way|Next, do", told.lead):
                seen["card"] += 1
                assert ways[told.card] == {told.dice}
            if "No card has just one way" in told.lead:
                assert min(map(len, ways.values())) > 1
            for die in map(int, re.findall(r"The (\d+) must go", told.lead)):
                seen["die"] += 1
                assert [way for own in ways.values() for way in own if die in way] == [told.dice]
            pool -= Counter(told.dice)
            waiting.remove(told.card)
    assert seen["card"] > 100
    assert seen["die"]


def test_a_die_that_is_passed_over_starts_no_way():
    passed = 0
    for puzzle in (*puzzles("find"), *puzzles("every")):
        starts = {way[0] for way in all_ways(puzzle.dice, puzzle.cards[0])}
        for told in solution(puzzle).explanations:
            named = re.findall(
                r"(?:The|From) (\d+) (?:you )?would|(?:Starting|starts) from ([\d, and]+)", told.lead
            )
            dice = set(numbers(" ".join(map("".join, named))))
            assert not dice & starts
            passed += len(dice)
    assert passed > 50


def test_the_table_is_written_in_columns_for_the_command():
    assert str(solution(td.from_code("47R-RTR-FRR")).reasons).splitlines()[2:] == [
        "  Start from | Take from it | Ways",
        "  6          | 4            | 6 − 4, 6 − 2 − 2",
        "  4          | 2            | 4 − 2",
        "  3          | 1            | no way",
    ]
