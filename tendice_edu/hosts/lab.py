"""Opening the notebooks in JupyterLab, from a folder that is the user's own."""

import os
import sys
from pathlib import Path

from tendice_edu import storage
from tendice_edu.games.dice_pool.components import STANDARD_FILE
from tendice_edu.hosts.lesson_languages import START_PAGE, name_in
from tendice_edu.hosts.lessons import Copies, copy_lessons
from tendice_edu.locales import voice

EXTENSION = Path(__file__).parent / "lab_extension" / "tendice-edu"


def start_page() -> str:
    return name_in(START_PAGE, voice().language)


def default_folder() -> Path:
    import platformdirs

    documents = platformdirs.user_documents_path()
    return (documents if documents.is_dir() else Path.home()) / "tendice"


def copy_notebooks(folder: Path) -> Copies:
    """Give the folder the lessons, and the file of Dice Pool's cards for a teacher to change."""
    if not os.path.lexists(cards := folder / STANDARD_FILE.name):
        storage.write_atomically(cards, STANDARD_FILE.read_bytes(), make_folder=True)
    return copy_lessons(folder)


def open_lab(folder: Path, *, browser: bool = True, port: int | None = None) -> None:
    """Run JupyterLab until it is stopped. It listens on loopback only, behind its usual token."""
    from jupyterlab.labapp import LabApp

    # The notebooks' kernel is "python", which must be the one that has this package.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{start_page()}",
        "--ServerApp.ip=127.0.0.1",
        # A browser in a sandbox, as on Ubuntu or a Chromebook, cannot open Jupyter's redirect file.
        "--ServerApp.use_redirect_file=False",
        "--ServerApp.allow_root=True",
        # Each of these would reach for the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab_settings'}",
        # An installed wheel has put the extension where Jupyter looks, but a clone may have moved on since.
        f"--LabApp.extra_labextensions_path={EXTENSION.parent}",
    ]
    if port is not None:
        options.append(f"--ServerApp.port={port}")
    LabApp.launch_instance(options if browser else [*options, "--no-browser"])  # type: ignore[no-untyped-call]
