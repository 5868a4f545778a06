"""A teacher's classes. The first is in `class/` and holds their key. The others are in `classes/ID/`."""

import re
import secrets
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import person_name, shown
from tendice_edu.learners.store.class_file import ID, ClassStore, Pupil, class_beside
from tendice_edu.learners.store.learner import changed_elsewhere
from tendice_edu.learners.store.mentions import forget_member
from tendice_edu.learners.store.names import name_key, numbered
from tendice_edu.learners.store.register import Register
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

FIRST = ""
MOST_CLASSES = 50


def class_ids(workspace: Workspace) -> list[str]:
    folders = sorted((workspace.shared / "classes").glob("*"))
    return [FIRST, *(one.name for one in folders if re.fullmatch(ID, one.name) and ClassStore(one).exists())]


def class_named(workspace: Workspace, name: object) -> Workspace:
    """Return the teacher's workspace for the class with this name. Nothing is changed."""
    classes = (workspace.in_class(class_id) for class_id in class_ids(workspace))
    by_title = {listed.title: one for one in classes if (listed := class_beside(one.pupils))}
    for title, one in by_title.items():
        if name_key(title) == name_key(person_name(name)):
            return one
    if not by_title:
        raise TenDiceError(_("This computer has no classes. Start one with: tendice serve"))
    raise TenDiceError(
        _("No class is called “{name}”. Choose one of: {classes}.").format(
            name=shown(name), classes=", ".join(by_title)
        )
    )


class Classes:
    """`by_id` never changes in place, so any thread reads it. `notes` are as those of a `ClassStore`."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._lock = threading.RLock()
        self.load()

    def load(self) -> None:
        """Read every class afresh, and finish any move that was cut short."""
        found = {FIRST: self._open(FIRST)}
        self.notes: list[Callable[[], str]] = []
        for class_id in class_ids(self.workspace)[1:]:
            try:
                found[class_id] = self._open(class_id)
            except FileError as error:
                # One damaged class must not keep the others from their lesson.
                self.notes.append(error.__str__)
        self.by_id = found
        homes = {path.name: one for one in self for path in one.workspace.pupils.glob("*")}
        for source in self:
            for pupil in source.file.pupils:
                if pupil.id in homes and not (source.workspace.pupils / pupil.id).exists():
                    with suppress(TenDiceError):
                        carry(pupil, source, homes[pupil.id])

    def _open(self, class_id: str) -> Register:
        return Register(self.workspace.in_class(class_id), self._codes)

    def _codes(self) -> Iterator[str]:
        for register in self:
            yield from register.file.codes

    def __iter__(self) -> Iterator[Register]:
        return iter(self.by_id.values())

    @property
    def first(self) -> Register:
        return self.by_id[FIRST]

    def by_name(self) -> list[Register]:
        return sorted(self, key=lambda register: name_key(register.file.title))

    def home_of(self, pupil_id: str) -> Register | None:
        return next((register for register in self if register.find(pupil_id)), None)

    def with_code(self, typed: str, *, deleted: bool = False) -> Pupil | None:
        """A personal code belongs to one pupil of all the classes, so a slip outlives a move."""
        return next(filter(None, [register.with_code(typed, deleted=deleted) for register in self]), None)

    def _free_name(self, typed: str, register: Register | None = None) -> str:
        name = person_name(typed)
        if any(name_key(other.file.title) == name_key(name) for other in self if other is not register):
            raise TenDiceError(
                _("A class is already called “{name}”. Choose another name.").format(name=shown(name))
            )
        return name

    def add(self, typed: str, like: Register) -> Register:
        """Make an empty class, with the language and the signs of another."""
        with self._lock:
            name = self._free_name(typed)
            if len(self.by_id) >= MOST_CLASSES:
                raise TenDiceError(
                    _("There can be at most {most} classes. Remove an empty one first.").format(
                        most=MOST_CLASSES
                    )
                )
            register = self._open(secrets.token_hex(4))
            register.change(name=name, language=like.file.language, signs=like.file.signs)
            register.renew_join_code()
            self.by_id = self.by_id | {register.id: register}
        return register

    def rename(self, register: Register, typed: str) -> None:
        with self._lock:
            register.change(name=self._free_name(typed, register))

    def remove(self, register: Register) -> None:
        """Remove a class that has no pupils, with its groups and assignments."""
        folder = register.workspace.class_folder
        with self._lock:
            if register is self.first:
                raise TenDiceError(_("The first class holds your key, so it stays. You can rename it."))
            with register.editing():
                if register.file.pupils or any(register.workspace.pupils.glob("*/*")):
                    raise TenDiceError(
                        _(
                            "This class still has pupils, perhaps deleted ones. "
                            "Move them to another class, or erase them."
                        )
                    )
                # Its code is on the slips of the pupils who have moved on.
                self.first.change(former_codes=(*self.first.file.former_codes, register.file.join_code))
            try:
                gone = storage.rename(folder, folder.with_name(f".{folder.name}"))
            except OSError as error:
                raise storage.file_problem(error, folder) from error
            self.by_id = {one.id: one for one in self if one is not register}
        shutil.rmtree(gone, ignore_errors=True)


def move(pupils: Sequence[Pupil], source: Register, target: Register) -> None:
    """Move pupils with all their work. A name that is taken there stops the move before it begins."""
    with _editing(source, target):
        target.check_room(len(pupils))
        taken = target.taken_names()
        if names := [pupil.name for pupil in pupils if name_key(pupil.name) in taken]:
            raise TenDiceError(
                _(
                    "Nobody was moved, because “{class_name}” already has: {names}. "
                    "Add a letter to the name first."
                ).format(class_name=target.file.title, names=", ".join(names))
            )
        for pupil in pupils:
            carry(pupil, source, target)


def carry(pupil: Pupil, source: Register, target: Register) -> None:
    """Renaming the folder is the move. The lists follow, and doing this again finishes that after a crash."""
    old, new = source.workspace.pupils / pupil.id, target.workspace.pupils / pupil.id
    with _editing(source, target):
        if (listed := source.find(pupil.id)) is None:
            raise changed_elsewhere()
        if problem := backlog.retry(old):
            raise FileError(backlog.warning(problem))
        try:
            if old.exists() or not new.exists():
                old.mkdir(exist_ok=True)
                storage.rename(old, new)
            try:
                if not target.find(pupil.id):
                    name = listed.name if listed.deleted else numbered(listed.name, target.taken_names())
                    target.change(pupils=(*target.file.pupils, replace(listed, name=name)))
            except FileError:
                storage.rename(new, old)
                raise
        except OSError as error:
            raise storage.file_problem(error, Path(error.filename or old)) from error
        forget_member(old)
        source.change(pupils=tuple(other for other in source.file.pupils if other.id != pupil.id))


@contextmanager
def _editing(*registers: Register) -> Iterator[None]:
    """Always in one order, so that two moves cannot wait for each other."""
    with ExitStack() as held:
        for register in sorted(registers, key=lambda register: register.id):
            held.enter_context(register.editing())
        yield
