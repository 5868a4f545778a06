"""The XML inside a workbook or a document, read a piece at a time and within the file's budget."""

import io
import zipfile
from collections.abc import Container, Iterable, Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tendice_edu.spreadsheets.budget import Budget

# The tags and attributes of one row or paragraph, which are in memory together.
_MAX_HELD = 500_000
_MAX_DEPTH = 200
_MAX_NAMES = 10_000
_CHUNK = 2**16


class Archive:
    def __init__(self, content: bytes, budget: Budget) -> None:
        self.budget = budget
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._unread = {part.filename: part for part in self._zip.infolist()}
        self.parts = frozenset(self._unread)
        budget.spend("bytes", sum(part.file_size for part in self._zip.infolist()))

    def elements(
        self, part: str, whole: Container[str] = (), rows: Iterable[bytes] = ()
    ) -> Iterator[Element]:
        """Yield a part's elements in order, with no prefix to their tags.

        Those named in `whole` come with all that is in them, and the others with only their attributes.
        `rows` are spellings of the tags that start a row, which are counted first.
        """
        xml = self._read(part)
        self.budget.spend("elements", xml.count(b"<") - xml.count(b"</"))
        self.budget.expect("rows", sum(map(xml.count, rows)))
        parser = _Parser(whole)
        place, size, held = 0, _CHUNK, 0
        while chunk := xml[place : place + size]:
            place += size
            held += chunk.count(b"<") + chunk.count(b"=") + len(chunk) // 16
            if held > _MAX_HELD:
                raise self.budget.refusal("elements")
            found = parser.feed(chunk, last=place >= len(xml))
            yield from found
            # expat starts an unfinished tag again with each chunk, so the chunks grow until it ends.
            size, held = (_CHUNK, 0) if found else (size + size // 2, held)

    def _read(self, name: str) -> bytes:
        part = self._unread.pop(name)  # Its size was paid for once.
        # A part may lie about its size. zipfile stops there only for these two methods, and only if asked.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or not part.file_size:
            raise ValueError("not a part of an office file")
        with self._zip.open(part) as file:
            return file.read(part.file_size)


class _Parser:
    """ElementTree's own parser expands entities, and copies a namespace of any length into every tag."""

    def __init__(self, whole: Container[str]) -> None:
        self._whole = whole
        self._found: list[Element] = []
        self._tree: TreeBuilder | None = None
        self._depth = self._tree_depth = 0
        self._names: dict[str, str] = {}
        self._expat = expat.ParserCreate(intern=self._names)
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.StartDoctypeDeclHandler = self._doctype

    def feed(self, chunk: bytes, *, last: bool) -> list[Element]:
        self._found = []
        self._expat.Parse(chunk, last)
        if len(self._names) > _MAX_NAMES:
            raise ValueError("more names than any format has")
        return self._found

    def _doctype(self, _name: str, _system: str | None, _public: str | None, declares: bool) -> None:
        if declares:
            raise ValueError("entities or default attributes, which no office program writes")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise ValueError("nested too deep")
        tag = tag.rpartition(":")[2]
        if self._tree is None:
            if tag not in self._whole:
                self._found.append(Element(tag, attributes))
                return
            self._tree, self._tree_depth = TreeBuilder(), self._depth
            self._expat.CharacterDataHandler = self._tree.data
        self._tree.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if self._tree is not None:
            element = self._tree.end(tag.rpartition(":")[2])
            if self._depth == self._tree_depth:
                self._found.append(element)
                self._tree = self._expat.CharacterDataHandler = None
        self._depth -= 1


def attribute(element: Element, name: str) -> str:
    """Return the attribute of this name, whatever its prefix."""
    for key, value in element.items():
        if key.endswith(":" + name):
            return value
    return ""
