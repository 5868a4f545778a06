"""Where files live, and how they are read and written without ever losing one."""

import codecs
import errno
import json
import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _

MAX_FILE_BYTES = 5 * 1024 * 1024
ON_WINDOWS = sys.platform == "win32"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
IN_A_BROWSER = sys.platform == "emscripten"
"""The static site's folders are inside the browser, and their paths mean nothing to anyone."""


class NewerFormat(FileError):
    """A file from a later version of the package. It must be left as it is."""


def shipped(name: str) -> Path:
    """Return the folder "notebooks" or "puzzles", from the wheel or from the checkout."""
    package = Path(__file__).parent
    in_wheel = package / "shipped" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name


def parse_path(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise TenDiceError(_("“{value}” is not the name of a file or a folder.").format(value=shown(path)))
    # Absolute, because a notebook may change its folder later on.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111  (pathlib's raises for an unknown user)


def file_problem(error: OSError, path: Path) -> FileError:
    """Turn a system error into one that says what to do."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message = _("There is no room on the disk for “{path}”. Free some space and try again.")
    elif isinstance(error, IsADirectoryError):
        message = _("“{path}” is a folder. Give the name of a file.")
    elif isinstance(error, PermissionError) or error.errno in (errno.EROFS, errno.EBUSY, errno.ETXTBSY):
        message = _("“{path}” is locked or read-only. Close it in other programs, or choose another place.")
    elif isinstance(error, FileNotFoundError | NotADirectoryError) and not path.parent.is_dir():
        message = _("The folder of “{path}” does not exist. Create it, or choose another folder.")
    elif isinstance(error, FileNotFoundError):
        message = _("There is no file “{path}”. Check its name and its folder.")
    else:
        message = _("“{path}” cannot be used ({cause}). Choose another name or place.")
    return FileError(message.format(path=path.name if IN_A_BROWSER else path, cause=error.strerror))


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """Read a user's file. One that is too large is refused without being read whole."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise file_problem(error, path) from error
    if len(content) > most:
        raise too_large(path.name, most)
    return content


def too_large(name: str, most: int) -> FileError:
    return FileError(
        _("“{name}” is larger than {megabytes} MB. Choose a smaller file.").format(
            name=name, megabytes=most // 2**20
        )
    )


def _patiently(change: Callable[[], object]) -> None:
    """On Windows, a virus scanner or a reader holds a file for a moment, and nobody else may then move it."""
    for pause in _PAUSES if ON_WINDOWS else ():
        try:
            change()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    change()


def rename(old: Path, new: Path) -> Path:
    _patiently(lambda: old.rename(new))
    return new


def write_atomically(path: Path, content: bytes, *, make_folder: bool = False) -> None:
    """Replace the file in one step: after any failure, the old one is still whole."""
    draft = path.parent / f".tendice-{secrets.token_hex(6)}.tmp"
    try:
        if not os.access(path, os.W_OK):
            if path.exists():
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            if make_folder:
                path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb", buffering=8192) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: draft.replace(path))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise file_problem(error, path) from error


def remove(path: Path) -> None:
    try:
        _patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise file_problem(error, path) from error


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Return what changes whenever the file does, or None if there is no file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


def check_room(folder: Path) -> None:
    """Raise FileError if nothing more can be saved in the folder."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b".")
    except OSError as error:
        raise file_problem(error, folder) from error


def decode_text(content: bytes) -> str:
    """Decode one of our own formats, after a text editor has saved it in its own way."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def dump_document(format_name: str, version: int, body: Mapping[str, Any]) -> bytes:
    """Return a JSON document that opens with its format and version."""
    document = {"format": format_name, "version": version, **body}
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def load_document(content: bytes, name: str, format_name: str, version: int) -> dict[str, Any]:
    """Parse a JSON document of this format, at this version or an earlier one."""
    return check_format(load_json(content, name), name, format_name, version)


def load_json(content: bytes, name: str) -> object:
    try:
        return json.loads(decode_text(content))
    except (ValueError, RecursionError) as error:
        raise FileError(
            _("“{name}” is damaged near line {line}. Mend that line, or use another copy.").format(
                name=name, line=getattr(error, "lineno", 1)
            )
        ) from error


def check_format(document: object, name: str, format_name: str, version: int) -> dict[str, Any]:
    """Return the document if it has this format, at this version or an earlier one."""
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise FileError(
            _("“{name}” is not a file of the format “{format}”. Choose another file.").format(
                name=name, format=format_name
            )
        )
    found = document.get("version")
    if type(found) is not int or found < 1:
        raise FileError(
            _("“{name}” has no valid version. Set its version to {version}.").format(
                name=name, version=version
            )
        )
    if found > version:
        raise NewerFormat(
            _("“{name}” comes from a newer version of tendice_edu. Update the package to open it.").format(
                name=name
            )
        )
    return document
