"""Choosing the report's dates: a list of the usual ones, and two fields for any others."""

from collections.abc import Callable
from datetime import date

from tendice_edu import markup as h
from tendice_edu.learners.report.span import Span, parse_span, presets
from tendice_edu.locales import _
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_OTHER = "other"


class Dates:
    def __init__(self, ui: Ui, span: Span, on_change: Callable[[], None]) -> None:
        self._ui, self.span, self._on_change = ui, span, on_change
        self._is_asking = False

    def _preset(self) -> None:
        chosen = self._ui.fields.get("dates", "")
        self._is_asking = chosen == _OTHER
        if not self._is_asking:
            self.span = Span.from_key(chosen)
            self._on_change()

    def _dates(self) -> None:
        self.span = parse_span(self._ui.fields.get("since"), self._ui.fields.get("until"))
        self._is_asking = False
        self._on_change()

    def draw_choice(self) -> h.Node:
        usual = {span.key: title for title, span in presets(date.today()).items()}
        options = usual | {self.span.key: usual.get(self.span.key, str(self.span)), _OTHER: _("Other dates…")}
        chosen = _OTHER if self._is_asking else self.span.key
        return parts.select(_("Dates"), "dates", options, chosen, **self._ui.on(self._preset))

    def draw_form(self) -> h.Node:
        if not self._is_asking:
            return None
        return h.form(".td-panel.td-row.td-bottom", self._ui.on(self._dates))[
            parts.text_field(_("First day"), "since", self.span.since or "", type="date"),
            parts.text_field(_("Last day"), "until", self.span.until or "", type="date"),
            h.button(".td-button.td-primary", type="submit")[_("Show these dates")],
        ]
