"""Measure the referee on a file of word pairs: python -m benchmarks.referee [PAIRS.json]

The file is
{"languages": {"en": {"inflections": [[dice word, idea], ...], "derivatives": ..., "lookalikes": ...}}}.
With no file, the tests' own model-written pairs are used, which the rules were developed on.
"""

import argparse
import json
import multiprocessing
import statistics
import time
from pathlib import Path

import psutil

from tendice_edu.words.referee.rulings import referee

OWN_PAIRS = Path(__file__).parent.parent / "tests" / "words" / "word-pairs.json"
TARGETS = {"inflections": "at least 95%", "derivatives": "at least 75%", "lookalikes": "at most 6%"}


def share(flags: list[bool]) -> str:
    return (f"{sum(flags) / len(flags):6.1%} ({sum(flags)}/{len(flags)})" if flags else "-").ljust(17)


def print_accuracy(language: str, kinds: dict[str, list[list[str]]], list_misses: bool) -> None:
    for kind, target in TARGETS.items():
        rulings = [(word, idea, referee(idea, [word], language)) for word, idea in kinds[kind]]
        flagged = [not ruling.ok for *_, ruling in rulings]
        refused = [ruling.sure and not ruling.ok for *_, ruling in rulings]
        print(f"{language} {kind:12}", share(flagged), target.ljust(13), share(refused))
        if list_misses:
            is_allowed = kind == "lookalikes"
            print("  ", *(f"{word}/{idea}" for word, idea, ruling in rulings if ruling.ok != is_allowed))


def cost(language: str, pairs: list[list[str]]) -> str:
    """Time rulings on two-word ideas for five dice. Run it in a new process, with nothing loaded."""
    before = psutil.Process().memory_info().rss
    seconds = []
    for place, (_, idea) in enumerate(pairs):
        dice = [pairs[place - back][0] for back in range(1, 6)]
        start = time.process_time()
        referee(f"{idea} {pairs[place - 7][1]}", dice, language)
        seconds.append(time.process_time() - start)
    added = psutil.Process().memory_info().rss - before
    first, *later = (1000 * each for each in seconds)
    return (
        f"{language} first ruling {first:.0f} ms; then median {statistics.median(later):.2f} ms, "
        f"slowest {max(later):.1f} ms (under 20); memory added {added / 1e6:.0f} MB (under 100)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, nargs="?", default=OWN_PAIRS)
    parser.add_argument("--misses", action="store_true", help="list the wrong rulings")
    arguments = parser.parse_args()
    languages = json.loads(arguments.pairs.read_text(encoding="utf-8"))["languages"]
    print(" " * 16, "flagged".ljust(16), "target".ljust(14), "refused outright")
    for language, kinds in languages.items():
        print_accuracy(language, kinds, arguments.misses)
    for language, kinds in languages.items():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(cost, (language, [pair for kind in TARGETS for pair in kinds[kind]])))


if __name__ == "__main__":
    main()
