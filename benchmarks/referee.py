"""Measure the referee on word pairs: python -m benchmarks.referee [PAIRS.json] [--half develop|report]

The file is
{"languages": {"en": {"inflections": [[dice word, idea], ...], "derivatives": ..., "lookalikes": ...}}}.
With no file, the tests' own model-written pairs are used, which the rules were developed on.
A checksum of the dice word puts each pair in one half. Look at the misses of the first half only.
"""

import argparse
import json
import multiprocessing
import statistics
import time
import zlib
from pathlib import Path

import psutil

from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.referee.spelling import check_spelling

OWN_PAIRS = Path(__file__).parent.parent / "tests" / "words" / "word-pairs.json"
HALVES = ("develop", "report")
TARGETS = {"inflections": "at least 98%", "derivatives": "at least 90%", "lookalikes": "at most 5%"}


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
        check_spelling(idea[1:], language)
    added = psutil.Process().memory_info().rss - before
    first, *later = (1000 * each for each in seconds)
    return (
        f"{language} first ruling {first:.0f} ms; then median {statistics.median(later):.2f} ms, "
        f"slowest {max(later):.1f} ms (under 20); memory added {added / 1e6:.0f} MB (under 60)"
    )


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--half", choices=HALVES, help="use only this half of the pairs")
    parser.add_argument("pairs", type=Path, nargs="?", default=OWN_PAIRS)
    parser.add_argument("--misses", action="store_true", help="list the wrong rulings")
    return parser.parse_args()


def pairs_in(path: Path, half: str | None) -> dict[str, dict[str, list[list[str]]]]:
    def kept(pairs: list[list[str]]) -> list[list[str]]:
        return [pair for pair in pairs if half in (None, HALVES[zlib.crc32(pair[0].encode()) % 100 // 50])]

    languages = json.loads(path.read_text(encoding="utf-8"))["languages"]
    return {language: {kind: kept(kinds[kind]) for kind in TARGETS} for language, kinds in languages.items()}


def main() -> None:
    asked = arguments(__doc__)
    languages = pairs_in(asked.pairs, asked.half)
    print(" " * 16, "flagged".ljust(16), "target".ljust(14), "refused outright")
    for language, kinds in languages.items():
        print_accuracy(language, kinds, asked.misses)
    for language, kinds in languages.items():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(cost, (language, [pair for kind in TARGETS for pair in kinds[kind]])))


if __name__ == "__main__":
    main()
