"""Makes word puzzles from the written links, for a built-in pack or for a teacher's own list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, zip_longest
from statistics import fmean

from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import LANGUAGES, _, ngettext
from tendice_edu.words.clues import clue_from
from tendice_edu.words.dealing import MOST_WORDS
from tendice_edu.words.ideas import Imagination
from tendice_edu.words.knowledge import Concept, links, look_up
from tendice_edu.words.puzzles.puzzle import LEVELS, WordPuzzle
from tendice_edu.words.wordlist import Entry, WordList

CHOICES = 4

_STRONGEST_WORDS = 7
_SETS_TRIED = 5
_WEAKEST_LINK = 0.35
# With a link this strong, one word all but gives the idea away.
_TELLING_LINK = 0.7
_CLEAR_LEAD = 0.3
# Below this strength, a word plainly does not go with a wrong choice.
_NO_LINK = 0.001


def level_of(strengths: Sequence[float]) -> int:
    """Easy has a telling word and two others. Medium has a telling word in a pair, or four. Hard is the rest."""
    if max(strengths) >= _TELLING_LINK:
        return 1 if len(strengths) > 2 else 2
    return 2 if len(strengths) > 3 else 3


class Maker:
    """Makes the puzzles of one list. A puzzle is made only when it is asked for."""

    def __init__(self, words: WordList) -> None:
        self._mind = Imagination(words)
        self._language = words.language
        self._entries = {sense: entry for entry, sense in reversed(self._mind.senses.items())}
        self._dice: dict[Concept, list[Concept]] = defaultdict(list)
        for sense in self._entries:
            for idea, strength in links(sense).items():
                if strength >= _WEAKEST_LINK and idea.part_of_speech != "adjective":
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
        lawful = (sense for sense in ranked if self._mind.is_lawful(idea, [self._entries[sense]]))
        dice = list(islice(lawful, _STRONGEST_WORDS))
        sets = [
            senses
            for size in (2, 3, 4)
            for senses in combinations(dice, size)
            if (needed is None or needed in senses)
            and level_of([strength[sense] for sense in senses]) == level
        ]
        # Strong links come first, with some luck, so that an idea does not always have the same words.
        yield from sorted(
            sets, key=lambda senses: -fmean(map(strength.__getitem__, senses)) - chance.random() / 8
        )

    def _wrong_choices(self, idea: Concept, words: Sequence[Entry], chance: Chance) -> Iterator[Concept]:
        """Yield tempting answers: each goes with one of the words, and plainly not with most of the others."""
        language, mind = self._language, self._mind
        clues = [clue_from(word, language) for word in words]
        is_verb = idea.part_of_speech == "verb"
        tempting = zip_longest(*(chance.shuffled(links(mind.senses[word])) for word in words))
        taken = set(look_up(idea.word(language), language))
        for other in (other for row in tempting for other in row if other):
            if other.part_of_speech not in (("verb",) if is_verb else ("noun", "name")) or other in links(
                idea
            ):
                continue
            misses = sum(not clue.fits(other) and clue.strengths.get(other, 0) < _NO_LINK for clue in clues)
            if 2 * misses < len(words) or not mind.may_be_idea(other):
                continue
            senses = look_up(other.word(language), language)
            could_fit = any(all(clue.fits(sense) for clue in clues) for sense in senses)
            if not could_fit and taken.isdisjoint(senses) and mind.is_lawful(other, words):
                taken.update(senses)
                yield other


def puzzle_set(
    words: WordList, count: int, level: int | None, seed: int, missed: Sequence[Concept] = ()
) -> list[WordPuzzle]:
    """Return up to `count` puzzles with different ideas, easiest first. With no level, they have all three.

    Up to half of them bring back a missed word, as the idea or on a die.
    """
    if words.language not in LANGUAGES:
        raise TenDiceError(_("Sorry, I know only English, French, Spanish and German."))
    chance = Chance(seed, "word puzzles")
    if len(words) > MOST_WORDS:
        words = WordList(words.title, words.language, tuple(chance.sample(words, MOST_WORDS)), words.level)
    chosen = _Chosen(Maker(words), chance)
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
    """The puzzles of a set so far. None has another's answer, as its own answer or on a die."""

    def __init__(self, maker: Maker, chance: Chance) -> None:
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
        if any(idea in _concepts_in(other) for other in self.puzzles):
            return False
        puzzle = self._maker.puzzle(idea, level, self._chance, needed)
        if puzzle is None or any(_clash(puzzle, other) for other in self.puzzles):
            return False
        self.puzzles.append(puzzle)
        return True


def _concepts_in(puzzle: WordPuzzle) -> set[Concept]:
    shown = (*puzzle.words, puzzle.idea.word(puzzle.language))
    return {sense for word in shown for sense in look_up(word, puzzle.language)}


def _clash(new: WordPuzzle, old: WordPuzzle) -> bool:
    return old.idea in _concepts_in(new) or len(set(new.words) & set(old.words)) > 1
