"""Wheels of installed packages, and the list from which Pyodide loads wheels."""

import base64
import hashlib
import json
import re
import zipfile
from collections.abc import Mapping
from email import message_from_bytes
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tendice_edu import storage
from tendice_edu.hosts.site import late, runtime

_WHEEL = b"Wheel-Version: 1.0\nGenerator: tendice\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_MACHINE_CODE = (".pyc", ".so", ".pyd")
# These are most of the wait for a kernel, and few lessons need them. The first import fetches each.
_FOR_WORDS = ("pyphen", "simplemma", "snowballstemmer")
_LATE = ("openpyxl", "sympy", "typst", *_FOR_WORDS)
_WITH_DATA = ("pyphen", "simplemma", "tendice_edu")
_BROWSER = {
    "python_version": runtime.PYTHON,
    "python_full_version": f"{runtime.PYTHON}.0",
    "sys_platform": "emscripten",
    "extra": "",
}


def files_below(folder: Path, prefix: str = "") -> dict[str, Path]:
    """Map each name in a wheel or a site to its file. Hidden files and machine code are left out."""
    names = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        prefix + name: path
        for name, path in names.items()
        if path.is_file() and "/." not in f"/{name}" and path.suffix not in _MACHINE_CODE
    }


def pack_installed(target: Path) -> None:
    """Write this package's wheel, and MarkupSafe's, which publishes none that a browser can use."""
    shipped = files_below(storage.shipped("notebooks"), "tendice_edu/shipped/notebooks/")
    shipped |= files_below(storage.shipped("puzzles"), "tendice_edu/shipped/puzzles/")
    _pack("tendice_edu", shipped, target)
    _pack("markupsafe", {}, target)


def _pack(package: str, more: Mapping[str, Path], target: Path) -> None:
    installed = metadata.distribution(package)
    stem = f"{package}-{installed.version}"
    paths = files_below(Path(import_module(package).__path__[0]), f"{package}/") | dict(more)
    contents = {name: path.read_bytes() for name, path in sorted(paths.items())}
    for file in installed.files or ():
        if file.parent.name == "licenses" and Path(str(file.locate())).is_file():
            contents[f"{stem}.dist-info/licenses/{file.name}"] = file.read_binary()
    description = installed.read_text("METADATA") or installed.read_text("PKG-INFO") or ""
    contents |= {f"{stem}.dist-info/METADATA": description.encode(), f"{stem}.dist-info/WHEEL": _WHEEL}
    _write_wheel(target / f"{stem}-py3-none-any.whl", contents)


def _write_wheel(path: Path, contents: dict[str, bytes]) -> None:
    listing = "-".join(path.name.split("-")[:2]) + ".dist-info/RECORD"
    contents.pop(listing, None)
    record = [f'"{name}",sha256={_digest(content)},{len(content)}\n' for name, content in contents.items()]
    write_zip(path, contents | {listing: "".join([*record, f"{listing},,\n"]).encode()})


def write_zip(path: Path, contents: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in contents.items():
            # With no date, the same files make the same wheel, and browsers keep their copy.
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def set_data_apart(folder: Path) -> dict[str, list[str]]:
    """Move each data file out of its wheel, so that a visitor fetches only the languages that they use.

    Return the files that belong together: each language's, each script's, and those of all word games.
    """
    sets = {"words": [path.name for package in _FOR_WORDS for path in folder.glob(f"{package}-*.whl")]}
    for path in [path for package in _WITH_DATA for path in folder.glob(f"{package}-*.whl")]:
        with zipfile.ZipFile(path) as wheel:
            contents = {name: wheel.read(name) for name in wheel.namelist()}
        for name, content in contents.items():
            if name.endswith(late.DATA_SUFFIXES):
                archive = late.ARCHIVE.format(hashlib.sha256(name.encode() + content).hexdigest())
                write_zip(folder / archive, {name: content})
                contents[name] = archive.encode()
                sets.setdefault(_set_of(name), []).append(archive)
        _write_wheel(path, contents)
    return sets


def _set_of(name: str) -> str:
    stem = name.rpartition("/")[2].partition(".")[0]
    if "/fonts/" in name:
        return f"script-{stem}"
    language = re.fullmatch(r"(?:hyph_|outlying-)?([a-z]{2,3})(?:_\w+)?", stem)
    return f"language-{language[1]}" if language else "words"


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def write_lock(folder: Path) -> dict[str, Any]:
    """Make Pyodide's lock file list the wheels in its folder and no others. Return what it holds."""
    entries = {entry["name"]: entry for entry in map(_entry, sorted(folder.glob("*.whl")))}
    for entry in entries.values():
        # The others are for a computer, such as JupyterLab.
        entry["depends"] = [name for name in entry["depends"] if name in entries and name not in _LATE]
    path = folder / runtime.LOCK_FILE
    lock = {"info": json.loads(path.read_bytes())["info"], "packages": entries}
    path.write_text(json.dumps(lock), encoding="utf-8")
    return lock


def _entry(path: Path) -> dict[str, Any]:
    with zipfile.ZipFile(path) as wheel:
        names = wheel.namelist()
        described = next(name for name in names if name.partition(".dist-info/")[2] == "METADATA")
        fields = message_from_bytes(wheel.read(described))
    needs = map(Requirement, fields.get_all("Requires-Dist", []))
    modules = {name.partition("/")[0].removesuffix(".py") for name in names}
    return {
        "name": canonicalize_name(fields["Name"]),
        "version": fields["Version"],
        "file_name": path.name,
        "sha256": runtime.sha256(path),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted(filter(str.isidentifier, modules)),
        "depends": sorted(
            {
                canonicalize_name(need.name)
                for need in needs
                if not need.marker or need.marker.evaluate(_BROWSER)
            }
        ),
    }
