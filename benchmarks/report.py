"""Opening the report on a class server, with 5,000 records a pupil, while pupils play.

python -m benchmarks.report [--records 5000] [--large 300] [--large-cold 90]

On the server, the large class is made of copies of the small one's files and caches. Then
`tendice report FOLDER --json` is timed, on files that have no caches.
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median

import psutil

import tendice_edu as td
from benchmarks.serve import Client, megabytes, puzzles, spread_of
from benchmarks.simulated_learners import cast
from tendice_edu.chance import Chance
from tendice_edu.learners.store.records import Focus, Profile, Task, lines_of, new_id, now
from tendice_edu.learners.store.register import Register
from tendice_edu.workspace import Workspace
from tests.hosts.server.served import Served

SMALL, PLAYING, OPENINGS = 30, 20, 5


def histories(folder):
    """Return 300 coached attempts of a weak, a middling and a strong learner."""
    made = []
    for name in ("weak", "middling", "strong"):
        coach, learner, chance = td.Coach(name, folder, seed=1), cast("load", 300)[name], Chance(1)
        for _ in range(300):
            puzzle = coach.next_puzzle()
            coach.record(puzzle, learner.answer(puzzle, chance), seconds=20, hints=chance.below(6) // 5)
        made.append(coach.attempts)
    return made


def school_year(attempts, count, luck):
    """Spread the attempts over 200 days, in an order of this pupil's own. A fifth are assignments."""
    start, records = now() - timedelta(days=200), []
    for place in range(count):
        task = None if place // 10 % 5 else Task(f"task{place // 10}", f"Homework {place // 50}", 10)
        time = start + timedelta(days=200 * place / count)
        records.append(replace(luck.choice(attempts), id=new_id(), time=time, task=task, place=place % 10))
    return records


def add_pupils(home, start, stop):
    workspace = Workspace(home, home)
    pupils = Register(workspace).add(f"Pupil {number}" for number in range(start, stop))
    return [workspace.pupils / pupil.id for pupil in pupils]


def cpu_of(process):
    """Count the processes that it has started and that have ended, too."""
    return sum(process.cpu_times()[:4])


async def open_report(server):
    """Each is a new session, as when a teacher comes to the page for the first time today."""
    tab = await asyncio.to_thread(Client, server.teacher(), "/teacher/report")
    start = time.perf_counter()
    await tab.connect()
    seconds = time.perf_counter() - start
    assert "Pupil 29" in tab.page["html"]
    await tab.act("show:class", {})
    tab.socket.close()
    return seconds


async def measure(server, folders, large):
    process, waits, playing = psutil.Process(server.process.pid), [], True
    tabs = [Client(server.pupil(f"Pupil {number}"), "/play/practice") for number in range(PLAYING)]
    for tab in tabs:
        await tab.connect()

    async def play(tab, luck):
        for action, fields in puzzles(tab, luck):
            await asyncio.sleep(luck.uniform(0.5, 1.5))
            if not playing:
                return
            start = time.perf_counter()
            await tab.act(action, fields)
            waits.append(1000 * (time.perf_counter() - start))

    async def phase(title, times):
        waits.clear()
        used = cpu_of(process)
        seconds = median([await open_report(server) for _ in range(times)])
        used = (cpu_of(process) - used) / times
        print(f"{title}: {seconds:.2f} s; server: {used:.2f} s of CPU, {megabytes(process):.0f} MB")
        print(f"  {len(waits)} moves meanwhile: {spread_of(waits) if len(waits) > 1 else ''}", flush=True)
        return seconds

    players = [asyncio.create_task(play(tab, random.Random(number))) for number, tab in enumerate(tabs)]
    await asyncio.sleep(3)
    waits.clear()
    await asyncio.sleep(4)
    print(f"{PLAYING} playing, no report: {spread_of(waits)}; {megabytes(process):.0f} MB")
    for cache in server.home.rglob("report-cache*.json"):
        cache.unlink()
    await phase(f"{SMALL} pupils, no caches", 1)
    small = await phase(f"{SMALL} pupils (target under 1 s)", OPENINGS)
    # The files of a set come and go while a pupil plays.
    copy = partial(shutil.copytree, ignore=shutil.ignore_patterns("games", "*.tmp"), dirs_exist_ok=True)
    for number, folder in enumerate(add_pupils(server.home, SMALL, large)):
        await asyncio.to_thread(copy, folders[number % SMALL], folder)
    times = await phase(f"{large} pupils", 3) / small
    print(f"{large} pupils take {times:.1f} times as long; target 12")
    playing = False
    await asyncio.gather(*players)


def command(folder, bodies, count):
    """Time the command on named files. It writes no cache, so it reads every line."""
    folder.mkdir(exist_ok=True)
    for number in range(count):
        write_pupil(folder / f"pupil-{number}.jsonl", number, bodies)
    arguments = [sys.executable, "-m", "tendice_edu", "report", folder, "--json"]
    settings = os.environ | {"TENDICE_HOME": str(folder.with_name("unused"))}
    used, start = sum(os.times()[2:4]), time.perf_counter()
    done = subprocess.run(arguments, env=settings, capture_output=True, check=True)
    seconds, used = time.perf_counter() - start, sum(os.times()[2:4]) - used
    assert len(json.loads(done.stdout)["learners"]) == count
    print(f"tendice report FOLDER --json, {count} pupils: {seconds:.1f} s; {used:.1f} s of CPU", flush=True)


def write_pupil(path, number, bodies):
    path.write_bytes(
        lines_of(Profile(new_id(), f"Pupil {number}", Focus()), []) + bodies[number % len(bodies)]
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--records", type=int, default=5000)
    parser.add_argument("--large", type=int, default=300)
    parser.add_argument("--large-cold", type=int, default=90)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home, years = Path(scratch, "home"), histories(Path(scratch, "coached"))
        bodies = [
            lines_of(None, school_year(years[number % len(years)], asked.records, random.Random(number)))
            for number in range(SMALL)
        ]
        with Served(home, "--host", "127.0.0.1", "--seats", "1000") as server:
            folders = add_pupils(home, 0, SMALL)
            for number, folder in enumerate(folders):
                (folder / "progress").mkdir(parents=True)
                write_pupil(folder / "progress" / "pupil.jsonl", number, bodies)
            asyncio.run(measure(server, folders, asked.large))
        shutil.rmtree(home)
        for count in (SMALL, asked.large_cold):
            command(Path(scratch, "handed-in"), bodies, count)


if __name__ == "__main__":
    main()
