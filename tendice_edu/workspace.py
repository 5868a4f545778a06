"""Where a visitor's files are, and the teacher's shared ones."""

import os
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Workspace:
    """`shared` is the data folder. A pupil of a class has a folder of their `own` below it, and a name."""

    shared: Path
    own: Path
    pupil: str | None = None
    served_class: Path | None = None
    """On a class server, the folder of this visitor's class."""

    @classmethod
    def of_user(cls) -> "Workspace":
        """Return the workspace of whoever runs this program. TENDICE_HOME moves it."""
        if chosen := os.environ.get("TENDICE_HOME"):
            folder = Path(chosen).expanduser().absolute()
        else:
            import platformdirs

            folder = platformdirs.user_data_path("tendice-edu", appauthor=False)
        return cls(folder, folder)

    def in_class(self, class_id: str) -> "Workspace":
        """Return the teacher's workspace for one of their classes. The first class's ID is empty."""
        return replace(self, served_class=self.shared / (f"classes/{class_id}" if class_id else "class"))

    def of_pupil(self, folder_name: str, name: str) -> "Workspace":
        return Workspace(self.shared, self.pupils / folder_name, name, self.class_folder)

    @property
    def games(self) -> Path:
        return self.own / "games"

    @property
    def progress(self) -> Path:
        return self.own / "progress"

    @property
    def word_packs(self) -> Path:
        return self.shared / "word-packs"

    @property
    def puzzle_packs(self) -> Path:
        return self.shared / "puzzle-packs"

    @property
    def class_folder(self) -> Path:
        return self.served_class or self.shared / "class"

    @property
    def pupils(self) -> Path:
        return self.class_folder / "pupils"

    @property
    def learners(self) -> Path:
        """The folder that the teacher's screens are about."""
        return self.pupils if self.served_class else self.progress
