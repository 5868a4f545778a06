"""The report screen: tomorrow's groups, the class at a glance, one learner, and the files behind them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.assignments import Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.coach.focus import focus_text
from tendice_edu.learners.report import findings, heat_maps
from tendice_edu.learners.report.groups import TEACHER, need_of
from tendice_edu.learners.report.home import family_language, remember_language
from tendice_edu.learners.report.sources import Gatherer
from tendice_edu.learners.report.span import Span
from tendice_edu.learners.report.summary import Summary
from tendice_edu.learners.store.learner import Learner, Listed
from tendice_edu.learners.store.names import file_stem
from tendice_edu.learners.store.records import Focus, Profile
from tendice_edu.locales import LANGUAGES, _, ngettext, parse_language
from tendice_edu.screens.backup_panel import BackupPanel
from tendice_edu.screens.class_report import views
from tendice_edu.screens.class_report.dates import Dates
from tendice_edu.screens.class_report.downloads import Downloads
from tendice_edu.screens.class_report.tomorrow import Tomorrow
from tendice_edu.screens.class_report.uploads import Uploads
from tendice_edu.screens.practice.deleted import DeletedLearners
from tendice_edu.screens.practice.focus_form import FocusForm
from tendice_edu.screens.practice.order_form import TableOrderForm
from tendice_edu.screens.work_grid.grid import WorkGrid
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_FIRST_TAB, _FILES = "tomorrow", "files"


def _key_of(row: Summary) -> str:
    return file_stem(row.name)[-8:]


class ClassReport:
    def __init__(
        self, ui: Ui, classroom: Classroom, sources: Sequence[Path], span: Span, seed: int, manage: bool
    ) -> None:
        self._ui, self._own_folder, self._first_span = ui, classroom.folder, span
        self._classroom = classroom if manage else None
        ui.saves_in.add(classroom.folder)
        self._gatherer = Gatherer(sources, classroom)
        self._downloads = Downloads(ui, seed, self._classroom, self.look_again)
        self._tomorrow = Tomorrow(ui, self._downloads, self._classroom, self.look_again)
        self._uploads = Uploads(ui, self._gatherer, self._classroom, self._refresh)
        self._deleted = DeletedLearners(ui, self.look_again)
        self._backup = BackupPanel(ui, self.look_again)
        self._order = TableOrderForm(ui, classroom) if manage else None
        self._open: Summary | None = None
        self._form: FocusForm | None = None
        self._grid: WorkGrid | None = None
        self._grid_title = ""
        self._languages: dict[str, str] = {}
        """Those of the families of learners who are only read."""
        self._tab, key, dates = [*ui.bookmark.split("."), "", ""][:3]
        with suppress(TenDiceError):
            span = Span.from_key(dates) if dates else span
        self._dates = Dates(ui, span, self._refresh)
        self.look_again()
        self._open = next((one for one in self._rows if key == _key_of(one)), None)

    def fits_link(self) -> bool:
        is_plain = self._open is None and self._grid is None and self._dates.span == self._first_span
        return is_plain and self._tab == _FIRST_TAB

    def look_again(self) -> None:
        report = self._gatherer.gather(self._dates.span, self._ui.apart)
        notes = [*self._uploads.problems.values(), *report.problems]
        self._report = replace(
            report, problems=[one.replace(f"{self._own_folder}{os.sep}", "") for one in notes]
        )
        # Those who need help come first, where they are seen without scrolling.
        self._rows = sorted(report.learners, key=lambda learner: need_of(learner).tier != TEACHER)
        self._places = {learner.name: place for place, learner in enumerate(self._rows)}
        if self._open:
            self._open = next((one for one in self._rows if one.name == self._open.name), None)

    def _refresh(self) -> None:
        self.look_again()
        self._ui.announce(findings.overview(self._report))

    def _show(self, tab: str) -> None:
        if self._grid:
            # Paper may have been marked on it.
            self.look_again()
        self._tab, self._open, self._form, self._grid = tab, None, None, None

    def _learner(self, place: int) -> None:
        self._open, self._form = self._rows[place], None
        self._ui.announce(self._open.name)

    def _assignment(self, place: int) -> None:
        task_id, work = [*findings.assignments_of(self._report.learners).items()][place]
        if self._classroom and (assignment := Assignments(self._classroom).find(task_id)):
            self._grid = WorkGrid(self._ui, self._classroom, assignment)
        else:
            learners = (one for one in self._report.learners if task_id in one.work)
            records = {
                Member(_key_of(one), one.name): self._gatherer.records_for(task_id, one) for one in learners
            }
            self._grid = WorkGrid.of_records(self._ui, max(one.task for one in work), records)
        self._grid_title = findings.work_titles(self._report.learners)[task_id]

    def _owners(self) -> Iterator[Learner]:
        """Yield the owner of each file behind the open row, if it is still there. A pupil may have none."""
        assert self._open
        if self._classroom and self._open.key and not self._open.paths:
            yield self._classroom.learner(Member(self._open.key, self._open.name))
        profile = Profile("", self._open.name, Focus())
        yield from (Listed(path, profile).open() for path in self._open.paths if path.exists())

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
        self._show(_FILES)
        self.look_again()

    def _family_language(self, place: int) -> None:
        learner = self._report.learners[place]
        language = parse_language(self._ui.fields.get(f"family{place}"))
        if self._classroom and learner.key:
            remember_language(learner, language)
        else:
            self._languages[learner.name] = language

    def _print_home(self) -> None:
        report = self._report.about([self._open]) if self._open else self._report
        self._downloads.print_home(report, self._languages)

    def _tabs(self) -> dict[str, tuple[str, Callable[[], h.Node]]]:
        learners = self._report.learners
        has_words = bool(findings.languages_of(learners))
        numbers = {
            "class": (_("The class"), self._draw_class),
            "mistakes": (_("Mistakes"), self._draw_mistakes),
            "facts": (_("Facts"), self._draw_facts),
            "tables": (_("Times tables"), lambda: self._draw_map(heat_maps.tables_map(self._rows))),
        }
        tabs: dict[str, tuple[str, Callable[[], h.Node]]] = {
            _FIRST_TAB: (_("Tomorrow"), lambda: self._tomorrow.draw(self._report, self._name)),
            **(numbers if not has_words or any(one.does_numbers for one in learners) else {}),
            **({"words": (_("Words"), self._draw_words)} if has_words else {}),
            "work": (_("Assignments"), self._draw_work),
            "home": (_("For home"), self._draw_home),
        }
        return (tabs if learners else {}) | {_FILES: (_("Files"), self._draw_files)}

    def draw(self) -> h.Node:
        ui, tabs = self._ui, self._tabs()
        self._tab = self._tab if self._tab in tabs or (self._tab and not self._rows) else _FIRST_TAB
        ui.bookmark = f"{self._tab}.{_key_of(self._open) if self._open else ''}.{self._dates.span.key}"
        if self._grid:
            title = h.h2(".td-r-title")[self._grid.masked(self._grid_title)]
            return self._grid.draw(ui.button(_("Back"), self._show, self._tab), title)
        if self._open:
            return self._draw_learner(self._open)
        shown = self._tab if self._rows else _FILES
        buttons = [
            ui.button(title, self._show, tab, aria_pressed=str(tab == shown).lower())
            for tab, (title, _draw) in tabs.items()
        ]
        overview = h.small(".td-r-size")[findings.overview(self._report)] if self._rows else None
        asking = self._uploads.draw_question() or self._dates.draw_form()
        return [
            h.div(".td-r-top")[
                parts.header(
                    [_("Class report"), overview],
                    self._dates.draw_choice() if self._rows else None,
                    ui.button(_("Refresh"), self._refresh, kind="td-quiet"),
                    self._uploads.draw_button(),
                )
            ],
            h.div(".td-row.td-r-tabs")[buttons] if self._rows and not asking else None,
            asking or tabs[shown][1](),
            None if asking or shown == _FILES else self._downloads.draw(self._report),
        ]

    def _name(self, learner: Summary) -> h.Node:
        opens = self._ui.on(self._learner, self._places[learner.name])
        return h.button(".td-r-name", opens, type="button")[learner.name]

    def _draw_map(self, heat_map: heat_maps.HeatMap) -> h.Node:
        table = views.heat_table(heat_map, lambda place: self._name(self._rows[place]))
        # Without an id, the next page would be drawn into this one's box, and open scrolled.
        return h.div(".td-panel.td-r-section.td-r-fill", data_id=heat_map.title)[
            parts.scroller(heat_map.title, table), h.small[heat_map.key]
        ]

    def _draw_findings(self, tab: str, *content: h.Node) -> h.Node:
        return h.div(".td-r-fill", data_id=tab)[parts.scroller(_("Findings"), h.div(".td-stack")[content])]

    def _draw_class(self) -> h.Node:
        learners, problems = self._report.learners, self._report.problems
        note = ngettext("{count} note about the files", "{count} notes about the files", len(problems))
        warning = [h.strong[note.format(count=len(problems))], h.p[problems[:1]]]
        return h.div(".td-r-overview")[
            self._draw_map(heat_maps.operations_map(self._rows)),
            self._draw_findings(
                "class",
                parts.feedback(warning, "problem") if problems else None,
                h.p(".td-panel")[findings.totals(learners)],
                views.section(findings.class_trouble(learners)),
            ),
        ]

    def _draw_mistakes(self) -> h.Node:
        section = views.section(findings.class_mistakes(self._report.learners))
        return self._draw_findings("mistakes", h.div(".td-r-roomy")[section])

    def _draw_facts(self) -> h.Node:
        learners = self._report.learners
        return h.div(".td-r-overview")[
            views.facts(learners) or h.p(".td-panel")[_("No fact has been met yet.")],
            self._draw_findings(
                "facts",
                self._order.draw() if self._order else None,
                views.section(findings.class_facts(learners)),
            ),
        ]

    def _draw_words(self) -> h.Node:
        learners = self._report.learners
        troubles = findings.class_trouble([one for one in learners if one.words])
        sections = map(
            views.section, (findings.class_words(learners), troubles, findings.class_help(learners))
        )
        return h.div(".td-r-overview")[
            self._draw_map(heat_maps.words_map(self._rows)), self._draw_findings("words", sections)
        ]

    def _draw_work(self) -> h.Node:
        work = findings.class_work(self._report.learners)
        rows = [
            h.li[self._ui.button(title, self._assignment, place, kind="td-quiet"), h.span[detail]]
            for place, (title, detail, _joint) in enumerate(work.findings)
        ]
        return self._draw_findings(
            "work", h.div(".td-panel.td-r-section.td-r-work")[h.ul[rows] if rows else h.p[work.otherwise]]
        )

    def _language_choice(self, place: int, label: str) -> h.Node:
        learner = self._report.learners[place]
        chosen = self._languages.get(learner.name) or family_language(learner)
        changed = self._ui.on(self._family_language, place, repeatable=True)
        return parts.select(label, f"family{place}", LANGUAGES, chosen, **changed)

    def _draw_home(self) -> h.Node:
        choices = (self._language_choice(place, one.name) for place, one in enumerate(self._report.learners))
        about = _("A page a child, in the family’s language: what they can do, what comes next, and a game.")
        return self._draw_findings(
            "home",
            h.div(".td-panel.td-stack")[
                h.div(".td-row")[self._ui.button(_("Print pages for home"), self._print_home), h.p[about]],
                h.div(".td-r-families", role="group", aria_label=_("The family’s language"))[choices],
            ],
        )

    def _draw_files(self) -> h.Node:
        welcome = _(
            "Pupils’ own files can be added too. In Practice, they tap “My progress”, then “Download”."
        )
        keeping = (
            _("Each is added to its pupil’s record, and kept.")
            if self._classroom
            else _("Added files are only read. Keep them for next time.")
        )
        return [
            None if self._rows else parts.prompt(_("Nobody has practised here yet.")),
            self._draw_findings(
                _FILES,
                self._deleted.draw(self._report.deleted) if self._classroom else None,
                views.lines(_("About the files"), self._report.problems),
                views.lines(_("Handed in"), self._uploads.kept),
                parts.feedback([welcome, " ", keeping]),
                views.lines(_("Read from"), self._source_names()),
                self._backup.draw() if self._is_backed_up() else None,
            ),
        ]

    def _is_backed_up(self) -> bool:
        return self._classroom is not None and self._own_folder.is_relative_to(self._ui.workspace.shared)

    def _source_names(self) -> list[str]:
        """The paths of the static site are nowhere that a teacher could look."""
        on_site = storage.IN_A_BROWSER
        named = (
            path
            for path in self._gatherer.sources[:20]
            if not (on_site and path.is_relative_to(self._own_folder))
        )
        return [path.name if on_site else str(path) for path in named]

    def _draw_learner(self, learner: Summary) -> h.Node:
        ui = self._ui
        back = ui.button(_("Back to the class"), self._show, self._tab, data_focus=self._form is None)
        title = [h.span(".td-r-title")[learner.name], h.small(".td-r-size")[str(self._report.span)]]
        if self._form:
            return [parts.header(title, back), self._form.draw(_("What should they practise?"))]
        managing = [
            ui.button(_("Set their practice"), self._choose_practice),
            ui.button(_("Delete"), self._delete, kind="td-quiet"),
        ]
        place = [one.name for one in self._report.learners].index(learner.name)
        home = h.div(".td-panel.td-row.td-bottom")[
            self._language_choice(place, _("The family’s language")),
            ui.button(_("Print a page for home"), self._print_home),
        ]
        details = views.details(learner, findings.work_titles(self._report.learners))
        focus = h.p[h.span(".td-chip")[focus_text(learner.focus)]] if learner.focus else None
        return [
            parts.header(title, managing if self._classroom and learner.own else None, back),
            h.div(".td-r-tall")[self._draw_findings("learner", focus, details, home)],
            self._downloads.draw(self._report.about([learner])),
        ]
