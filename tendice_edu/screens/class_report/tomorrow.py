"""Tomorrow's groups, each with its reasons and the buttons that set or print its work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.report import findings
from tendice_edu.learners.report.groups import CHALLENGE, Group, groups_of
from tendice_edu.learners.report.sources import Gathered
from tendice_edu.learners.report.summary import Summary, tally
from tendice_edu.learners.task_records import by_place, task_records
from tendice_edu.locales import _, listing
from tendice_edu.screens.catalogue import PRACTICE, PUZZLES, WORDS
from tendice_edu.screens.class_parts.setting import set_work
from tendice_edu.screens.class_report.downloads import Downloads
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack
from tendice_edu.words.lists.packs import saved_packs
from tendice_edu.words.wordlist import WordList

_Work = tuple[str, dict[str, str], list[Summary]]
"""An activity, its options, and who is to do it."""


class Tomorrow:
    """Work is set in `classroom`, if there is one, and `on_change` then hears of it."""

    def __init__(
        self, ui: Ui, downloads: Downloads, classroom: Classroom | None, on_change: Callable[[], None]
    ) -> None:
        self._ui, self._downloads, self._classroom, self._on_change = ui, downloads, classroom, on_change
        self._groups: list[Group] = []
        self._until: date | None = None

    def _pack(self, language: str, members: Sequence[Summary]) -> tuple[str, WordList]:
        """Return the list that has the most of the words that they have met. A record names no list."""
        met = {word for member in members for word in member.words[language].memory.traces}
        packs = {name: builtin_pack(name) for name in PACK_NAMES if name.startswith(f"{language}-")}
        packs |= {
            one.path.stem.casefold(): one.words for one in saved_packs(self._ui.workspace.word_packs)[0]
        }
        fitting = [(name, words) for name, words in packs.items() if words.language == language]
        if not fitting:
            raise TenDiceError(
                _("There is no word list in the language “{language}”. Add one under “Word lists”.").format(
                    language=language
                )
            )
        return max(fitting, key=lambda pair: sum(entry.word in met for entry in pair[1]))

    def _work(self, group: Group) -> Iterator[_Work]:
        for focus, members in group.focuses():
            options = {"operation": ",".join(focus.operations), "tables": ",".join(map(str, focus.tables))}
            if group.tier == CHALLENGE:
                yield PUZZLES, {"level": "5"}, members
            else:
                yield PRACTICE, {name: text for name, text in options.items() if text}, members
        for language, members in group.by_language().items():
            yield WORDS, {"pack": self._pack(language, members)[0], "level": "own"}, members

    def _unset(self, group: Group) -> list[_Work]:
        """Return the group's work, each with the pupils who do not have it open and unfinished."""
        assert self._classroom
        stored = [one for one in Assignments(self._classroom).all() if not (one.closed or one.on_paper)]
        unset = []
        for activity, options, members in self._work(group):
            same = [
                one
                for one in stored
                if one.activity == activity and {**one.options, "seed": ""} == {**options, "seed": ""}
            ]
            pupils = [one for one in members if one.key and not any(self._awaits(work, one) for work in same)]
            if pupils:
                unset.append((activity, options, pupils))
        return unset

    def _awaits(self, work: Assignment, pupil: Summary) -> bool:
        assert self._classroom
        key, begun = pupil.key or "", pupil.begun.get(work.id)
        task = work.task_for(key)
        if not work.is_for(key) or (begun and begun.over >= task.total):
            return False
        if self._until is None or self._until >= date.today():
            return True
        # They may have finished it after the report's last day.
        records = task_records(self._classroom, work.id, [Member(key, pupil.name)])[key]
        return tally([*by_place(task, records).values()]).tried < task.total

    def _is_set(self, group: Group) -> bool:
        try:
            return not self._unset(group)
        except TenDiceError:
            return False  # There is no word list, as “Set work” will say.

    def _set_work(self, place: int) -> None:
        assert self._classroom
        said = []
        for activity, options, members in self._unset(self._groups[place]):
            pupils = {member.key: member.name for member in members if member.key}
            workspace, count = self._ui.workspace, self._downloads.count
            made = set_work(workspace, self._classroom, activity, options, count=count, pupils=pupils)
            done = _("“{title}” is set for {names}.")
            said.append(done.format(title=made.title, names=listing([*pupils.values()])))
        self._on_change()
        self._ui.notify(" ".join(said) or _("Work is set"), "good")

    def _print_work(self, place: int) -> None:
        group = self._groups[place]
        if learners := [replace(one, focus=focus) for focus, members in group.focuses() for one in members]:
            self._downloads.print_sheets(learners)
        for language, members in group.by_language().items():
            self._downloads.print_words(members, self._pack(language, members)[1], 1 + group.tier)

    def draw(self, report: Gathered, name: Callable[[Summary], h.Node]) -> h.Node:
        self._groups, self._until = groups_of(report.learners), report.span.until
        cards = (self._card(place, group, name) for place, group in enumerate(self._groups))
        return h.div(".td-r-groups", data_id="tomorrow")[cards]

    def _card(self, place: int, group: Group, name: Callable[[Summary], h.Node]) -> h.Element:
        ui, title = self._ui, findings.group_title(place + 1, group)
        reasons = (
            h.div(".td-r-reason")[h.p[findings.reason(part)], h.div(".td-r-members")[map(name, part.members)]]
            for part in group.parts
        )
        can_set = self._classroom is not None and any(member.key for member in group.members)
        is_set = can_set and self._is_set(group)
        setting = (
            ui.button(
                _("Work is set") if is_set else _("Set work"),
                self._set_work,
                place,
                kind="td-primary",
                disabled=is_set,
            )
            if can_set
            else None
        )
        return h.section(".td-panel.td-r-group", aria_label=title)[
            h.h3[title, " ", h.small[findings.learners_text(len(group.members))]],
            parts.scroller(_("Who, and why"), reasons),
            h.div(".td-row")[setting, ui.button(_("Print sheets"), self._print_work, place)],
        ]
