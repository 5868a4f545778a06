"""Finds the concepts nearest to words that are outside the table, so that such a word is not wasted."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from families.sources import senses
from wordfreq import top_n_list

from concepts.sources import Source
from tendice_edu.words.builtin import split_gender
from tendice_edu.words.languages.text import WORD_LANGUAGES, word_key
from tendice_edu.words.referee.unsuitable import is_unsuitable

_COMMONEST = 50_000
_KEPT = 8
_GROUP_SHARE = 0.15

Node = tuple[str, str]  # a language and a word
Nearest = dict[str, dict[int, float]]  # for each word, the numbers of concepts with their weights


def concept_numbers(sources: list[Source]) -> dict[Node, set[int]]:
    numbers = defaultdict(set)
    for number, source in enumerate(sources):
        for language, cell in source.cells.items():
            for word in cell:
                numbers[language, word_key(split_gender(word, language)[0], language)].add(number)
    return dict(numbers)


def outlying_words(language: str, listed: Iterable[str], known: dict[Node, set[int]]) -> list[str]:
    """Return the common words of a dictionary that mean no concept."""
    common = set(top_n_list(language, _COMMONEST))
    words = (word for word in listed if word.casefold() in common and word.isalpha() and len(word) > 2)
    return sorted(
        word for word in words if (language, word) not in known and not is_unsuitable(word, language)
    )


def translation_graph(share: Path) -> dict[Node, set[Node]]:
    graph = defaultdict(set)
    for language in WORD_LANGUAGES:
        for sense in senses(share, language):
            for word in sense.translations if sense.language != sense.translated_into else ():
                first, second = (sense.language, sense.word.lower()), (sense.translated_into, word.lower())
                graph[first].add(second)
                graph[second].add(first)
    return dict(graph)


def translates_a_group(word: Node, graph: dict[Node, set[Node]], groups: set[str]) -> bool:
    """Say whether a fair share of the word's English translations, direct or not, name a group of people."""
    near = [other for translation in graph[word] for other in (translation, *graph[translation])]
    english = [text in groups for language, text in near if language == "en"]
    return bool(english) and sum(english) >= _GROUP_SHARE * len(english)


def nearest_by_translation(
    word: Node, graph: dict[Node, set[Node]], known: dict[Node, set[int]], english: Nearest, allowed: set[int]
) -> dict[int, float]:
    """Count the concepts among a word's translations, and for less among their translations in turn.

    An English word that is outside the table too passes on the concepts that are nearest to it.
    """
    votes: Counter[int] = Counter()
    for translation in sorted(graph[word]):
        onward = ((other, 1 / len(graph[translation])) for other in sorted(graph[translation]))
        for other, weight in ((translation, 1.0), *onward):
            for number in sorted(known.get(other, ())):
                votes[number] += weight / len(known[other])
            near = english.get(other[1], {}) if other[0] == "en" else {}
            for number, strength in near.items():
                votes[number] += weight * strength / sum(near.values())
    return {number: weight for number, weight in votes.most_common(_KEPT) if number in allowed}
