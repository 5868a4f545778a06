"""The fields for an activity's options, on the page for links and in the form that sets work."""

from collections.abc import Iterable, Mapping
from typing import Any

from tendice_edu import markup as h
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import LONGEST_VALUE, Option
from tendice_edu.ui import parts
from tendice_edu.workspace import Workspace


def option_fields(
    workspace: Workspace,
    options: Iterable[Option],
    values: Mapping[str, str],
    unset: str = "",
    **attributes: Any,
) -> list[h.Element]:
    """`unset` labels every empty choice, in place of what each option calls it."""

    def field(option: Option) -> h.Element:
        label, value = _(option.label), values.get(option.name, "")
        if option.choices is None:
            example = option.example and _("For example: {example}").format(example=option.example)
            hints = {"placeholder": example or None, "maxlength": LONGEST_VALUE}
            return parts.text_field(label, option.name, value, **hints, **attributes)
        blank = unset or (option.unset and _(option.unset))
        choices = ({"": blank} if blank else {}) | option.labels(workspace)
        return parts.select(label, option.name, choices, value, **attributes)

    return [field(option) for option in options]
