"""The class file: pupils, codes and settings. Each pupil's progress and games have their own folder."""

import hashlib
import hmac
import re
import secrets
import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.classroom.serve import codes
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import person_name, shown
from tendice_edu.locales import _, speaking
from tendice_edu.study.roster import Roster, name_key, numbered
from tendice_edu.workspace import Workspace

FORMAT = "tendice-class"
VERSION = 1
MOST_PUPILS = 1000


def class_folder() -> Path:
    return Workspace.of_user().class_folder


def pupils_folder() -> Path:
    return class_folder() / "pupils"


def make_class_folder() -> None:
    """Make the folder that holds the codes and the progress, closed to the machine's other users."""
    try:
        class_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        pupils_folder().mkdir(exist_ok=True)
    except OSError as error:
        raise storage.file_problem(error, class_folder()) from error


@dataclass(frozen=True, slots=True)
class Pupil:
    id: str
    name: str
    code: str
    deleted: bool = False

    @property
    def folder(self) -> Path:
        # A deleted pupil's folder is out of the report's sight.
        return class_folder() / "deleted" / self.id if self.deleted else pupils_folder() / self.id


@dataclass(frozen=True, slots=True)
class ClassFile:
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    teacher_key: str = field(default_factory=lambda: codes.new_code(codes.KEY_LENGTH))
    join_code: str = field(default_factory=codes.new_code)
    language: str = "en"
    signs: str | None = None
    open_to_new_names: bool = True
    pupils: tuple[Pupil, ...] = ()


def parse_class_file(content: bytes, path: Path) -> ClassFile:
    document = storage.load_document(content, str(path), FORMAT, VERSION)
    try:
        with speaking(document["language"], document["signs"]) as spoken:
            return ClassFile(
                _shaped(document["secret"], "[0-9a-f]{32,}"),
                _shaped(document["teacher_key"], f"[A-Z0-9]{{{codes.KEY_LENGTH},}}"),
                _shaped(document["join_code"], _CODE),
                spoken.language,
                spoken.signs if document["signs"] else None,
                document["open_to_new_names"] is True,
                tuple(map(_parse_pupil, document["pupils"])),
            )
    except (TenDiceError, LookupError, TypeError, ValueError) as error:
        raise FileError(
            _(
                "The class file “{path}” is damaged. Put back a copy, or move it away to start a new class."
            ).format(path=path)
        ) from error


_CODE = f"[A-Z0-9]{{{codes.CODE_LENGTH},}}"


def _shaped(text: str, pattern: str) -> str:
    if not re.fullmatch(pattern, text):
        raise ValueError(text)
    return text


def _parse_pupil(entry: dict[str, Any]) -> Pupil:
    return Pupil(
        _shaped(entry["id"], "[0-9a-f]+"),
        person_name(entry["name"]),
        _shaped(entry["code"], _CODE),
        entry["deleted"] is True,
    )


class Register:
    """Every change is on disk before it takes effect."""

    def __init__(self) -> None:
        self.path = class_folder() / "class.json"
        make_class_folder()
        self._stamp: object = None
        if self.path.exists():
            self.refresh()
        else:
            self._save(ClassFile())

    def refresh(self) -> None:
        """Take in what a second server on this class has written."""
        try:
            status = self.path.stat()
        except OSError as error:
            raise storage.file_problem(error, self.path) from error
        if (stamp := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._stamp:
            self.file = parse_class_file(storage.read_bytes(self.path), self.path)
            self._stamp = stamp

    def _save(self, changed: ClassFile) -> None:
        storage.write_atomically(self.path, storage.dump_document(FORMAT, VERSION, asdict(changed)))
        self.file = changed

    def change(self, **settings: Any) -> None:
        if (changed := replace(self.file, **settings)) != self.file:
            self._save(changed)

    def proof(self, claim: str) -> str:
        """Return what a cookie holds. It is worth nothing once the code in the claim has changed."""
        return hmac.new(self.file.secret.encode(), claim.encode(), hashlib.sha256).hexdigest()

    def pupils(self, *, deleted: bool = False) -> list[Pupil]:
        chosen = (pupil for pupil in self.file.pupils if pupil.deleted == deleted)
        return sorted(chosen, key=lambda pupil: name_key(pupil.name))

    def find(self, pupil_id: str) -> Pupil | None:
        return next((pupil for pupil in self.file.pupils if pupil.id == pupil_id), None)

    def with_code(self, typed: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils() if codes.matches(typed, pupil.code)), None)

    def taken_names(self) -> set[str]:
        return {name_key(pupil.name) for pupil in self.pupils()}

    def add(self, names: Iterable[str]) -> list[Pupil]:
        """Add a pupil for each name. A second Sam becomes "Sam 2"."""
        names = [person_name(name) for name in names]
        if len(self.file.pupils) + len(names) > MOST_PUPILS:
            raise TenDiceError(
                _("A class list holds at most {most} pupils. The teacher can delete some.").format(
                    most=MOST_PUPILS
                )
            )
        taken = self.taken_names()
        added: list[Pupil] = []
        for name, code in zip(names, self._unused_codes(len(names)), strict=True):
            added.append(Pupil(secrets.token_hex(8), numbered(name, taken), code))
            taken.add(name_key(added[-1].name))
        self.change(pupils=(*self.file.pupils, *added))
        return added

    def _unused_codes(self, count: int) -> list[str]:
        used = {self.file.join_code, *(pupil.code for pupil in self.file.pupils)}
        fresh: set[str] = set()
        while len(fresh) < count:
            fresh |= {codes.new_code()} - used
        return list(fresh)

    def _swap(self, changed: Pupil) -> None:
        self.change(pupils=tuple(changed if old.id == changed.id else old for old in self.file.pupils))

    def renew_code(self, pupil: Pupil) -> None:
        self._swap(replace(pupil, code=self._unused_codes(1)[0]))

    def renew_join_code(self) -> None:
        self.change(join_code=self._unused_codes(1)[0])

    def rename(self, pupil: Pupil, name: str) -> None:
        name = person_name(name)
        if name_key(name) in self.taken_names() - {name_key(pupil.name)}:
            raise TenDiceError(
                _("Someone here is already called “{name}”. Add a letter or a number to the name.").format(
                    name=shown(name)
                )
            )
        self._move(pupil, replace(pupil, name=name))

    def delete(self, pupil: Pupil) -> None:
        """Take a pupil out of the class. Nothing is gone until `erase`."""
        self._move(pupil, replace(pupil, deleted=True))

    def restore(self, pupil: Pupil) -> None:
        if pupil.deleted:
            self._move(pupil, replace(pupil, name=numbered(pupil.name, self.taken_names()), deleted=False))

    def _move(self, before: Pupil, after: Pupil) -> None:
        """Change a pupil and their files together, or neither."""
        _carry_files(before, after)
        try:
            self._swap(after)
        except FileError:
            _carry_files(after, before)
            raise

    def erase(self, pupil: Pupil) -> None:
        if not pupil.deleted:
            raise TenDiceError(_("Delete the pupil first. Only then can their progress be erased."))
        try:
            if pupil.folder.exists():
                shutil.rmtree(pupil.folder)
        except OSError as error:
            raise storage.file_problem(error, pupil.folder) from error
        self.change(pupils=tuple(other for other in self.file.pupils if other.id != pupil.id))


def _carry_files(before: Pupil, after: Pupil) -> None:
    if before.name != after.name:
        roster = Roster(before.folder / "progress")
        if learner := roster.find(before.name):
            roster.rename(learner.open(), after.name)
    if before.folder != after.folder and before.folder.exists():
        try:
            after.folder.parent.mkdir(exist_ok=True)
            before.folder.rename(after.folder)
        except OSError as error:
            raise storage.file_problem(error, before.folder) from error
