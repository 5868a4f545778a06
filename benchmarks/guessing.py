"""Measure the partner's guesses: python -m benchmarks.guessing [ASSOCIATIONS.json]

The file is {"strong": [{"cues": [...], "answer": ..., "hint": ...}, ...], "weak": [...]}. Without it, the
model-written cases in guessing_cases.txt are used, on which the weights were chosen. The children's ideas
in children_cases.tsv are always measured. No case is printed.
"""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.concepts import look_up, means
from tendice_edu.words.languages.text import WORD_LANGUAGES, count_words
from tendice_edu.words.partner.guesses import guess, ranked_guesses
from tendice_edu.words.referee.rulings import referee, same_word

OWN_CASES = Path(__file__).with_name("guessing_cases.txt")
CHILDREN = Path(__file__).with_name("children_cases.tsv")


class Case(NamedTuple):
    cues: list[str]
    answer: str
    hint: str | None


def read_cases(path: Path | None) -> dict[str, list[Case]]:
    if path:
        document = json.loads(path.read_text(encoding="utf-8"))
        return {
            group: [Case(case["cues"], case["answer"], case.get("hint")) for case in document[group]]
            for group in ("strong", "weak")
        }
    lines = [line.split() for line in OWN_CASES.read_text(encoding="utf-8").splitlines()]
    return {"own": [Case(line[:-3], *line[-2:]) for line in lines if line and line[0] != "#"]}


def translated(case: Case, language: str) -> Case | None:
    """Translate each word alone, by its likeliest sense in the table.

    A case is left out if the table lacks one of its words, or if its answer now breaks a golden rule.
    """
    senses = [look_up(word, "en") for word in (*case.cues, case.answer)]
    if not all(senses):
        return None
    *cues, answer = (found[0].bare(language) for found in senses)
    return Case(cues, answer, None) if referee(answer, cues, language).ok else None


def is_another_name(said: str, answer: str, language: str) -> bool:
    return any(means(answer, sense, language) for sense in look_up(said, language)[:1])


def scored(cases: list[Case], language: str, seconds: list[float], *, hinted: bool = False) -> str:
    """Return the first-guess and top-five shares: for the same word, then for any name of the thing."""
    same, named = [], []
    for cues, answer, hint in cases:
        start = time.process_time()
        guesses = guess(cues, language, count_words(answer, language), hint if hinted else None)
        seconds.append(time.process_time() - start)
        same.append([same_word(said, answer, language) for said in guesses])
        named.append(
            [
                hit or is_another_name(said, answer, language)
                for hit, said in zip(same[-1], guesses, strict=True)
            ]
        )
    shares = (statistics.fmean(any(row[:top]) for row in hits) for hits in (same, named) for top in (1, 5))
    return f"{len(cases):5}" + "".join(f"{share:8.1%}" for share in shares)


def print_children(path: Path = CHILDREN) -> None:
    """Guess as in a game: from the pack's own entries, with three guesses, of which any name counts.

    The odd lines were used in development. An idea that breaks a golden rule could not be played.
    """
    hits: dict[int, list[bool]] = {2: [], 3: []}
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    for level, words, idea in (line.split("\t") for line in lines[1::2]):
        if referee(idea, words.split(), "en").ok:
            dice = [entry for entry in builtin_pack(f"en-{level}") if entry.word in words.split()]
            guesses = ranked_guesses(dice, "en", word_count=count_words(idea, "en"), level=level, top=3)
            hits[len(words.split())].append(
                any(same_word(each.word, idea, "en") or means(idea, each.concept, "en") for each in guesses)
            )
    for label, found in {"all": hits[2] + hits[3], "two dice": hits[2], "three dice": hits[3]}.items():
        print(
            f"Children's ideas within three guesses, {label}: {statistics.fmean(found):.1%} of {len(found)}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("associations", type=Path, nargs="?")
    seconds: list[float] = []
    print(f"{'':43}{'the same word':>16}{'or another name':>16}")
    print(f"{'':38}cases   first   top 5   first   top 5")
    for group, cases in read_cases(parser.parse_args().associations).items():
        print(f"{group + ', en':38}{scored(cases, 'en', seconds)}   targets: 65% and 87%")
        print(f"{group + ', en, with the hint':38}{scored(cases, 'en', seconds, hinted=True)}")
        shared = [case for case in cases if all(translated(case, language) for language in WORD_LANGUAGES)]
        print(f"{group + ', en, the translatable cases':38}{scored(shared, 'en', seconds)}")
        for language in [language for language in WORD_LANGUAGES if language != "en"]:
            foreign = [found for case in shared if (found := translated(case, language))]
            print(
                f"{f'{group}, {language}':38}{scored(foreign, language, seconds)}   target: within 10 points"
            )
    print_children()
    first, *later = (1000 * each for each in seconds)
    print(
        f"A guess: median {statistics.median(later):.1f} ms, 99th percentile "
        f"{statistics.quantiles(later, n=100)[-1]:.1f} ms (target: under 20). "
        f"The first, with loading: {first:.0f} ms"
    )


if __name__ == "__main__":
    main()
