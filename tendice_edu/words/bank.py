"""Words for a player who is stuck. Every one keeps the golden rules.

Ideas and guesses come from one ranking, which knows only what the whole table sees. So a guesser's bank gives
nothing away, and yet it holds any idea that was taken from the ideafier's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from tendice_edu.locales import _
from tendice_edu.words.builtin import topic_name
from tendice_edu.words.concepts import Concept, links, look_up
from tendice_edu.words.glossary import TOPICS, Glossary, topic_of
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import WORD_LANGUAGES, bare, count_words, folded
from tendice_edu.words.partner.clues import clue_from, scores
from tendice_edu.words.partner.guesses import ranked_guesses
from tendice_edu.words.partner.ideas import Imagination
from tendice_edu.words.referee.matches import is_inflection, is_right
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.referee.unsuitable import is_unsuitable
from tendice_edu.words.wordlist import Entry, WordList

IDEAS, GUESSES, HINTS, FOUND = 3, 6, 3, 6

_RANKED = 30
_TOPICS_NAMED = 2
# Choices of dice are sifted by the written links, and only the best few get the partner's full attention.
_SHARED_IDEAS = 80
_CHOICES_RANKED = 4
_PER_WORD_LEFT_OUT = 1.0
_SHORTEST_PART = 4


class Bank:
    """Beyond the partner's four languages, the only words that it has are those of the list."""

    def __init__(self, words: WordList) -> None:
        self._words, self._language = words, words.language
        self._glossary = Glossary(words.language, words.entries)
        self._mind = Imagination(words) if words.language in WORD_LANGUAGES else None
        self._senses = {entry: found[0] for entry in words if (found := self._glossary.senses(entry))}
        self._listed = {sense: entry for entry, sense in self._senses.items()}

    def text(self, entry: Entry, *, is_hint: bool = False) -> str:
        """Return the word as it is played, without a textbook's marks. A hint has no article either."""
        word = headword(entry.word, self._language)
        return word.plain if is_hint else word.spoken

    def ideas(self, dice: Sequence[Entry], used: Sequence[str]) -> list[Entry]:
        return list(islice(self._ranked(dice, used), IDEAS))

    def guesses(
        self,
        dice: Sequence[Entry],
        used: Sequence[str],
        word_count: int,
        hints: Sequence[str],
        wrong: Sequence[str],
    ) -> list[Entry]:
        """After a hint, the words that the ideafier was offered stay in, wherever the hint has put them."""
        offered = [
            entry
            for entry in self.ideas(dice, used)
            if self._may_be(entry, word_count, hints) and not self._repeats(entry, wrong)
        ]
        likeliest = self._unique([*islice(self._ranked(dice, [*used, *wrong], word_count, hints), GUESSES)])
        spare = [entry for entry in likeliest if entry not in offered][: GUESSES - len(offered)]
        return self._unique([*(entry for entry in likeliest if entry in (*offered, *spare)), *offered])

    def hints(self, idea: str, dice: Sequence[Entry], given: Sequence[str]) -> list[Entry]:
        def is_lawful(entry: Entry) -> bool:
            hint = self.text(entry, is_hint=True)
            return referee(hint, dice, self._language, hint_for=idea, earlier_hints=given).ok

        senses = self._senses_of(idea)
        around = [self._senses[die] for die in dice if die in self._senses]
        meant = max(senses, key=lambda one: sum(links(one).get(die, 0) for die in around), default=None)
        linked: Iterable[Entry] = ()
        if meant and self._mind:
            linked = map(self._entry, self._mind.hints(meant, dice, self._mind.leads(meant, dice)))
        found = list(islice(filter(is_lawful, linked), HINTS))
        # A word of the list that has nothing to do with the idea would only mislead.
        pull = self._pull([meant] if meant else [])
        near = (entry for entry in self._by_pull(pull) if not found or self._senses.get(entry) in pull)
        return self._unique([*found, *islice(filter(is_lawful, near), HINTS * (len(found) < 2))])[:HINTS]

    def joins_all(self, idea: Entry, dice: Sequence[Entry]) -> bool:
        clues = [clue_from(self._senses[die].entry("en"), "en") for die in dice if die in self._senses]
        senses = self._glossary.senses(idea)
        return len(clues) == len(dice) and any(all(clue.fits(one) for clue in clues) for one in senses)

    def easiest(self, choices: Sequence[Sequence[Entry]], used: Sequence[str]) -> int:
        """Return the place of the dice for which the bank has its best idea."""
        spent = {sense for text in used for sense in self._senses_of(text)}
        ties: dict[Concept, dict[Entry, float]] = defaultdict(dict)
        for die in dict.fromkeys(chain(*choices)):
            for idea, strength in links(self._senses[die]).items() if die in self._senses else ():
                if idea not in spent and (
                    self._mind.may_be_idea(idea) if self._mind else idea in self._listed
                ):
                    ties[idea][die] = strength
        shared = sorted(ties.values(), key=lambda tied: -sum(tied.values()))[:_SHARED_IDEAS]

        def merit(tied: dict[Entry, float], dice: Sequence[Entry]) -> float:
            return sum(tied.get(die, -_PER_WORD_LEFT_OUT) for die in dice) / len(dice)

        def merit_of_first_word(place: int) -> float:
            first = islice(self._ranked(choices[place], used), 1)
            senses = [sense for entry in first for sense in self._glossary.senses(entry)]
            return max((merit(ties[sense], choices[place]) for sense in senses), default=-_PER_WORD_LEFT_OUT)

        best = [max((merit(tied, dice) for tied in shared), default=0) for dice in choices]
        places = sorted(range(len(choices)), key=lambda place: -best[place])
        return max(places[:_CHOICES_RANKED], key=merit_of_first_word)

    def topics(self, entries: Iterable[Entry]) -> list[str]:
        """Return the names of the topics that the likeliest of these words belong to."""

        def topic(entry: Entry) -> str | None:
            known = next(filter(None, map(topic_of, self._glossary.senses(entry))), None)
            return _(TOPICS[known]) if known else entry.topic and topic_name(entry.topic)

        return list(dict.fromkeys(filter(None, map(topic, entries))))[:_TOPICS_NAMED]

    def find(self, text: str, languages: Iterable[str]) -> list[Entry]:
        """Return the words that mean this text: by any column of the list, then in these languages."""
        asked = _plain(text)
        if not asked:
            return []
        exact, partly = [], []
        for entry in self._words:
            meanings = [entry.translation or "", *entry.meanings.values()]
            parts = [_plain(part) for meaning in meanings for part in re.split("[,;/،、]", meaning)]
            if asked in parts:
                exact.append(entry)
            elif any(_is_within(asked, part) for part in parts):
                partly.append(entry)
        senses = [sense for code in languages if code != self._language for sense in look_up(text, code)]
        known = [self._entry(sense) for sense in senses if self._mind or sense in self._listed]
        found = self._unique([*exact, *known] or partly)
        return [entry for entry in found if not is_unsuitable(entry.word, self._language)][:FOUND]

    def _entry(self, sense: Concept) -> Entry:
        """The list's own entry comes first, for its spelling and its home languages."""
        return self._listed.get(sense) or sense.entry(self._language)

    def _senses_of(self, text: str) -> Sequence[Concept]:
        key = folded(headword(text, self._language).plain)
        listed = [
            sense for entry, sense in self._senses.items() if folded(self.text(entry, is_hint=True)) == key
        ]
        return listed or look_up(text, self._language)

    def _ranked(
        self,
        dice: Sequence[Entry],
        avoid: Sequence[str],
        word_count: int | None = None,
        hints: Sequence[str] = (),
    ) -> Iterator[Entry]:
        """Yield the partner's guesses that a learner may know, and after them the words of the list."""
        seen = set()
        for entry in chain(self._guessed(dice, avoid, word_count, hints), self._from_list(dice, hints)):
            text = self.text(entry)
            if (
                text not in seen
                and self._may_be(entry, word_count, hints)
                and not self._repeats(entry, avoid)
            ):
                seen.add(text)
                if referee(text, dice, self._language).ok:
                    yield entry

    def _guessed(
        self, dice: Sequence[Entry], avoid: Sequence[str], word_count: int | None, hints: Sequence[str]
    ) -> Iterator[Entry]:
        if not self._mind:
            return
        language, hint = self._language, hints[-1] if hints else None
        for guess in ranked_guesses(
            [*dice, *hints[:-1]],
            language,
            word_count=word_count,
            hint=hint,
            avoid=avoid,
            level=self._words.level,
            top=_RANKED,
        ):
            if self._mind.may_be_idea(guess.concept) and guess.word == guess.concept.bare(language):
                entry = self._entry(guess.concept)
                # The computer must be able to guess the very word that is played.
                is_same = self.text(entry, is_hint=True) == guess.word
                yield entry if is_same else replace(guess.concept.entry(language), meanings=entry.meanings)

    def _from_list(self, dice: Sequence[Entry], hints: Sequence[str]) -> Iterator[Entry]:
        clues = [self._senses[die] for die in dice if die in self._senses]
        clues += [sense for hint in hints for sense in self._senses_of(hint)[:1]]
        yield from self._by_pull(self._pull(clues))

    def _pull(self, clues: Iterable[Concept]) -> dict[Concept, float]:
        return scores([clue_from(sense.entry("en"), "en") for sense in clues])

    def _by_pull(self, pull: dict[Concept, float]) -> list[Entry]:
        pulled = {entry: pull[sense] for entry, sense in self._senses.items() if sense in pull}
        return sorted(self._words, key=lambda entry: (entry not in pulled, -pulled.get(entry, 0)))

    def _may_be(self, entry: Entry, word_count: int | None, hints: Sequence[str]) -> bool:
        text, language = self.text(entry), self._language
        return word_count in (None, count_words(text, language)) and not any(
            (ruling := referee(hint, [], language, hint_for=text)).reason == "idea_word" and ruling.sure
            for hint in hints
        )

    def _repeats(self, entry: Entry, said: Sequence[str]) -> bool:
        text, language = self.text(entry), self._language
        return any(is_right(text, other, language) or is_inflection(text, other, language) for other in said)

    def _unique(self, entries: Iterable[Entry]) -> list[Entry]:
        once: dict[str, Entry] = {}
        for entry in entries:
            once.setdefault(self.text(entry), entry)
        return list(once.values())


def _plain(meaning: str) -> str:
    """Drop what a child would not type: notes, an article, accents and vowel marks."""
    text = folded(re.sub("\\(.*?\\)|[\u064b-\u0652\u05b0-\u05c7]", "", meaning)).strip(" .!?¡¿")
    return bare(text)


def _is_within(asked: str, meaning: str) -> bool:
    """Arabic joins its article to the word, and Chinese has no spaces."""
    return asked in meaning.split() or (
        asked in meaning and (len(asked) >= _SHORTEST_PART or not asked.isascii())
    )
