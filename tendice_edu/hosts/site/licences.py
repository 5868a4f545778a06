"""The page that gives the licence of everything in a site."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tendice_edu import markup as h
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.site import runtime
from tendice_edu.locales import _

PAGE = "licences.html"
_OF_PYODIDE = Path(__file__).parent / "licences"
_LICENCE = re.compile(r"(?i)(^|/)((LICEN[CS]E|COPYING|NOTICE|OFL|README_hyph)[^/]*|licen[cs]es/[^/]+)$")


def _texts(wheel: Path) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            is_code = name.endswith((".py", ".pyi"))
            if _LICENCE.search(name) and not is_code and "hosts/site/" not in name:
                yield name, archive.read(name).decode(errors="replace")


def _part(title: str, texts: Iterator[tuple[str, str]]) -> h.Element:
    return h.details[h.summary[title], ([h.h2[name], h.pre(lang="en")[text]] for name, text in texts)]


def write_licences(site: Path, static: str) -> None:
    own = ((path.name, path.read_text(encoding="utf-8")) for path in sorted(_OF_PYODIDE.iterdir()))
    wheels = sorted(site.rglob("*.whl"), key=lambda path: path.name)
    lists = [path.relative_to(site).as_posix() for path in sorted(site.rglob("third-party-licenses.json"))]
    content: list[h.Node] = [
        h.h1[_("Licences")],
        _part(runtime.PYODIDE.replace("@", " "), own),
        [_part(" ".join(wheel.name.split("-")[:2]), _texts(wheel)) for wheel in wheels],
        h.details[h.summary["JupyterLite"], h.ul[(h.li[h.a(href=name)[name]] for name in lists)]],
    ]
    body = [
        h.header(".td.td-bar")[page_parts.brand("./")],
        h.main(".td.td-page.td-licences")[content],
    ]
    (site / PAGE).write_text(page_parts.document(_("Licences"), static, body, runs=False), encoding="utf-8")
