"""Who said last, on this device's home page, that they are playing."""

from contextlib import suppress
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.roster import Roster, key_of
from tendice_edu.workspace import Workspace

FORMAT = "tendice-last-learner"
VERSION = 1


class LastLearner:
    """The file holds no name. A served class has none, since its pupils sign in."""

    def __init__(self, workspace: Workspace, classroom: Classroom) -> None:
        self.path: Path = workspace.own / "last-learner.json"
        self._classroom = classroom

    def find(self) -> Learner | None:
        with suppress(FileError):
            body = storage.load_document(storage.read_bytes(self.path), self.path.name, FORMAT, VERSION)
            if not self._classroom.is_served:
                learner = Roster(self._classroom.folder).with_key(str(body.get("learner")))
                return learner if learner and learner.name else None
        return None

    def keep(self, learner: Learner | None) -> None:
        if learner is None:
            return storage.remove(self.path)
        content = storage.dump_document(FORMAT, VERSION, {"learner": key_of(learner.path)})
        return storage.write_atomically(self.path, content, make_folder=True)
