"""Can a beginner win with the word bank alone? Simulated players use the real screens, and type nothing.

A `first` player always taps the first word. An `any` player cannot tell which is best:
as ideafier it takes any word of the bank, and as guesser the first that it has not tried.
"""

import argparse
import os
import random
import re
import statistics
import tempfile
import time
from pathlib import Path

import tendice_edu as td

LISTS = Path(__file__).parents[1] / "tests" / "samples" / "beginners"
MOST_TAPS = 600


class Beginner:
    def __init__(self, widget, luck: random.Random | None) -> None:
        self.session, self.luck, self.seconds, self.sizes = widget._session, luck, [], []

    def offered(self, name: str) -> list[str]:
        return re.findall(rf'data-action="({name}(?:_in_time|:[^"]*)?)"', self.session.page["html"])

    def tap(self, action: str, **fields: str) -> None:
        began = time.process_time()
        self.session.receive({"action": action, "step": self.session.page["step"], "fields": fields})
        if "help" in action:
            self.seconds.append(time.process_time() - began)
        self.sizes.append(len(self.session.page["html"].encode()))
        assert not self.session.failures, self.session.failures

    def play(self) -> str | None:
        self.tap("start", pictures="on", word_bank="on")
        screen = self.session.screen
        while not screen.seen.outcome and len(self.sizes) < MOST_TAPS:
            if ways := self.offered("get_help"):
                self.tap(ways[0])
                self.tap("help:bank")
                words = self.offered("use_word")
                assert words, f"An empty bank: {screen.seen.to_dict()}"
                is_free = self.luck and screen.seen.stage != "guessing"
                self.tap(self.luck.choice(words) if is_free else words[0])
                assert not screen._talk.refusal, screen._talk.refusal
            else:
                self.tap([*self.offered("judge:None"), *self.offered("roll")][0])
        return screen.seen.outcome


GAMES = {
    "solo": lambda **options: td.word_grid(["Ada"], **options),
    "grid": lambda **options: td.word_grid(["Ada", "Bo"], **options),
    "teams": lambda **options: td.word_teams(clock=False, **options),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument(
        "packs", nargs="*", default=["fr-a1", "de-b1", *map(str, sorted(LISTS.glob("*.csv")))]
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["TENDICE_HOME"]:
        seconds, sizes = [], []
        for pack in arguments.packs:
            words = td.read_words(pack) if pack.endswith(".csv") else pack
            for name, opener in GAMES.items():
                if name == "solo" and getattr(words, "language", "en") not in ("en", "fr", "es", "de"):
                    continue
                for style in ("first", "any"):
                    won = 0
                    for seed in range(arguments.games):
                        luck = random.Random(seed) if style == "any" else None
                        player = Beginner(opener(pack=words, seed=seed), luck)
                        won += player.play() == "won"
                        seconds, sizes = seconds + player.seconds, sizes + player.sizes
                    print(
                        f"{Path(pack).stem:16} {name:6} {style:9} won {won} of {arguments.games}", flush=True
                    )
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
        print(f"A step of help: median {median * 1000:.0f} ms of CPU, 99th percentile {slow * 1000:.0f} ms")
        print(f"A page: median {statistics.median(sizes) / 1000:.1f} kB, largest {max(sizes) / 1000:.1f} kB")
