"""A class of 30 on `tendice serve`, and a pupil's cost under JupyterHub. Usage: python -m benchmarks.serve

All is on loopback. The scripted pupils send what a browser sends, and share the cores with the server.
"""

import random
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

import psutil

from tests.browser.stage import chromium
from tests.classroom.serve import hub
from tests.classroom.serve.served import Served, right_taps
from tests.pool.tapping import next_tap

PUPILS = 30
SECONDS_OF_PLAY = 30
# Far quicker than a child, who also has to think.
PAUSE_SECONDS = (0.5, 1.5)
BROWSER_RUNS = 5
HUB_USERS = 2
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
            yield next_tap(tab.page["html"]) or "new_game", {}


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


def megabytes(processes):
    """Return the memory with shared pages counted once (where the system tells), and counted each time."""
    sizes = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info())
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def link_to_first_die(server, browser):
    """Time new pupils in new browser profiles. Return the files that such a browser fetches."""
    times, files = [], set()
    for number in range(BROWSER_RUNS):
        server.add(name := f"Browser {number}")
        with browser.new_context(viewport={"width": 1024, "height": 600}) as context:
            page = context.new_page()
            page.on("request", lambda request: files.add(request.url.removeprefix(server.address)))
            start = time.perf_counter()
            page.goto(server.address + server.slip_link(name, PUZZLE))
            page.locator("#screen button.td-die").first.wait_for(timeout=SLOW)
            times.append(time.perf_counter() - start)
        server.pupil(name).submit("/leave")
    spread = f"median of {BROWSER_RUNS}, slowest {max(times):.1f}"
    print(
        f"Link to first die in Chromium, nothing cached: {median(times):.1f} s ({spread}); target under 3 s"
    )
    return [path for path in files if path.startswith("/static/")]


def join_at_once(server, files, threads):
    names = [f"Pupil {number}" for number in range(PUPILS)]
    server.add(*names)
    links = [server.slip_link(name, PUZZLE) for name in names]
    start = time.perf_counter()

    def join(link):
        pupil = server.stranger()
        fetched = sum(int(pupil.get(path).headers["Content-Length"]) for path in files)
        tab = pupil.open(link)
        assert "td-die" in tab.page["html"]
        tab.close()
        return pupil, time.perf_counter() - start, fetched

    pupils, times, fetched = zip(*threads.map(join, links), strict=True)
    print(
        f"{PUPILS} joining at once, each fetching {fetched[0] / 1e6:.1f} MB, to the first drawing: "
        f"median {median(times):.1f} s, last {max(times):.1f} s"
    )
    return pupils


def play_at_once(server, pupils, threads):
    paths = [list(PLAYERS)[number % len(PLAYERS)] for number in range(PUPILS)]
    tabs = list(threads.map(lambda pupil, path: pupil.open(path), pupils, paths))
    times, errors = defaultdict(list), []

    def play(number):
        tab, path, luck = tabs[number], paths[number], random.Random(number)
        for action, fields in PLAYERS[path](tab, luck):
            time.sleep(luck.uniform(*PAUSE_SECONDS))
            if (start := time.perf_counter()) > end:
                return
            tab.act(action, **fields)
            times[path].append(1000 * (time.perf_counter() - start))

    used, end = cpu_seconds(server.processes()), time.perf_counter() + SECONDS_OF_PLAY
    for playing in [threads.submit(play, number) for number in range(PUPILS)]:
        if error := playing.exception():
            errors.append(repr(error))
    used = cpu_seconds(server.processes()) - used
    shared, summed = megabytes(server.processes())
    errors += [log.read_text() for log in server.home.rglob("errors.log")]
    errors += [server.output] * ("Traceback" in server.output)
    moves = [each for some in times.values() for each in some]
    print(
        f"{PUPILS} playing for {SECONDS_OF_PLAY} s, {len(moves)} moves: {spread_of(moves)}; "
        "target p95 under 200 ms"
    )
    for path, some in sorted(times.items()):
        print(f"  {path}: {spread_of(some)}")
    print(f"The server's CPU time: {1000 * used / len(moves):.1f} ms a move")
    print(
        f"Memory: {shared:.0f} MB, or {summed:.0f} MB if shared pages count each time; target under 3500 MB"
    )
    print(f"Errors: {len(errors)}; target 0", *errors, sep="\n")


def spread_of(times):
    return (
        f"median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms"
    )


def under_a_hub(folder, browser):
    with hub.Hub(folder) as running:
        own = running.processes()
        print(f"JupyterHub, its proxy and its culler: {megabytes(own)[1]:.0f} MB")
        times = []
        for number in range(HUB_USERS):
            page = running.sign_in(browser.new_page(), f"/hub/user-redirect{PUZZLE}", f"pupil{number}")
            start = time.perf_counter()
            page.locator("#screen button.td-die").first.wait_for(timeout=SLOW)
            times.append(time.perf_counter() - start)
            page.goto(f"{running.address}/user/pupil{number}/play/word-grid")
            page.locator("#screen .td-body > *").first.wait_for(timeout=SLOW)
        theirs = [process for process in running.processes() if process not in own]
        shared, summed = (size / HUB_USERS for size in megabytes(theirs))
        print(
            f"Each of {HUB_USERS} hub users: {shared:.0f} MB ({summed:.0f} MB with nothing shared), "
            f"{cpu_seconds(theirs) / HUB_USERS:.1f} s of CPU to start, {median(times):.1f} s to the first die"
        )


def main():
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(PUPILS) as threads:
        with Served(Path(scratch) / "home", "--host", "127.0.0.1") as server:
            with chromium() as browser:
                files = link_to_first_die(server, browser)
            play_at_once(server, join_at_once(server, files, threads), threads)
        if not hub.CAN_RUN:
            return print(hub.ADVICE)
        with chromium() as browser:
            return under_a_hub(Path(scratch), browser)


if __name__ == "__main__":
    main()
