"""Pupils on `tendice serve`.

Usage: python -m benchmarks.serve [--pupils 300] [--minutes 1] [--slow-neighbour]

All is on loopback. The scripted pupils send what a browser sends, and share the cores with the server.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import psutil
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from tests.browser.stage import chromium
from tests.games.dice_pool.tapping import next_tap
from tests.hosts.server.served import Served, Tab, right_taps, socket_address

JOINING = 30
BROWSER_RUNS = 5
PUZZLE = "/play/puzzles?pack=first-sums"
SLOW = 120_000
IDEAS = ["summer", "garden", "breakfast", "holiday", "doctor", "kitchen", "music", "zoo"]
ONWARD = ("next", "start", "my_turn", "again", "more_like_these")
NOT_MOVES = ("look_up", "show:", "pass", "save_flashcards")


def dice_pool(tab, _luck):
    while True:
        if "start" in tab.actions:
            yield "start", {"open_cards": "on"}
        else:
            yield next_tap(tab.page["html"]) or "to_setup", {}


def puzzles(tab, _luck):
    while True:
        if onward := [action for action in ONWARD if action in tab.actions]:
            yield onward[0], {}
        else:
            for action in right_taps(tab.page["html"]):
                if action.startswith("pick_face") and action not in tab.actions:
                    yield "check", {"face": action.partition(":")[2]}
                    break
                yield action, {}
            if "next_puzzle" in tab.actions:
                yield "next_puzzle", {}


def ten_dice(tab, luck):
    """Play with the computer, which has to guess and to think of ideas."""
    while True:
        idea = luck.choice(IDEAS)
        moves = [action for action in tab.actions if not action.startswith(NOT_MOVES)]
        urgent = [action for action in moves if action in ("start", "enter_idea")]
        yield luck.choice(urgent or moves or tab.actions), {"idea": idea, "guess": idea, "hint": "nice"}


PLAYERS = {
    "/play/dice-pool?open_cards=yes": dice_pool,
    "/play/practice": puzzles,
    "/play/puzzles?level=3": puzzles,
    "/play/word-grid?pack=en-a1": ten_dice,
}


def megabytes(*processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


def cpu_seconds(*processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def spread_of(times):
    cuts = quantiles(times, n=100)
    return (
        f"median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms, slowest {max(times):.0f} ms"
    )


def link_to_first_die(server, browser):
    """Time new pupils in new browser profiles. Return the files that such a browser fetches."""
    times = []
    for number in range(BROWSER_RUNS):
        server.add(name := f"Browser {number}")
        with browser.new_context(viewport={"width": 1024, "height": 600}) as context:
            page, requests, frames = context.new_page(), [], []
            page.add_init_script("delete AbortSignal.any")
            page.on("requestfinished", requests.append)
            page.on("websocket", lambda socket, heard=frames.append: socket.on("framereceived", heard))
            start = time.perf_counter()
            page.goto(server.address + server.slip_link(name, PUZZLE), wait_until="commit")
            page.locator("#screen button.td-die").first.wait_for(timeout=SLOW)
            times.append(time.perf_counter() - start)
            page.wait_for_load_state("networkidle")
            sizes = [request.sizes() for request in requests]
            size = sum(one["responseBodySize"] + one["responseHeadersSize"] for one in sizes)
        server.pupil(name).submit("/leave")
    print(
        f"Link to first die in Chromium, nothing cached: {median(times):.2f} s (median of {BROWSER_RUNS}, "
        f"slowest {max(times):.2f}), {(size + sum(map(len, frames))) / 1000:.0f} kB; target 0.5 s and 250 kB"
    )
    return [request.url.removeprefix(server.address) for request in requests if "/static/" in request.url]


def join_at_once(server, files):
    names = [f"Newcomer {number}" for number in range(JOINING)]
    server.add(*names)
    links = [server.slip_link(name, PUZZLE) for name in names]
    start = time.perf_counter()

    def join(link):
        pupil = server.stranger()
        for path in files:
            pupil.get(path).raise_for_status()
        tab = pupil.open(link)
        assert "td-die" in tab.page["html"]
        return pupil, time.perf_counter() - start

    with ThreadPoolExecutor(JOINING) as threads:
        pupils, times = zip(*threads.map(join, links), strict=True)
    print(f"{JOINING} joining at once, to the first drawing: last after {max(times):.2f} s; target 2 s")
    for pupil in pupils:
        pupil.submit("/leave")


class Client(Tab):
    """A tab that needs no thread, and asks for compression as browsers do."""

    def __init__(self, visitor, path):
        address = "ws" + visitor.address.removeprefix("http") + socket_address(visitor.get(path).text)
        self.request, self.sent = HTTPRequest(address, headers={"Cookie": visitor.cookies}), 0

    async def connect(self):
        self.socket = await websocket_connect(self.request, compression_options={})
        await self.answer(None)

    async def answer(self, sent):
        while True:
            text = await asyncio.wait_for(self.socket.read_message(), SLOW / 1000)
            assert text is not None, "the socket was closed"
            if text and isinstance(text, str) and "html" in (page := json.loads(text)):
                self.page = page
                if sent in (None, page["answered"]):
                    return

    async def act(self, action, fields, file=None):
        self.sent += 1
        message = {"id": str(self.sent), "action": action, "step": self.page["step"], "fields": fields}
        if file:
            content = json.dumps(message | {"file": "words.csv"}).encode() + b"\n" + file
            await self.socket.write_message(content, binary=True)
        else:
            await self.socket.write_message(json.dumps(message))
        await self.answer(str(self.sent))


async def play_at_once(server, pupils, minutes, slow_neighbour):
    process, times, errors = psutil.Process(server.process.pid), defaultdict(list), []
    empty = megabytes(process)
    server.add(*(names := [f"Pupil {number}" for number in range(pupils)]))
    paths = [list(PLAYERS)[number % len(PLAYERS)] for number in range(pupils)]
    tabs = [Client(server.pupil(name), path) for name, path in zip(names, paths, strict=True)]
    neighbour = Client(server.pupil("Neighbour"), "/play/word-grid")
    await asyncio.gather(*(tab.connect() for tab in [*tabs, neighbour]))

    async def play(number):
        tab, path, luck = tabs[number], paths[number], random.Random(number)
        due = time.perf_counter() + luck.random()
        for action, fields in PLAYERS[path](tab, luck):
            await asyncio.sleep(due - time.perf_counter())
            if (start := time.perf_counter()) > end:
                return
            await tab.act(action, fields)
            times[path].append(1000 * (time.perf_counter() - start))
            assert "not saved" not in tab.page["notices"]
            due = max(due + 1, time.perf_counter())

    async def upload_without_pause():
        words = "".join(f"mot{number},word{number}\n" for number in range(100_000)).encode()
        while slow_neighbour and time.perf_counter() < end:
            await neighbour.act("upload_words", {}, words)

    async def watch_memory():
        marks = []
        for _ in range(6):
            await asyncio.sleep(10 * minutes)
            marks.append(megabytes(process))
        return marks

    used, end = cpu_seconds(process), time.perf_counter() + 60 * minutes
    work = [watch_memory(), upload_without_pause(), *map(play, range(pupils))]
    marks, *outcomes = await asyncio.gather(*work, return_exceptions=True)
    used = cpu_seconds(process) - used
    errors += [repr(outcome) for outcome in outcomes if outcome]
    errors += [log.read_text() for log in server.home.rglob("errors.log")]
    errors += [server.output] * ("Traceback" in server.output)
    moves = [each for some in times.values() for each in some]
    print(f"{pupils} playing for {minutes:g} min, {len(moves)} moves: {spread_of(moves)}; target p95 100 ms")
    for path, some in sorted(times.items()):
        print(f"  {path}: {spread_of(some)}")
    print(f"The server's CPU time: {1000 * used / len(moves):.2f} ms a move; target 3 ms")
    print(
        f"Memory, MB: {empty:.0f} before, then", *(f"{mark:.0f}" for mark in marks), "; target 400, and flat"
    )
    print(f"  {(max(marks) - empty) / pupils:.2f} MB a pupil; target 2")
    print(f"Errors: {len(errors)}; target 0", *errors[:5], sep="\n")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--minutes", type=float, default=1)
    parser.add_argument("--slow-neighbour", action="store_true", help="a pupil uploads 2 MB lists all along")
    asked = parser.parse_args()
    options = "--host", "127.0.0.1", "--seats", "1000"
    with tempfile.TemporaryDirectory() as scratch, Served(Path(scratch) / "home", *options) as server:
        with chromium() as browser:
            files = link_to_first_die(server, browser)
        join_at_once(server, files)
        asyncio.run(play_at_once(server, asked.pupils, asked.minutes, asked.slow_neighbour))


if __name__ == "__main__":
    main()
