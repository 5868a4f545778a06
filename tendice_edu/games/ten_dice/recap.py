"""The words that a game brought up, with their meanings, for the recap and for flashcards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tendice_edu.games.ten_dice.rounds import HIDDEN, Round
from tendice_edu.locales import _
from tendice_edu.words import concepts
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import normal, split_article
from tendice_edu.words.languages.twins import is_other_word
from tendice_edu.words.referee.matches import has_same_letters, is_right
from tendice_edu.words.referee.spelling import check_spelling
from tendice_edu.words.wordlist import Entry, WordList


def entry_for(text: str, words: WordList, near: Sequence[str | Entry] = ()) -> Entry:
    """Return a typed word with its article and meanings, where the list or the computer knows them.

    Of several senses, the one linked to the words `near` it is taken. With no such link, two are given.
    """
    language = words.language

    def is_typed(name: str) -> bool:
        # An inflected or misspelt word stays as it was typed, and so does another word with its letters.
        return is_right(text, name, language, strict_accents=True)

    named = {
        sense: name
        for sense in concepts.look_up(text, language)
        for name in sense.words(language)[::-1]
        if is_typed(name)
    }
    listed = next((entry for entry in words if is_typed(entry.word)), None)
    # A pack's word may be meant in another sense. A teacher's keeps the meanings that the class has learnt.
    if listed and not (words.level and len(named) > 1):
        return listed
    if not named:
        return Entry(check_spelling(text, language, words).written or text)
    senses = list(named)
    around = [sense for word in near for sense in concepts.look_up(word, language)]
    pull = {sense: sum(concepts.links(sense).get(other, 0) for other in around) for sense in senses}
    best = max(senses, key=pull.__getitem__)
    name = named[best]
    shown = [best] if pull[best] else [sense for sense in senses if named[sense] == name][:2]
    meanings = {
        other: " / ".join(dict.fromkeys(sense.word(other) for sense in shown))
        for other in best.entry(language).meanings
    }
    gender = best.gender(language) if name == best.word(language) else None
    # The table has some synonyms without the article that was typed.
    has_article = split_article(text, language)[0] and not split_article(name, language)[0]
    return Entry(text if has_article else name, meanings.get("en"), gender=gender, meanings=meanings)


def recap(words: WordList, rounds: Iterable[Round], others: Iterable[Entry] = ()) -> list[Entry]:
    """Return each dice word, idea and hint once. `topic` says which it was, and if it is not checked.

    A word that the spelling check doubts is left out.
    """
    met: list[Entry] = []
    for played in rounds:
        met += [replace(entry, topic=_("Dice word")) for entry in played.words]
        if played.idea and played.idea != HIDDEN:
            met += _kept(played.idea, _("Idea"), words, played.words)
        for hint in filter(is_word, played.hints):
            met += _kept(hint, _("Hint"), words, [played.idea or ""])
    met += [replace(entry, topic=_("Dice word")) for entry in others]
    once: dict[str, list[Entry]] = {}
    for entry in met:
        # In German a capital makes a noun: "essen", "das Essen".
        plain = headword(entry.word, words.language).plain
        alike = once.setdefault(plain if words.language == "de" else normal(plain), [])
        if all(is_other_word(entry.word, earlier.word, words.language) for earlier in alike):
            alike.append(entry)
    kept = {id(entry) for alike in once.values() for entry in alike}
    return [entry for entry in met if id(entry) in kept]


def _kept(text: str, role: str, words: WordList, near: Sequence[str | Entry]) -> list[Entry]:
    """A word that was kept against advice is put right if only an accent or its article is at fault."""
    spelling = check_spelling(text, words.language, words)
    if spelling.is_doubted:
        mended = [offer for offer in spelling.offers[:1] if has_same_letters(offer, text, words.language)]
        if not mended:
            return []
        text = mended[0]
    entry = entry_for(text, words, near)
    return [
        replace(entry, topic=role if is_checked(entry, words) else _("{role}, not checked").format(role=role))
    ]


def is_checked(entry: Entry, words: WordList) -> bool:
    """Say whether a word of the recap is on the list or in the dictionary, and so fit to be practised."""
    return check_spelling(entry.word, words.language, words).is_right


def is_word(hint: str) -> bool:
    """Say whether a hint is a word. Others were said aloud, or are the idea's first letters: "so…"."""
    return hint not in ("", HIDDEN) and not hint.endswith("…")
