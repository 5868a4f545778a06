"""Build the dictionaries in tendice_edu/words/data/spelling/. docs/reference/word-lists.md says how."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from families.sources import usual_lemmas
from families.vocabulary import key_of
from spelling.word_lists import COMMON, READERS, Words, frequencies, frequency

from tendice_edu.words.languages.dictionary import CAPITAL, HEADING, OUTSIDER, STEPS
from tendice_edu.words.languages.tables import packed, shortened, table_path

# All of these are on the Zipf scale, where each step is ten times more often.
_OFTEN_WRITTEN = 2.5
_FAR_COMMONER = 0.9
_KNOWN_ABROAD = {"en": COMMON, "fr": 3.6, "es": 3.6, "de": 3.6}
_BORROWED = 1.1


def without_lookalikes(words: Words, language: str) -> None:
    """Drop the forms that are mostly a common word without its accent: "pagina" is seldom "he paginates"."""
    twins = defaultdict(list)
    for word in words.heads & words.marks.keys():
        twins[key_of(word)].append(word)
    for word in words.marks.keys() - words.heads:
        least = frequency(word, language) + _FAR_COMMONER
        is_bare = word.isascii() and not (words.marks[word] and word.islower())
        if is_bare and any(frequency(twin, language) >= least for twin in twins[key_of(word)]):
            del words.marks[word]


def foreign_words(language: str, everyone: dict[str, Words]) -> dict[str, str]:
    """Return the common words of the other languages that are none of this one's, each with its language."""
    own = {word for word in everyone[language].marks if word.islower() or language == "de"}
    keys, found = set(map(key_of, own)), {}
    for other, words in everyone.items():
        for word in words.marks if other != language else ():
            zipf = frequency(word, other)
            if (
                zipf < _KNOWN_ABROAD[other]
                or not word.isalpha()
                or not (word.islower() or (words.marks[word] and other == "de"))
            ):
                continue
            lead = zipf - frequency(word, language)
            if key_of(word) not in keys and lead >= _FAR_COMMONER / 2:
                found[word.lower()] = max(found.get(word.lower(), (0, "")), (zipf, other))
            # The dictionaries have borrowed "house" and "school", but a child who types them has not.
            elif (
                other == "en"
                and lead >= _BORROWED
                and zipf >= 4.3
                and len(word) > 2
                and _is_loan(word, everyone[language], language)
            ):
                found[word] = (zipf, other)
    return {word: other for word, (_zipf, other) in found.items()}


def _is_loan(word: str, words: Words, language: str) -> bool:
    spelling = word if word in words.marks else word.title()
    lemma = usual_lemmas(language).get(spelling, spelling)
    return spelling in words.marks and frequency(lemma, language) < frequency(word, "en") - _BORROWED


def row(word: str, language: str, marks: str, forms: tuple[str, ...] = ()) -> str:
    key, small = key_of(word), word[0].lower() + word[1:]
    cells = (
        key,
        CAPITAL * (small != word) + (shortened(small, key) if small != key else ""),
        str(round(frequency(word, language) * STEPS)),
        marks,
        " ".join(shortened(form, word) for form in forms),
    )
    return "\t".join(cells).rstrip("\t")


def rows(language: str, everyone: dict[str, Words]) -> Iterator[str]:
    words, foreign = everyone[language], foreign_words(language, everyone)
    for word, marks in words.marks.items():
        yield row(word, language, "".join(sorted(marks)), words.adjectives.get(word, ()))
    for word, other in foreign.items():
        yield row(word, language, OUTSIDER + other)
    taken = {*map(key_of, words.marks), *map(key_of, foreign)}
    for word, zipf in frequencies(language).items():
        if zipf >= _OFTEN_WRITTEN and word.isalpha() and key_of(word) not in taken:
            yield row(word, language, OUTSIDER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--share", type=Path, default=Path("/usr/share"), help="holds dict/, dictd/, hunspell/"
    )
    share = parser.parse_args().share
    everyone = {language: read(share) for language, read in READERS.items()}
    for language, words in everyone.items():
        without_lookalikes(words, language)
    for language, words in everyone.items():
        size = table_path("spelling", language).write_bytes(packed([HEADING], rows(language, everyone)))
        print(f"{language}: {len(words.marks):,} words, {size:,} bytes")


if __name__ == "__main__":
    main()
