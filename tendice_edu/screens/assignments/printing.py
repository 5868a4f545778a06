"""An assignment on paper: a named sheet for each pupil, or slips with its link."""

from collections.abc import Callable
from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.coach.focus import parse_focus
from tendice_edu.learners.coach.tutor import Tutor
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales.dates import day_text
from tendice_edu.printing.kits.word_puzzles import Look, named_word_sheets
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.work_slips import work_slips
from tendice_edu.printing.worksheets.style import parse_style
from tendice_edu.printing.worksheets.worksheet import personal_sheets
from tendice_edu.puzzles.puzzle import from_code
from tendice_edu.screens.catalogue import PRACTICE, WORDS
from tendice_edu.screens.class_parts.address import class_address
from tendice_edu.screens.class_parts.setting import MOST, Dealer, arguments_of, by_kind
from tendice_edu.screens.word_parts.tiles import parse_translations
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tendice_edu.workspace import Workspace


def printed(ui: Ui, classroom: Classroom, work: Assignment, link: str | None) -> Printout:
    """Questions that are dealt for the sheets are remembered, so that the sheets can be marked."""
    store = Assignments(classroom)
    members = store.members(work)
    if work.activity not in MOST:
        return work_slips(
            work.title, [one.name for one in members], link, day_text(work.due) if work.due else None
        )
    deal = _dealing(work, ui.workspace)
    if lacking := [one for one in members if not work.codes_for(one.key)]:
        work = store.add_codes(work.id, {one.key: deal(classroom.learner(one)) for one in lacking})
    sheets = [(one.name, work.codes_for(one.key) or deal(None)) for one in members or [Member("", "")]]
    if work.activity == WORDS:
        options = arguments_of(work, ui.workspace, only=("translations", "choices", "pictures"))
        puzzles = [(name, list(map(WordPuzzle.from_code, codes))) for name, codes in sheets]
        meanings = options.get("translations") and parse_translations(options["translations"])
        look = Look(bool(options.get("choices")), meanings or None, options.get("pictures") is not False)
        return named_word_sheets(puzzles, work.title, look)
    # A puzzle's code would open it on a screen, with the solution that the teacher may be holding back.
    style = parse_style(work.title, None, "answers", False, False, False, class_address(ui))
    return personal_sheets([(name, list(map(from_code, codes))) for name, codes in sheets], style)


def _dealing(work: Assignment, workspace: Workspace) -> Callable[[Learner | None], tuple[Any, ...]]:
    def coached(learner: Learner | None) -> tuple[str, ...]:
        if learner is None:
            return Dealer(work, workspace).deal(None)
        options = arguments_of(work, workspace)
        focus = parse_focus(options.get("operation"), options.get("tables"))
        tutor = Tutor(learner.journal, seed_or_drawn(None), focus)
        return by_kind([tutor.next_puzzle() for _place in range(work.total)])

    return coached if work.activity == PRACTICE else lambda learner: Dealer(work, workspace).deal(learner)
