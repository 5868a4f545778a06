"""Finding a pack by name or path, and the file in which a teacher's pack is saved."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _
from tendice_edu.words.text import folded, tidy, word_language
from tendice_edu.words.wordlist import Entry, WordList
from tendice_edu.workspace import Workspace

FORMAT = "tendice-words"
VERSION = 1

_DETAILS = ("translation", "topic", "gender", "part_of_speech")


@dataclass(frozen=True, slots=True)
class SavedPack:
    path: Path
    words: WordList


def open_pack(pack: str | Path | WordList, *, language: str | None = None) -> WordList:
    """Return the words of a built-in pack, a file or a saved pack, given its name.

    `language` is that of the words in a plain list, which is otherwise worked out from them.
    The list may be too short for a game: see `WordList.playable`.
    """
    from tendice_edu.words.builtin import PACK_NAMES, builtin_pack

    if isinstance(pack, WordList):
        return pack
    if isinstance(pack, str) and (name := pack.strip().lower().replace("_", "-")) in PACK_NAMES:
        return builtin_pack(name)
    if isinstance(pack, str | os.PathLike) and (path := _locate(os.fspath(pack))):
        from tendice_edu.words.reader import read_words

        return read_words(path, language=language)
    raise TenDiceError(
        _("There is no pack “{pack}”. Give the path of a word list, or one of: {names}.").format(
            pack=shown(pack), names=", ".join([*PACK_NAMES, *(saved.path.stem for saved in saved_packs()[0])])
        )
    )


def _locate(name: str) -> Path | None:
    given = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    for path in (given, packs_folder() / pack_file_name(name)):
        with suppress(OSError, ValueError):
            if path.is_file():
                return path
    # What looks like a file's path gets the reader's message on why it cannot be opened.
    return given if given.suffix and "\0" not in name else None


def packs_folder() -> Path:
    return Workspace.of_user().word_packs


def pack_file_name(title: str, suffix: str = ".json") -> str:
    """Return a file name for this title that is safe on every system."""
    stem = "-".join(re.findall(r"[^\W_]+", folded(title)))[:60].strip("-") or "words"
    # Windows keeps some names for devices, and a built-in pack would hide one of the same name.
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d|(en|fr|es|de)-(a1|a2|b1)", stem):
        stem += "-words"
    return stem + suffix


def save_pack(words: WordList, path: Path | None = None) -> Path:
    """Save the pack, by default where the game screens find it."""
    target = path or packs_folder() / pack_file_name(words.title)
    storage.write_atomically(target, dump_pack(words), make_folder=path is None)
    return target


def saved_packs(folder: Path | None = None) -> tuple[list[SavedPack], list[str]]:
    """Return the teacher's packs in order of title, and a message for each damaged one."""
    packs, problems = [], []
    for path in sorted((folder or packs_folder()).glob("*.json")):
        try:
            packs.append(SavedPack(path, load_pack(storage.read_bytes(path), path.name)))
        except FileError as error:
            problems.append(str(error))
    return sorted(packs, key=lambda pack: folded(pack.words.title)), problems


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
    except (TenDiceError, LookupError, TypeError, ValueError, AttributeError) as error:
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
