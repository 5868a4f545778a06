"""The home page's parts, shared by the notebook screen and the class server."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.locales import LANGUAGES, _
from tendice_edu.screens.catalogue import SERVED_TILES, TILES, Activity

# Each makes the button or the link for one choice. The caller adds the content.
Control = Callable[[str], h.Element]


def tile(control: h.Element, art: h.Node, title: str, blurb: str) -> h.Element:
    return control[
        h.span(".td-home-art", aria_hidden="true")[art],
        h.span(".td-home-words")[h.strong[title], " ", h.span[blurb]],
    ]


def activity_tiles(control: Control, *, for_teacher: bool = False, served: bool = False) -> list[h.Element]:
    def draw(activity: Activity) -> h.Element:
        return tile(control(activity.name), activity.art(), _(activity.title), _(activity.blurb))

    listed = (SERVED_TILES if served else TILES).values()
    return [draw(activity) for activity in listed if activity.for_teacher == for_teacher]


def language_switch(control: Control) -> h.Element:
    return h.div(".td-row.td-home-languages", role="group", aria_label=_("Language"))[
        (control(code)[h.span(lang=code)[name]] for code, name in LANGUAGES.items())
    ]
