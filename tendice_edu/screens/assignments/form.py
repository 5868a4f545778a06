"""The form that sets work."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, shown
from tendice_edu.learners.assignments import OWN_LEVEL, Assignment, Assignments, Solutions
from tendice_edu.learners.classroom import Classroom
from tendice_edu.locales import _, ngettext
from tendice_edu.printing.pdf.renderer import MAX_TITLE_LENGTH
from tendice_edu.puzzles.generator.recipe import USUAL_LEVEL
from tendice_edu.screens.catalogue import PRACTICE, PUZZLES, WORDS, Activity, Option
from tendice_edu.screens.class_parts.audience import Audience
from tendice_edu.screens.class_parts.options_form import option_fields
from tendice_edu.screens.class_parts.setting import MOST, USUAL_COUNT, set_work, usual_title, usual_word_pack
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_COUNTS = (5, 8, 10, 12, 15, 20, 30)
_FOR_LINKS_ONLY = ("seed", "code")


def solution_choices() -> dict[str, str]:
    return {
        Solutions.AT_ONCE: _("After each question"),
        Solutions.AT_THE_END: _("When the pupil has finished"),
        Solutions.HELD: _("Only when I say"),
    }


class WorkForm:
    def __init__(
        self,
        ui: Ui,
        classroom: Classroom,
        activity: Activity,
        seed: int,
        on_set: Callable[[Assignment], None],
        on_back: Callable[[], None],
    ) -> None:
        self._ui, self._classroom, self._activity = ui, classroom, activity
        self._seed, self._on_set, self._on_back = seed, on_set, on_back
        self._audience = Audience(ui, classroom)
        self._copied: Assignment | None = None
        """The assignment whose questions are set again."""
        self._values = {"count": str(USUAL_COUNT), "solutions": str(Solutions.AT_ONCE)}
        if activity.name == PUZZLES:
            self._values |= {"kind": "find", "level": str(USUAL_LEVEL)}
        elif activity.name.startswith("word"):
            self._values["pack"] = usual_word_pack()

    def choose_pack(self, name: str) -> None:
        self._values |= {"pack": name, "count": ""}

    def fill_from(self, work: Assignment) -> None:
        self._audience = Audience(self._ui, self._classroom, work.pupils)
        self._values |= {**work.options, "solutions": work.released_from or work.solutions}
        self._values["title"] = Assignments(self._classroom).free_title(work.title, MAX_TITLE_LENGTH)
        self._values["count"] = str(min(work.total, MOST.get(work.activity, 0)))
        if work.options.get("level") == OWN_LEVEL:
            self._values |= {"whose": OWN_LEVEL, "level": ""}
        elif work.activity != PRACTICE and (work.codes or self._own_codes(work)):
            self._copied = work

    def _own_codes(self, work: Assignment) -> Mapping[str, tuple[Any, ...]]:
        return {
            one.key: work.own_codes[one.key] for one in self._audience.everyone if one.key in work.own_codes
        }

    @property
    def _has_pack(self) -> bool:
        return self._activity.name == PUZZLES and bool(self._values.get("pack"))

    @property
    def _may_differ(self) -> bool:
        return self._activity.name in (PUZZLES, WORDS) and not self._has_pack

    @property
    def _is_own_level(self) -> bool:
        return self._may_differ and self._values.get("whose") == OWN_LEVEL

    def _options(self) -> list[Option]:
        left_out = (*_FOR_LINKS_ONLY, "level") if self._is_own_level else _FOR_LINKS_ONLY
        options = [option for option in self._activity.options if option.name not in left_out]
        return [option for option in options if option.name == "pack"] if self._has_pack else options

    def _chosen(self) -> dict[str, str]:
        chosen = {option.name: self._values.get(option.name, "").strip() for option in self._options()}
        if self._may_differ:
            chosen["seed"] = str(self._seed)
        return chosen | ({"level": OWN_LEVEL} if self._is_own_level else {})

    def _change(self) -> None:
        had_pack = self._has_pack
        self._values |= self._ui.fields
        if self._has_pack != had_pack:
            self._values["count"] = "" if self._has_pack else str(USUAL_COUNT)

    def _other_questions(self) -> None:
        self._change()
        self._copied = None

    def _set_work(self) -> None:
        self._change()
        values, copied = self._values, self._copied
        work = set_work(
            self._ui.workspace,
            self._classroom,
            self._activity.name,
            copied.options if copied else self._chosen(),
            count=values["count"],
            codes=copied.codes if copied else (),
            own_codes=self._own_codes(copied) if copied else None,
            pupils=self._audience.pupils(),
            title=values.get("title", ""),
            due=_parse_date(values.get("due", "")),
            solutions=Solutions(one_of(values["solutions"], _("Answers show"), Solutions)),
        )
        self._ui.announce(_("The work is set."))
        self._on_set(work)

    def _back(self) -> None:
        self._on_back()

    def draw(self) -> h.Node:
        ui, values, activity = self._ui, self._values, self._activity
        change = ui.on(self._change, repeatable=True)
        usual = usual_title(ui.workspace, activity, self._chosen())
        title = Assignments(self._classroom).free_title(usual, MAX_TITLE_LENGTH)
        answers = parts.select(
            _("Answers show"), "solutions", solution_choices(), values["solutions"], **change
        )
        details = [
            parts.text_field(
                _("Title"), "title", values.get("title", ""), placeholder=title, maxlength=MAX_TITLE_LENGTH
            ),
            parts.text_field(_("Due date (optional)"), "due", values.get("due", ""), type="date"),
            not activity.is_game and answers,
        ]
        return [
            parts.header(
                _("Set work: {title}").format(title=_(activity.title)), ui.button(_("Back"), self._back)
            ),
            h.div(".td-columns.td-as-form")[
                h.div(".td-panel.td-stack")[h.h3[_("What will they do?")], self._draw_questions(change)],
                h.div(".td-panel.td-stack")[self._audience.draw()],
            ],
            h.div(".td-panel.td-as-fields.td-as-details")[
                details,
                ui.button(_("Set the work"), self._set_work, kind="td-primary td-big", data_focus=True),
            ],
        ]

    def _draw_questions(self, change: Mapping[str, Any]) -> h.Node:
        values, name = self._values, self._activity.name
        if self._copied:
            same = ngettext(
                "The same question as before.", "The same questions as before.", self._copied.total
            )
            return [h.p[same], h.div[self._ui.button(_("Choose other questions"), self._other_questions)]]
        whose = {"same": _("The same for everyone"), OWN_LEVEL: _("Each pupil’s own level")}
        counts = sorted(
            {*_COUNTS, *([int(values["count"])] if values["count"] in map(str, range(61)) else [])}
        )
        offered = ({"": _("The whole pack")} if self._has_pack else {}) | {str(n): str(n) for n in counts}
        notes = {
            PRACTICE: _("The coach chooses each pupil’s puzzles, at their own level."),
            "tables-check": _(
                "A rehearsal of England’s tables check: 25 questions, with 6 seconds for each. "
                "Pupils meet it only if you set it."
            ),
        }
        return [
            h.div(".td-as-fields")[
                option_fields(self._ui.workspace, self._options(), values, **change),
                name in MOST and parts.select(_("Puzzles"), "count", offered, values["count"], **change),
                self._may_differ
                and parts.select(_("Questions"), "whose", whose, values.get("whose"), **change),
            ],
            name in notes and h.p(".td-soft")[notes[name]],
        ]


def _parse_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        problem = _("“{value}” is not a date. Write it as 2030-12-31, or leave it empty.")
        raise TenDiceError(problem.format(value=shown(text))) from None
