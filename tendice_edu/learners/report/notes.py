"""What the report remembers of a learner. It is in their own folder, so it moves and is erased with them."""

from pathlib import Path
from typing import NamedTuple

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.locales import LANGUAGES, _

FORMAT = "tendice-family"
VERSION = 1
FILE = "family.json"


class Notes(NamedTuple):
    """`language` is the family's. `devices` are the learner's ids in the files that they have handed in."""

    language: str | None = None
    devices: tuple[str, ...] = ()

    @classmethod
    def read(cls, own: Path) -> "Notes":
        path = own / FILE
        if not storage.stamp(path):
            return cls()
        body = storage.load_document(storage.read_bytes(path), path.name, FORMAT, VERSION)
        language, devices = body.get("language"), body.get("devices", [])
        if language not in (None, *LANGUAGES) or not isinstance(devices, list):
            raise FileError(_("“{name}” is damaged. Choose the family’s language again.").format(name=FILE))
        return cls(language, tuple(map(str, devices)))

    @classmethod
    def read_or_new(cls, own: Path) -> "Notes":
        """A damaged file may be replaced, unlike one from a newer version."""
        try:
            return cls.read(own)
        except storage.NewerFormat:
            raise
        except FileError:
            return cls()

    def keep(self, own: Path) -> None:
        storage.write_atomically(
            own / FILE, storage.dump_document(FORMAT, VERSION, self._asdict()), make_folder=True
        )
