"""What the front page's Python starts from, compiled beforehand. Compiling was most of a visitor's wait."""

import gzip
import io
import json
import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from tendice_edu.hosts.site import packing, runtime
from tendice_edu.locales import _

# Every screen imports these. Any other wheel is fetched when Python first asks for it.
AT_THE_START = ("tendice_edu", "fsrs", "markupsafe", "platformdirs", "polib", "typing_extensions")
LIBRARY, REST_OF_LIBRARY, PACKAGES = "library.bin", "library-rest.zip", "packages.bin"

_SCRIPT = Path(__file__).parent / "compile.mjs"
_ONLY_FOR_COMPUTERS = tuple(f"tendice_edu/{name}/" for name in ("cli", "hosts/server", "shipped/notebooks"))
_NOT_FOR_PYTHON = (".css", ".js", ".mjs", ".woff2", "/RECORD")


def write_start(folder: Path, say: Callable[[str], None]) -> list[str]:
    """Write the standard library and the first packages, from Pyodide and the wheels in this folder.

    Return the library's modules that no screen imports. They are fetched late, as a wheel is.
    """
    with TemporaryDirectory() as scratch:
        packages, compiled = Path(scratch, "packages"), Path(scratch, "compiled")
        for path in [path for package in AT_THE_START for path in folder.glob(f"{package}-*.whl")]:
            with zipfile.ZipFile(path) as wheel:
                wheel.extractall(packages, [name for name in wheel.namelist() if _is_needed(name)])
        try:
            # Only the browser's own version of Python writes bytecode that it can read.
            node = [shutil.which("node") or "node", "--liftoff-only"]
            runtime.run_tool([*node, str(_SCRIPT), str(folder), scratch], None)
        except runtime.ToolFailed:
            say(_("Node.js could not prepare Python, so this site will take longer to start."))
            shutil.rmtree(compiled, ignore_errors=True)
        with zipfile.ZipFile(folder / runtime.LIBRARY) as zipped:
            library = {name: zipped.read(name) for name in zipped.namelist()}
        used = {_module(name) for name in _read(compiled / "library") or library}
        rest = {name: library.pop(name) for name in list(library) if _module(name) not in used}
        packing.write_zip(folder / REST_OF_LIBRARY, rest)
        write_compressed(folder / LIBRARY, _stored(_with_bytecode(library, compiled / "library")))
        write_compressed(folder / PACKAGES, _joined(_with_bytecode(_read(packages), compiled / "packages")))
    return sorted(filter(str.isidentifier, set(map(_module, rest))))


def _module(name: str) -> str:
    return name.partition("/")[0].partition(".")[0]


def write_compressed(path: Path, content: bytes) -> None:
    """Plain hosts compress nothing, and some would unpack a file that ends in ".gz" by themselves."""
    path.write_bytes(gzip.compress(content, compresslevel=6, mtime=0))


def _is_needed(name: str) -> bool:
    return not (name.startswith(_ONLY_FOR_COMPUTERS) or name.endswith(_NOT_FOR_PYTHON))


def _read(folder: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _with_bytecode(files: dict[str, bytes], folder: Path) -> dict[str, bytes]:
    bytecode = _read(folder)
    return {name: content for name, content in files.items() if f"{name}c" not in bytecode} | bytecode


def _stored(files: dict[str, bytes]) -> bytes:
    """Files that are compressed together take less room than each by itself."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()


def _joined(files: dict[str, bytes]) -> bytes:
    """A line of names and sizes, and then the contents. worker.js unpacks this much faster than a zip."""
    sizes = [[name, len(content)] for name, content in files.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])
