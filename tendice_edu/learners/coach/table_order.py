"""The order in which the coach introduces the times tables. A teacher can change it for a classroom."""

from collections.abc import Sequence
from pathlib import Path

from tendice_edu import storage
from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.errors import FileError
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.class_file import pupil_folder
from tendice_edu.locales import _

FORMAT = "tendice-table-order"
VERSION = 1
ENGLAND = (2, 5, 10, 3, 4, 8, 6, 7, 9, 11, 12)


class TableOrder:
    """`problem` says why the last reading fell back on England's order, if it did."""

    def __init__(self, classroom: Classroom) -> None:
        self.path = classroom.files / "table-order.json"
        self.problem: str | None = None

    @classmethod
    def for_record(cls, path: Path) -> "TableOrder":
        """Return the order for the learner whose progress file this is."""
        return cls(Classroom((pupil_folder(path.parent) or path).parent))

    def read(self) -> tuple[int, ...]:
        self.problem = None
        try:
            if storage.stamp(self.path):
                return parse_order(storage.read_bytes(self.path), self.path.name)
        except FileError as error:
            self.problem = str(error)
        return ENGLAND

    def keep(self, tables: Sequence[int]) -> None:
        if storage.stamp(self.path):
            try:
                parse_order(storage.read_bytes(self.path), self.path.name)
            except storage.NewerFormat:
                raise
            except FileError:
                pass
        content = storage.dump_document(FORMAT, VERSION, {"tables": list(tables)})
        storage.write_atomically(self.path, content, make_folder=True)


def parse_order(content: bytes, file_name: str) -> tuple[int, ...]:
    """Tables that the file leaves out come last."""
    tables = storage.load_document(content, file_name, FORMAT, VERSION).get("tables")
    if not isinstance(tables, list) or not all(type(table) is int and table in TABLES for table in tables):
        message = _("“{name}” must list times tables from 2 to 12. Set the order again in the class report.")
        raise FileError(message.format(name=file_name))
    return tuple(dict.fromkeys([*tables, *ENGLAND]))
