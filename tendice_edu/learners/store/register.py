"""The class list, as the server keeps it: who is in the class, and the codes that let them in."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tendice_edu import backlog, storage
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name
from tendice_edu.learners.store.access_codes import bare, new_code
from tendice_edu.learners.store.class_file import PUPIL_ID, ClassStore, Pupil
from tendice_edu.learners.store.learner import Learner, changed_elsewhere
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
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.class_folder)
        self._workspace = workspace
        make_class_folder(workspace)
        self.change()

    def proof(self, claim: str) -> str:
        """Return what a cookie holds. It is worth nothing once the code in the claim has changed."""
        return hmac.new(self.file.secret.encode(), claim.encode(), hashlib.sha256).hexdigest()

    def pupils(self, *, deleted: bool = False) -> list[Pupil]:
        chosen = (pupil for pupil in self.file.pupils if pupil.deleted == deleted)
        return sorted(chosen, key=lambda pupil: name_key(pupil.name))

    def find(self, pupil_id: str) -> Pupil | None:
        return self.file.by_id.get(pupil_id)

    def with_code(self, typed: str, *, deleted: bool = False) -> Pupil | None:
        code = bare(typed)
        found = [pupil for pupil in self.file.pupils if secrets.compare_digest(code, pupil.code.encode())]
        return next((pupil for pupil in found if pupil.deleted == deleted), None)

    def taken_names(self, *, deleted: bool = False) -> set[str]:
        return {name_key(pupil.name) for pupil in self.file.pupils if pupil.deleted == deleted}

    def add(self, names: Iterable[str]) -> list[Pupil]:
        """Add a pupil for each name. A second Sam becomes "Sam 2"."""
        names = [person_name(name) for name in names]
        with self.editing():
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
            fresh |= {new_code()} - used
        return list(fresh)

    def renew_code(self, pupil: Pupil) -> None:
        with self.editing():
            self.swap(pupil.id, code=self._unused_codes(1)[0])

    def renew_join_code(self) -> None:
        with self.editing():
            self.change(join_code=self._unused_codes(1)[0])

    def refresh(self) -> None:
        super().refresh()
        # Another process may have erased a pupil whose work still waits here.
        for work in backlog.waiting(self._workspace.pupils):
            folder = work.path.relative_to(self._workspace.pupils).parts[0]
            if re.fullmatch(PUPIL_ID, folder) and folder not in self.file.by_id:
                work.abandon()

    @contextmanager
    def _learner(self, pupil: Pupil) -> Iterator[Learner]:
        with self.editing():
            if pupil.id not in self.file.by_id:
                raise changed_elsewhere()
            yield Learner.of_pupil(self._workspace.of_pupil(pupil.id, pupil.name).progress, pupil.name)

    def rename(self, pupil: Pupil, name: str) -> None:
        with self._learner(pupil) as learner:
            learner.rename(name, self)

    def delete(self, pupil: Pupil) -> None:
        with self._learner(pupil) as learner:
            learner.delete(self)

    def restore(self, pupil: Pupil) -> None:
        with self._learner(pupil) as learner:
            learner.restore(self)

    def erase(self, pupil: Pupil) -> None:
        with self._learner(pupil) as learner:
            if not learner.is_deleted():
                raise TenDiceError(_("Delete the pupil first. Only then can their progress be erased."))
            learner.erase(self)
