"""What a learner has gained, and a certificate for each table that they have finished."""

from datetime import timedelta

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import tables_text
from tendice_edu.arithmetic.operations import ADD, MULTIPLY
from tendice_edu.learners.coach.improvement import gains_since
from tendice_edu.learners.coach.mastery import mastery_of
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.names import download_name
from tendice_edu.learners.store.records import now
from tendice_edu.locales import _
from tendice_edu.printing.certificate import certificate
from tendice_edu.printing.pdf.renderer import MEDIA_TYPE
from tendice_edu.screens.practice.squares import known_text
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

DAYS = 7


class Growth:
    def __init__(self, ui: Ui, journal: Journal) -> None:
        self._ui, self._journal = ui, journal
        self._mastery = mastery_of(journal)
        self._gains = gains_since(now() - timedelta(days=DAYS), list(journal.progress.counted), self._mastery)

    def _certificate(self, table: int) -> None:
        name = self._journal.profile.name
        made = certificate(name, table, now().astimezone().date())
        self._ui.download(f"{download_name(name)}-x{table}.pdf", made.content, MEDIA_TYPE)
        self._ui.notify(_("Your certificate is in your downloads, ready to print."), "good")
        for note in made.notes:
            self._ui.notify(note, "info")

    def draw(self) -> h.Node:
        states = self._mastery.facts
        buttons = [
            self._ui.button(
                f"★ {table}",
                self._certificate,
                table,
                aria_label=_("Certificate: {table}").format(table=tables_text((table,))),
            )
            for table in self._mastery.finished_tables()
        ]
        if buttons:
            advice = _("Tap a table that you have finished, to print its certificate.")
        else:
            advice = _("Fill every square of a times table, and you can print its certificate here.")
        return h.div(".td-panel.td-stack")[
            h.h3[_("What has grown")],
            (h.p[known_text(states, operation)] for operation in (MULTIPLY, ADD)),
            (parts.feedback(line, "good") for line in self._gains),
            h.h3[_("Certificates")],
            h.p[advice],
            h.div(".td-row")[buttons] if buttons else None,
        ]
