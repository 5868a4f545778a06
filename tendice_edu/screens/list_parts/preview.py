"""The first rows of an upload, with a choice above each column of what it holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, pgettext
from tendice_edu.spreadsheets.name_columns import NAME_PARTS
from tendice_edu.spreadsheets.roles import Preview, Roles
from tendice_edu.spreadsheets.sheet import quoted
from tendice_edu.text import folded
from tendice_edu.ui import parts
from tendice_edu.words.languages.names import languages
from tendice_edu.words.lists.columns import MEANING


def language_names() -> dict[str, str]:
    """Return each language's own name by its code, in the order of the names."""
    return dict(sorted(languages().items(), key=lambda item: folded(item[1])))


def word_preview(preview: Preview, **change: Any) -> h.Node:
    roles = {
        "word": _("Word"),
        "translation": _("Translation"),
        "topic": _("Topic"),
        "article": pgettext("grammar", "Article"),
        "gender": pgettext("grammar", "Gender"),
        "part": _("Part of speech"),
    }
    meanings = {MEANING + code: name for code, name in language_names().items()}
    return _table(preview, roles, meanings, change)


def class_preview(preview: Preview, **change: Any) -> h.Node:
    names = (_("Whole name"), _("First name"), _("Last name"), _("Second last name"))
    return _table(
        preview, dict(zip(NAME_PARTS, names, strict=True)) | {"role": _("Pupil or adult")}, {}, change
    )


def _table(preview: Preview, roles: Mapping[str, str], meanings: Mapping[str, str], change: Any) -> h.Node:
    def options(names: Mapping[str, str], place: int) -> h.Node:
        chosen = preview.roles.get(place, "")
        return [h.option(value=role, selected=role == chosen)[name] for role, name in names.items()]

    def choice(place: int, heading: str) -> h.Element:
        label = _("What column {column} holds").format(column=place + 1)
        return h.th(scope="col")[
            h.select(name=f"column-{place}", aria_label=label, **change)[
                options({"": _("Not used"), **roles}, place),
                bool(meanings) and h.optgroup(label=_("Meanings in"))[options(meanings, place)],
            ],
            h.small[f"{place + 1}. ", h.bdi[quoted(heading)]],
        ]

    def cell(place: int, text: str) -> h.Element:
        return h.td(class_=None if place in preview.roles else "td-soft")[h.bdi[quoted(text)]]

    table = h.table(".td-table")[
        h.thead[h.tr[(choice(place, heading) for place, heading in preview.headings.items())]],
        h.tbody[(h.tr[(cell(place, row[place]) for place in preview.headings)] for row in preview.rows)],
    ]
    return [
        [parts.feedback(doubt.text) for doubt in preview.doubts],
        h.div(".td-preview")[parts.scroller(_("The first rows"), table)],
    ]


def chosen_roles(preview: Preview, fields: Mapping[str, str]) -> Roles:
    """Return the roles that the choices now show. A column that loses its role takes the other's old one."""
    before = {place: preview.roles.get(place, "") for place in preview.headings}
    roles = {place: fields.get(f"column-{place}", role) for place, role in before.items()}
    for place, role in list(roles.items()):
        if role and role != before[place]:
            # A column's language stays with that column.
            left = "" if before[place].startswith(MEANING) else before[place]
            roles |= {other: left for other in roles if roles[other] == before[other] == role}
    if not {"word", *NAME_PARTS} & {*roles.values()}:
        raise TenDiceError(_("One column must hold the words or the names. Choose it first."))
    return roles


def note_list(notes: Sequence[str]) -> h.Node:
    return bool(notes) and h.ul(".td-preview-notes")[(h.li[note] for note in notes)]
