"""The browser's Python and its libraries. The user's own npm and pip fetch them once, into a cache."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _

PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
WHEELS = Path(__file__).parent / "wheels.txt"
LIBRARY = "python_stdlib.zip"
CORE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", LIBRARY)
LOCK_FILE = "pyodide-lock.json"

_CHECKSUMS = "SHA256SUMS"
_MOST_SECONDS = 1800
_LINES_OF_CAUSE = 6


def pins() -> list[str]:
    return [line for line in WHEELS.read_text(encoding="utf-8").splitlines() if "==" in line]


def cache_folder() -> Path:
    fingerprint = hashlib.sha256(" ".join([PYODIDE, *pins()]).encode()).hexdigest()[:10]
    return platformdirs.user_cache_path("tendice-edu", appauthor=False) / f"runtime-{fingerprint}"


def runtime_files(say: Callable[[str], None]) -> list[Path]:
    """Return Pyodide's files and the wheels, after fetching them if the cache lacks any."""
    folder = cache_folder()
    if not _is_whole(folder):
        say(_("Downloading Python for the browser, about 45 MB. This is needed only once."))
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / "runtime"
            draft.mkdir()
            _fetch_pyodide(Path(scratch), draft)
            _fetch_wheels(draft)
            (draft / _CHECKSUMS).write_bytes(_checksums(draft))
            # Another build may have got there first.
            if not _is_whole(folder):
                shutil.rmtree(folder, ignore_errors=True)
                storage.rename(draft, folder)
    return _files(folder)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.name != _CHECKSUMS)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksums(folder: Path) -> bytes:
    return "".join(sorted(f"{sha256(path)}  {path.name}\n" for path in _files(folder))).encode()


def _is_whole(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / _CHECKSUMS).read_bytes() == _checksums(folder)
    return False


def _fetch_pyodide(scratch: Path, target: Path) -> None:
    if (npm := shutil.which("npm")) is None:
        raise TenDiceError(
            _(
                "The first build needs npm, to download Python for the browser. "
                "Install Node.js, which includes npm, and try again."
            )
        )
    _download("npm", [npm, "pack", PYODIDE, "--ignore-scripts", "--loglevel=error"], scratch)
    archive = next(scratch.glob("*.tgz"), None)
    if archive is None or sha256(archive) != PYODIDE_SHA256:
        cause = _("What arrived is not the published {package}.").format(package=PYODIDE)
        raise _not_downloaded("npm", cause)
    with tarfile.open(archive) as packed:
        for name in (*CORE_FILES, LOCK_FILE):
            member = packed.extractfile(f"package/{name}")
            assert member is not None
            (target / name).write_bytes(member.read())


def _fetch_wheels(target: Path) -> None:
    browser = ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--disable-pip-version-check"]
    _download("pip", [*pip, "--no-deps", *browser, "--dest", str(target), *pins()], None)


def _download(tool: str, command: Sequence[str], folder: Path | None) -> None:
    try:
        run_tool(command, folder)
    except ToolFailed as failure:
        raise _not_downloaded(tool, str(failure)) from failure


def _not_downloaded(tool: str, cause: str) -> TenDiceError:
    message = _(
        "{tool} could not download Python for the browser. Check the network and the settings of {tool}, "
        "and try again. With no network, copy the folder “{folder}” from a computer that has built a site."
    )
    return TenDiceError(f"{message.format(tool=tool, folder=cache_folder())}\n\n{cause}")


class ToolFailed(Exception):
    """Its text is the end of what the program wrote."""


def run_tool(command: Sequence[str], folder: Path | None) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_MOST_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ToolFailed(str(error)) from error
    if done.returncode:
        raise ToolFailed("\n".join(done.stdout.decode(errors="replace").splitlines()[-_LINES_OF_CAUSE:]))
