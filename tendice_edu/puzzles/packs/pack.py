"""Packs of puzzles: the ready-made ones, and those that teachers write."""

import json
import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.locales import _
from tendice_edu.puzzles.packs.entries import INHERITED_KEYS, known_keys, read_entry
from tendice_edu.puzzles.packs.titles import TITLES
from tendice_edu.puzzles.puzzle import MAX_PUZZLES, Identity, Puzzle

FORMAT, VERSION = "tendice-puzzles", 1

_KEYS = ("format", "version", "title", "ages", "curriculum", "puzzles", "puzzle", *INHERITED_KEYS)
_MOST_PROBLEMS = 8
# tomllib is slow on each value, and takes memory by the square of a dotted key's length.
_MOST_MARKS = 50 * MAX_PUZZLES
_LONG_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){16}""")
_STRAIGHTENED = str.maketrans("“”„«»\u00a0\u202f", '"""""  ')


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    title: str
    ages: tuple[int, int] | None
    curriculum: tuple[str, ...]
    puzzles: tuple[Puzzle, ...]

    def shown_title(self) -> str:
        return _(self.title) if self.title in TITLES.values() else self.title


def builtin_packs() -> list[Pack]:
    return [_builtin(name) for name in TITLES]


def builtin_name(text: str) -> str | None:
    """Return the ready-made pack that the text names, by its name or its title."""
    wanted = _plain(text)
    return next(
        (name for name, title in TITLES.items() if wanted in map(_plain, (name, title, _(title)))), None
    )


def load_pack(source: str | os.PathLike[str]) -> Pack:
    """Return a ready-made pack by its name, or a pack from a file."""
    if isinstance(source, str) and (name := builtin_name(source)):
        return _builtin(name)
    text = os.fspath(source)
    if "\0" in text or (isinstance(source, str) and not looks_like_a_file(text)):
        raise no_such_pack(text)
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser fails on an unknown user)
    return read_pack(storage.read_bytes(path), path.name)


def looks_like_a_file(text: str) -> bool:
    return bool(re.search(r"[/\\]|\.(toml|json|txt)$", text, re.IGNORECASE)) or os.path.isfile(text)  # noqa: PTH113


def no_such_pack(text: str) -> TenDiceError:
    if close := get_close_matches(text[:60].casefold(), TITLES, 1):
        message = _("There is no pack “{name}”. Did you mean “{close}”?")
    else:
        message = _("There is no pack “{name}”. Give a code, a file, or one of: {choices}.")
    return TenDiceError(message.format(name=shown(text), close="".join(close), choices=", ".join(TITLES)))


@cache
def _builtin(name: str) -> Pack:
    path = storage.shipped("puzzles") / f"{name}.toml"
    return read_pack(storage.read_bytes(path), path.name)


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def read_pack(content: bytes, file_name: str) -> Pack:
    """Read a pack in TOML or JSON. A faulty one is refused, with each bad entry and its cause."""
    document = _parsed(storage.decode_text(content), file_name)
    if isinstance(document, list):
        document = {"puzzles": document}
    # A pack written by hand may leave out its format and version. It is then version 1, for ever.
    lowered = {key.casefold(): value for key, value in document.items()}
    storage.check_format({"format": FORMAT, "version": 1, **lowered}, file_name, FORMAT, VERSION)
    try:
        fields = known_keys(document, _KEYS)
        entries = [
            entry
            for key in ("puzzles", "puzzle")
            for entry in short_list(fields.get(key, ()), _("The puzzles"), MAX_PUZZLES)
        ]
        if not entries:
            raise TenDiceError(_("It has no puzzles. Add some under “puzzles”."))
        name = Path(file_name).stem
        title = " ".join(str(fields.get("title", "")).split())[:200] or name
        ages, curriculum = _ages(fields.get("ages")), _curriculum(fields.get("curriculum", ()))
        inherited = {key: fields[key] for key in INHERITED_KEYS if key in fields}
        return Pack(name, title, ages, curriculum, _puzzles(entries, inherited))
    except TenDiceError as error:
        opening = _("The pack “{name}” needs mending.").format(name=file_name)
        raise FileError(f"{opening}\n{error}") from None


def _parsed(text: str, file_name: str) -> dict[str, Any] | list[Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    parse = json.loads if re.match(r'\s*(\{|\[\s*[{"\]])', text) else tomllib.loads
    # A word processor curls the quotes and hardens the spaces.
    for version in dict.fromkeys([text, text.translate(_STRAIGHTENED)]):
        if parse is tomllib.loads and (
            sum(map(version.count, ",=[.")) > _MOST_MARKS or _LONG_KEY.search(version)
        ):
            message = _(
                "“{name}” holds far more than a pack can. Keep at most {most} puzzles, "
                "and take out everything else."
            )
            raise FileError(message.format(name=file_name, most=MAX_PUZZLES))
        try:
            return parse(version)
        except (ValueError, RecursionError) as error:
            found = re.search(r"line (\d+)", str(error))
            line = int(found[1]) if found else text.rstrip().count("\n") + 1
    raise FileError(
        _(
            "“{name}” cannot be read as a pack near line {line}. Look there for a missing quote, comma or "
            "bracket, and save the file as plain text."
        ).format(name=file_name, line=line)
    )


def _ages(written: object) -> tuple[int, int] | None:
    if written is None:
        return None
    listed = re.findall(r"\d+", str(written)[:40]) if isinstance(written, str | int) else written
    ages = [
        whole_number(age, _("An age"), 1, 120) for age in short_list(listed, _("The ages"), 2) or [written]
    ]
    return min(ages), max(ages)


def _curriculum(written: object) -> tuple[str, ...]:
    return tuple(
        map(str, [written] if isinstance(written, str) else short_list(written, _("The curriculum"), 50))
    )


def _puzzles(entries: Iterable[object], inherited: dict[str, Any]) -> tuple[Puzzle, ...]:
    puzzles, problems = [], []
    numbers: dict[Identity, int] = {}
    for number, entry in enumerate(entries, 1):
        try:
            puzzle = read_entry(entry, inherited)
            if (first := numbers.setdefault(puzzle.identity, number)) != number:
                raise TenDiceError(
                    _("It is the same as puzzle {number}. Change it or take it out.").format(number=first)
                )
            puzzles.append(puzzle)
        except TenDiceError as error:
            problems.append(_problem(number, entry, error))
            if len(problems) == _MOST_PROBLEMS:
                problems.append(_("The puzzles after that one have not been checked yet."))
                break
    if problems:
        raise TenDiceError("\n".join(problems))
    return tuple(puzzles)


def _problem(number: int, entry: object, error: TenDiceError) -> str:
    if isinstance(entry, dict) and (dice := entry.get("dice")):
        line = _("Puzzle {number}, with the dice {dice}: {cause}")
        return line.format(number=number, dice=shown(dice).strip("[]").replace("'", ""), cause=error)
    return _("Puzzle {number}: {cause}").format(number=number, cause=error)
