"""Finding a pack by name or path, and the folder in which a teacher's packs are saved."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _
from tendice_edu.words.pack_format import dump_pack as dump_pack
from tendice_edu.words.pack_format import load_pack as load_pack
from tendice_edu.words.text import folded
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace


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
