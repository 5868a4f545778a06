"""Does the coach find and teach single facts? Simulated children do 16 puzzles a day for 25 days.

python -m benchmarks.facts [finding] [teaching] [variety] [--seed FIRST] [--runs COUNT]
"""

import argparse
import tempfile
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import groupby
from statistics import fmean
from unittest.mock import patch

import tendice_edu as td
from benchmarks.simulated_learners import (
    HARD_PAIRS,
    MEMORIES,
    TABLE_PAIRS,
    FactLearner,
    Simulated,
)
from tendice_edu.chance import Chance

DAYS, EACH_DAY = 25, 16
ALL_TABLES = list(range(2, 13))
FIRST_DAY = datetime(2025, 9, 1, 9, tzinfo=UTC)
BEYOND_THE_FIRST_TABLES = [pair for pair in TABLE_PAIRS if not {2, 5, 10} & {*pair}]


class Clock(datetime):
    days = 0.0

    @classmethod
    def now(cls, tz=None):
        return FIRST_DAY + timedelta(days=Clock.days)


@contextmanager
def coach_of(seed, **focus):
    """The clock is ours to move, and nothing waits for the disk."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("tendice_edu.learners.store.records.datetime", Clock),
        patch("os.fsync"),
    ):
        Clock.days = 0.0
        yield td.Coach("Ada", folder, seed, **focus)


def moments(one_sitting=False, days=DAYS):
    """Yield the time of each puzzle, in days. One takes about 40 seconds."""
    for place in range(days * EACH_DAY):
        yield place / 10**7 if one_sitting else place // EACH_DAY + place % EACH_DAY / 2000


def practise(coach, child, chance, times):
    puzzles = []
    for Clock.days in times:
        puzzles.append(puzzle := coach.next_puzzle())
        coach.record(puzzle, child.answer(puzzle, chance, Clock.days))
    return puzzles


def states_of(coach, pairs):
    facts = coach.facts
    return Counter(facts.get(f"{small} × {large}") for small, large in pairs)


def success(coach):
    return fmean(attempt.correct for attempt in coach.attempts[15:])


def most_of_one_goal(puzzles):
    goals = [{card.goal for card in puzzle.cards} for puzzle in puzzles]
    hundreds = (goals[start : start + 100] for start in range(max(1, len(goals) - 99)))
    return max(max(Counter(goal for some in hundred for goal in some).values()) for hundred in hundreds)


def longest_run(puzzles):
    return max(len([*run]) for _operation, run in groupby(puzzle.cards[0].operation for puzzle in puzzles))


def solver(seed):
    """The seeds take turns at the two ways of finding a puzzle hard, and at two abilities."""
    return Simulated(("level", "load")[seed % 2], (4.6, 3.2)[seed // 2 % 2])


def spread(values, form=".0f"):
    return f"{fmean(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def finding(seeds):
    print("A child who never learns ten facts. Mean (range).")
    print("Targets: 62 met, or 55 with nothing chosen; 9 learning; 40 known; goal 12; 70 to 80% right")
    for name, focus, one_sitting in (
        ("all tables", {"tables": ALL_TABLES}, False),
        ("all tables, one sitting, any ten", {"tables": ALL_TABLES}, True),
        ("nothing chosen", {}, False),
    ):
        rows = []
        for seed in seeds:
            chance = Chance(seed, "answers")
            unknown = chance.sample(TABLE_PAIRS, 10) if one_sitting else HARD_PAIRS
            child = FactLearner(solver(seed), unknown)
            with coach_of(seed, **focus) as coach:
                puzzles = practise(coach, child, chance, moments(one_sitting))
                others = [pair for pair in TABLE_PAIRS if pair not in unknown]
                marked = states_of(coach, unknown)["learning"], states_of(coach, others)["known"]
                rows.append(
                    (
                        len(child.met),
                        *marked,
                        most_of_one_goal(puzzles),
                        success(coach),
                        coach.ratings["multiply"] - child.solver.ability,
                    )
                )
        met, learning, known, goal, right, drift = zip(*rows, strict=True)
        print(
            f"  {name}: met {spread(met)}, learning {spread(learning, '.1f')}, known {spread(known)}, "
            f"one goal {spread(goal)}, right {spread(right, '.0%')}, "
            f"rating less ability {spread(drift, '+.1f')}",
            flush=True,
        )


def at_random(unknown, memory, seed):
    """Return what is retained when every puzzle is one of the 66 facts, drawn at random."""
    chance, child = Chance(seed, "random"), FactLearner(None, unknown, memory)
    for day in moments():
        if (pair := chance.choice(TABLE_PAIRS)) in child.memories:
            child.memories[pair].study(day, chance)
    return child.retained(DAYS + 6)


def teaching(seeds):
    print("A child who learns and forgets, with all tables chosen: facts retained a week later.")
    print("Target: a quarter more than from random facts")
    for name, unknown in (("the 10 hard facts", HARD_PAIRS), ("36 facts", BEYOND_THE_FIRST_TABLES)):
        for model, memory in MEMORIES.items():
            rows = []
            for seed in seeds:
                child = FactLearner(solver(seed), unknown, memory)
                with coach_of(seed, tables=ALL_TABLES) as coach:
                    practise(coach, child, Chance(seed, "answers"), moments())
                    rows.append(
                        (child.retained(DAYS + 6), states_of(coach, unknown)["known"], success(coach))
                    )
            kept, shown, right = zip(*rows, strict=True)
            random = fmean(at_random(unknown, memory, seed) for seed in range(100))
            print(
                f"  lacks {name}, {model}: {spread(kept, '.1f')} against {random:.1f}, "
                f"{fmean(kept) / random - 1:+.0%}; shown as known {spread(shown)}, "
                f"right {spread(right, '.0%')}",
                flush=True,
            )


def variety(seeds):
    print("A strong child who misses only the goal 288, in the 100 puzzles after the first miss.")
    missed, rows = td.from_code("35KMD-TMDM-N3WDX-NCNR"), []
    for seed in seeds:
        with coach_of(seed) as coach:
            for _ in range(40):
                coach.record(coach.next_puzzle(), True)
            coach.record(missed, False)
            puzzles = []
            for _ in range(100):
                puzzles.append(puzzle := coach.next_puzzle())
                coach.record(puzzle, missed.cards[0] not in puzzle.cards)
            uses = sum(missed.cards[0] in puzzle.cards for puzzle in puzzles)
            rows.append((uses, most_of_one_goal(puzzles), longest_run(puzzles), coach.ratings["multiply"]))
    uses, goal, run, rating = zip(*rows, strict=True)
    print(
        f"  288 came {spread(uses)}, any one goal {spread(goal)}, one operation in a row {spread(run)}, "
        f"rating {spread(rating, '.1f')}"
    )
    print("A child who misses every multiplication, in 100 puzzles.")
    runs = []
    for seed in seeds:
        with coach_of(seed) as coach:
            puzzles = []
            for place in range(100):
                puzzles.append(puzzle := coach.next_puzzle())
                coach.record(puzzle, puzzle.cards[0].operation != "multiply" and place not in (20, 21))
            runs.append(longest_run(puzzles))
    print(f"  one operation in a row {spread(runs)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (finding, teaching, variety)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=4)
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](range(asked.seed, asked.seed + asked.runs))
