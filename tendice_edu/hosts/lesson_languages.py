"""The pupils' pages in other languages. Each is made from the English page, so the two never drift apart."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

from tendice_edu.locales import CATALOGUES, LANGUAGES

FOLDER = CATALOGUES / "lessons"
START_PAGE = "start.ipynb"
CAVEAT = "*This page was translated from English by a language model. No teacher has checked it.*"

Say = Callable[[str], str]

_IMPORT = "import tendice_edu as td\n"
_MARKS = re.compile(r"(?m)(^(?:#+|\d+\.|-) |\n|^\| | \| | \|$)")
_LINK = re.compile(r"\[([^]]+)\](\([^)]+\))")
_PROSE = re.compile(r"(?!<)(?!\w+:\w).*([A-Z][a-z]|[a-z]{2} [a-z]{2})")


def is_for_pupils(name: str) -> bool:
    return name == START_PAGE or name.startswith("lessons/")


def name_in(name: str, language: str) -> str:
    """The language is in the file's name too, since that is all that a tab shows."""
    if language == "en":
        return name
    return name.replace("lessons/", f"lessons/{language}/").replace(".ipynb", f"-{language}.ipynb")


def language_links() -> str:
    return " · ".join(f"[{title}]({name_in(START_PAGE, code)})" for code, title in LANGUAGES.items())


def reword(cell: dict[str, Any], language: str, say: Say) -> None:
    source = "".join(cell["source"])
    if cell["cell_type"] == "code":
        cell["source"] = _code(source, say).replace(_IMPORT, f'{_IMPORT}\ntd.use_language("{language}")\n')
    else:
        text = "".join(_piece(piece, say) for piece in _MARKS.split(source))
        cell["source"] = re.sub(r"lessons/[\w-]+\.ipynb", lambda link: name_in(link[0], language), text)


def _piece(text: str, say: Say) -> str:
    if link := _LINK.fullmatch(text):
        return f"[{say(link[1])}]{link[2]}"
    return say(text) if re.search(r"(?<!<)\b[A-Za-z]{2}", text) else text


def _code(source: str, say: Say) -> str:
    """Translate the comments, and what stands between the quotes of each text that a pupil reads."""
    lines = source.encode().split(b"\n")
    for text in sorted(_texts(ast.parse(source)), key=lambda text: -text.col_offset):
        line, start, end = lines[text.lineno - 1], text.col_offset, text.end_col_offset or 0
        start += 2 if isinstance(text, ast.JoinedStr) else 1
        inner = line[start : end - 1].decode()
        is_prose = _PROSE.match(re.sub(r"\{[^{}]*\}", "", inner)) and inner not in LANGUAGES.values()
        if is_prose and text.end_lineno == text.lineno and not inner.startswith('"'):
            lines[text.lineno - 1] = line[:start] + say(inner).encode() + line[end - 1 :]
    return re.sub(r"(?m)^( *# )(.+)", lambda found: found[1] + say(found[2]), b"\n".join(lines).decode())


def _texts(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _texts(child)
