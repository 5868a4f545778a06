"""Finding a pack by name or path, and the folder in which a teacher's packs are saved."""

import os
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _, voice
from tendice_edu.words.builtin import PACK_NAMES, builtin_name, builtin_pack
from tendice_edu.words.languages.text import folded
from tendice_edu.words.lists.pack_format import dump_pack, load_pack
from tendice_edu.words.wordlist import WordList

# A save carries its words, so play on a huge list uses a sample of it.
MOST_WORDS = 500
DELETED = "deleted"
"""The folder of packs that are no longer offered. Links and assignments still find them there."""

_read: dict[Path, tuple[object, WordList | str]] = {}
_reading = threading.Lock()


@dataclass(frozen=True, slots=True)
class SavedPack:
    path: Path
    words: WordList


def pack_file_name(title: str, suffix: str = ".json") -> str:
    """Return a file name for this title that is safe on every system."""
    stem = "-".join(re.findall(r"[^\W_]+", folded(title)))[:60].strip("-") or "words"
    # Windows keeps some names for devices, and a built-in pack would hide one of the same name.
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d|(en|fr|es|de)-(a1|a2|b1)", stem):
        stem += "-words"
    return stem + suffix


def pack_file(words: WordList, name: str) -> bytes:
    """Return the content of a pack's file. One that would be too large to read back is refused."""
    if len(content := dump_pack(words)) > storage.MAX_FILE_BYTES:
        raise storage.too_large(name, storage.MAX_FILE_BYTES)
    return content


def save_pack(words: WordList, path: Path, *, make_folder: bool = False) -> None:
    storage.write_atomically(path, pack_file(words, path.name), make_folder=make_folder)


def path_for(title: str, folder: Path) -> Path:
    """Return the file of the pack with this title, or a free one. A file keeps its name, which links use."""
    name = pack_file_name(title, "")
    same = [pack.path for pack in saved_packs(folder)[0] if pack_file_name(pack.words.title, "") == name]
    paths = (folder / (f"{name}-{copy}.json" if copy > 1 else f"{name}.json") for copy in count(1))
    taken = {path.name for path in (*folder.glob("*"), *folder.glob(f"{DELETED}/*"))}
    return same[0] if same else next(path for path in paths if path.name not in taken)


def move_pack(path: Path, folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
        storage.rename(path, folder / path.name)
    except OSError as error:
        raise storage.file_problem(error, path) from error


def saved_packs(folder: Path) -> tuple[list[SavedPack], list[str]]:
    """Return the teacher's packs in order of title, and a message for each damaged one."""
    packs, problems = [], []
    for path in sorted(folder.glob("*.json")):
        try:
            packs.append(SavedPack(path, saved_pack(path)))
        except FileError as error:
            problems.append(str(error))
    return sorted(packs, key=lambda pack: folded(pack.words.title)), problems


def saved_pack(path: Path) -> WordList:
    """Return the pack as it is now. Everyone shares one reading of it, until its file changes."""
    try:
        found = path.stat()
    except OSError as error:
        raise storage.file_problem(error, path) from error
    if found.st_size > storage.MAX_FILE_BYTES:
        raise storage.too_large(path.name, storage.MAX_FILE_BYTES)
    stamp = (found.st_size, found.st_mtime_ns, found.st_ino)
    with _reading:
        # Damage is described in the reader's language, so it is found again for another one.
        if path not in _read or _read[path][0] not in (stamp, (stamp, voice().language)):
            content = storage.read_bytes(path)
            try:
                _read[path] = stamp, load_pack(content, path.name)
            except FileError as error:
                _read[path] = (stamp, voice().language), str(error)
        if isinstance(words := _read[path][1], str):
            raise FileError(words)
        return words


def locate(pack: str | Path | WordList, folder: Path) -> Path | WordList:
    """Return the path of a pack that is saved in the folder, since it may change. Any other list is read."""
    if isinstance(pack, WordList):
        return pack
    if isinstance(pack, str) and (name := pack.strip().lower().replace("_", "-")) in PACK_NAMES:
        return builtin_pack(name)
    if isinstance(pack, str | os.PathLike) and (path := _file(os.fspath(pack), folder)):
        from tendice_edu.words.lists.reader import read_words

        return path if (path.parent, path.suffix) == (folder, ".json") else read_words(path)
    names = [*PACK_NAMES, *(saved.path.stem for saved in saved_packs(folder)[0])]
    message = _("There is no pack “{pack}”. Give the path of a word list, or one of: {names}.")
    raise TenDiceError(message.format(pack=shown(pack), names=", ".join(names)))


def open_pack(pack: str | Path | WordList, folder: Path) -> WordList:
    """The list may be too short for a game: see `WordList.playable`."""
    return saved_pack(found) if isinstance(found := locate(pack, folder), Path) else found


def is_from(played: WordList, pack: WordList) -> bool:
    """Tell whether a game's words came from the pack. A teacher's may have been mended or renamed since."""
    listed = {entry.word for entry in pack}
    gone, is_own = sum(entry.word not in listed for entry in played), not builtin_name(pack)
    if played.title != pack.title:
        return is_own and not gone and played.language == pack.language and not played.level
    return played.language == pack.language and (not gone or (is_own and gone < len(played) / 2))


def _file(name: str, folder: Path) -> Path | None:
    given = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    named = pack_file_name(name)
    for path in (given, folder / named, None, folder / DELETED / named):
        with suppress(OSError, ValueError):
            if (path := path or path_for(name, folder)).is_file():
                return path
    # What looks like a file's path gets the reader's message on why it cannot be opened.
    return given if given.suffix and "\0" not in name else None
