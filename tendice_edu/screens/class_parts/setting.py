"""Setting work: from an activity and its options to a stored assignment."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tendice_edu.arithmetic.notation import tables_text
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import whole_number
from tendice_edu.learners.assignments import OWN_LEVEL, Assignment, Assignments, Solutions
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.coach.focus import parse_focus
from tendice_edu.learners.coach.mastery import Mastery, mastery_of
from tendice_edu.learners.coach.ratings import level_of
from tendice_edu.learners.coach.words import WordSchedule
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Outcome, Recall
from tendice_edu.locales import _, voice
from tendice_edu.locales.dates import day_text
from tendice_edu.printing.pdf.renderer import MAX_TITLE_LENGTH, parse_title
from tendice_edu.puzzles.generator.batch import exactly
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe, parse_tables
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.screens.catalogue import PRACTICE, PUZZLES, WORDS, Activity, find_assignable
from tendice_edu.screens.play.sets import set_from
from tendice_edu.ui.session import Session
from tendice_edu.words.lists.packs import locate, saved_pack
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace

USUAL_COUNT = 10
MOST = {PUZZLES: 60, PRACTICE: 30, WORDS: 60}
_RECENT_WORDS = 20


def set_work(
    workspace: Workspace,
    classroom: Classroom,
    activity: str,
    options: Mapping[str, str] | None = None,
    *,
    count: object = None,
    codes: Sequence[Any] = (),
    own_codes: Mapping[str, Sequence[Any]] | None = None,
    pupils: Iterable[str] | None = None,
    title: str = "",
    due: date | None = None,
    solutions: Solutions = Solutions.AT_ONCE,
) -> Assignment:
    """Put work on pupils' home pages. `options` are those of a link, and `pupils` are keys, or None for all.

    Questions are dealt from the options, unless `codes`, or each pupil's `own_codes`, give them.
    """
    found, options = find_assignable(activity), {name: text for name, text in (options or {}).items() if text}
    if found.name == WORDS and not (codes or own_codes):
        options = {"pack": usual_word_pack(), "seed": str(seed_or_drawn(None) % 10**9)} | options
    own = {key: _in_order(found, given) for key, given in (own_codes or {}).items() if given}
    pupils = None if pupils is None else tuple(pupils)
    if own and not codes:
        pupils = tuple(key for key in own if pupils is None or key in pupils)
        own = {key: own[key] for key in pupils}
    if pupils == ():
        raise TenDiceError(_("Tick at least one pupil."))
    store = Assignments(classroom)
    title = parse_title(title, store.free_title(usual_title(workspace, found, options), MAX_TITLE_LENGTH))
    work = Assignment(title, found.name, 0, options, pupils, _in_order(found, codes), own, due, solutions)
    if work.codes or own:
        work = replace(work, total=max(map(len, [work.codes, *own.values()])))
    elif found.name in MOST:
        arguments = arguments_of(work, workspace)
        # Without a count, a pack is set whole.
        usual = len(set_from(arguments["puzzles"]).puzzles) if "puzzles" in arguments else USUAL_COUNT
        most = max(usual, MOST[found.name])
        work = replace(work, total=whole_number(count or usual, _("The number of puzzles"), 1, most))
        work = _dealt(work, workspace, classroom, store.members(work))
    else:
        try_out(workspace, found, arguments_of(work, workspace))
        work = replace(work, total=found.questions)
    store.keep(work)
    return work


def try_out(workspace: Workspace, activity: Activity, arguments: Mapping[str, Any]) -> None:
    """Open the activity once, so that options which cannot work are refused before a class meets them."""
    # In a folder of its own, so that the trial leaves the teacher no unfinished set.
    with TemporaryDirectory() as scratch:
        Session(partial(activity.opener(), **arguments), Workspace(workspace.shared, Path(scratch)))


def _dealt(work: Assignment, workspace: Workspace, classroom: Classroom, members: list[Member]) -> Assignment:
    if work.activity == PRACTICE:
        parse_focus(work.options.get("operation"), arguments_of(work, workspace).get("tables"))
        return work
    dealer = Dealer(work, workspace)
    if work.options.get("level") != OWN_LEVEL:
        codes = dealer.deal(None)
        # With a smaller count, the seed would deal other questions.
        options = {
            name: text for name, text in work.options.items() if name != "seed" or len(codes) == work.total
        }
        return replace(work, options=options, codes=codes, total=len(codes))
    # A newcomer's are dealt too, so that options which cannot work are refused even in an empty class.
    dealer.deal(None)
    return replace(work, own_codes={one.key: dealer.deal(classroom.learner(one)) for one in members})


def arguments_of(
    work: Assignment, workspace: Workspace, only: Container[str] | None = None
) -> dict[str, Any]:
    """Return the options as the arguments of the activity's screen."""
    fixed = {name: text for name, text in work.options.items() if (name, text) != ("level", OWN_LEVEL)}
    fixed = {name: text for name, text in fixed.items() if only is None or name in only}
    return find_assignable(work.activity).arguments(fixed, workspace)


class Dealer:
    """Deals an assignment's dice or word puzzles. Pupils of one level get the same dice puzzles."""

    def __init__(self, work: Assignment, workspace: Workspace) -> None:
        self._work, self._workspace, self._arguments = work, workspace, arguments_of(work, workspace)
        self._seed = seed_or_drawn(self._arguments.get("seed"))
        self._is_own = work.options.get("level") == OWN_LEVEL
        self._by_level: dict[int | None, tuple[str, ...]] = {}

    def deal(self, learner: Learner | None) -> tuple[Any, ...]:
        learner = learner if self._is_own else None
        return self._word_puzzles(learner) if self._work.activity == WORDS else self._dice_puzzles(learner)

    def _dice_puzzles(self, learner: Learner | None) -> tuple[str, ...]:
        wishes, total = self._arguments, self._work.total
        if "puzzles" in wishes:
            pack = set_from(wishes["puzzles"]).puzzles
            total = min(total, len(pack))
            return by_kind([pack[place * len(pack) // total] for place in range(total)])
        level = wishes.get("level")
        recipe = parse_recipe(wishes.get("kind"), wishes.get("operation"), level, None, wishes.get("tables"))
        if self._is_own:
            ratings = (mastery_of(learner.journal) if learner else Mastery()).ratings
            level = level_of(ratings.mean(recipe.operations))
            recipe = replace(recipe, levels=(level,))
        if level not in self._by_level:
            self._by_level[level] = self._at_or_below(recipe)
        return self._by_level[level]

    def _at_or_below(self, recipe: Recipe) -> tuple[str, ...]:
        """Some options have few puzzles at a high level, which must not keep one pupil from the work."""
        try:
            return by_kind(exactly(recipe, self._work.total, self._seed))
        except TenDiceError:
            if not self._is_own or recipe.levels == (1,):
                raise
            return self._at_or_below(replace(recipe, levels=(recipe.levels[0] - 1,)))

    def _word_puzzles(self, learner: Learner | None) -> tuple[Any, ...]:
        source = locate(self._arguments.get("pack", usual_word_pack()), self._workspace.word_packs)
        words = source if isinstance(source, WordList) else saved_pack(source)
        level = _word_level(learner, words.language) if learner else self._arguments.get("level")
        deal = WordSchedule.of(words.language, self._workspace, learner).deal if learner else puzzle_set
        try:
            puzzles = deal(words, self._work.total, level, self._seed)
        except TenDiceError:
            if not learner:
                raise
            puzzles = deal(words, self._work.total, None, self._seed)
        return tuple(puzzle.code for puzzle in puzzles)


def _word_level(learner: Learner, language: str) -> int | None:
    """Go by the share of recent word puzzles that were unaided. A newcomer's run from easy to hard."""
    outcomes = [
        one.outcome is Outcome.UNAIDED
        for one in learner.journal.records
        if isinstance(one, Recall) and (one.source, one.topic) == (WORDS, language)
    ][-_RECENT_WORDS:]
    if not outcomes:
        return None
    share = sum(outcomes) / len(outcomes)
    return 1 + (share >= 0.5) + (share >= 0.8)


def _in_order(activity: Activity, codes: Sequence[Any]) -> tuple[Any, ...]:
    return by_kind(list(map(from_code, codes))) if activity.name == PUZZLES else tuple(codes)


def by_kind(puzzles: Sequence[Puzzle]) -> tuple[str, ...]:
    """A sheet brings each kind together, and its numbers must be those of the screen and the grid."""
    kinds = list(dict.fromkeys(puzzle.kind for puzzle in puzzles))
    return tuple(puzzle.code for puzzle in sorted(puzzles, key=lambda puzzle: kinds.index(puzzle.kind)))


def usual_word_pack() -> str:
    return "fr-a1" if voice().language == "en" else "en-a1"


def usual_title(workspace: Workspace, activity: Activity, options: Mapping[str, str]) -> str:
    """Say what it is about. A title shows no level, since pupils see each other's screens."""
    chosen = {
        option.name: option.labels(workspace).get(value, value)
        for option in activity.options
        if (value := options.get(option.name))
    }
    if tables := chosen.get("tables"):
        # The form shows this title while the tables are still being typed.
        with suppress(TenDiceError):
            chosen["tables"] = tables_text(parse_tables(tables))
    today = day_text(date.today())
    about = next((chosen[name] for name in ("pack", "tables", "operation") if name in chosen), today)
    if activity.name == PUZZLES and "pack" in chosen:
        return about[:MAX_TITLE_LENGTH]
    return f"{_(activity.title)} · {about}"[:MAX_TITLE_LENGTH]
