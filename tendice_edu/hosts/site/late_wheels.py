"""In a browser, the last place where an import looks: the site's wheels that are not unpacked yet."""

from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _


class LateWheels:
    """`install` fetches and unpacks a module's wheel, and returns "done", "unknown" or "failed"."""

    def __init__(self, install: Callable[[str], str]) -> None:
        self._install = install

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        outcome = self._install(name)
        if outcome == "failed":
            raise TenDiceError(_("Part of the site did not load. Check the network, and try again."))
        if outcome == "unknown":
            return None
        invalidate_caches()
        return PathFinder.find_spec(name)
