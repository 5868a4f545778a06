"""Deals a set of word puzzles, for a built-in pack or for a teacher's own list."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, ngettext
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack, pack_name
from tendice_edu.words.concepts import Concept, look_up
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.lists.packs import MOST_WORDS
from tendice_edu.words.puzzles.by_links import PuzzleMaker as PuzzleMaker
from tendice_edu.words.puzzles.by_links import sense_of
from tendice_edu.words.puzzles.by_meaning import MeaningMaker
from tendice_edu.words.puzzles.puzzle import LEVELS, WARM_UP, WordPuzzle
from tendice_edu.words.wordlist import Entry, WordList

# A class is dealt its sets from the same few lists.
_maker = lru_cache(maxsize=12)(PuzzleMaker)


def puzzle_set(
    words: WordList,
    count: int,
    level: int | None,
    seed: int,
    due: Sequence[Entry] = (),
    rank: Callable[[Entry], Any] = bool,
) -> list[WordPuzzle]:
    """Return up to `count` puzzles with different answers, easiest first.

    A teacher's words are the answers themselves, as they are in a warm-up or with a puzzle for each word.
    Those with the lowest `rank` are taken. Otherwise a pack's words are on the dice, and up to half of the
    answers are words that are `due`.
    """
    chance = Chance(seed, "word puzzles")
    if level == WARM_UP or count == len(words) or not is_built_in(words):
        puzzles = _on_each_word(words, count, level, chance, rank)
    else:
        puzzles = _on_ideas(words, count, level, chance, due)
    if not puzzles:
        raise TenDiceError(
            _("I cannot make any puzzles from these words. Choose more words, or another level.")
        )
    return sorted(chance.shuffled(puzzles), key=lambda puzzle: puzzle.level)


def is_built_in(words: WordList) -> bool:
    """Tell whether the words are a built-in pack, or some of its topics."""
    name = pack_name(words)
    return name in PACK_NAMES and set(words) <= set(builtin_pack(name))


def too_few(made: int, wanted: int) -> str | None:
    """Return a sentence for a set that is shorter than was asked for."""
    if made >= wanted:
        return None
    return ngettext(
        "These words give only {count} puzzle.", "These words give only {count} puzzles.", made
    ).format(count=made)


def _on_each_word(
    words: WordList, count: int, level: int | None, chance: Chance, rank: Callable[[Entry], Any]
) -> list[WordPuzzle]:
    ranked = sorted(chance.shuffled(dict.fromkeys(words)), key=rank)
    answers, language = ranked[:count], words.language
    if len(words) > MOST_WORDS:
        words = replace(words, entries=tuple(ranked[:MOST_WORDS]), dice=None)
    # A warm-up's wrong choices are words that have just been shown.
    by_meaning = MeaningMaker(answers if level == WARM_UP and count > 3 else words.entries, language)
    puzzles = [
        by_meaning.puzzle(word, WARM_UP if level == WARM_UP else LEVELS[0], chance) for word in answers
    ]
    if level == WARM_UP or language not in WORD_LANGUAGES:
        return puzzles
    maker, hidden = _maker(words), {sense for word in answers for sense in look_up(word.word, language)}

    def with_dice(plain: WordPuzzle) -> WordPuzzle:
        for wanted in [level] if level else chance.shuffled(LEVELS[:-1]):
            if puzzle := maker.puzzle_on(plain.answer, wanted, chance, hidden):
                return replace(puzzle, twins=plain.twins, lookalikes=plain.lookalikes)
        return plain

    return list(map(with_dice, puzzles))


def _on_ideas(
    words: WordList, count: int, level: int | None, chance: Chance, due: Sequence[Entry]
) -> list[WordPuzzle]:
    chosen = _Chosen(_maker(words), chance)
    levels = [level or LEVELS[place * len(LEVELS) // count] for place in range(count)]
    for word in due[: (count + 1) // 2]:
        idea = sense_of(word, words.language)
        if not (idea and any(chosen.take(idea, wanted) for wanted in dict.fromkeys([*levels, *LEVELS]))):
            chosen.puzzles.append(MeaningMaker(words.entries, words.language).puzzle(word, LEVELS[0], chance))
        levels.remove(min(levels, key=lambda wanted: abs(wanted - chosen.puzzles[-1].level)))
    unfilled = [wanted for wanted in levels if not chosen.add(wanted)]
    for _wanted in unfilled if level is None else ():
        any(map(chosen.add, LEVELS))
    return chosen.puzzles


class _Chosen:
    """The puzzles of a set so far. No puzzle with dice shows another's answer, on a die or as its clue."""

    def __init__(self, maker: PuzzleMaker, chance: Chance) -> None:
        self._maker, self._chance = maker, chance
        self._decks = {level: iter(chance.shuffled(maker.ideas)) for level in LEVELS}
        self.puzzles: list[WordPuzzle] = []

    def add(self, level: int) -> bool:
        return any(self.take(idea, level) for idea in self._decks[level])

    def take(self, idea: Concept, level: int) -> bool:
        if idea not in self._maker.ideas or any(idea in _shown_by(other) for other in self.puzzles):
            return False
        puzzle = self._maker.puzzle(idea, level, self._chance)
        if puzzle is None or any(_clash(puzzle, other) for other in self.puzzles):
            return False
        self.puzzles.append(puzzle)
        return True


def _shown_by(puzzle: WordPuzzle) -> set[Concept | None]:
    shown = (*puzzle.words, puzzle.answer)
    return {puzzle.clue, *(sense for word in shown for sense in look_up(word.word, puzzle.language))}


def _clash(new: WordPuzzle, old: WordPuzzle) -> bool:
    gives_away = not _shown_by(new).isdisjoint(look_up(old.answer.word, old.language))
    return gives_away or len(set(new.words) & set(old.words)) > 1
