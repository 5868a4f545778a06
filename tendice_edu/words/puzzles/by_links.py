"""Puzzles whose answer joins two to four dice words, made from the written links."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, zip_longest
from statistics import fmean

from tendice_edu.chance import Chance
from tendice_edu.words.concepts import Concept, links, look_up
from tendice_edu.words.glossary import Glossary
from tendice_edu.words.partner.clues import clue_from
from tendice_edu.words.partner.ideas import Imagination
from tendice_edu.words.puzzles.puzzle import CHOICES, FIRM_LINK, WordPuzzle
from tendice_edu.words.wordlist import Entry, WordList

_STRONGEST_WORDS = 7
_SETS_TRIED = 5
_CLUES_TRIED = 3
# A word with a link this strong is among the first that the idea brings to mind.
_TELLING_LINK = 0.7
# Two words alone have nothing to make up for a link that is weaker than this.
_SOUND_LINK = 0.5
_CLEAR_LEAD = 0.3
_SPARES = 40
# A thing that shares so many links with a word is near it, though no link joins the two.
_SHARED_LINKS = 3


def level_of(strengths: Sequence[float]) -> int:
    """Easy has three or four words, two of them telling. Hard has no telling word."""
    telling = sum(strength >= _TELLING_LINK for strength in strengths)
    if telling > 1 and len(strengths) > 2:
        return 1
    return 2 if telling else 3


def sense_of(entry: Entry, language: str, glossary: Glossary | None = None) -> Concept | None:
    """Return the concept that a list means by a word, if that is sure: "la glace" may be a mirror."""
    senses = (glossary or Glossary(language, [entry])).senses(entry)
    # A word that is known only by its translation has no place in the tables of its own language.
    return senses[0] if len(senses) == 1 and senses[0] in look_up(entry.word, language) else None


def _is_fair(idea: Concept, senses: Sequence[Concept]) -> bool:
    """Qualities and actions are true of many things, so they make a puzzle only with sound links."""
    strengths = [links(idea)[sense] for sense in senses]
    weak = sum(strength < _SOUND_LINK for strength in strengths)
    if len(senses) > 2:
        return weak < 2 and (not weak or any(sense.is_thing for sense in senses))
    return not weak and (max(strengths) >= _TELLING_LINK or all(sense.is_thing for sense in senses))


def _is_near(thing: Concept, word: Concept) -> bool:
    firm = (other for other, strength in links(thing).items() if strength >= FIRM_LINK)
    return sum(links(word).get(other, 0) >= FIRM_LINK for other in firm) >= _SHARED_LINKS


class PuzzleMaker:
    """Makes the puzzles of one list. A puzzle is made only when it is asked for."""

    def __init__(self, words: WordList) -> None:
        self._mind, self._language = Imagination(words), words.language
        glossary = Glossary(words.language, words)
        self.senses = {
            entry: sense for entry in words if (sense := sense_of(entry, words.language, glossary))
        }
        self._entries = {sense: entry for entry, sense in reversed(self.senses.items())}
        self._dice: dict[Concept, list[Concept]] = defaultdict(list)
        for sense in self._entries:
            for idea, strength in links(sense).items():
                if strength >= FIRM_LINK and idea.is_thing:
                    self._dice[idea].append(sense)
        self.ideas = sorted(
            (idea for idea, dice in self._dice.items() if len(dice) > 1 and self._may_be_answer(idea)),
            key=lambda idea: idea.key,
        )

    def _may_be_answer(self, idea: Concept) -> bool:
        """It is shown as a word, which must be read in the sense that is meant."""
        is_plain = look_up(idea.word(self._language), self._language)[:1] == (idea,)
        return idea.is_thing and is_plain and self._mind.may_be_idea(idea)

    def _entry(self, sense: Concept) -> Entry:
        return self._entries.get(sense) or sense.entry(self._language)

    def puzzle(self, idea: Concept, level: int, chance: Chance) -> WordPuzzle | None:
        """Return a puzzle whose dice are the list's words, and whose best answer is the idea."""
        return self._puzzle(idea, self._dice.get(idea, []), level, chance)

    def puzzle_on(
        self, word: Entry, level: int, chance: Chance, hidden: Container[Concept]
    ) -> WordPuzzle | None:
        """Return a puzzle whose answer is a word of the list. It shows none of the `hidden` words.

        Its dice are the list's other words, and the easiest that the tables have.
        """
        idea = self.senses.get(word)
        if idea is None or not idea.is_thing or self._entries[idea] != word:
            return None
        dice = [
            sense
            for sense, strength in links(idea).items()
            if strength >= FIRM_LINK
            and sense not in hidden
            and (sense in self._entries or self._is_easy(sense))
        ]
        return self._puzzle(idea, dice, level, chance, hidden)

    def _is_easy(self, sense: Concept) -> bool:
        word = sense.word(self._language)
        return sense.within("A1") and look_up(word, self._language)[:1] == (sense,)

    def _puzzle(
        self,
        idea: Concept,
        dice: Sequence[Concept],
        level: int,
        chance: Chance,
        hidden: Container[Concept] | None = None,
    ) -> WordPuzzle | None:
        for found in islice(self._word_sets(idea, dice, level, chance), _SETS_TRIED):
            senses = chance.shuffled(found)
            words = tuple(map(self._entry, senses))
            leads = self._mind.leads(idea, words)
            if min(leads.values(), default=_CLEAR_LEAD) < _CLEAR_LEAD:
                continue
            hints = islice(self._mind.hints(idea, words, leads), _CLUES_TRIED)
            # A thing that goes with all the words would be taken for the answer.
            usable = (hint for hint in hints if not (hint.is_thing and set(senses) <= links(hint).keys()))
            clue = next((hint for hint in usable if hint not in (hidden or ())), None)
            offered: Iterable[Concept]
            if hidden is None:
                tempting = zip_longest(*(chance.shuffled(links(sense)) for sense in senses))
                spares = chance.sample(self.ideas, _SPARES)
                offered = chain(filter(None, chain.from_iterable(tempting)), spares)
            else:
                offered = chance.shuffled(self._entries)
            wrong = list(islice(self._wrong_choices(idea, senses, offered), CHOICES - 1)) if clue else []
            if len(wrong) == CHOICES - 1:
                choices = tuple(self._entry(one).word for one in chance.shuffled([idea, *wrong]))
                answer = self._entry(idea)
                return WordPuzzle(
                    self._language, level, words, answer, choices, idea, clue, hidden is not None
                )
        return None

    def _word_sets(
        self, idea: Concept, linked: Sequence[Concept], level: int, chance: Chance
    ) -> Iterator[tuple[Concept, ...]]:
        strength = links(idea)
        ranked = sorted(linked, key=lambda sense: (-strength[sense], sense.key))
        # Asking the referee is dear, and in vain if no choice of the words can be of this level.
        strengths = sorted(strength[sense] for sense in ranked)
        if not level_of(strengths) <= level <= level_of(strengths[:2]):
            return
        fitting = (sense for sense in ranked if level < 3 or strength[sense] < _TELLING_LINK)
        lawful = (sense for sense in fitting if self._mind.is_lawful(idea, [self._entry(sense)]))
        dice = list(islice(lawful, _STRONGEST_WORDS))
        sets = [
            senses
            for size in (2, 3, 4)
            for senses in combinations(dice, size)
            if level_of([strength[sense] for sense in senses]) == level and _is_fair(idea, senses)
        ]
        # Strong links come first, with some luck, so that an idea's words vary.
        yield from sorted(
            sets, key=lambda senses: -fmean(map(strength.__getitem__, senses)) - chance.random() / 8
        )

    def _wrong_choices(
        self, idea: Concept, dice: Sequence[Concept], offered: Iterable[Concept]
    ) -> Iterator[Concept]:
        """Yield things that go with one of the words at most, and not with the idea, however faintly.

        Nearly anything can be big or be seen, so only a thing on a die rules one out, or else every word.
        A name is never offered: a place or a story can be made to go with any words.
        """
        language, words = self._language, list(map(self._entry, dice))
        clues = [clue_from(word, language) for word in words]
        near_idea = clue_from(idea.entry(language), language)
        taken = set(look_up(idea.word(language), language))
        for other in offered:
            if other.part_of_speech != "noun" or not self._may_be_answer(other):
                continue
            senses = look_up(self._entry(other).word, language)
            if any(map(near_idea.touches, senses)) or not taken.isdisjoint(senses) or _is_near(other, idea):
                continue
            missed = [
                die for die, clue in zip(dice, clues, strict=True) if not any(map(clue.touches, senses))
            ]
            far = [die for die in missed if not _is_near(other, die)]
            is_ruled_out = len(far) == len(dice) or any(die.is_thing for die in far)
            if is_ruled_out and len(missed) >= len(dice) - 1 and self._mind.is_lawful(other, words):
                taken.update(senses)
                yield other
