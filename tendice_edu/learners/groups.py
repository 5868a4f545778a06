"""Named groups of a classroom's learners."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tendice_edu import storage
from tendice_edu.errors import DAMAGE, FileError, TenDiceError
from tendice_edu.inputs import person_name, shown
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store import mentions
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.records import new_id
from tendice_edu.locales import _

FORMAT = "tendice-group"
VERSION = 1


class Group(NamedTuple):
    """`pupils` are members' keys. A deleted pupil stays in it, to be there when restored."""

    id: str
    name: str
    pupils: tuple[str, ...]


def parse_group(content: bytes, file_name: str) -> Group:
    body = storage.load_document(content, file_name, FORMAT, VERSION)
    try:
        return Group(Path(file_name).stem, person_name(body["name"]), tuple(map(str, body["pupils"])))
    except DAMAGE as error:
        raise FileError(_("“{name}” is damaged. Make that group again.").format(name=file_name)) from error


class Groups:
    """A classroom's groups, a file each. `problems` names the damaged ones that were passed over."""

    def __init__(self, classroom: Classroom) -> None:
        self._folder = classroom.files / mentions.GROUPS
        self.problems: list[str] = []

    def all(self) -> list[Group]:
        """Return them by name."""
        found, self.problems = [], []
        for path in self._folder.glob("[!.]*.json"):
            try:
                found.append(parse_group(storage.read_bytes(path), path.name))
            except FileError as error:
                self.problems.append(str(error))
        return sorted(found, key=lambda group: name_key(group.name))

    def keep(self, name: object, pupils: Iterable[str], earlier: Group | None = None) -> Group:
        """Make a group, or change the `earlier` one."""
        group = Group(earlier.id if earlier else new_id(), person_name(name), tuple(pupils))
        if not group.pupils:
            raise TenDiceError(_("Tick at least one pupil."))
        with mentions.EDITING:
            if any(name_key(one.name) == name_key(group.name) and one.id != group.id for one in self.all()):
                taken = _("There is already a group called “{name}”. Choose another name.")
                raise TenDiceError(taken.format(name=shown(group.name)))
            content = storage.dump_document(FORMAT, VERSION, {"name": group.name, "pupils": group.pupils})
            storage.write_atomically(self._folder / f"{group.id}.json", content, make_folder=True)
        return group

    def delete(self, group: Group) -> None:
        storage.remove(self._folder / f"{group.id}.json")
