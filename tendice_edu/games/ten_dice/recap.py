"""The words that a game brought up, with their meanings, for the recap and for flashcards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tendice_edu.games.ten_dice.rounds import HIDDEN, Round
from tendice_edu.locales import _
from tendice_edu.words import concepts
from tendice_edu.words.languages.text import word_key
from tendice_edu.words.wordlist import Entry, WordList


def entry_for(text: str, words: WordList, near: Sequence[str | Entry] = ()) -> Entry:
    """Return a typed word with its article and meanings, where the list or the computer knows them.

    Of several senses, the one linked to the words `near` it is taken. With no such link, two are given.
    """
    language = words.language
    key = word_key(text, language)
    senses = [
        sense
        for sense in concepts.look_up(text, language)
        # An inflected or misspelt word stays as it was typed.
        if key in (word_key(name, language) for name in sense.words(language))
    ]
    listed = next((entry for entry in words if word_key(entry.word, language) == key), None)
    if listed and not (listed.meanings and len(senses) > 1):
        return listed
    if not senses:
        return Entry(text)
    around = [sense for word in near for sense in concepts.look_up(word, language)]
    pull = {sense: sum(concepts.links(sense).get(other, 0) for other in around) for sense in senses}
    best = max(senses, key=pull.__getitem__)
    shown = [best] if pull[best] else senses[:2]
    meanings = {
        other: " / ".join(dict.fromkeys(sense.word(other) for sense in shown))
        for other in best.entry(language).meanings
    }
    name = next(name for name in best.words(language) if word_key(name, language) == key)
    gender = best.gender(language) if name == best.word(language) else None
    return Entry(name, meanings.get("en"), gender=gender, meanings=meanings)


def recap(words: WordList, rounds: Iterable[Round], others: Iterable[Entry] = ()) -> list[Entry]:
    """Return each dice word, idea and hint once. `topic` says which of the three it was."""
    met: list[tuple[Entry, str]] = []
    for played in rounds:
        met += [(entry, _("Dice word")) for entry in played.words]
        if played.idea and played.idea != HIDDEN:
            met.append((entry_for(played.idea, words, played.words), _("Idea")))
        met += [
            (entry_for(hint, words, [played.idea or ""]), _("Hint")) for hint in played.hints if is_word(hint)
        ]
    met += [(entry, _("Dice word")) for entry in others]
    once: dict[str, Entry] = {}
    for entry, role in met:
        once.setdefault(word_key(entry.word, words.language), replace(entry, topic=role))
    return list(once.values())


def is_word(hint: str) -> bool:
    """Say whether a hint is a word. Others were said aloud, or are the idea's first letters: "so…"."""
    return hint not in ("", HIDDEN) and not hint.endswith("…")
