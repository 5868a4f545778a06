"""Measure the spelling check: python -m benchmarks.spelling [PAIRS.json] [--half develop|report]

The words are those of a file of pairs, as for benchmarks.referee. Each is checked as it is, then with
one seeded slip: a letter left out, added, changed or swapped, or an accent wrong.
"""

import random
import statistics
import time
from collections import Counter
from string import ascii_lowercase

from benchmarks.referee import arguments, pairs_in
from tendice_edu.words.languages.text import folded, normal
from tendice_edu.words.referee.spelling import check_spelling

SHORTEST = 4


def slipped(word: str, chance: random.Random) -> str:
    at, letter = chance.randrange(len(word)), chance.choice(ascii_lowercase)
    slips = {
        "left out": word[:at] + word[at + 1 :],
        "added": word[:at] + letter + word[at:],
        "changed": word[:at] + letter + word[at + 1 :],
        "swapped": word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :],
        "accent": "".join(folded(each).upper() if each.isupper() else folded(each) for each in word),
    }
    kinds = [kind for kind, typed in slips.items() if normal(typed) != normal(word)]
    return slips[chance.choice(kinds)]


def measure(language: str, words: list[str], list_misses: bool) -> None:
    checks = {word: check_spelling(word, language) for word in words}
    questioned = [word for word, check in checks.items() if check.is_doubted]
    unchecked = sum(check.verdict == "unchecked" for check in checks.values())
    print(
        f"{language} {len(words)} right words: {len(questioned) / len(words):.1%} questioned (under 2%),",
        end=" ",
    )
    print(f"{unchecked / len(words):.1%} not checked")
    chance, counts, seconds, misses = random.Random(1), Counter[str](), [], []
    for word in [word for word in words if len(word) >= SHORTEST] * 3:
        typed = slipped(word, chance)
        start = time.process_time()
        check = check_spelling(typed, language)
        seconds.append(1000 * (time.process_time() - start))
        offers = [normal(offer) for offer in (*check.offers, check.written or "")]
        counts.update(all=1, word=check.is_right, first=offers[0] == normal(word), any=normal(word) in offers)
        misses += [f"{word}/{typed}/{offers[0] or check.verdict}"] * (offers[0] != normal(word))
    shares = {name: f"{count / counts['all']:.1%}" for name, count in counts.items()}
    print(
        f"   {counts['all']} slips: the word is offered for {shares['any']} (90%), and first for "
        f"{shares['first']}; {shares['word']} pass as another word; "
        f"median {statistics.median(seconds):.1f} ms, slowest {max(seconds):.0f} ms"
    )
    if list_misses:
        print("   questioned:", *questioned, "\n   missed:", *misses)


def main() -> None:
    asked = arguments(__doc__)
    for language, kinds in pairs_in(asked.pairs, asked.half).items():
        words = {word for pairs in kinds.values() for pair in pairs for word in pair}
        measure(language, sorted(words), asked.misses)


if __name__ == "__main__":
    main()
