"""Game tables on `tendice serve`, four pupils at each: how soon a move is on all four screens.

Usage: python -m benchmarks.game_tables [--tables 75] [--seconds 30] [--game dice-pool]

Each table makes one move a second, after the taps that lead up to it. Without --game, a third of the tables
play each game. All is on loopback, and the scripted pupils share the cores with the server.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from collections import defaultdict
from itertools import count
from pathlib import Path

import psutil

from benchmarks.serve import Client, cpu_seconds, megabytes, spread_of
from tendice_edu.learners.game_tables import TABLE_GAMES
from tests.games.dice_pool.tapping import next_tap
from tests.hosts.server.served import Served

SEATS = 4
PATIENCE = 20
MOVES = re.compile("bid|check|seat|give_up|choose:|claim|enter_idea|guess|roll|start_game")
WORD_TAPS = ("enter_idea", "guess", "take", "pick_space", "pick_die", "claim", "roll")


class Seat(Client):
    """It hears pages all the time, since most come from the others' moves."""

    async def listen(self):
        while (text := await self.socket.read_message()) is not None:
            if text:
                self.page = json.loads(text)
                self.news.set()

    async def tap(self, action, fields):
        self.sent += 1
        message = {"id": str(self.sent), "action": action, "step": self.page["step"], "fields": fields}
        await self.socket.write_message(json.dumps(message))
        while self.page["answered"] != message["id"]:
            self.news.clear()
            await self.news.wait()

    def unpressed(self, name):
        tags = re.findall(rf'<[^<]*data-action="({name}(?::[^"]*)?)"([^>]*)>', self.page["html"])
        return [action for action, rest in tags if 'aria-pressed="true"' not in rest]


def dice_pool_tap(seats, luck):
    """Two players bid, and then somebody takes dice."""
    bids = [(seat, seat.unpressed("bid")) for seat in seats]
    silent = [
        (seat, own) for seat, own in bids if own and not re.search('"bid:[^>]*"true"', seat.page["html"])
    ]
    for seat, own in silent[2:]:
        if "bid:2" in own:
            return seat, "bid:2"
    taps = [(seat, action) for seat in seats if (action := next_tap(seat.page["html"]))]
    order = ("seat", "give_up", "take", "check", "pick", "bid", "stuck", "choose")
    return next(((seat, action) for name in order for seat, action in taps if action.startswith(name)), None)


def word_tap(seats, luck):
    for name in WORD_TAPS:
        for seat in luck.sample(seats, SEATS):
            has_die = re.search('"pick_die:[^>]*aria-pressed="true"', seat.page["html"])
            if (actions := seat.unpressed(name)) and (has_die or name != "pick_space"):
                return seat, actions[0]
    return None


def next_game_tap(seats):
    for name in ("start_game", "show_page:players", "show:recap"):
        if name in seats[0].actions and (name != "show_page:players" or "show:recap" not in seats[0].actions):
            return seats[0], name
    raise AssertionError(f"a table has stalled: {seats[0].text}")


async def play(game, seats, luck, end, times, taps):
    due, ideas = (
        time.perf_counter() + luck.random(),
        (f"zq{'bcdfghjklm'[n % 10] * (n // 10 + 2)}" for n in count()),
    )
    fields = {}
    while due < end:
        seat, action = (dice_pool_tap if game == "dice-pool" else word_tap)(seats, luck) or next_game_tap(
            seats
        )
        if action == "enter_idea":
            fields = dict.fromkeys(("idea", "guess"), next(ideas))
        taps.append(action)
        if not (MOVES.match(action) or (game, action[:4]) == ("word-teams", "take")):
            await asyncio.wait_for(seat.tap(action, fields), PATIENCE)
            continue
        await asyncio.sleep(due - time.perf_counter())
        if action not in seat.actions:
            # It was chosen from a page that the last move had not yet reached.
            continue
        others, start = [other.news for other in seats if other is not seat], time.perf_counter()
        for news in others:
            news.clear()
        async with asyncio.timeout(PATIENCE):
            await seat.tap(action, fields)
            for news in others:
                await news.wait()
        times[game].append(1000 * (time.perf_counter() - start))
        due += 1


async def play_at_once(server, games, seconds):
    process, times, taps = psutil.Process(server.process.pid), defaultdict(list), []
    server.add(*(names := [f"Pupil {number}" for number in range(SEATS * len(games))]))
    tables, listening = [], []
    for number, game in enumerate(games):
        path = f"/play/{game}?table=Table+{number}&pack=en-a1"
        tables.append([Seat(server.pupil(name), path) for name in names[SEATS * number :][:SEATS]])
    for seat in (seat for seats in tables for seat in seats):
        await seat.connect()
        seat.news = asyncio.Event()
        listening.append(asyncio.create_task(seat.listen()))
    for seats in tables:
        await seats[0].tap("start_game", {})
    await asyncio.sleep(1)
    used, end = cpu_seconds(process), time.perf_counter() + seconds
    plays = (
        play(game, tables[number], random.Random(number), end, times, taps)
        for number, game in enumerate(games)
    )
    errors = [repr(outcome) for outcome in await asyncio.gather(*plays, return_exceptions=True) if outcome]
    used, late = cpu_seconds(process) - used, time.perf_counter() - end
    errors += [log.read_text() for log in server.home.rglob("errors.log")]
    errors += [server.output] * ("Traceback" in server.output)
    moves = [each for some in times.values() for each in some]
    print(f"{len(games)} tables for {seconds:g} s: {len(moves)} moves in {len(taps)} taps, {late:.1f} s late")
    print(f"A move to all four screens: {spread_of(moves)}; target p95 100 ms")
    for game, some in times.items():
        print(f"  {game}: {spread_of(some)}")
    print(f"The server's CPU time: {1000 * used / len(moves):.1f} ms a move, with the taps before it")
    print(f"Memory: {megabytes(process, *process.children(recursive=True)):.0f} MB; target 450")
    print(f"Errors: {len(errors)}; target 0", *errors[:5], sep="\n")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--tables", type=int, default=75)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--game", choices=TABLE_GAMES)
    asked = parser.parse_args()
    games = [asked.game or list(TABLE_GAMES)[number % 3] for number in range(asked.tables)]
    options = "--host", "127.0.0.1", "--seats", "1000"
    with tempfile.TemporaryDirectory() as scratch, Served(Path(scratch) / "home", *options) as server:
        asyncio.run(play_at_once(server, games, asked.seconds))


if __name__ == "__main__":
    main()
