"""The versioned JSON in which a list of words is saved."""

from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import DAMAGE, FileError
from tendice_edu.locales import _
from tendice_edu.words.languages.text import tidy, word_language
from tendice_edu.words.wordlist import Entry, WordList

FORMAT = "tendice-words"
VERSION = 1

_DETAILS = ("translation", "topic", "gender", "part_of_speech")


def dump_pack(words: WordList) -> bytes:
    body: dict[str, Any] = {"title": words.title, "language": words.language, "level": words.level}
    if words.dice:
        places = {entry: place for place, entry in enumerate(words.entries)}
        body["dice"] = [[places[entry] for entry in die] for die in words.dice]
    body["entries"] = [_dump_entry(entry) for entry in words.entries]
    return storage.dump_document(FORMAT, VERSION, body)


def _dump_entry(entry: Entry) -> dict[str, Any]:
    fields = {name: getattr(entry, name) for name in ("word", *_DETAILS)} | {"meanings": dict(entry.meanings)}
    return {name: value for name, value in fields.items() if value}


def load_pack(content: bytes, name: str) -> WordList:
    document = storage.load_document(content, name, FORMAT, VERSION)
    try:
        entries = tuple(_load_entry(fields) for fields in document["entries"])
        return WordList(
            title=_optional(document.get("title")) or Path(name).stem,
            language=word_language(document["language"]),
            entries=entries,
            level=_optional(document.get("level")),
            dice=_load_dice(document.get("dice"), entries),
        )
    except DAMAGE as error:
        raise FileError(
            _("The pack “{name}” is damaged. Make it again from its word list, or use another copy.").format(
                name=name
            )
        ) from error


def _optional(value: Any) -> str | None:
    return None if value is None else tidy(value) or None


def _load_entry(fields: dict[str, Any]) -> Entry:
    if not (word := tidy(fields["word"])):
        raise ValueError("an empty word")
    meanings = {language: tidy(meaning) for language, meaning in fields.get("meanings", {}).items()}
    return Entry(word, **{name: _optional(fields.get(name)) for name in _DETAILS}, meanings=meanings)


def _load_dice(dice: Any, entries: tuple[Entry, ...]) -> tuple[tuple[Entry, ...], ...] | None:
    if not dice:
        return None
    if sorted(place for die in dice for place in die) != list(range(len(entries))):
        raise ValueError("each word must be on one die")
    if len(dice) != 24 or any(len(die) != 6 for die in dice):
        raise ValueError("fixed dice come as 24 of 6 faces")
    return tuple(tuple(entries[place] for place in die) for die in dice)
