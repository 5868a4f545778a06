"""In a browser, libraries and large data files are fetched when Python first needs them."""

import os
import sys
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _

Install = Callable[[str], str]
"""It unpacks a module's wheel or a data file's archive, and returns "done", "unknown" or "failed"."""

DATA_SUFFIXES = (".gz", ".plzma", ".dic")
# Until a data file is fetched, it holds only the name of its archive.
ARCHIVE = "data-{:.16}.zip"
_STAND_IN_BYTES = len(ARCHIVE.format("0" * 16))


def fetch_when_needed(install: Install) -> None:
    def before_opening(event: str, arguments: tuple[object, ...]) -> None:
        # Neither `os.open`, whose event has no mode, nor writing the fetched file comes back here.
        if (
            event == "open"
            and "r" in str(arguments[1])
            and (path := str(arguments[0])).endswith(DATA_SUFFIXES)
        ):
            _fetch_data(path, install)

    sys.meta_path.append(_LateWheels(install))
    sys.addaudithook(before_opening)


def _fetch_data(path: str, install: Install) -> None:
    try:
        file = os.open(path, os.O_RDONLY)
    except OSError:
        return
    start = os.read(file, _STAND_IN_BYTES + 1)
    os.close(file)
    if len(start) == _STAND_IN_BYTES and start.endswith(b".zip") and install(start.decode()) == "failed":
        raise _not_loaded()


def _not_loaded() -> TenDiceError:
    return TenDiceError(_("Part of the site did not load. Check the network, and try again."))


class _LateWheels:
    """The last place where an import looks: the site's wheels that are not unpacked yet."""

    def __init__(self, install: Install) -> None:
        self._install = install

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        outcome = self._install(name) if path is None else "unknown"
        if outcome == "failed":
            raise _not_loaded()
        if outcome == "unknown":
            return None
        invalidate_caches()
        return PathFinder.find_spec(name)
