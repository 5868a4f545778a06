"""HTML as Python expressions, with all text escaped: `h.p(".td-soft", lang="fr")["Salut, ", name]`.

This is the notation of htpy, against which the tests hold it. htpy itself takes most of a tap's time,
which a class of 300 cannot spare.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeAlias

from markupsafe import Markup, escape

Node: TypeAlias = "Element | str | int | Iterable[Node] | None"

_VOID = frozenset(["br", "hr", "img", "input", "link", "meta"])
_needs_escaping = re.compile("[&<>'\"]").search


class Element:
    """Calling it sets its attributes, and then square brackets set its content. Both return a new one."""

    __slots__ = ("_end", "_html", "_start", "_tag")

    def __init__(self, tag: str, start: str, end: str, content: str = "") -> None:
        self._tag, self._start, self._end, self._html = tag, start, end, f"{start}{content}{end}"

    def __call__(self, /, *given: str | Mapping[str, Any], **named: Any) -> "Element":
        """Take "#id.class", mappings and keywords. `data_id` is written data-id, and `class_` class."""
        if not named and len(given) == 1 and type(given[0]) is str:
            return _selected(self._tag, given[0])
        attributes: dict[str, Any] = {}
        for some in given:
            attributes.update(_selection(some) if type(some) is str else some)  # type: ignore[arg-type]
        for keyword, value in named.items():
            attributes[_name(keyword)] = value
        return _element(self._tag, attributes)

    def __getitem__(self, content: Node) -> "Element":
        return Element(self._tag, self._start, self._end, _html(content))

    def __html__(self) -> str:
        return self._html

    def __str__(self) -> str:
        return Markup(self._html)

    # Square brackets would otherwise make it an endless sequence.
    __iter__ = None


def escaped(value: object) -> str:
    """Return a value as text. Even markup is no more than text, here."""
    text = f"{value!s}"
    return escape(str.__str__(text)) if _needs_escaping(text) else text


def render(content: Node) -> Markup:
    return Markup(_html(content))


def _html(node: Any) -> str:
    if type(node) is Element:
        return node._html
    if isinstance(node, str):
        return node if type(node) is Markup or not _needs_escaping(node) else escape(node)
    if node is None or node is False or node is True:
        return ""
    if isinstance(node, int):
        return str(node)
    return "".join([child._html if type(child) is Element else _html(child) for child in node])


def _element(tag: str, attributes: dict[str, Any]) -> Element:
    start = "<!doctype html><html" if tag == "html" else f"<{tag}"
    for name, value in attributes.items():
        if name == "class" and type(value) is not str:
            value = _classes(value)
        if type(value) is str and not _needs_escaping(value):
            start += f' {name}="{value}"' if value or name != "class" else ""
        elif value is True:
            start += f" {name}"
        elif value is not None and value is not False:
            start += f' {name}="{escaped(value)}"'
    return Element(tag, f"{start}>", "" if tag in _VOID else f"</{tag}>")


@cache
def _selection(selector: str) -> dict[str, str]:
    identity, *classes = selector.split(".")
    return {name: text for name, text in {"id": identity[1:], "class": " ".join(classes)}.items() if text}


@cache
def _selected(tag: str, selector: str) -> Element:
    return _element(tag, _selection(selector))


@cache
def _name(keyword: str) -> str:
    return keyword.removesuffix("_").replace("_", "-")


def _classes(choices: Any) -> str:
    """Join the names, and the keys of any mapping whose values are true."""
    choices = choices if isinstance(choices, list) else [choices]
    switches = (choice if isinstance(choice, dict) else {choice: choice} for choice in choices)
    return " ".join(name for switch in switches for name, is_on in switch.items() if is_on)


def __getattr__(tag: str) -> Element:
    if not (tag.isalnum() and tag.islower()):
        raise AttributeError(tag)
    element = globals()[tag] = _element(tag, {})
    return element
