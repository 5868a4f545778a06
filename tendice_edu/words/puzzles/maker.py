"""Makes word puzzles from the written links, for a built-in pack or for a teacher's own list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice, zip_longest
from statistics import fmean

from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, ngettext
from tendice_edu.words.concepts import Concept, links, look_up
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.lists.packs import MOST_WORDS
from tendice_edu.words.partner.clues import clue_from
from tendice_edu.words.partner.ideas import Imagination
from tendice_edu.words.puzzles.puzzle import FIRM_LINK, LEVELS, WordPuzzle
from tendice_edu.words.wordlist import Entry, WordList

CHOICES = 4

_STRONGEST_WORDS = 7
_SETS_TRIED = 5
# A word with a link this strong is among the first that the idea brings to mind.
_TELLING_LINK = 0.7
_CLEAR_LEAD = 0.3
_SPARES = 40


def level_of(strengths: Sequence[float]) -> int:
    """Easy has three or four words, two of them telling. Hard has no telling word."""
    telling = sum(strength >= _TELLING_LINK for strength in strengths)
    if telling > 1 and len(strengths) > 2:
        return 1
    return 2 if telling else 3


class PuzzleMaker:
    """Makes the puzzles of one list. A puzzle is made only when it is asked for."""

    def __init__(self, words: WordList) -> None:
        self._mind = Imagination(words)
        self._language = words.language
        self._entries = {sense: entry for entry, sense in reversed(self._mind.senses.items())}
        self._dice: dict[Concept, list[Concept]] = defaultdict(list)
        for sense in self._entries:
            for idea, strength in links(sense).items():
                if strength >= FIRM_LINK and idea.is_thing:
                    self._dice[idea].append(sense)
        self.ideas = sorted(
            (idea for idea, dice in self._dice.items() if len(dice) > 1 and self._mind.may_be_idea(idea)),
            key=lambda idea: idea.key,
        )

    def ideas_with(self, word: Concept) -> list[Concept]:
        """Return the ideas of the puzzles that could have this word on a die."""
        return [idea for idea in self.ideas if word in self._dice[idea]]

    def puzzle(
        self, idea: Concept, level: int, chance: Chance, needed: Concept | None = None
    ) -> WordPuzzle | None:
        """Return a puzzle in which the idea is the best answer, with the word `needed` on a die."""
        for senses in islice(self._word_sets(idea, level, chance, needed), _SETS_TRIED):
            words = tuple(self._entries[sense] for sense in chance.shuffled(senses))
            leads = self._mind.leads(idea, words)
            if min(leads.values(), default=_CLEAR_LEAD) < _CLEAR_LEAD:
                continue
            clue = next(self._mind.hints(idea, words, leads), None)
            wrong = list(islice(self._wrong_choices(idea, words, chance), CHOICES - 1))
            if clue and len(wrong) == CHOICES - 1:
                choices = tuple(chance.shuffled([idea, *wrong]))
                return WordPuzzle(self._language, level, words, idea, clue, choices)
        return None

    def _word_sets(
        self, idea: Concept, level: int, chance: Chance, needed: Concept | None
    ) -> Iterator[tuple[Concept, ...]]:
        strength = links(idea)
        ranked = sorted(
            self._dice[idea], key=lambda sense: (sense is not needed, -strength[sense], sense.key)
        )
        # Asking the referee is dear, and in vain if no choice of the words can be of this level.
        strengths = sorted(strength[sense] for sense in ranked)
        if not level_of(strengths) <= level <= level_of(strengths[:2]):
            return
        lawful = (sense for sense in ranked if self._mind.is_lawful(idea, [self._entries[sense]]))
        dice = list(islice(lawful, _STRONGEST_WORDS))
        sets = [
            senses
            for size in (2, 3, 4)
            for senses in combinations(dice, size)
            if (needed is None or needed in senses)
            and level_of([strength[sense] for sense in senses]) == level
        ]
        # Strong links come first, with some luck, so that an idea's words vary.
        yield from sorted(
            sets, key=lambda senses: -fmean(map(strength.__getitem__, senses)) - chance.random() / 8
        )

    def _wrong_choices(self, idea: Concept, words: Sequence[Entry], chance: Chance) -> Iterator[Concept]:
        """Yield wrong answers that go with one of the words, and when those run out with none.

        Nothing in the tables, however faint, leads to them from any other word or from the idea.
        """
        language, mind = self._language, self._mind
        clues = [clue_from(word, language) for word in words]
        near_idea = clue_from(idea.entry(language), language)
        tempting = zip_longest(*(chance.shuffled(links(mind.senses[word])) for word in words))
        taken = set(look_up(idea.word(language), language))
        for other in chain(filter(None, chain.from_iterable(tempting)), chance.sample(self.ideas, _SPARES)):
            if not other.is_thing or not mind.may_be_idea(other):
                continue
            senses = look_up(other.word(language), language)
            if any(map(near_idea.touches, senses)) or not taken.isdisjoint(senses):
                continue
            missed = [clue.senses[0] for clue in clues if not any(map(clue.touches, senses))]
            # A quality such as "big" is true of too many things to rule an answer out by itself.
            ruled_out = len(missed) > 1 or any(word.part_of_speech != "adjective" for word in missed)
            if ruled_out and len(missed) >= len(words) - 1 and mind.is_lawful(other, words):
                taken.update(senses)
                yield other


# A class is dealt its sets from the same few lists.
_maker = lru_cache(maxsize=12)(PuzzleMaker)


def puzzle_set(
    words: WordList, count: int, level: int | None, seed: int, missed: Sequence[Concept] = ()
) -> list[WordPuzzle]:
    """Return up to `count` puzzles with different ideas, easiest first. With no level, they have all three.

    Up to half of them bring back a missed word, as the idea or on a die.
    """
    if words.language not in WORD_LANGUAGES:
        raise TenDiceError(_("Sorry, I know only English, French, Spanish and German."))
    chance = Chance(seed, "word puzzles")
    if len(words) > MOST_WORDS:
        words = WordList(words.title, words.language, tuple(chance.sample(words, MOST_WORDS)), words.level)
    chosen = _Chosen(_maker(words), chance)
    levels = [level or LEVELS[place * len(LEVELS) // count] for place in range(count)]
    for word in missed:
        if 2 * len(chosen.puzzles) < count and (puzzle := chosen.bring_back(word, levels)):
            levels.remove(min(levels, key=lambda wanted: abs(wanted - puzzle.level)))
    unfilled = [wanted for wanted in levels if not chosen.add(wanted)]
    for _wanted in unfilled if level is None else ():
        any(map(chosen.add, LEVELS))
    if not chosen.puzzles:
        raise TenDiceError(
            _("I cannot make any puzzles from these words. Choose more words, or another level.")
        )
    return sorted(chance.shuffled(chosen.puzzles), key=lambda puzzle: puzzle.level)


def too_few(made: int, wanted: int) -> str | None:
    """Return a sentence for a set that is shorter than was asked for."""
    if made >= wanted:
        return None
    return ngettext(
        "These words give only {count} puzzle.", "These words give only {count} puzzles.", made
    ).format(count=made)


class _Chosen:
    """The puzzles of a set so far. None shows another's answer, on a die or as its clue."""

    def __init__(self, maker: PuzzleMaker, chance: Chance) -> None:
        self._maker, self._chance = maker, chance
        self._decks = {level: iter(chance.shuffled(maker.ideas)) for level in LEVELS}
        self.puzzles: list[WordPuzzle] = []

    def add(self, level: int) -> bool:
        return any(self._take(idea, level) for idea in self._decks[level])

    def bring_back(self, word: Concept, levels: Sequence[int]) -> WordPuzzle | None:
        if any(word in _concepts_in(puzzle) for puzzle in self.puzzles):
            return None
        ways: list[tuple[Concept, Concept | None]] = [(word, None)] if word in self._maker.ideas else []
        ways += [(idea, word) for idea in self._chance.shuffled(self._maker.ideas_with(word))]
        # A word that has no puzzle at the set's levels still comes back.
        for level in dict.fromkeys([*levels, *LEVELS]):
            if any(self._take(idea, level, needed) for idea, needed in ways):
                return self.puzzles[-1]
        return None

    def _take(self, idea: Concept, level: int, needed: Concept | None = None) -> bool:
        if any(_shows(other, idea) for other in self.puzzles):
            return False
        puzzle = self._maker.puzzle(idea, level, self._chance, needed)
        if puzzle is None or any(_clash(puzzle, other) for other in self.puzzles):
            return False
        self.puzzles.append(puzzle)
        return True


def _concepts_in(puzzle: WordPuzzle) -> set[Concept]:
    shown = (*(word.word for word in puzzle.words), puzzle.idea.word(puzzle.language))
    return {sense for word in shown for sense in look_up(word, puzzle.language)}


def _shows(puzzle: WordPuzzle, idea: Concept) -> bool:
    return idea is puzzle.clue or idea in _concepts_in(puzzle)


def _clash(new: WordPuzzle, old: WordPuzzle) -> bool:
    return _shows(new, old.idea) or len(set(new.words) & set(old.words)) > 1
