"""How soon a pupil's answer shows in the teacher's grid, on `tendice serve`.

Usage: python -m benchmarks.live_grid [--pupils 30] [--seconds 45] [--history 5000]

All is on loopback. Each scripted pupil taps once a second, and begins one question in four with a wrong try.
The time runs from just before a pupil sends "Check" until the teacher's socket gets a page that shows it.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from pathlib import Path

import psutil

import tendice_edu as td
from benchmarks.serve import Client, cpu_seconds, spread_of
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.screens.work_grid.grid import ROWS_A_PAGE
from tests.hosts.server.served import Served, right_taps
from tests.learners.made_up import attempt

QUESTIONS = 24


def set_work(server, names, history):
    server.add(*names)
    room = Classroom(server.home / "class")
    for member in room.members():
        room.learner(member).journal.add(attempt() for _ in range(history))
    codes = tuple(puzzle.code for puzzle in td.generate("find", level=2, count=QUESTIONS, seed=1))
    Assignments(room).keep(work := Assignment("Benchmark", "puzzles", QUESTIONS, codes=codes))
    return work


def taps(tab, luck):
    """Yield each action, with what the grid is to say after it, if it is an answer."""
    for number in range(1, QUESTIONS + 1):
        if slips := luck.random() < 0.25:
            yield from [("pick:0", None), ("check", f"{number}: wrong"), ("put_back", None)]
        yield from ((action, None) for action in right_taps(tab.page["html"])[:-1])
        yield "check", f"{number}: {'wrong, then put right' if slips else 'right unaided'}"
        yield "next_puzzle", None


async def measure(server, names, work, seconds):
    tabs = [Client(server.pupil(name), f"/play/work?id={work.id}") for name in names]
    teacher = Client(server.teacher(), "/teacher/assignments")
    # A client that reads nothing answers no ping, so the long reading of their histories is done first.
    for tab in tabs:
        await tab.connect()
        tab.socket.close()
    await asyncio.gather(*(tab.connect() for tab in [*tabs, teacher]))
    start = time.perf_counter()
    await teacher.act(next(action for action in teacher.actions if work.id in action), {})
    print(f"Opening the grid: {1000 * (time.perf_counter() - start):.0f} ms")
    awaited, delays, own, pages = {}, [], [], []

    async def watch():
        while (text := await teacher.socket.read_message()) is not None:
            if text:
                html, arrived = json.loads(text)["html"], time.perf_counter()
                pages.append(len(text))
                delays.extend(1000 * (arrived - awaited.pop(one)) for one in list(awaited) if one in html)

    async def play(name, tab):
        luck = random.Random(name)
        await asyncio.sleep(luck.random())
        for action, shown in taps(tab, luck):
            if (sent := time.perf_counter()) > end:
                return
            if shown:
                awaited[f"{name}, question {shown}"] = sent
            await tab.act(action, {})
            own.append(1000 * (time.perf_counter() - sent))
            await asyncio.sleep(sent + 1 - time.perf_counter())

    process, watching = psutil.Process(server.process.pid), asyncio.create_task(watch())
    used, end = cpu_seconds(process), time.perf_counter() + seconds
    await asyncio.gather(*map(play, names, tabs))
    used = cpu_seconds(process) - used
    await asyncio.sleep(2)
    watching.cancel()
    print(f"{len(delays)} answers of {len(names)} pupils to the grid: {spread_of(delays)}; target p95 300 ms")
    print(f"The pupils' own {len(own)} taps: {spread_of(own)}")
    print(f"The grid was drawn {len(pages)} times, at {max(pages) / 1000:.0f} kB before compression")
    print(f"The server's CPU time: {used / seconds:.0%} of one core")
    faults = len(list(server.home.rglob("errors.log"))) + server.output.count("Traceback")
    print(f"Answers that never showed: {len(awaited)}. Errors: {faults}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pupils", type=int, default=30, help=f"up to a page of the grid, {ROWS_A_PAGE}")
    parser.add_argument("--seconds", type=float, default=45)
    parser.add_argument("--history", type=int, default=5000, help="the records that each has already")
    asked = parser.parse_args()
    names = [f"Child {number}" for number in range(min(asked.pupils, ROWS_A_PAGE))]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Served(Path(scratch) / "home", "--host", "127.0.0.1") as server,
    ):
        asyncio.run(measure(server, names, set_work(server, names, asked.history), asked.seconds))


if __name__ == "__main__":
    main()
