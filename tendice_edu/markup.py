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
    """Calling it sets its attributes, and square brackets set its content. Each returns a new element."""

    __slots__ = ("_attributes", "_content", "_tag")

    def __init__(self, tag: str, attributes: str = "", content: str = "") -> None:
        self._tag, self._attributes, self._content = tag, attributes, content

    def __call__(self, /, *given: str | Mapping[str, Any], **named: Any) -> "Element":
        """Take "#id.class", mappings and keywords. `data_id` is written data-id, and `class_` class."""
        if not named and len(given) == 1 and type(given[0]) is str:
            return Element(self._tag, _only_selected(given[0]), self._content)
        attributes: dict[str, Any] = {}
        for some in given:
            attributes.update(_selected(some) if isinstance(some, str) else some)
        attributes.update(zip(map(_name, named), named.values(), strict=True))
        return Element(self._tag, _written(attributes), self._content)

    def __getitem__(self, content: Node) -> "Element":
        return Element(self._tag, self._attributes, _html(content))

    def __html__(self) -> str:
        if self._tag in _VOID:
            return f"<{self._tag}{self._attributes}>"
        start = "<!doctype html><html" if self._tag == "html" else f"<{self._tag}"
        return f"{start}{self._attributes}>{self._content}</{self._tag}>"

    def __str__(self) -> str:
        return Markup(self.__html__())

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
        return node.__html__()
    if isinstance(node, str):
        return node if isinstance(node, Markup) else escaped(node)
    if node is None or isinstance(node, bool):
        return ""
    return str(node) if isinstance(node, int) else "".join(map(_html, node))


def _written(attributes: dict[str, Any]) -> str:
    if "class" in attributes:
        chosen = attributes["class"]
        attributes["class"] = (_classes(chosen) if isinstance(chosen, (list, dict)) else chosen) or None
    return "".join(
        [
            f" {name}" if value is True else f' {name}="{escaped(value)}"'
            for name, value in attributes.items()
            if value is not None and value is not False
        ]
    )


@cache
def _selected(selector: str) -> dict[str, str]:
    identity, *classes = selector.split(".")
    return {name: text for name, text in {"id": identity[1:], "class": " ".join(classes)}.items() if text}


@cache
def _only_selected(selector: str) -> str:
    return _written(dict(_selected(selector)))


@cache
def _name(keyword: str) -> str:
    return keyword.removesuffix("_").replace("_", "-")


def _classes(choices: list[Any] | dict[str, Any]) -> str:
    """Join the names, and the keys of any mapping whose values are true."""
    choices = [choices] if isinstance(choices, dict) else choices
    switches = (choice if isinstance(choice, dict) else {choice: choice} for choice in choices)
    return " ".join(name for switch in switches for name, is_on in switch.items() if is_on)


def __getattr__(tag: str) -> Element:
    if not (tag.isalnum() and tag.islower()):
        raise AttributeError(tag)
    element = globals()[tag] = Element(tag)
    return element
