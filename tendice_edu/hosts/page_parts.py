"""Pieces of HTML that the server's pages and the static site are made of."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.art.cards import lifebuoy
from tendice_edu.art.dice import die
from tendice_edu.art.qr import qr_svg
from tendice_edu.art.secret_pictures import picture_name, secret_picture
from tendice_edu.art.svg import drawing
from tendice_edu.learners.store.access_codes import CODE_LENGTH, pictures_of
from tendice_edu.locales import _, voice
from tendice_edu.screens import tile_art
from tendice_edu.ui import assets

_STATIC = Path(__file__).parent / "static"
_WARNING = "display: none; padding: 12px; background: #ffe9d6; color: #000; font: 18px sans-serif"


def static_files(script: Path, *styles: Path) -> dict[str, bytes]:
    """Return the files that go with `document`, by name, given a host's own script and styles."""
    own = "\n".join(path.read_text(encoding="utf-8") for path in (_STATIC / "pages.css", *styles))
    style = f"{assets.stylesheet()}\n{assets.with_fallbacks(own)}"
    return {
        "pages.css": style.encode(),
        "old.css": assets.without_containers(style).encode(),
        "check.js": (_STATIC / "old" / "check.js").read_bytes(),
        "pages.js": b"\n".join(path.read_bytes() for path in (*sorted(_STATIC.glob("*.js")), script)),
        "screen.js": assets.SCRIPT.read_bytes(),
        **{name: path.read_bytes() for name, path in assets.FONTS.items()},
    }


def fingerprint(files: dict[str, bytes]) -> str:
    """Return a part of the address that changes with the files, so that browsers may keep them for good."""
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:10]


def document(title: str, static: str, body: h.Node, *, links: h.Node = None, runs: bool = True) -> str:
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.link(rel="icon", href=f"data:image/svg+xml,{quote(die(5, 'neutral'))}"),
        h.link(rel="stylesheet", href=f"{static}pages.css"),
        links,
        runs and h.script(src=f"{static}pages.js"),
    ]
    # It needs neither our style nor our other scripts, which such a browser may fail to read.
    too_old = h.p("#too-old", role="alert", style=_WARNING)[
        _("This browser is too old for the activities. Update it, or try another browser.")
    ]
    return str(h.html(lang=voice().language)[head, h.body[too_old, h.script(src=f"{static}check.js"), body]])


def welcome(title: str, *content: h.Node) -> h.Element:
    """A card with the pool on top, for a page that asks or says one thing."""
    return h.div(".td-welcome")[
        h.div(".td-home-art", data_tile="dice-pool")[tile_art.dice_pool()],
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


def file_field(label: str, name: str, accept: str, **attributes: Any) -> h.Element:
    """The page's script refuses a file that is too large before it is sent."""
    most = storage.MAX_FILE_BYTES
    attributes |= {"data_most_bytes": most, "data_too_large": str(storage.too_large("{name}", most))}
    return field(label, h.input(type="file", name=name, accept=accept, **attributes))


def grouped(code: str) -> str:
    size = 3 if len(code) == CODE_LENGTH else 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def code(text: str) -> h.Element:
    return h.span(".td-code", translate="no")[grouped(text)]


def named_picture(picture: str) -> h.Node:
    return secret_picture(picture), h.span[picture_name(picture)]


def pictures(personal_code: str) -> h.Element:
    return h.ol(".td-secret")[(h.li(".td-picture")[named_picture(one)] for one in pictures_of(personal_code))]


def brand(address: str) -> h.Element:
    return h.a(".td-brand", href=address)[drawing(40, 40, lifebuoy(20, 20, 18)), _("Dice Pool and 10 Dice")]


def table(headings: Iterable[str], rows: h.Node) -> h.Element:
    return h.table(".td-table.td-pupils")[
        h.thead[h.tr[(h.th(scope="col")[heading] for heading in headings)]], h.tbody[rows]
    ]


def class_switch(current: str, choices: Iterable[tuple[str, str]]) -> h.Element:
    """The name of the class in view. It opens on the `choices`, which are titles and addresses."""
    name = [h.span(".td-hidden")[_("Class in view:"), " "], h.span[current]]
    links = [h.a(".td-button", href=address)[title] for title, address in choices]
    if not links:
        return h.strong(".td-class-name")[name]
    return h.details(".td-class-switch")[
        h.summary(".td-class-name")[name], h.nav(".td-panel.td-stack", aria_label=_("All classes"))[links]
    ]


def loading(*content: h.Node) -> h.Element:
    picture = drawing(80, 80, lifebuoy(40, 40, 36))
    return h.div(".td.td-loading", role="status")[picture, _("Getting ready…"), content]


def json_script(media_type: str, value: object, **attributes: Any) -> h.Element:
    return h.script(type=media_type, **attributes)[Markup(json.dumps(value).replace("<", "\\u003c"))]


def qr_code(url: str) -> h.Element:
    return h.div(".td-qr", role="img", aria_label=_("QR code of the link"))[qr_svg(url)]
