"""The choices that are made before a set of word puzzles."""

from typing import Any

from tendice_edu import markup as h
from tendice_edu.inputs import MAX_NAME_LENGTH, person_name
from tendice_edu.learners.classroom import learner_for
from tendice_edu.learners.coach.words import WordSchedule
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.word_parts.links import says
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.screens.word_puzzles.board import unchecked_note
from tendice_edu.screens.word_puzzles.sets import list_digest
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.puzzles.puzzle import (
    LEVELS,
    MOST_PUZZLES,
    WARM_UP,
    level_name,
    parse_count,
    parse_level,
)
from tendice_edu.words.referee.unsuitable import check_name

_COUNTS = (5, 10, 20)


class SetOptions:
    def __init__(
        self,
        ui: Ui,
        pack: PackChoice,
        level: object,
        count: object,
        learner: object,
        folder: object,
        choices: bool,
        strict_accents: bool,
        pictures: bool,
    ) -> None:
        self._ui, self.pack = ui, pack
        self.level, self.count = parse_level(level), parse_count(count)
        self.choices, self.strict_accents, self.pictures = choices, strict_accents, pictures
        self._counts = {*_COUNTS, self.count}
        self.asks_name = learner is None
        # A name that is typed on a class server is never one of its pupils.
        self.folder = ui.workspace.progress if folder is None else folder
        self.choose_learner(None if learner is None else person_name(learner))

    def choose_learner(self, name: str | None, known: Learner | None = None) -> None:
        workspace, self.name = self._ui.workspace, name
        self.learner = known or learner_for(workspace, name, self.folder)
        if self.learner:
            self._ui.saves_in |= {self.learner.path.parent, self.learner.own}
        self._schedules: dict[str, WordSchedule] = {}

    def schedule(self, *, afresh: bool = False) -> WordSchedule:
        language = self.pack.words.language
        if afresh or language not in self._schedules:
            self._schedules = {language: WordSchedule.of(language, self._ui.workspace, self.learner)}
            for problem in self._schedules[language].problems:
                self._ui.notify(problem)
        return self._schedules[language]

    def source(self) -> dict[str, Any]:
        """Return what tells one set's origin from another's."""
        options = ("level", "count", "choices", "strict_accents", "pictures")
        chosen = {"pack": list_digest(self.pack.words), "translations": self.pack.translations}
        return chosen | {name: getattr(self, name) for name in options}

    def read_options(self) -> None:
        """Take the options from the form."""
        fields = self._ui.fields
        self.level = parse_level(fields.get("level") or None)
        self.count = parse_count(fields.get("count", self.count))
        self.choices, self.strict_accents = "choices" in fields, "strict_accents" in fields
        typed = fields.get("learner", "").strip()
        if self.asks_name and (learner := person_name(typed) if typed else None) != self.name:
            self.choose_learner(learner)

    def check_typed_name(self) -> None:
        """A new name is listed for the next child at this computer."""
        if self.asks_name and self.name and not (self.learner and self.learner.path.exists()):
            check_name(self.name, self._ui.workspace)

    def _greeting(self) -> h.Node:
        words, schedule = self.pack.words, self.schedule()
        due = schedule.due(words)
        missed = sum(map(schedule.is_missed, due))
        back = ngettext(
            "{count} missed word is waiting to come back.",
            "{count} missed words are waiting to come back.",
            missed,
        )
        fading = len(due) - missed
        again = ngettext(
            "{count} word is due for another look.", "{count} words are due for another look.", fading
        )
        is_unchecked = words.language not in WORD_LANGUAGES
        return says(
            h.p[
                _("Meet a few words, then find them again.")
                if self.level == WARM_UP
                else _("Look at the clues and find the word.")
            ],
            is_unchecked and unchecked_note(),
            " ".join(said.format(count=count) for said, count in ((back, missed), (again, fading)) if count),
        )

    def draw(self) -> h.Element:
        change = self._ui.on(self.read_options, repeatable=True)
        levels = {"": _("Easy to hard")} | {str(level): level_name(level) for level in (WARM_UP, *LEVELS)}
        counts, size = {count: str(count) for count in (*self._counts, self.count)}, len(self.pack.words)
        if 0 < size <= MOST_PUZZLES:
            counts[size] = _("All {count} words").format(count=size)
        name = parts.text_field(
            _("Your name, if you share this computer"),
            "learner",
            self.name or "",
            maxlength=MAX_NAME_LENGTH,
            **change,
        )
        return h.div(".td-w-setup")[
            h.div(".td-panel.td-stack")[
                self._greeting(),
                h.div(".td-row.td-bottom.td-w-fields")[
                    parts.select(
                        _("Level"), "level", levels, "" if self.level is None else self.level, **change
                    ),
                    parts.select(_("Puzzles"), "count", dict(sorted(counts.items())), self.count, **change),
                ],
                self.asks_name and name,
                h.div[
                    parts.checkbox(_("Choose among four answers"), "choices", self.choices, **change),
                    parts.checkbox(
                        _("Accents must be right"), "strict_accents", self.strict_accents, **change
                    ),
                ],
            ],
            self.pack.draw(),
        ]
