"""The memory of one class's server in a real JupyterHub, and what a school of such classes needs.

Usage: python -m benchmarks.hub [--pupils 30]

All is on loopback. Each pupil signs in and keeps an activity open, and the teacher opens the report.
"""

import argparse
import math
import random
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.serve import PLAYERS, cpu_seconds, megabytes
from tests.hosts.server.hub import Hub
from tests.hosts.server.served import Tab, socket_address

MOVES = 20
SCHOOL = 500


def open_tab(hub, name, path):
    visitor = hub.user(name)
    return Tab(visitor.connect(socket_address(hub.reach(visitor, f"/hub/user-redirect{path}").text)))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pupils", type=int, default=30)
    names = [f"pupil{number}" for number in range(parser.parse_args().pupils)]
    classes = {"4a": {"teachers": ["teacher"], "pupils": names}}
    with tempfile.TemporaryDirectory() as scratch, Hub(Path(scratch), classes) as hub:
        own = hub.processes()
        hub.reach(hub.user("teacher"), "/")
        (server,) = (process for process in hub.processes() if process not in own)
        print(
            f"A class's server at its start: {megabytes(server):.0f} MB, {cpu_seconds(server):.1f} s of CPU"
        )
        tabs = []
        for name, path in zip(names, cycle(PLAYERS)):
            tabs.append(tab := open_tab(hub, name, path))
            for action, fields in islice(PLAYERS[path](tab, random.Random(len(tabs))), MOVES):
                tab.act(action, **fields)
            for other in tabs:
                # Or the server would take it for a tablet that has gone to sleep.
                other.socket.pong()
        tabs.append(open_tab(hub, "teacher", "/teacher/report"))
        each, rest, count = megabytes(server), megabytes(*own), math.ceil(SCHOOL / len(names))
        print(f"With {len(names)} pupils, {MOVES} moves each, and the report open: {each:.0f} MB")
        print(f"JupyterHub, its proxy and its culler: {rest:.0f} MB")
        print(f"So {SCHOOL} pupils in {count} such classes would need {(rest + count * each) / 1000:.1f} GB")


if __name__ == "__main__":
    main()
