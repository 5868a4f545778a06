"""The picture that stands for a screen wherever a notebook is read without its kernel.

It is the screen's own HTML and style, inside an SVG image. An image needs no trust, and leaks no style.
"""

import base64
import html
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import Classroom
from tendice_edu.locales import Voice, _, in_voice
from tendice_edu.ui import assets
from tendice_edu.ui.session import Session

WIDTH, SCREEN_HEIGHT, BAR_HEIGHT = 1000, 600, 62

_TOKEN = re.compile(r"<([A-Za-z][\w:-]*)([^>]*?)(/?)>|(</[^>]+>)|<![^>]*>|([^<]+)")
_ATTRIBUTE = re.compile(r"""([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_RULE = re.compile(r"([^{};]+)\{[^{}]*\}")
_VOID = ("br", "hr", "img", "input")
_UNSEEN = ("alt", "aria-label", "data-action", "data-id", "data-say", "href", "id", "name", "title")
_SHOWN_AS_TEXT = ("placeholder", "value")


class Drawing(NamedTuple):
    title: str
    xml: str
    height: int
    voice: Voice


def drawing(session: Session, folder: object, is_private: bool) -> Drawing:
    """Notebooks get passed on, so no learner's name is drawn, and no text of a private screen."""
    ui, page = session.ui, session.page["html"]
    try:
        names = [member.name for member in Classroom.of(ui.workspace, folder).members()]
    except (TenDiceError, OSError):
        names, is_private = [], True
    named = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    secret = r"\S+" if is_private else rf"(?<!\w)(?:{named})(?!\w)" if names else "(?!)"

    def masked(text: str) -> str:
        return text if text == ui.title else re.sub(secret, "•••", text)

    if is_private:
        page = re.sub(r"<img\b[^>]*>", "", page)
    is_bar = "td-choice-bar" in page and "td-panel" not in page
    xml = f'<div class="td"><div class="td-body">{_as_xml(page, masked)}</div></div>'
    return Drawing(ui.title, xml, BAR_HEIGHT if is_bar else SCREEN_HEIGHT, ui.voice)


def _as_xml(page: str, masked: Callable[[str], str]) -> str:
    def text(written: str, change: Callable[[str], str]) -> str:
        return html.escape(re.sub(r"[\0-\b\v\f\x0e-\x1f\ufffe\uffff]", "", change(html.unescape(written))))

    def token(found: re.Match[str]) -> str:
        tag, attributes, closed, end, words = found.groups()
        if not tag:
            return end or text(words or "", masked)
        values = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(attributes)}
        kept = (
            f' {name}="{text(value, masked if name in _SHOWN_AS_TEXT else str)}"'
            for name, value in values.items()
            if name not in _UNSEEN
        )
        return f"<{tag}{''.join(kept)}{'/' if closed or tag in _VOID else ''}>"

    return _TOKEN.sub(token, page)


def _style_for(xml: str) -> str:
    """Leave out the rules of other screens, which are most of the style."""
    used = set(re.findall(r"td-[\w-]+", xml))

    def if_used(rule: re.Match[str]) -> str:
        classes = re.findall(r"\.(td-[\w-]+)", rule[1])
        return rule[0] if not classes or ":not" in rule[1] or used.intersection(classes) else ""

    return _RULE.sub(if_used, re.sub(r"/\*.*?\*/", "", assets.stylesheet_with_fonts(), flags=re.S))


def picture(drawings: Sequence[Drawing]) -> str:
    """Return HTML that shows these screens, one above the other."""
    xml, height = "".join(one.xml for one in drawings), sum(one.height for one in drawings)
    style = _style_for(xml) + "* { animation: none !important; }"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}"><style>{html.escape(style, quote=False)}</style>'
        f'<foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml">{xml}</div>'
        "</foreignObject></svg>"
    )
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    with in_voice(drawings[-1].voice):
        note = _("This is only a picture. To use it, run its cell: click it and press Shift + Enter.")
    return str(h.render(h.div(".td-picture")[h.p[h.em[note]], h.img(src=source, alt=drawings[-1].title)]))
