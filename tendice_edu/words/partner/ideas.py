"""The partner's ideas. Each has a written link to every word, and is one that a teammate could guess."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from statistics import fmean, median_high

from tendice_edu.chance import Chance
from tendice_edu.words.concepts import CEFR_LEVELS, Concept, links, look_up
from tendice_edu.words.languages.text import count_words
from tendice_edu.words.partner.affinity import affinities
from tendice_edu.words.partner.clues import clue_from, evidence, scores
from tendice_edu.words.referee.matches import is_inflection, is_right
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.wordlist import Entry, Word, WordList

HINTS = 3

# A thing is easier to think of than an action or a quality.
_APPEAL = {"noun": 0.0, "name": 0.1, "verb": -0.15, "adjective": -0.4}
_STRONG_LINK = 0.45
_FAINT_LINK = 0.28
_PER_FURTHER_WORD = 0.12
_LONGEST_IDEA = 4
_VARIETY = 0.1
_SHORTLIST = 24
_RIVALS = 12
_HINTS_TRIED = 10
_SAFE_LEAD = 1.0
_PER_LINK = 3
# At most this many other concepts may suit the words better than the idea.
_MOST_AHEAD = 2
_PER_CHANCE = 0.5
_DOUBT = 2.0
_CHANCE_PER_WORD = 0.1


@dataclass(frozen=True, slots=True)
class Found:
    """`choice` is the place of the words that the idea joins. Its hints are refereed, best first."""

    choice: int
    concept: Concept
    hints: tuple[str, ...]


@cache
def word_count(idea: Concept, language: str) -> int:
    return count_words(idea.word(language), language)


def _are_fair(strengths: Sequence[float], idea: Concept) -> bool:
    """A thing needs a strong link, and may have one faint one. Any other idea needs all to be strong."""
    weakest, *others = sorted(strengths)
    if not idea.is_thing:
        return weakest >= _STRONG_LINK
    return max(strengths) >= _STRONG_LINK and all(strength >= _FAINT_LINK for strength in others)


class Imagination:
    """Thinks of ideas for one list, with the words that its learner can be expected to know."""

    def __init__(self, words: WordList) -> None:
        self.language = words.language
        self.senses = {entry: found[0] for entry in words if (found := look_up(entry, words.language))}
        self._listed = set(self.senses.values())
        self.level = (words.level or "").upper()
        if self.level not in CEFR_LEVELS:
            self.level = max("A2", median_high([sense.level for sense in self._listed] or ["A2"]))

    def is_familiar(self, concept: Concept) -> bool:
        return concept in self._listed or concept.within(self.level)

    def may_be_idea(self, concept: Concept) -> bool:
        return (
            concept.part_of_speech in _APPEAL
            and self.is_familiar(concept)
            and word_count(concept, self.language) <= _LONGEST_IDEA
        )

    def joining(self, words: Sequence[Entry]) -> dict[Concept, float]:
        """Return the merit of each idea with a written link to all the words. Its weakest counts most."""
        senses = [found[0] for word in words if (found := look_up(word, self.language))]
        if len(set(senses)) < len(words):
            return {}
        first, *others = sorted(map(links, senses), key=len)
        merits = {}
        for idea in filter(set(first).intersection(*others).__contains__, first):
            if self.may_be_idea(idea):
                strengths = [linked[idea] for linked in (first, *others)]
                if _are_fair(strengths, idea):
                    merits[idea] = (min(strengths) + fmean(strengths)) / 2 + self._appeal(idea)
        return merits

    def strengths(self, idea: Concept, words: Sequence[Entry]) -> list[float]:
        return [links(idea)[look_up(word, self.language)[0]] for word in words]

    def _appeal(self, idea: Concept) -> float:
        return _APPEAL[idea.part_of_speech] - _PER_FURTHER_WORD * (word_count(idea, self.language) - 1)

    def is_lawful(self, idea: Concept, words: Sequence[Entry]) -> bool:
        """Say whether the referee has no doubt about the idea, and it is no dice word under another name."""
        text = idea.word(self.language)
        return not self._renames(text, words) and referee(text, words, self.language).ok

    def _renames(self, text: str, words: Sequence[Word]) -> bool:
        meant = look_up(text, self.language)
        return any(sense in meant for word in words for sense in look_up(word, self.language))

    def leads(self, idea: Concept, words: Sequence[Entry]) -> dict[Concept, float]:
        """Return how far the idea leads each of its nearest rivals, for a learner who sees only the words."""
        clues = [clue_from(word, self.language) for word in words]
        scored = scores(clues)
        own, length = scored.pop(idea, 0), word_count(idea, self.language)
        ruled_out = {sense for clue in clues for sense in clue.senses}
        rivals = (
            rival
            for rival in sorted(scored, key=scored.__getitem__, reverse=True)[: 4 * _RIVALS]
            if rival not in ruled_out
            and self.may_be_idea(rival)
            and word_count(rival, self.language) == length
        )
        return {rival: own - scored[rival] for rival in islice(rivals, _RIVALS)}

    def hints(
        self, idea: Concept, words: Sequence[Entry], leads: Mapping[Concept, float]
    ) -> Iterator[Concept]:
        """Yield lawful hints: first those that point straight at the idea, and at none of its rivals."""
        language, text = self.language, idea.word(self.language)

        def merit(hint: Concept) -> float:
            strengths = affinities(hint.word(language), language, only=(idea, *leads))
            pull, *pulls = (evidence(strengths.get(each, 0), is_hint=True) for each in (idea, *leads))
            lead = min(
                [
                    _SAFE_LEAD,
                    *(lead + pull - other for lead, other in zip(leads.values(), pulls, strict=True)),
                ]
            )
            return pull + lead + _PER_LINK * links(idea)[hint]

        usable = (
            hint
            for hint in links(idea)
            if self.is_familiar(hint)
            and word_count(hint, language) == 1
            # A hint is shown without its article, and must still be read in the sense that is meant.
            and look_up(hint.bare(language), language)[:1] == (hint,)
            and not self._renames(hint.bare(language), [*words, text])
        )
        given: list[str] = []
        for hint in sorted(islice(usable, _HINTS_TRIED), key=merit, reverse=True):
            if referee(hint.bare(language), words, language, hint_for=text, earlier_hints=given).ok:
                given.append(hint.bare(language))
                yield hint


def best_idea(
    mind: Imagination,
    choices: Sequence[Sequence[Entry]],
    used: Iterable[str],
    chance: Chance,
    bonus: Callable[[int], float] = lambda choice: 0,
) -> Found | None:
    """Return the best idea for any one of these sets of words, or None if there is no good one.

    `bonus` is added to the merit of a choice's ideas. It never lets a weak idea in.
    """
    language, used, bonus = mind.language, list(used), cache(bonus)
    spent = {sense for text in used for sense in look_up(text, language)}
    drafts = [
        (merit + bonus(choice) + _VARIETY * chance.random(), choice, idea)
        for choice, joined in enumerate(choices)
        for idea, merit in mind.joining(joined).items()
        if idea not in spent
    ]
    drafts.sort(key=lambda draft: -draft[0])

    @cache
    def is_allowed(place: int) -> bool:
        _merit, choice, idea = drafts[place]
        return mind.is_lawful(idea, choices[choice]) and not _repeats(idea.word(language), used, language)

    # A draft waits with the most that it could be worth, so the dear tests reach only those that may win.
    queue = [(-(merit + _PER_CHANCE), place) for place, (merit, _choice, _idea) in enumerate(drafts)]
    leads: dict[int, dict[Concept, float]] = {}
    while queue:
        _worth, place = heapq.heappop(queue)
        merit, choice, idea = drafts[place]
        if place in leads:
            hints = islice(mind.hints(idea, choices[choice], leads[place]), HINTS)
            if is_allowed(place) and (texts := tuple(hint.bare(language) for hint in hints)):
                return Found(choice, idea, texts)
        elif (
            place < _SHORTLIST or len(list(islice(filter(is_allowed, range(place)), _SHORTLIST))) < _SHORTLIST
        ):
            leads[place] = mind.leads(idea, choices[choice])
            if _is_guessable(leads[place], mind.strengths(idea, choices[choice])):
                heapq.heappush(queue, (-(merit + _PER_CHANCE * _chance_of_guess(leads[place])), place))
    return None


def _repeats(idea: str, used: Sequence[str], language: str) -> bool:
    return any(is_right(idea, text, language) or is_inflection(idea, text, language) for text in used)


def _is_guessable(leads: Mapping[Concept, float], strengths: Sequence[float]) -> bool:
    """A faint link is forgiven only if the idea stands out: the more words, the more it must."""
    if min(strengths) < _FAINT_LINK and _chance_of_guess(leads) < _CHANCE_PER_WORD * len(strengths):
        return False
    return sum(lead < 0 for lead in leads.values()) <= _MOST_AHEAD


def _chance_of_guess(leads: Mapping[Concept, float]) -> float:
    """Estimate how often a teammate would name the idea, and not one of its rivals."""
    return 1 / (1 + sum(math.exp(-lead / _DOUBT) for lead in leads.values()))
