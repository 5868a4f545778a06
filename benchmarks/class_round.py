"""A whole class answers at once, on `tendice serve`: first a pool, then a roll of words.

Usage: python -m benchmarks.class_round [--pupils 300] [--seconds 2] [--history 50]

All is on loopback. The pupils pick their dice first, and then all send their answers within the given time.
The k-th answer is timed from its sending until the wall's socket gets a page that counts k. The server is
then killed and started again, and the answers are counted on the wall and in the pupils' records.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from pathlib import Path

import psutil

import tendice_edu as td
from benchmarks.serve import Client, cpu_seconds, spread_of
from tendice_edu.learners.class_round import SOURCE, ClassRound
from tendice_edu.learners.classroom import Classroom
from tendice_edu.words.builtin import builtin_pack
from tests.hosts.server.served import Served
from tests.learners.made_up import attempt
from tests.puzzles.brute_force import places_of

PUZZLE = td.generate("every", operation="add", level=4, count=1, seed=1)[0]
IDEAS = [entry.word for entry in builtin_pack("fr-b1")]


def count_on(html):
    return int(re.search(r"(\d+) of \d+ ha(?:s|ve) answered", html)[1])


def number_answer(luck, _played):
    """One in four picks two dice at random."""
    if luck.random() < 0.25:
        return luck.sample(range(len(PUZZLE.dice)), 2), "check", {}
    return places_of(PUZZLE.dice, luck.choice(PUZZLE.answer).dice, [])[-1], "check", {}


def word_answer(luck, played):
    """Any of 144 ideas that the referee allows."""
    while True:
        places, idea = luck.sample(range(10), 2), luck.choice(IDEAS)
        if td.referee(idea, [played.tray[place] for place in places], "fr").ok:
            return places, "send_idea", {"idea": idea}


async def measure(server, names, seconds, start, answer):
    wall = Client(server.teacher(), "/teacher/class-round")
    await wall.connect()
    if "end_round" in wall.actions:
        await wall.act("end_round", {})
    await wall.act(*start)
    tabs, luck = [Client(server.pupil(name), "/play/answer") for name in names], random.Random(1)
    played = ClassRound.of(Classroom(server.home / "class")).current
    answers = [(luck.random() * seconds, *answer(luck, played)) for _tab in tabs]
    sent, shown = [], []

    async def prepare(tab, places):
        await tab.connect()
        for place in places:
            await tab.act(f"pick:{place}", {})

    async def send(tab, wait, _places, action, fields):
        await asyncio.sleep(wait)
        sent.append(time.perf_counter())
        await tab.act(action, fields)

    async def watch():
        while len(shown) < len(tabs):
            if text := await wall.socket.read_message():
                shown.extend([time.perf_counter()] * (count_on(json.loads(text)["html"]) - len(shown)))

    await asyncio.gather(*(prepare(tab, one[1]) for tab, one in zip(tabs, answers, strict=True)))
    process = psutil.Process(server.process.pid)
    used = cpu_seconds(process)
    async with asyncio.timeout(60):
        await asyncio.gather(watch(), *(send(tab, *one) for tab, one in zip(tabs, answers, strict=True)))
    used = cpu_seconds(process) - used
    delays = [1000 * (seen - at) for at, seen in zip(sent, shown, strict=True)]
    print(
        f"  {len(sent)} answers in {sent[-1] - sent[0]:.1f} s, to the wall: {spread_of(delays)}; target 1 s"
    )
    print(f"  The server's CPU time: {1000 * used / len(sent):.1f} ms an answer")
    asked = time.perf_counter()
    await wall.socket.write_message(json.dumps({"action": "show_answers", "step": wall.page["step"]}))
    while "show_answers" in wall.actions:
        await wall.answer(None)
    print(f"  From “Show the answers” to the wall: {1000 * (time.perf_counter() - asked):.0f} ms")


def recorded(room):
    journals = (room.learner(member).journal for member in room.members())
    return sum(record.source == SOURCE for journal in journals for record in journal.records)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--history", type=int, default=50, help="the records that each has already")
    asked = parser.parse_args()
    names = [f"Child {number}" for number in range(asked.pupils)]
    rounds = {
        "Numbers": (("start_numbers", {"code": PUZZLE.code}), number_answer),
        "Words": (("start_words", {}), word_answer),
    }
    with tempfile.TemporaryDirectory() as scratch:
        served = Served(Path(scratch) / "home", "--host", "127.0.0.1", "--seats", "1000")
        with served as server:
            server.add(*names)
        room, history = Classroom(served.home / "class"), [attempt() for _ in range(asked.history)]
        for member in room.members():
            room.learner(member).journal.add(history)
        for earlier, (title, how) in enumerate(rounds.items()):
            print(title)
            with served as server:
                asyncio.run(measure(server, names, asked.seconds, *how))
                faults = server.output.count("Traceback") + len(list(server.home.rglob("errors.log")))
                server.process.kill()
            with served as server:
                counted = count_on(server.teacher().open("/teacher/class-round").page["html"])
            kept = recorded(room) - earlier * len(names)
            print(
                f"  After a kill: {counted} on the wall, {kept} in records, of {len(names)}. Errors: {faults}"
            )


if __name__ == "__main__":
    main()
