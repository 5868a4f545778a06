"""A word list as CSV, for Excel or a flashcard program."""

from collections.abc import Iterable

from tendice_edu.locales import _
from tendice_edu.spreadsheets.export import csv_bytes
from tendice_edu.words.languages.names import language_name, languages
from tendice_edu.words.wordlist import Entry


def flashcards(words: Iterable[Entry], *, meanings: bool = False) -> bytes:
    """Return a file that `read_words` reads back. Any topics have a column, and `meanings` if wanted."""
    entries = list(words)
    width = 3 if any(entry.topic for entry in entries) else 2
    add_more = meanings and any(text != e.translation for e in entries for text in e.meanings.values())
    codes = list(dict.fromkeys(code for entry in entries for code in entry.meanings)) if add_more else []
    names = (language_name(code) if code in languages() else f"{_('Translation')} ({code})" for code in codes)
    rows = ([*(e.word, e.translation, e.topic)[:width], *map(e.meanings.get, codes)] for e in entries)
    return csv_bytes([[*(_("Word"), _("Translation"), _("Topic"))[:width], *names], *rows])
