"""Pieces that several screens are made of."""

import base64
from collections.abc import Mapping
from typing import Any

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import spoken
from tendice_edu.art.dice import die
from tendice_edu.art.svg import drawing, line, shape
from tendice_edu.explanations.hints import Hint
from tendice_edu.locales import _
from tendice_edu.ui.session import Attributes, Handler, Ui

_LOUDSPEAKER = drawing(
    24,
    24,
    shape("path", d="M3 9h4l5-4.5v15L7 15H3z", fill="currentColor"),
    line("M15.5 9a4.5 4.5 0 0 1 0 6M18.5 6a9 9 0 0 1 0 12", 2, "currentColor"),
)


def header(title: h.Node, *extras: h.Node) -> h.Element:
    """The bar at the top of a screen: its title, then chips and small buttons."""
    return h.div(".td-header")[h.h2[title], h.div(".td-row")[extras]]


def prompt(text: h.Node) -> h.Element:
    """The sentence that says what to do next. It takes the focus when nothing else asks for it."""
    return h.p(".td-prompt", tabindex="-1")[text]


def feedback(text: h.Node, tone: str = "info") -> h.Element:
    """A result or a hint. The tone is "good", "problem" or "info", and each has its own symbol."""
    return h.div(class_=f"td-feedback td-{tone}")[h.div[text]]


def read_aloud(text: str, label: str = "") -> h.Element:
    """A button that speaks. It shows only where the device has a voice of its own for the language."""
    label = label or _("Read aloud")
    button = h.button(
        ".td-button.td-quiet", type="button", data_say=spoken(text), aria_label=label, title=label
    )
    return button[_LOUDSPEAKER]


def speaks(text: str, language: str) -> Attributes:
    """With these attributes, a tap on a button also speaks the text, if the device has a voice for it."""
    return {"data-word": text, "data-voice": language}


def word_picture(code: str | None) -> h.Node:
    """A word's picture. The page holds only its code, and the browser asks once for the drawing."""
    return code and h.span(".td-illustration", data_picture=code)


def letter_keys(letters: str, field_name: str, language: str) -> h.Node:
    """Keys that type into a text field. Nothing leaves the browser."""
    keys = (h.button(type="button", lang=language)[letter] for letter in letters)
    label = _("Letters with accents")
    return (
        letters
        and h.div(".td-keys.td-scroll", role="group", aria_label=label, data_keys_for=field_name)[keys]
    )


def hint(latest: Hint) -> h.Element:
    """One hint, with its picture if it has one."""
    picture = latest.picture.svg() if latest.picture else None
    return h.div(".td-hint")[
        h.div(".td-grow")[str(latest)], picture, read_aloud(latest, _("Read the hint aloud"))
    ]


def die_button(
    ui: Ui,
    handler: Handler,
    place: int,
    value: int | None,
    *,
    picked: bool,
    colour: str = "neutral",
    numerals: bool = False,
    label: str | None = None,
    repeatable: bool = True,
) -> h.Element:
    """A die to tap. Put these in a `.td-pool`."""
    return h.button(
        ".td-die",
        ui.on(handler, place, repeatable=repeatable),
        type="button",
        aria_pressed=str(picked).lower(),
        aria_label=label
        or (_("Hidden die") if value is None else _("Die showing {value}").format(value=value)),
        data_value=value,
    )[die(value, colour, numerals=numerals)]


def text_field(label: str, name: str, value: object = "", **attributes: Any) -> h.Element:
    """A labelled input. Pass `**ui.on(handler, repeatable=True)` to hear of each change."""
    plain = {"type": "text", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return h.label(".td-field")[h.span[label], h.input(name=name, value=str(value), **plain | attributes)]


def select(label: str, name: str, options: Mapping[Any, str], chosen: object, **attributes: Any) -> h.Element:
    choices = (
        h.option(value=str(key), selected=str(key) == str(chosen))[text] for key, text in options.items()
    )
    return h.label(".td-field")[h.span[label], h.select(name=name, **attributes)[choices]]


def checkbox(label: str, name: str, ticked: bool, **attributes: Any) -> h.Element:
    return h.label(".td-check")[
        h.input(type="checkbox", name=name, checked=ticked, **attributes), h.span[label]
    ]


def file_button(ui: Ui, label: str, handler: Handler, accept: str = "", multiple: bool = False) -> h.Element:
    """A button that picks files. The handler runs once for each, and finds it in `ui.upload`."""
    action = ui.on(handler, repeatable=multiple)
    return h.label(".td-button.td-file")[
        label, h.input(action, type="file", accept=accept or None, multiple=multiple)
    ]


def peek_button(label: str, field_name: str) -> h.Element:
    """While held, this shows the text of a masked input (class `td-masked`). Nothing leaves the browser."""
    return h.button(".td-button", type="button", data_peek=field_name)[label]


def countdown(seconds_left: float, running: bool, when_over: Attributes) -> h.Element:
    """Seconds that tick down in the browser. `when_over` comes from `ui.on`, and acts at zero."""
    return h.span(
        ".td-countdown", when_over, role="timer", data_seconds=f"{seconds_left:.2f}", data_running=running
    )[str(-int(-seconds_left // 1))]


def stopwatch(seconds: float, running: bool = True) -> h.Element:
    """Minutes and seconds that tick up in the browser."""
    return h.span(
        ".td-countdown", role="timer", data_seconds=f"{seconds:.2f}", data_running=running, data_up=True
    )


def progress(done: float, total: float, label: str) -> h.Element:
    return h.progress(".td-progress", value=f"{done:g}", max=f"{total:g}", aria_label=label)


def picture(content: bytes, media_type: str, description: str) -> h.Element:
    return h.img(src=f"data:{media_type};base64,{base64.b64encode(content).decode()}", alt=description)


def scroller(label: str, content: h.Node) -> h.Element:
    """A box that scrolls by itself, by keyboard too, so that the screen does not have to."""
    return h.div(".td-scroll", tabindex="0", role="group", aria_label=label)[content]
