"""A word list as CSV, for Excel or a flashcard program."""

from collections.abc import Iterable

from tendice_edu.locales import _
from tendice_edu.spreadsheets.export import csv_bytes
from tendice_edu.words.wordlist import Entry


def flashcards(words: Iterable[Entry]) -> bytes:
    """Return a file that `read_words` reads back. It has a column of topics only if there are any."""
    entries = list(words)
    width = 3 if any(entry.topic for entry in entries) else 2
    rows = [(_("Word"), _("Translation"), _("Topic")), *((e.word, e.translation, e.topic) for e in entries)]
    return csv_bytes(row[:width] for row in rows)
