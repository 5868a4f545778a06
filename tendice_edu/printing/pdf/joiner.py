"""Joining worksheets that typst has set one after another into one tagged PDF.

Typst needs more than a megabyte a sheet, so a large set is made in parts. PDF libraries drop the tags when
they merge, and take longer than typst itself, so this works on typst's own plain output: one table of
offsets, no object streams, and no bookmarks, links or tables.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

# The objects that the parts hang from. The parts' own are numbered after these.
_CATALOG, _INFO, _PAGES, _STRUCTURE, _DOCUMENT = range(1, 6)

_TOKEN = re.compile(rb"\\.|[()]|(\d+) 0 R|(/StructParents?) (\d+)", re.DOTALL)


def joined(parts: Iterable[bytes]) -> bytes:
    """Return the pages of all the parts, with the title and the language of the first."""
    objects: list[bytes] = [b""] * _DOCUMENT
    page_trees, documents, parents = list[int](), list[int](), list[bytes]()
    pages = keys = 0
    for pdf in parts:
        part = _Part(pdf, len(objects), keys)
        if not page_trees:
            heading, info, catalog = pdf[: pdf.index(b"\n\n") + 1], part.info, part.catalog
            roles = _found(rb"/RoleMap\s*<<.*?>>|$", part.structure)
        objects += part.objects()
        page_trees.append(part.page_tree)
        documents.append(part.document)
        parents.append(part.parents())
        pages += part.page_count
        keys += part.key_count

    objects[:_DOCUMENT] = [
        b"<</Type/Catalog/Pages %d 0 R/StructTreeRoot %d 0 R/MarkInfo<</Marked true>>%b>>"
        % (_PAGES, _STRUCTURE, _found(rb"/Lang\s*\(.*?\)", catalog)),
        info,
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (pages, _references(page_trees)),
        b"<</Type/StructTreeRoot%b/K[%d 0 R]/ParentTree<</Nums[%b]>>/ParentTreeNextKey %d>>"
        % (roles, _DOCUMENT, b" ".join(parents), keys),
        b"<</Type/StructElem/S/Document/P %d 0 R/K[%b]>>" % (_STRUCTURE, _references(documents)),
    ]
    return _file(heading, objects)


class _Part:
    """One PDF, whose objects come after `before` others, and whose tagged pages come after `keys`."""

    def __init__(self, pdf: bytes, before: int, keys: int) -> None:
        self._before, self._keys = before, keys
        self._objects, trailer = _read(pdf)
        self.info = self._objects[_number(b"Info", trailer)]
        self.catalog = self._objects[root := _number(b"Root", trailer)]
        self.structure = self._objects[structure := _number(b"StructTreeRoot", self.catalog)]
        self.key_count = _number(b"ParentTreeNextKey", self.structure)
        page_tree, document = _number(b"Pages", self.catalog), _number(b"K", self.structure)
        self.page_count = _number(b"Count", self._objects[page_tree])
        self.page_tree, self.document = before + page_tree, before + document
        self._objects[root] = self._objects[structure] = b"null"

    def objects(self) -> Iterator[bytes]:
        for number, content in sorted(self._objects.items()):
            dictionary, mark, stream = content.partition(b"\nstream\n")
            dictionary = self._renumbered(dictionary)
            if self._before + number == self.page_tree:
                dictionary = dictionary.replace(b"<<", b"<</Parent %d 0 R" % _PAGES, 1)
            elif self._before + number == self.document:
                dictionary = re.sub(rb"/Document\s*/P \d+", b"/Part/P %d" % _DOCUMENT, dictionary)
            yield dictionary + mark + stream

    def parents(self) -> bytes:
        """Return the pairs that lead from each tagged page to its tags."""
        pairs = re.findall(rb"(\d+) (\d+) 0 R", _found(rb"/Nums\s*\[.*?\]", self.structure))
        return b" ".join(b"%d %d 0 R" % (self._keys + int(key), self._before + int(to)) for key, to in pairs)

    def _renumbered(self, dictionary: bytes) -> bytes:
        depth = 0

        def moved(token: re.Match[bytes]) -> bytes:
            # Text stands in brackets, and a title may well look like a reference.
            nonlocal depth
            depth += {b"(": 1, b")": -1}.get(token[0], 0)
            if token[1] and not depth:
                return b"%d 0 R" % (self._before + int(token[1]))
            if token[2] and not depth:
                return b"%b %d" % (token[2], self._keys + int(token[3]))
            return token[0]

        return _TOKEN.sub(moved, dictionary)


def _read(pdf: bytes) -> tuple[dict[int, bytes], bytes]:
    """Return the objects by number, and the trailer."""
    end = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    table, _mark, trailer = pdf[end:].partition(b"trailer")
    entries = re.findall(rb"(\d{10}) \d{5} ([nf])", table)
    objects = dict.fromkeys(range(1, len(entries)), b"null")
    starts = sorted((int(start), number) for number, (start, use) in enumerate(entries) if use == b"n")
    for start, number in reversed(starts):
        objects[number] = pdf[pdf.index(b"obj", start) + 3 : pdf.rindex(b"endobj", start, end)].strip()
        end = start
    return objects, trailer


def _file(heading: bytes, objects: list[bytes]) -> bytes:
    pieces = [heading, *(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))]
    *starts, end = accumulate(map(len, pieces))
    pieces.append(b"xref\n0 %d\n0000000000 65535 f\r\n" % (size := len(objects) + 1))
    pieces += (b"%010d 00000 n\r\n" % start for start in starts)
    pieces.append(b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\n" % (size, _CATALOG, _INFO))
    return b"".join([*pieces, b"startxref\n%d\n%%%%EOF" % end])


def _found(pattern: bytes, content: bytes) -> bytes:
    if found := re.search(pattern, content, re.DOTALL):
        return found[0]
    raise ValueError(f"This version of typst writes PDFs without {pattern!r}")


def _number(key: bytes, content: bytes) -> int:
    return int(_found(rb"\d+$", _found(rb"/%b[\s\[]+\d+" % key, content)))


def _references(numbers: list[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)
