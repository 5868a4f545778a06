"""The class list, as the server keeps it: who is in the class, and the codes that let them in."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tendice_edu import backlog, storage
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name
from tendice_edu.learners.store.access_codes import bare, new_code, pictures_of
from tendice_edu.learners.store.class_file import ID, ClassStore, Pupil
from tendice_edu.learners.store.learner import Learner, changed_elsewhere, records_in
from tendice_edu.learners.store.names import name_key, numbered
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

__all__ = ["MOST_PUPILS", "Pupil", "Register", "make_class_folder"]

MOST_PUPILS = 1000


def make_class_folder(workspace: Workspace) -> None:
    """Make the folder that holds the codes and the progress, closed to the machine's other users."""
    try:
        workspace.class_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        workspace.pupils.mkdir(exist_ok=True)
    except OSError as error:
        if not ClassStore(workspace.class_folder).exists():
            raise storage.file_problem(error, workspace.class_folder) from error


class Register(ClassStore):
    """`codes_in_use` gives those of the teacher's other classes, which a new code must differ from."""

    def __init__(self, workspace: Workspace, codes_in_use: Callable[[], Iterable[str]] = tuple) -> None:
        super().__init__(folder := workspace.class_folder)
        self.workspace, self._codes_in_use = workspace, codes_in_use
        self.id = "" if folder.parent == workspace.shared else folder.name
        make_class_folder(workspace)
        self.change()

    def proof(self, claim: str) -> str:
        """Return what a cookie holds. It is worth nothing once the code in the claim has changed."""
        return hmac.new(self.file.secret.encode(), claim.encode(), hashlib.sha256).hexdigest()

    def pupils(self, *, deleted: bool = False) -> list[Pupil]:
        chosen = (pupil for pupil in self.file.pupils if pupil.deleted == deleted)
        # Éloi is looked for under E.
        return sorted(chosen, key=lambda pupil: unicodedata.normalize("NFD", name_key(pupil.name)))

    def find(self, pupil_id: str) -> Pupil | None:
        return self.file.by_id.get(pupil_id)

    def with_code(self, typed: str, *, deleted: bool = False) -> Pupil | None:
        code = bare(typed)
        found = [pupil for pupil in self.file.pupils if secrets.compare_digest(code, pupil.code.encode())]
        return next((pupil for pupil in found if pupil.deleted == deleted), None)

    def taken_names(self, *, deleted: bool = False) -> set[str]:
        return {name_key(pupil.name) for pupil in self.file.pupils if pupil.deleted == deleted}

    def check_room(self, newcomers: int) -> None:
        if len(self.file.pupils) + newcomers > MOST_PUPILS:
            raise TenDiceError(
                _("A class list holds at most {most} pupils. The teacher can delete some.").format(
                    most=MOST_PUPILS
                )
            )

    def enrol(self, pupil_id: str, name: str) -> Pupil:
        """List a hub's account. A record from before there was a list says whether they are deleted."""
        with self.editing():
            if not self.find(pupil_id):
                folder = self.workspace.pupils / pupil_id
                try:
                    folder.mkdir(exist_ok=True)
                except OSError as error:
                    raise storage.file_problem(error, folder) from error
                records = records_in(folder / "progress")[0]
                deleted = bool(records) and all(record.profile.deleted for record in records)
                name = numbered(person_name(name), self.taken_names())
                pupil = Pupil(pupil_id, name, self._unused_codes(1)[0], deleted)
                self.change(pupils=(*self.file.pupils, pupil))
            return self.file.by_id[pupil_id]

    def add(self, names: Iterable[str]) -> list[Pupil]:
        """Add a pupil for each name. A second Sam becomes "Sam 2"."""
        names = [person_name(name) for name in names]
        with self.editing():
            self.check_room(len(names))
            taken = self.taken_names()
            added: list[Pupil] = []
            for name, code in zip(names, self._unused_codes(len(names)), strict=True):
                added.append(Pupil(secrets.token_hex(8), numbered(name, taken), code))
                taken.add(name_key(added[-1].name))
            self.change(pupils=(*self.file.pupils, *added))
        return added

    def _unused_codes(self, count: int) -> list[str]:
        used = {*self.file.codes, *self._codes_in_use()}
        fresh: set[str] = set()
        while len(fresh) < count:
            fresh |= {new_code()} - used
        return list(fresh)

    def renew_code(self, pupil: Pupil) -> None:
        with self.editing():
            code = pupil.code
            while pictures_of(code) == pictures_of(pupil.code):
                [code] = self._unused_codes(1)
            self.swap(pupil.id, code=code, wrong_pictures=0)

    def try_pictures(self, pupil: Pupil, tapped: str) -> bool:
        """A wrong try is counted on disk, so neither another device nor a restart gives more of them."""
        with self.editing():
            if (listed := self.find(pupil.id)) is None or listed.is_locked:
                return False
            # Before looking: a disk that takes nothing must not give tries for free.
            self.swap(pupil.id, wrong_pictures=listed.wrong_pictures + 1)
            is_right = secrets.compare_digest(bare(tapped), bare("".join(pictures_of(listed.code))))
            if is_right:
                self.unlock(pupil)
            return is_right

    def unlock(self, pupil: Pupil) -> None:
        self.swap(pupil.id, wrong_pictures=0)

    def renew_join_code(self) -> None:
        with self.editing():
            self.change(join_code=self._unused_codes(1)[0])

    def refresh(self) -> None:
        super().refresh()
        # Another process may have erased a pupil whose work still waits here.
        for work in backlog.waiting(self.workspace.pupils):
            folder = work.path.relative_to(self.workspace.pupils).parts[0]
            if re.fullmatch(ID, folder) and folder not in self.file.by_id:
                work.abandon()

    @contextmanager
    def _learner(self, pupil: Pupil) -> Iterator[Learner]:
        with self.editing():
            if pupil.id not in self.file.by_id:
                raise changed_elsewhere()
            yield Learner.of_pupil(self.workspace.of_pupil(pupil.id, pupil.name).progress, pupil.name)

    def rename(self, pupil: Pupil, name: str) -> None:
        with self._learner(pupil) as learner:
            learner.rename(name, self)

    def delete(self, pupil: Pupil) -> None:
        with self._learner(pupil) as learner:
            learner.delete(self)

    def restore(self, pupil: Pupil) -> str:
        with self._learner(pupil) as learner:
            return learner.restore(self)

    def erase(self, pupil: Pupil) -> None:
        with self._learner(pupil) as learner:
            if not learner.is_deleted():
                raise TenDiceError(_("Delete the pupil first. Only then can their progress be erased."))
            learner.erase(self)
