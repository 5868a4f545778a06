"""The coach against its targets: success rates of simulated learners, and speed with a long history.

python -m benchmarks.coach [success] [speed]
"""

import sys
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import fmean, quantiles

import tendice_edu as td
from benchmarks.simulated_learners import MODELS, cast
from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.chance import Chance
from tendice_edu.learners.coach.ratings import PLACEMENT
from tendice_edu.learners.report.summary import summarise
from tendice_edu.learners.store.records import Focus, new_id
from tendice_edu.learners.store.roster import Roster

PUZZLES = 200
RUNS = 10


def coached(learner, folder, seed, count):
    coach, chance = td.Coach(f"Learner {seed}", folder, seed), Chance(seed, "answers")
    for _ in range(count):
        puzzle = coach.next_puzzle()
        coach.record(puzzle, learner.answer(puzzle, chance), seconds=20)
    return coach.attempts


def share_right(attempts):
    return fmean(attempt.correct for attempt in attempts)


def success(folder):
    print(f"Share right after {PLACEMENT} puzzles, {RUNS} runs of {PUZZLES} (target 70 to 80%)")
    print("model  learner    coached  its range  next 15  random level  called stuck")
    any_level = [
        puzzle
        for level in range(1, 6)
        for operation in OPERATIONS
        for puzzle in td.generate("mixed", operation, level, count=12, seed=level, faces=12)
    ]
    for model in MODELS:
        for name in cast(model, PUZZLES):
            runs, unaided = [], []
            for seed in range(1, RUNS + 1):
                runs.append(coached(cast(model, PUZZLES)[name], folder / model / name, seed, PUZZLES))
                learner, chance = cast(model, PUZZLES)[name], Chance(seed, "random")
                unaided += [learner.answer(chance.choice(any_level), chance) for _ in range(PUZZLES)][
                    PLACEMENT:
                ]
            shares = [share_right(run[PLACEMENT:]) for run in runs]
            early = fmean(share_right(run[PLACEMENT : 2 * PLACEMENT]) for run in runs)
            reports = (summarise(name, run[:end], Focus()) for run in runs for end in range(40, PUZZLES, 20))
            stuck = fmean(bool(report.stuck_on) for report in reports)
            print(
                f"{model:6} {name:10} {fmean(shares):7.1%}  {min(shares):.0%} to {max(shares):.0%} "
                f"{early:8.0%} {fmean(unaided):13.0%} {stuck:13.0%}",
                flush=True,
            )


def store(folder, name, attempts, count):
    """Write a history of this length, made of copies of real attempts."""
    start = attempts[0].time - timedelta(minutes=count)
    copies = [
        replace(attempts[place % len(attempts)], id=new_id(), time=start + timedelta(minutes=place))
        for place in range(count)
    ]
    Roster(folder).open(name).journal.add(copies)


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def opened(folder, name):
    coach = td.Coach(name, folder, seed=1)
    return coach, coach.ratings


def speed(folder):
    for name in ("weak", "middling", "strong"):
        learner, chance = cast("load", PUZZLES)[name], Chance(1)
        attempts = coached(learner, folder / name, 1, PUZZLES)
        store(folder / "long", name, attempts, 10_000)
        opening, (coach, _ratings) = timed(opened, folder / "long", name)
        choosing, recording = [], []
        for _ in range(300):
            seconds, puzzle = timed(coach.next_puzzle)
            choosing.append(seconds)
            recording.append(timed(coach.record, puzzle, learner.answer(puzzle, chance))[0])
        slow_choice, slow_record = (1000 * quantiles(times, n=20)[-1] for times in (choosing, recording))
        print(
            f"{name}, 10,000 attempts: opening and rating {opening:.2f} s (target under 0.5); "
            f"p95 next_puzzle {slow_choice:.1f} ms, record {slow_record:.1f} ms (target under 50)"
        )


if __name__ == "__main__":
    for part in (success, speed):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
