"""Making and changing groups, and in a folder, adding learners."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import MAX_NAME_LENGTH, person_name, short_list
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.groups import Group, Groups
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.class_parts.audience import names_text, tick_boxes, ticked
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_MOST_AT_ONCE = 200


class GroupsPage:
    def __init__(self, ui: Ui, classroom: Classroom, on_back: Callable[[], None]) -> None:
        self._ui, self._classroom, self._on_back = ui, classroom, on_back
        self._groups = Groups(classroom)
        self._editing: Group | None = None

    def _back(self) -> None:
        self._on_back()

    def _edit(self, group_id: str) -> None:
        self._editing = next((group for group in self._groups.all() if group.id == group_id), None)

    def _save_group(self) -> None:
        members, earlier = self._classroom.members(), self._editing
        away = set(earlier.pupils if earlier else ()) - {member.key for member in members}
        chosen = ticked(self._ui.fields, members)
        group = self._groups.keep(self._ui.fields.get("name", ""), sorted(chosen and chosen | away), earlier)
        self._ui.notify(_("The group “{name}” is saved.").format(name=group.name), "good")
        self._editing = None

    def _delete_group(self) -> None:
        assert self._editing
        self._groups.delete(self._editing)
        self._ui.notify(_("The group is deleted. Its pupils keep their work."), "good")
        self._editing = None

    def _add_learners(self) -> None:
        lines = filter(str.strip, self._ui.fields.get("names", "").splitlines())
        names = {
            name_key(name): name
            for name in map(person_name, short_list(lines, _("The names"), _MOST_AT_ONCE))
        }
        if not names:
            raise TenDiceError(_("Type a name on each line."))
        new = names.keys() - {name_key(member.name) for member in self._classroom.members()}
        for key in new:
            Roster(self._classroom.folder).open(names[key]).journal.insist_on()
        added = ngettext("{count} learner is added.", "{count} learners are added.", len(new))
        self._ui.notify(added.format(count=len(new)), "good")

    def draw(self) -> h.Node:
        ui, members, editing = self._ui, self._classroom.members(), self._editing

        def row(group: Group) -> h.Element:
            label = [h.strong[group.name], h.small[names_text([m for m in members if m.key in group.pupils])]]
            return ui.button(label, self._edit, group.id, kind="td-saved")

        rows = [row(group) for group in self._groups.all()]
        form = h.form(".td-panel.td-stack.td-audience", ui.on(self._save_group))[
            h.h3[_("Change the group") if editing else _("A new group")],
            parts.text_field(
                _("Its name"), "name", editing.name if editing else "", maxlength=MAX_NAME_LENGTH
            ),
            tick_boxes(members, editing.pupils if editing else ()),
            h.div(".td-row")[
                h.button(".td-button.td-primary", type="submit")[_("Save the group")],
                editing and ui.button(_("Cancel"), self._edit, ""),
                editing and ui.button(_("Delete the group"), self._delete_group, kind="td-quiet"),
            ],
        ]
        return [
            parts.header(_("Groups"), ui.button(_("Back"), self._back)),
            h.div(".td-columns.td-as-groups")[
                h.div(".td-stack")[
                    (parts.feedback(problem, "problem") for problem in self._groups.problems),
                    parts.scroller(_("Groups"), h.div(".td-as-fields")[rows])
                    if rows
                    else h.p(".td-soft")[_("With a group, you can set work for the same pupils in one tap.")],
                    not self._classroom.is_served and self._draw_adding(),
                ],
                form if members else h.p(".td-panel")[_("There are no pupils yet. Add them first.")],
            ],
        ]

    def _draw_adding(self) -> h.Element:
        return h.form(".td-panel.td-stack", self._ui.on(self._add_learners))[
            h.label(".td-field")[
                h.span[_("New learners, one on each line")], h.textarea(name="names", rows=4)
            ],
            h.div[h.button(".td-button", type="submit")[_("Add the learners")]],
        ]
