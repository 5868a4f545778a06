"""Measure the partner's ideas and the word puzzles: python -m benchmarks.ideas [--draw SEED]

It plays whole games on each built-in pack. The learner puts a random die on a random space, and every idea is
guessed. With --draw, it prints 100 of the partner's ideas at random, to be judged as in idea_labels.tsv.
"""

import argparse
import csv
import multiprocessing
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from tendice_edu.chance import Chance
from tendice_edu.games.ten_dice.grid.moves import Idea, Pass, Roll
from tendice_edu.games.ten_dice.grid.rulebook import RULEBOOK
from tendice_edu.games.ten_dice.grid.rules import apply, new_game
from tendice_edu.games.ten_dice.grid.state import COMPUTER, LEARNER, Game, joined_spaces
from tendice_edu.games.ten_dice.grid.view import view
from tendice_edu.games.ten_dice.rounds import Guess, Rules
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack
from tendice_edu.words.concepts import TABLES
from tendice_edu.words.partner.guesses import guess
from tendice_edu.words.puzzles.maker import PuzzleMaker, puzzle_set
from tendice_edu.words.puzzles.puzzle import LEVELS, MOST_PUZZLES

GAMES = 40
TARGETS = {2: "at least 90%", 3: "at least 80%", 4: "at least 55%"}
LABELS = Path(__file__).with_name("idea_labels.tsv")


class Turn(NamedTuple):
    """`size` is the fewest words that any legal space asks for. `after` is None if the partner passed."""

    pack: str
    size: int
    seconds: float
    after: Game | None


def guessed(game: Game) -> Game:
    game = apply(game, Guess((game.rounds[-1].idea or "",)))
    return game if game.outcome else apply(game, Roll())


def turns(pack: str, seed: int) -> Iterator[Turn]:
    """In every other game the learner passes first, so that the partner meets each stage of the board."""
    game, chance = new_game(Rules(builtin_pack(pack)), ["Ada"], seed), Chance(seed, "learner")
    bots = RULEBOOK.bots(game)
    RULEBOOK.after_bots(game, bots)  # as a match does at the start, which loads the tables
    while not game.outcome:
        seen = view(game)
        if seed % 2 and not game.moves:
            game = apply(game, Pass(LEARNER))
        elif seen.may_have_idea != (COMPUTER,):
            die, space = chance.choice(seen.tray), chance.choice(seen.legal_spaces)
            game = guessed(
                apply(game, Idea(LEARNER, die.number, space, f"x{len(game.moves)}", overruled=True))
            )
        else:
            size = 1 + min(len(joined_spaces(seen.board, space)) for space in seen.legal_spaces)
            start = time.process_time()
            game = RULEBOOK.after_bots(game, bots)
            passed = game.moves[-1] == Pass(COMPUTER)
            yield Turn(pack, size, time.process_time() - start, None if passed else game)
            game = game if passed else guessed(game)


def found_share(played: list[Turn]) -> str:
    found = sum(turn.after is not None for turn in played)
    return f"{found / len(played):6.1%} of {len(played):<5}" if played else " " * 15


def print_turns(played: list[Turn]) -> None:
    print("Turns with an idea within three rolls")
    print(f"{'':9}", *(f"{name:>6}{'':9}" for name in ("all", "A1", "A2", "B1")), "target")
    for size, target in TARGETS.items():
        sized = [turn for turn in played if turn.size == size]
        by_level = ([turn for turn in sized if turn.pack.endswith(level)] for level in ("", "a1", "a2", "b1"))
        print(f"{size} words  ", *map(found_share, by_level), target)
    times = [1000 * turn.seconds for turn in played]
    print(
        f"An idea: median {statistics.median(times):.1f} ms, 99th percentile "
        f"{statistics.quantiles(times, n=100)[-1]:.0f} ms, slowest {max(times):.0f} ms (target: under 300)"
    )


def print_puzzles() -> None:
    sets = [len(puzzle_set(builtin_pack(pack), MOST_PUZZLES, None, 1)) for pack in PACK_NAMES]
    print(f"Puzzles with different ideas in one set, in the poorest pack: {min(sets)} (target: 60)")
    print("All the puzzles of a pack: easy, medium and hard")
    for pack in ("fr-a1", "de-b1"):
        maker, chance = PuzzleMaker(builtin_pack(pack)), Chance(1)
        counts = [sum(bool(maker.puzzle(idea, level, chance)) for idea in maker.ideas) for level in LEVELS]
        start = time.process_time()
        puzzle_set(builtin_pack(pack), 10, None, 1)
        print(
            pack, *(f"{count:5}" for count in counts), f"  a set of 10: {time.process_time() - start:.2f} s"
        )


def memory_added(language: str) -> float:
    """Run this in a new process, in which no table is loaded."""
    before = psutil.Process().memory_info().rss
    for seed in range(5):
        list(turns(f"{language}-b1", seed))
        puzzle_set(builtin_pack(f"{language}-b1"), 10, None, seed)
    guess(["an unknown word", "xylophones"], language)
    return (psutil.Process().memory_info().rss - before) / 1e6


def print_costs() -> None:
    size = sum(path.stat().st_size for path in TABLES.iterdir()) / 1e6
    print(f"The tables: {size:.1f} MB (target: under 10)")
    for language in ("en", "de"):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            added = pool.apply(memory_added, (language,))
        print(f"Memory added in {language}, with the referee: {added:.0f} MB (target: under 60)")


def print_labels() -> None:
    lines = [line for line in LABELS.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    fair = defaultdict(list)
    for row in csv.DictReader(lines, delimiter="\t"):
        fair[row["words"].count("+") + 1].append(row["label"] == "fair")
    total, count = sum(map(sum, fair.values())), sum(map(len, fair.values()))
    sizes = ", ".join(f"{size} words {sum(flags)}/{len(flags)}" for size, flags in sorted(fair.items()))
    print(f"Fair ideas in {LABELS.name}, model-labelled: {total}/{count} (target: at least 90); {sizes}")


def print_draw(seed: int) -> None:
    chance = Chance(seed, "draw")
    played = [turn for pack in PACK_NAMES for _ in range(5) for turn in turns(pack, chance.below(10**9))]
    print("pack\twords\tidea\thint")
    for pack, game in chance.sample(((turn.pack, turn.after) for turn in played if turn.after), 100):
        assert game.placed is not None
        words = " + ".join(entry.word for entry in game.rounds[-1].words)
        print(pack, words, game.placed.text, game.placed.ready_hints[0], sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, metavar="SEED")
    seed = parser.parse_args().draw
    if seed is not None:
        print_draw(seed)
        return
    print_turns(
        [
            turn
            for place, pack in enumerate(PACK_NAMES)
            for game in range(GAMES)
            for turn in turns(pack, place * GAMES + game)
        ]
    )
    print_puzzles()
    print_costs()
    print_labels()


if __name__ == "__main__":
    main()
