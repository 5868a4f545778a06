"""The report screen: the class at a glance, one learner, and the files behind them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tendice_edu import markup as h
from tendice_edu.errors import FileError
from tendice_edu.learners.coach.focus import focus_text
from tendice_edu.learners.report import findings, heat_maps
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.report.summary import Summary
from tendice_edu.learners.store.learner import Learner, Listed
from tendice_edu.learners.store.names import SUFFIX, file_stem
from tendice_edu.learners.store.progress import Progress, read_progress
from tendice_edu.learners.store.records import Focus, Profile
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.class_report import views
from tendice_edu.screens.class_report.downloads import Downloads
from tendice_edu.screens.practice.deleted import DeletedLearners
from tendice_edu.screens.practice.focus_form import FocusForm
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


def _key_of(row: Summary) -> str:
    return file_stem(row.name)[-8:]


class ClassReport:
    def __init__(self, ui: Ui, sources: Sequence[Path], seed: int, manage: bool) -> None:
        self._ui = ui
        self._sources = sources
        self._manage = manage
        self._downloads = Downloads(ui, seed)
        self._deleted = DeletedLearners(ui, self.look_again)
        self._handed_in: list[Progress] = []
        self._refused: dict[str, str] = {}
        self._open: Summary | None = None
        self._form: FocusForm | None = None
        self.look_again()
        tab, _dot, key = ui.bookmark.partition(".")
        self._tab = tab if tab in ("mistakes", "tables", "files") else "class"
        self._open = next((one for one in self._rows if key == _key_of(one)), None)

    def fits_link(self) -> bool:
        return self._tab == "class" and self._open is None

    def look_again(self) -> None:
        self._gathered = gather(self._sources, self._handed_in, self._ui.workspace.progress)
        # Those who need help come first, where they are seen without scrolling.
        self._rows = sorted(self._gathered.learners, key=lambda learner: not learner.stuck_on)
        if self._open:
            self._open = next((one for one in self._rows if one.name == self._open.name), None)

    @property
    def _problems(self) -> list[str]:
        return [*self._refused.values(), *self._gathered.problems]

    def _refresh(self) -> None:
        self.look_again()
        self._ui.announce(findings.overview(self._rows))

    def _hand_in(self) -> None:
        upload = self._ui.upload
        assert upload
        try:
            self._handed_in.append(read_progress(upload.content, upload.name))
        except FileError as error:
            # Several files come one after another, so a banner would be gone before it was read.
            self._refused[upload.name] = str(error)
            raise
        self._refused.pop(upload.name, None)
        self._refresh()

    def _show(self, tab: str) -> None:
        self._tab, self._open, self._form = tab, None, None

    def _learner(self, place: int) -> None:
        self._open, self._form = self._rows[place], None
        self._ui.announce(self._open.name)

    def _owners(self) -> Iterator[Learner]:
        """Yield the owner of each file behind the open row, if it is still there."""
        assert self._open
        profile = Profile("", self._open.name, Focus())
        return (Listed(path, profile).open() for path in self._open.paths if path.exists())

    def _choose_practice(self) -> None:
        assert self._open
        self._form = FocusForm(self._ui, self._open.focus, self._set_practice)

    def _set_practice(self, focus: Focus) -> None:
        for learner in self._owners():
            learner.journal.insist_on(focus=focus)
        self._form = None
        self.look_again()
        self._ui.announce(focus_text(focus))

    def _delete(self) -> None:
        assert self._open
        for learner in self._owners():
            learner.delete()
        self._ui.notify(_("{name} is deleted. You can undo that below.").format(name=self._open.name), "info")
        self._show("files")
        self.look_again()

    def draw(self) -> h.Node:
        ui = self._ui
        ui.bookmark = f"{self._tab}.{_key_of(self._open)}" if self._open else self._tab
        if self._open:
            return self._draw_learner(self._open)
        tabs = {
            "class": (_("The class"), self._draw_class),
            "mistakes": (_("Mistakes"), self._draw_mistakes),
            "tables": (_("Times tables"), self._draw_tables),
            "files": (_("Files"), self._draw_files),
        }
        shown = self._tab if self._rows else "files"
        buttons = [
            ui.button(title, self._show, tab, aria_pressed=str(tab == shown).lower())
            for tab, (title, _draw) in tabs.items()
            if self._rows
        ]
        overview = h.small(".td-r-size")[findings.overview(self._rows)] if self._rows else None
        return [
            parts.header(
                [_("Class report"), overview],
                buttons,
                ui.button(_("Refresh"), self._refresh, kind="td-quiet"),
                parts.file_button(ui, _("Add files"), self._hand_in, SUFFIX, multiple=True),
            ),
            tabs[shown][1](),
            None if shown == "files" else self._downloads.draw(self._gathered.learners, self._problems),
        ]

    def _draw_map(self, heat_map: heat_maps.HeatMap) -> h.Node:
        def name(place: int) -> h.Node:
            return h.button(".td-r-name", self._ui.on(self._learner, place), type="button")[
                self._rows[place].name
            ]

        table = parts.scroller(heat_map.title, views.heat_table(heat_map, self._rows, name))
        # Without an id, the next page would be drawn into this one's box, and open scrolled.
        return h.div(".td-panel.td-r-section", data_id=heat_map.title)[table, h.small[heat_map.key]]

    def _draw_class(self) -> h.Node:
        stuck, _mistakes, groups = map(views.section, findings.class_sections(self._gathered.learners))
        count = len(self._problems)
        note = ngettext("{count} note about the files", "{count} notes about the files", count).format(
            count=count
        )
        warning = parts.feedback([h.strong[note], h.p[self._problems[0]]], "problem") if count else None
        return h.div(".td-r-overview")[
            self._draw_map(heat_maps.operations_map(self._rows)),
            h.div(".td-r-findings")[
                parts.scroller(_("Findings"), h.div(".td-stack")[warning, stuck, groups])
            ],
        ]

    def _draw_tables(self) -> h.Node:
        return self._draw_map(heat_maps.tables_map(self._rows))

    def _draw_mistakes(self) -> h.Node:
        _stuck, mistakes, _groups = findings.class_sections(self._gathered.learners)
        return h.div(".td-r-findings.td-r-roomy")[parts.scroller(mistakes.title, views.section(mistakes))]

    def _draw_files(self) -> h.Node:
        welcome = _(
            "Pupils’ own files can be added too. In Practice, they tap “My progress”, then “Download”."
        )
        return [
            parts.prompt(
                _("The files behind this report") if self._rows else _("Nobody has practised here yet.")
            ),
            parts.scroller(
                _("Files"),
                h.div(".td-stack")[
                    self._deleted.draw(self._gathered.deleted) if self._manage else None,
                    views.file_notes(self._problems),
                    h.div(".td-panel.td-r-section")[
                        h.h3[_("Read from")], h.ul[(h.li[str(path)] for path in self._sources[:20])]
                    ]
                    if self._sources
                    else None,
                    parts.feedback([welcome, " ", _("Added files are only read. Keep them for next time.")]),
                ],
            ),
        ]

    def _draw_learner(self, learner: Summary) -> h.Node:
        ui = self._ui
        back = ui.button(_("Back to the class"), self._show, self._tab, data_focus=self._form is None)
        title = h.span(".td-r-title")[learner.name]
        if self._form:
            return [parts.header(title, back), self._form.draw(_("What should they practise?"))]
        managing = [
            ui.button(_("Set their practice"), self._choose_practice),
            ui.button(_("Delete"), self._delete, kind="td-quiet"),
        ]
        details = [
            h.p[
                findings.activity(learner.total, learner.last_day),
                " ",
                h.span(".td-chip")[focus_text(learner.focus)] if learner.focus else None,
            ],
            views.trends(learner),
            h.div(".td-columns")[map(views.section, findings.learner_sections(learner))],
        ]
        return [
            parts.header(title, managing if self._manage and learner.paths else None, back),
            h.div(".td-r-findings", data_id="learner")[
                parts.scroller(_("Findings"), h.div(".td-stack")[details])
            ],
            self._downloads.draw([learner], []),
        ]
