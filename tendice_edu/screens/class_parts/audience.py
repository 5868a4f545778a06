"""The part of a form that says who something is for: the class, a group or some pupils."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.groups import Group, Groups
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_CLASS, _SOME = "class", "some"
_NAMED = 3


class Audience:
    """`pupils` are the keys to start with, or None for the whole class."""

    def __init__(self, ui: Ui, classroom: Classroom, pupils: Collection[str] | None = None) -> None:
        self._ui, self._classroom, self._ticked = ui, classroom, set(pupils or ())
        self.look_again()
        group = _group_of(self._ticked, self._groups, self.everyone)
        self._choice = _CLASS if pupils is None else group.id if group else _SOME

    def look_again(self) -> None:
        self.everyone, self._groups = self._classroom.members(), Groups(self._classroom).all()

    def members(self) -> list[Member]:
        """Return who is chosen, by name. That may be nobody."""
        keys = next((group.pupils for group in self._groups if group.id == self._choice), self._ticked)
        return [member for member in self.everyone if self._choice == _CLASS or member.key in keys]

    def pupils(self) -> tuple[str, ...] | None:
        """Return an assignment's `pupils`. Choosing nobody is refused."""
        self.look_again()
        if self._choice == _CLASS:
            return None
        if not (members := self.members()):
            raise TenDiceError(_("Tick at least one pupil."))
        return tuple(member.key for member in members)

    def _choose_audience(self, choice: str) -> None:
        if choice == _SOME and self._choice != _CLASS:
            self._ticked = {member.key for member in self.members()}
        self._choice = choice

    def _tick_pupils(self) -> None:
        self._ticked = ticked(self._ui.fields, self.everyone)

    def draw(self) -> h.Element:
        ui = self._ui
        choices = {_CLASS: _("The whole class")} | {group.id: group.name for group in self._groups}
        choices |= {_SOME: _("Some pupils")} if self.everyone else {}
        buttons = (
            ui.button(
                name,
                self._choose_audience,
                key,
                repeatable=True,
                aria_pressed=str(key == self._choice).lower(),
            )
            for key, name in choices.items()
        )
        change = ui.on(self._tick_pupils, repeatable=True)
        return h.div(".td-stack.td-audience", role="group", aria_label=_("Who is it for?"))[
            h.h3[_("Who is it for?")],
            h.div(".td-row")[buttons],
            tick_boxes(self.everyone, self._ticked, **change)
            if self._choice == _SOME
            else h.p(".td-soft")[names_text(self.members())],
        ]


def tick_boxes(members: Sequence[Member], keys: Collection[str], **attributes: Any) -> h.Element:
    boxes = (parts.checkbox(one.name, f"pupil-{one.key}", one.key in keys, **attributes) for one in members)
    return parts.scroller(_("Pupils"), h.div(".td-audience-pupils")[boxes])


def ticked(fields: Mapping[str, str], members: Sequence[Member]) -> set[str]:
    return {member.key for member in members if f"pupil-{member.key}" in fields}


def names_text(members: Sequence[Member]) -> str:
    if 0 < len(members) <= _NAMED:
        return listing([member.name for member in members])
    return ngettext("{count} pupil", "{count} pupils", len(members)).format(count=len(members))


def audience_text(pupils: Collection[str] | None, groups: Sequence[Group], everyone: Sequence[Member]) -> str:
    if pupils is None:
        return _("The whole class")
    group = _group_of(pupils, groups, everyone)
    return group.name if group else names_text([member for member in everyone if member.key in pupils])


def _group_of(pupils: Collection[str], groups: Sequence[Group], everyone: Sequence[Member]) -> Group | None:
    here = {member.key for member in everyone}
    wanted = here.intersection(pupils)
    return next((group for group in groups if wanted and here.intersection(group.pupils) == wanted), None)
