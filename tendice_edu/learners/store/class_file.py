"""The class file: pupils, codes and settings. It has a copy, from which it comes back after damage."""

import operator
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import DAMAGE, FileError
from tendice_edu.inputs import person_name
from tendice_edu.learners.store.access_codes import CODE_LENGTH, KEY_LENGTH, new_code
from tendice_edu.learners.store.appender import locked
from tendice_edu.locales import _, speaking

FORMAT = "tendice-class"
VERSION = 2
# Of a pupil or a class, and the name of their folder.
ID = "[0-9a-z][0-9a-z-]*"
MOST_WRONG_PICTURES = 8
_FILE, _COPY = "class.json", "class.copy.json"
_CODE = f"[A-Z0-9]{{{CODE_LENGTH},}}"


@dataclass(frozen=True)
class Pupil:
    id: str
    name: str
    code: str
    deleted: bool = False
    wrong_pictures: int = 0
    """Wrong tries at their pictures since they last signed in."""

    @property
    def is_locked(self) -> bool:
        """Only their pictures are ever locked. Their code still works."""
        return self.wrong_pictures >= MOST_WRONG_PICTURES


@dataclass(frozen=True)
class ClassFile:
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    teacher_key: str = field(default_factory=lambda: new_code(KEY_LENGTH))
    join_code: str = field(default_factory=new_code)
    language: str = "en"
    signs: str | None = None
    open_to_new_names: bool = True
    pupils: tuple[Pupil, ...] = ()
    name: str = ""
    pictures: bool = False
    """Whether pupils may sign in with pictures."""
    former_codes: tuple[str, ...] = ()
    """The join codes of removed classes. Only the first class keeps these."""

    @property
    def title(self) -> str:
        return self.name or _("My class")

    @property
    def codes(self) -> set[str]:
        return {self.join_code, *self.former_codes, *(pupil.code for pupil in self.pupils)}

    @cached_property
    def by_id(self) -> dict[str, Pupil]:
        return {pupil.id: pupil for pupil in self.pupils}

    def dump(self) -> bytes:
        body = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return storage.dump_document(FORMAT, VERSION, body | {"pupils": list(map(vars, self.pupils))})


def parse_class_file(content: bytes, path: Path) -> ClassFile:
    document = storage.load_document(content, str(path), FORMAT, VERSION)
    try:
        with speaking(document["language"], document["signs"]) as spoken:
            return ClassFile(
                _shaped(document["secret"], "[0-9a-f]{32,}"),
                _shaped(document["teacher_key"], f"[A-Z0-9]{{{KEY_LENGTH},}}"),
                _shaped(document["join_code"], _CODE),
                spoken.language,
                spoken.signs if document["signs"] else None,
                document["open_to_new_names"] is True,
                tuple(map(_parse_pupil, document["pupils"])),
                person_name(document["name"]) if document.get("name") else "",
                document.get("pictures") is True,
                tuple(_shaped(code, _CODE) for code in document.get("former_codes", ())),
            )
    except DAMAGE as error:
        raise FileError(
            _(
                "The class file “{path}” is damaged. Put back a copy, or move it away to start a new class."
            ).format(path=path)
        ) from error


def _shaped(text: str, pattern: str) -> str:
    if not re.fullmatch(pattern, text):
        raise ValueError(text)
    return text


def _parse_pupil(entry: dict[str, Any]) -> Pupil:
    return Pupil(
        _shaped(entry["id"], ID),
        person_name(entry["name"]),
        _shaped(entry["code"], _CODE),
        entry["deleted"] is True,
        max(0, operator.index(entry.get("wrong_pictures", 0))),
    )


def class_beside(pupils: Path) -> ClassFile | None:
    """Read the list for a folder of pupils' folders, and change nothing."""
    for path in (pupils.parent / _FILE, pupils.parent / _COPY):
        with suppress(FileError):
            if stamp := storage.stamp(path):
                return _as_stamped(path, stamp)
    return None


@lru_cache(maxsize=64)
def _as_stamped(path: Path, _stamp: object) -> ClassFile:
    return parse_class_file(_content_of(path) or b"", path)


def pupil_folder(progress: Path) -> Path | None:
    """Return the pupil's folder that a progress folder is in. The first release moved deleted ones aside."""
    folder, group = progress.parent, progress.parent.parent
    is_shaped = progress.name == "progress" and group.name in ("pupils", "deleted")
    if is_shaped and (group.parent.name == "class" or class_beside(group)):
        return group.with_name("pupils") / folder.name
    return None


class ClassStore:
    """Every change is on disk before it takes effect. `file` never changes in place, so any thread reads it.

    Each of `notes` returns a sentence for the teacher, in the language of the moment.
    """

    file: ClassFile

    def __init__(self, folder: Path) -> None:
        self.path, self._copy = folder / _FILE, folder / _COPY
        self.notes: list[Callable[[], str]] = []
        self._content: bytes | None = None
        self._stamp: object = None
        self._copied = True
        self._lock = threading.RLock()
        self._editing = False

    def exists(self) -> bool:
        return any(map(storage.stamp, (self.path, self._copy)))

    def refresh(self) -> None:
        """Take in what another process has written. This never waits for a writer, and never raises."""
        if storage.stamp(self.path) != self._stamp and self._lock.acquire(blocking=False):
            try:
                with suppress(FileError), self.editing(patience=0):
                    pass
            finally:
                self._lock.release()

    @contextmanager
    def editing(self, patience: float | None = None) -> Iterator[None]:
        """Bring `file` up to date, and shut out every other thread and process that would change it."""
        with self._lock, ExitStack() as held:
            if not self._editing:
                try:
                    held.enter_context(locked(self.path.with_name(".class.lock"), patience))
                except OSError as error:
                    raise storage.file_problem(error, self.path) from error
                self._read()
                self._editing = True
                held.callback(setattr, self, "_editing", False)
            yield

    def change(self, **settings: Any) -> None:
        with self.editing():
            if (changed := replace(self.file, **settings)) != self.file:
                self._write(changed)

    def swap(self, pupil_id: str, **changes: Any) -> None:
        with self.editing():
            pupils = self.file.pupils
            self.change(
                pupils=tuple(replace(one, **changes) if one.id == pupil_id else one for one in pupils)
            )

    def remove(self, pupil: Pupil) -> None:
        """Leave the pupil's name in no class file, not even in a damaged one."""
        with self.editing():
            for kept in self.path.parent.glob("class.damaged-*.json"):
                with suppress(OSError):
                    text = storage.decode_text(kept.read_bytes())
                    if pupil.id in text or pupil.name in text:
                        kept.unlink()
            self.change(pupils=tuple(other for other in self.file.pupils if other.id != pupil.id))

    def _read(self) -> None:
        self._stamp, content = storage.stamp(self.path), _content_of(self.path)
        if content is None:
            return self._recover(None)
        if content != self._content:
            try:
                self.file, self._content = parse_class_file(content, self.path), content
            except storage.NewerFormat:
                raise
            except FileError as damage:
                return self._recover(damage)
            self._keep_copy(content)
        return None

    def _keep_copy(self, content: bytes) -> None:
        self._copied = False
        with suppress(FileError):
            if _content_of(self._copy) != content:
                storage.write_atomically(self._copy, content)
            self._copied = True

    def _recover(self, damage: FileError | None) -> None:
        """Go back to the copy, or else to what is in memory. With neither, a missing file is a new class."""
        if self._copied and (content := _content_of(self._copy)) is not None:
            try:
                self.file, self._content = parse_class_file(content, self._copy), content
            except FileError as error:
                if self._content is None or isinstance(error, storage.NewerFormat):
                    raise damage or error from None
        if self._content is None:
            if damage:
                raise damage
            return self._write(ClassFile())
        kept = self.path
        # On a disk that takes nothing, the class goes on from memory.
        with suppress(FileError):
            kept = self._set_aside() if damage else kept
            self._write(self.file)
        self.notes[:] = [lambda: _recovery_note(kept if damage else None, self.path.parent)]
        return None

    def _set_aside(self) -> Path:
        names = (self.path.with_name(f"class.damaged-{number}.json") for number in count(1))
        try:
            return storage.rename(self.path, next(name for name in names if not storage.stamp(name)))
        except OSError as error:
            raise storage.file_problem(error, self.path) from error

    def _write(self, file: ClassFile) -> None:
        if _content_of(self.path) not in (None, self._content):
            self._set_aside()
        content = file.dump()
        # The copy goes first, so that it never holds a name or a code that the class has given up.
        storage.write_atomically(self._copy, content)
        try:
            storage.write_atomically(self.path, content)
        except FileError:
            self._keep_copy(self._content or content)
            raise
        self.file, self._content, self._stamp, self._copied = file, content, storage.stamp(self.path), True


def _recovery_note(kept: Path | None, folder: Path) -> str:
    if kept:
        return _(
            "The class file was damaged, so the class was brought back from its copy. "
            "The damaged file is kept as “{path}”."
        ).format(path=kept)
    return _(
        "The class file was missing, so the class was brought back from its copy. "
        "To start a new class, stop the server and move the whole folder “{path}” away."
    ).format(path=folder)


def _content_of(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(storage.MAX_FILE_BYTES)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise storage.file_problem(error, path) from error
