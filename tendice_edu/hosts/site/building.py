"""Builds the site beside its folder's present files, and only then puts it in their place."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.hosts.site import bytecode, landing, licences, lite, offline, packing, runtime
from tendice_edu.locales import _

FORMAT = "tendice-site"
VERSION = 1
MARK = "tendice-site.json"


def build_site(folder: Path, *, language: str | None, signs: str | None, say: Callable[[str], None]) -> int:
    """Return the site's size in bytes. With no language, it starts in that of the visitor's browser."""
    folder = folder.expanduser().absolute()
    try:
        _check(folder)
        lite.kernel_extension()
        fetched = runtime.runtime_files(say)
        say(_("Building the site…"))
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".tendice-", dir=folder) as inside, TemporaryDirectory() as outside:
            site = Path(inside) / "new"
            # JupyterLite takes no notebook from below a hidden folder, which the site's may well be.
            lite.build_lite(Path(outside) / "site", Path(outside) / "lite", fetched)
            shutil.move(Path(outside) / "site", site)
            _add_our_own(site, fetched, language, signs, say)
            size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
            _swap_in(site, folder, Path(inside) / "old")
    except OSError as error:
        raise storage.file_problem(error, Path(error.filename or folder)) from error
    return size


def _check(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise FileError(_("“{path}” is a file. Give the name of a new or empty folder.").format(path=folder))
    if (folder / MARK).exists():
        storage.load_document(storage.read_bytes(folder / MARK), str(folder / MARK), FORMAT, VERSION)
    elif any(folder.glob("[!.]*")):
        raise FileError(
            _("“{path}” holds other files. Give the name of a new or empty folder.").format(path=folder)
        )


def _add_our_own(
    site: Path, fetched: list[Path], language: str | None, signs: str | None, say: Callable[[str], None]
) -> None:
    python = site / lite.PYODIDE_FOLDER
    python.mkdir(parents=True, exist_ok=True)
    for path in fetched:
        shutil.copyfile(path, python / path.name)
    packing.pack_installed(python)
    sets = packing.set_data_apart(python)
    rest = bytecode.write_start(python, say)
    static = landing.write_static(site)
    start = landing.write_landing(site, static, packing.write_lock(python), rest, language, signs)
    licences.write_licences(site, static)
    offline.write_manifest(site, static)
    placed = {name: [f"{lite.PYODIDE_FOLDER}/{file}" for file in files] for name, files in sets.items()}
    offline.write_service_worker(site, start, placed)
    (site / MARK).write_bytes(storage.dump_document(FORMAT, VERSION, {"package": version("tendice-edu")}))
    # GitHub Pages would otherwise leave out the files whose names start with an underscore.
    (site / ".nojekyll").touch()


def _swap_in(site: Path, folder: Path, old: Path) -> None:
    """Replace the entries that a site has, and keep any others. After a failure, all is as it was."""
    old.mkdir()
    moves = [
        move
        for entry in sorted(site.iterdir())
        for move in ((folder / entry.name, old / entry.name), (entry, folder / entry.name))
        if move[0].exists()
    ]
    done = []
    try:
        for source, target in moves:
            storage.rename(source, target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            with suppress(OSError):
                storage.rename(target, source)
        raise
