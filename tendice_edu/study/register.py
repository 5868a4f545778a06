"""The class list, as the server keeps it: who is in the class, and the codes that let them in."""

import hashlib
import hmac
import secrets
import shutil
from collections.abc import Iterable

from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, shown
from tendice_edu.locales import _
from tendice_edu.study.access_codes import bare, new_code
from tendice_edu.study.class_file import ClassStore, Pupil
from tendice_edu.study.roster import Roster, name_key, numbered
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

    def with_code(self, typed: str) -> Pupil | None:
        code = bare(typed)
        found = [pupil for pupil in self.file.pupils if secrets.compare_digest(code, pupil.code.encode())]
        return next((pupil for pupil in found if not pupil.deleted), None)

    def taken_names(self) -> set[str]:
        return {name_key(pupil.name) for pupil in self.file.pupils if not pupil.deleted}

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

    def _roster(self, pupil: Pupil) -> Roster:
        return Roster(self._workspace.of_pupil(pupil.id, pupil.name).progress)

    def rename(self, pupil: Pupil, name: str) -> None:
        name = person_name(name)
        with self.editing():
            if name_key(name) in self.taken_names() - {name_key(pupil.name)}:
                raise TenDiceError(
                    _(
                        "Someone here is already called “{name}”. Add a letter or a number to the name."
                    ).format(name=shown(name))
                )
            self.swap(pupil.id, name=name)
            for record in self._roster(pupil).learners():
                record.open().rename(name)

    def delete(self, pupil: Pupil) -> None:
        """Take a pupil out of the class. Nothing is gone until `erase`."""
        self.swap(pupil.id, deleted=True)
        for record in self._roster(pupil).learners():
            record.open().delete()

    def restore(self, pupil: Pupil) -> None:
        with self.editing():
            if pupil.deleted:
                name = numbered(pupil.name, self.taken_names())
                self.swap(pupil.id, name=name, deleted=False)
                for record in self._roster(pupil).learners(deleted=True):
                    record.open().restore(name)

    def erase(self, pupil: Pupil) -> None:
        if not pupil.deleted:
            raise TenDiceError(_("Delete the pupil first. Only then can their progress be erased."))
        shutil.rmtree(self._workspace.pupils / pupil.id, ignore_errors=True)
        self.remove(pupil)
