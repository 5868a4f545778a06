"""A backup of the data folder: a ZIP of its files, and a manifest. Restoring sets aside what was there."""

import errno
import os
import re
import shutil
import stat
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, datetime
from fnmatch import fnmatchcase
from itertools import count, islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError
from tendice_edu.inputs import shown
from tendice_edu.learners.store.appender import try_lock
from tendice_edu.learners.store.class_file import ClassFile, parse_class_file
from tendice_edu.locales import _, ngettext

FORMAT = "tendice-backup"
VERSION = 1
MEDIA_TYPE = "application/zip"
MANIFEST = f"{FORMAT}.json"
FOLDERS = ("class", "classes", "games", "missed-words", "progress", "puzzle-packs", "word-packs")
SET_ASIDE = "set-aside"
SERVER_LOCK = "server.lock"
MOST_BYTES = 2**30
MOST_UNPACKED_BYTES = 8 * 2**30
MOST_FILES = 200_000

_LOCKS = (SERVER_LOCK, ".class.lock")
_LEFT_OUT = (*_LOCKS, ".tendice-*.tmp", "report-cache*.json")
_STAGE = ".restoring-"
# In the stage, one of these files names the folder for what was there, and says how far the swap has come.
_CLEARING, _FILLING = "clearing", "filling"
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, NotImplementedError, TypeError, ValueError)


def file_name(aside: str = "") -> str:
    return f"tendice-{SET_ASIDE}-{aside}.zip" if aside else f"{FORMAT}-{date.today()}.zip"


def write_backup(folder: Path, target: IO[bytes]) -> None:
    """Pupils may go on playing: each of their files is replaced in one step, or only ever added to."""
    backlog.retry(folder)
    try:
        # The lightest setting takes a third of the time, for a file that is little larger.
        with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for path in islice(_files_in(folder), MOST_FILES + 1):
                with suppress(FileNotFoundError):
                    archive.write(path, path.relative_to(folder).as_posix())
            fits = _fits(archive.filelist)
            manifest = {
                "made": datetime.now().astimezone().isoformat(" ", "seconds"),
                "files": len(archive.filelist),
            }
            archive.writestr(MANIFEST, storage.dump_document(FORMAT, VERSION, manifest))
    except OSError as error:
        raise storage.file_problem(error, Path(error.filename or file_name())) from error
    if not fits or target.tell() > MOST_BYTES:
        raise FileError(
            _("There is too much for one backup. Copy the folder “{path}” instead.").format(path=folder)
        )


def _files_in(folder: Path) -> Iterator[Path]:
    def complain(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for name in FOLDERS:
        for parent, _folders, names in os.walk(folder / name, onerror=complain, followlinks=True):
            kept = (one for one in sorted(names) if not any(fnmatchcase(one, odd) for odd in _LEFT_OUT))
            yield from filter(Path.is_file, (Path(parent, one) for one in kept))


def _fits(entries: list[ZipInfo]) -> bool:
    return len(entries) <= MOST_FILES and sum(entry.file_size for entry in entries) <= MOST_UNPACKED_BYTES


def _is_safe(entry: ZipInfo) -> bool:
    """Tell whether this is a plain file that stays in one of our folders, on any system."""
    parts = re.split(r"[/\\]", entry.orig_filename)
    return (
        parts[0] in FOLDERS
        and "/" in entry.filename
        and all(part.strip(". ") and "\0" not in part for part in parts)
        and parts[-1].lower() not in _LOCKS
        and not (os.name == "nt" and ":" in entry.filename)
        and stat.S_IFMT(entry.external_attr >> 16) in (0, stat.S_IFREG)
    )


class Backup:
    """A backup that has been checked to its last byte. `source` must stay open until it is unpacked."""

    def __init__(self, source: IO[bytes], name: str) -> None:
        self.name = shown(name)
        if source.seek(0, os.SEEK_END) > MOST_BYTES:
            raise storage.too_large(self.name, MOST_BYTES)
        try:
            self._archive = ZipFile(source)
            self._check()
        except (*_DAMAGE, OSError) as error:
            raise self._damaged() from error

    def _damaged(self) -> FileError:
        message = _("“{name}” is damaged, or is not a backup. Choose another copy.")
        return FileError(message.format(name=self.name))

    def _read(self, name: str) -> bytes:
        with self._archive.open(name) as file:
            return file.read(storage.MAX_FILE_BYTES)

    def _check(self) -> None:
        entries = [entry for entry in self._archive.filelist if not entry.orig_filename.endswith("/")]
        if any(one.flag_bits & 1 or one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in entries):
            raise self._damaged()
        manifest = storage.load_document(self._read(MANIFEST), self.name, FORMAT, VERSION)
        self._entries = [entry for entry in entries if entry.filename != MANIFEST]
        if not _fits(self._entries):
            message = _("“{name}” holds more than a backup can. Choose another file.")
            raise FileError(message.format(name=self.name))
        if odd := [entry.orig_filename for entry in self._entries if not _is_safe(entry)]:
            message = _("“{name}” holds “{path}”, which has no place in a backup. Choose another file.")
            raise FileError(message.format(name=self.name, path=shown(odd[0])))
        names = {entry.filename for entry in self._entries}
        if not len(names) == len(self._entries) == manifest["files"] or self._archive.testzip():
            raise self._damaged()
        self.made = datetime.fromisoformat(manifest["made"])
        folders = {
            found[1]
            for name in names
            if (found := re.fullmatch(r"(class|classes/[^/.]+)/class(\.copy)?\.json", name))
        }
        self.classes = [self._class_in(folder) for folder in sorted(folders)]

    def _class_in(self, folder: str) -> ClassFile:
        """As in the data folder, a damaged class file has its copy."""
        for name in ("class.json", "class.copy.json"):
            try:
                return parse_class_file(self._read(f"{folder}/{name}"), Path(self.name))
            except storage.NewerFormat:
                raise
            except (FileError, KeyError):
                pass
        raise self._damaged()

    def contents(self) -> list[str]:
        """Say what it holds, a line each."""

        def number(pattern: str) -> int:
            return sum(bool(re.search(pattern, entry.filename)) for entry in self._entries)

        lines = [_("Made on {date}").format(date=f"{self.made:%Y-%m-%d %H:%M}")]
        for file in self.classes:
            pupils = sum(not pupil.deleted for pupil in file.pupils)
            line = ngettext("{name}: {count} pupil", "{name}: {count} pupils", pupils)
            lines.append(line.format(name=file.title, count=pupils))
        return [
            *lines,
            _("Progress files: {count}").format(count=number(r"\.jsonl$")),
            _("Saved games and sets: {count}").format(count=number(r"(^|/)games/.*\.json$")),
            _("Assignments: {count}").format(count=number(r"/assignments/[^/]*\.json$")),
            _("Word lists and puzzle packs: {count}").format(count=number("^(word|puzzle)-packs/")),
        ]

    @contextmanager
    def unpacked(self, folder: Path) -> Iterator[Path]:
        """Unpack beside the data, for `swap_in`. This is the slow part, and changes nothing."""
        with ExitStack() as held:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                if shutil.disk_usage(folder).free < sum(entry.file_size for entry in self._entries):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                stage = Path(tempfile.mkdtemp(prefix=_STAGE, dir=folder))
                held.callback(_drop, stage)
                for entry in self._entries:
                    self._unpack(entry, stage / entry.filename)
            except OSError as error:
                raise storage.file_problem(error, folder) from error
            except _DAMAGE as error:
                raise self._damaged() from error
            yield stage

    def _unpack(self, entry: ZipInfo, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._archive.open(entry) as packed, path.open("xb") as file:
            shutil.copyfileobj(packed, file)
        # Saves are offered newest first.
        with suppress(ValueError, OverflowError, OSError):
            os.utime(path, (moment := datetime(*entry.date_time).timestamp(), moment))


def warning() -> str:
    return _(
        "Restoring puts this in the place of all the classes, progress, games and packs here. "
        "What is here now is not lost: it is set aside."
    )


def how_to_undo() -> str:
    return _("To undo a restore, download what it set aside, and restore that.")


def restored(aside: Path) -> str:
    return _("The backup is restored. What was here before is kept in “{path}”.").format(path=aside)


def restore(backup: Backup, folder: Path) -> Path:
    """Restore where no server runs. Return the folder that holds what was there before."""
    with ExitStack() as held:
        with suppress(OSError):
            if try_lock(held.enter_context((folder / "class" / SERVER_LOCK).open("r+b"))) is False:
                raise FileError(_("The class server is running. Stop it, or restore on its Backup page."))
        finish_restoring(folder)
        return swap_in(held.enter_context(backup.unpacked(folder)))


def swap_in(stage: Path) -> Path:
    """Put an unpacked backup in the place of the data. It only renames, and so takes a moment."""
    folder = stage.parent
    if problem := backlog.retry(folder):
        raise FileError(backlog.warning(problem))
    moment = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (f"{moment}-{number}" if number > 1 else moment for number in count(1))
    aside = next(path for name in names if not (path := folder / SET_ASIDE / name).exists())
    storage.write_atomically(stage / _CLEARING, aside.name.encode())
    done: list[tuple[Path, Path]] = []
    try:
        _swap(stage, done)
    except OSError as error:
        # Should going back fail too, the stage stays, and the next start goes forward.
        with suppress(OSError):
            for old, new in reversed(done):
                storage.rename(new, old)
            (stage / _CLEARING).unlink()
        raise storage.file_problem(error, Path(error.filename or folder)) from error
    return aside


def _swap(stage: Path, done: list[tuple[Path, Path]]) -> None:
    def rename(old: Path, new: Path) -> None:
        storage.rename(old, new)
        done.append((old, new))

    def shift(source: Path, target: Path) -> None:
        # What is in each folder moves, and not the folder, because a server holds its lock in one.
        for name in FOLDERS:
            for path in [path for path in (source / name).glob("*") if path.name not in _LOCKS]:
                (target / name).mkdir(mode=0o700, parents=True, exist_ok=True)
                rename(path, target / name / path.name)

    folder = stage.parent
    if (stage / _CLEARING).exists():
        shift(folder, folder / SET_ASIDE / (stage / _CLEARING).read_text())
        rename(stage / _CLEARING, stage / _FILLING)
    shift(stage, folder)
    (stage / _FILLING).unlink()


def _is_begun(stage: Path) -> bool:
    return (stage / _CLEARING).exists() or (stage / _FILLING).exists()


def _drop(stage: Path) -> None:
    if not _is_begun(stage):
        shutil.rmtree(stage, ignore_errors=True)


def finish_restoring(folder: Path) -> None:
    """Finish a swap that a crash cut short, and clear away a backup that was only unpacked."""
    for stage in list(folder.glob(f"{_STAGE}*")):
        try:
            if _is_begun(stage):
                _swap(stage, [])
        except OSError as error:
            raise storage.file_problem(error, Path(error.filename or folder)) from error
        _drop(stage)


def set_aside(folder: Path) -> dict[str, Path]:
    """Return what each restore has replaced, the newest first. Each is a data folder."""
    return {
        path.name: path
        for path in sorted((folder / SET_ASIDE).glob("[0-9]*"), reverse=True)
        if any(path.glob("*/*"))
    }
