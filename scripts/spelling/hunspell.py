"""Hunspell's own library, which is far quicker than its command when no suggestions are wanted."""

import ctypes
from pathlib import Path

_library = ctypes.CDLL("libhunspell-1.7.so.0")
_library.Hunspell_create.restype = ctypes.c_void_p


class Hunspell:
    def __init__(self, share: Path, name: str) -> None:
        stem = share / "hunspell" / name
        self._stems = stem.with_suffix(".dic")
        self._handle = ctypes.c_void_p(
            _library.Hunspell_create(bytes(stem.with_suffix(".aff")), bytes(self._stems))
        )

    def accepts(self, word: str) -> bool:
        return bool(_library.Hunspell_spell(self._handle, word.encode()))

    def readings(self, word: str) -> list[list[str]]:
        """Return the fields of each way to read a word: ["st:cheval", "po:nom", "is:mas", "is:pl"]."""
        found = ctypes.POINTER(ctypes.c_char_p)()
        count = _library.Hunspell_analyze(self._handle, ctypes.byref(found), word.encode())
        return [found[place].decode().split() for place in range(count)]

    def stems(self) -> list[str]:
        lines = self._stems.read_text(encoding="utf-8").splitlines()[1:]
        return [line.split()[0].partition("/")[0] for line in lines if line.strip()]
