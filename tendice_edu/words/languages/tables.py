"""A language's large table: sorted lines of text, which load at once and are searched where they lie."""

import gzip
from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
_BLOCK = 512


def table_path(kind: str, language: str) -> Path:
    return DATA / kind / f"{language}.tsv.gz"


def packed(head: Iterable[str], rows: Iterable[str]) -> bytes:
    return gzip.compress("\n".join([*head, "", *sorted(rows), ""]).encode(), mtime=0)


class SortedTable:
    """`head` has the lines before the first empty one. After it come the rows, each with its key first."""

    def __init__(self, kind: str, language: str) -> None:
        self._text = text = gzip.decompress(table_path(kind, language).read_bytes())
        start = text.index(b"\n\n") + 1
        self.head = text[:start].decode().splitlines()
        # A string for every row would take ten times the memory, so only one row of each block is indexed.
        self._starts: list[int] = []
        while 0 < start < len(text) - 1:
            self._starts.append(start)
            start = text.find(b"\n", start + _BLOCK)
        self._keys = [text[start : text.index(b"\t", start)] for start in self._starts]
        self._starts.append(len(text))

    def rows(self, key: str) -> list[list[str]]:
        """Return the other cells of each row that has this key."""
        wanted, text = f"\n{key}\t".encode(errors="replace"), self._text
        block = max(bisect_left(self._keys, wanted[:-1]), 1)
        start = text.find(wanted, self._starts[block - 1], self._starts[block] + len(wanted))
        found = []
        while start > 0 and text.startswith(wanted, start):
            end = text.index(b"\n", start + len(wanted))
            found.append(text[start + len(wanted) : end].decode().split("\t"))
            start = end
        return found


def shortened(other: str, word: str) -> str:
    """Write a word as a change to the end of its row's word, if that is shorter: "3e" in "dancing"."""
    shared = next(size for size in range(len(word), -1, -1) if other.startswith(word[:size]))
    return f"{len(word) - shared}{other[shared:]}" if shared > 1 and len(word) - shared < 10 else other


def expanded(short: str, word: str) -> str:
    return word[: len(word) - int(short[0])] + short[1:] if short[0].isdigit() else short
