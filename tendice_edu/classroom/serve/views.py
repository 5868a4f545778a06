"""Pieces of HTML that several of the server's pages are made of."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import htpy as h
import segno
from markupsafe import Markup

from tendice_edu.art.dice import die
from tendice_edu.classroom.serve.codes import grouped
from tendice_edu.locales import _, voice
from tendice_edu.widgets import home_art


def document(title: str, static: str, body: h.Node) -> str:
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.link(rel="icon", href=f"data:image/svg+xml,{quote(die(5, 'neutral'))}"),
        h.link(rel="stylesheet", href=f"{static}pages.css"),
        h.script(src=f"{static}pages.js"),
    ]
    return str(h.html(lang=voice().language)[head, h.body[body]])


def welcome(title: str, *content: h.Node) -> h.Element:
    """A card with the pool on top, for a page that asks or says one thing."""
    return h.div(".td-welcome")[
        h.div(".td-home-art", data_tile="dice-pool")[home_art.dice_pool()],
        h.div(".td-stack")[h.h1[title], content],
    ]


def notices(messages: Iterable[tuple[str, str]]) -> h.Node:
    return [
        h.p(class_=f"td-notice td-{tone}", role="alert" if tone == "problem" else "status")[message]
        for message, tone in messages
    ]


def problem(message: str | None) -> h.Node:
    return notices([(message, "problem")] if message else [])


def submit(label: h.Node, kind: str = "", **attributes: Any) -> h.Element:
    return h.button(type="submit", class_=f"td-button {kind}".strip(), **attributes)[label]


def field(label: str, control: h.Node, kind: str = "") -> h.Element:
    return h.label(class_=f"td-field {kind}".strip())[h.span[label], control]


def code(text: str) -> h.Element:
    return h.span(".td-code", translate="no")[grouped(text)]


def qr_code(url: str) -> h.Element:
    picture = segno.make(url, error="m", micro=False).svg_inline(
        omitsize=True, border=4, dark="#000", light="#fff", svgclass="td-art"
    )
    return h.div(".td-qr", role="img", aria_label=_("QR code of the link"))[Markup(picture)]
