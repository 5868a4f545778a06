"""The check itself. The session keeps the time, and the page only says when to look at it."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.learners.runner import Runner
from tendice_edu.locales import _, ngettext, pgettext
from tendice_edu.screens.tables_check.questions import (
    COUNT,
    PAUSE,
    PRACTICE_COUNT,
    SECONDS,
    Answering,
    draw_questions,
)
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

# A key pressed at the last moment is still on its way.
_GRACE = 0.5
_MOST_DIGITS = 3


class Phase(Enum):
    WAITING = auto()
    PAUSE = auto()
    ASKING = auto()
    DONE = auto()


class TablesCheck:
    """The practice questions are from the 1s, which give nothing away, and are not recorded."""

    def __init__(self, ui: Ui, runner: Runner[Answering], chance: Chance) -> None:
        self._ui, self._runner = ui, runner
        self._questions = draw_questions(chance)
        self._run = run = runner.carry_on(ui.bookmark)
        others = () if run else chance.sample(range(2, 10), PRACTICE_COUNT)
        self._practice = [Answering(1, other) for other in others]
        self._phase, self._until, self._typed = Phase.WAITING, 0.0, ""
        if run and not run.at_summary and run.notes["seen"] == run.place:
            # The question was on a screen that has gone, and must not get its time again.
            self._finish("")
        self._phase = Phase.DONE if self._run and self._run.at_summary else Phase.WAITING
        for problem in runner.problems:
            ui.notify(problem)

    @property
    def _asked(self) -> Answering:
        return self._run.working if self._run else self._practice[0]

    def _enter(self, phase: Phase, seconds: float = 0) -> None:
        self._phase, self._until, self._typed = phase, self._ui.now() + seconds, ""
        self._ui.step += 1

    def _start(self) -> None:
        if not (self._run or self._practice):
            self._run = self._runner.start(self._questions, {}, {"seen": -1})
        self._enter(Phase.PAUSE, PAUSE)

    def _tick(self) -> None:
        if self._ui.now() < self._until:
            return
        if self._phase is Phase.PAUSE:
            if self._run:
                self._run.begin(seen=self._run.place)
            self._enter(Phase.ASKING, SECONDS)
            self._ui.announce(self._asked.question)
        elif self._phase is Phase.ASKING:
            # As in the real check, what is in the box counts. Half an answer is none.
            self._finish(self._typed if len(self._typed) >= len(self._asked.answer) else "")

    def _is_in_time(self) -> bool:
        if self._ui.now() <= self._until + _GRACE:
            return True
        self._tick()
        return False

    def _digit(self, digit: int) -> None:
        if self._is_in_time():
            self._typed = str(int(f"{self._typed}{digit}"))[:_MOST_DIGITS]
            self._ui.announce(self._typed)

    def _rub_out(self) -> None:
        if self._is_in_time():
            self._typed = self._typed[:-1]

    def _answer(self) -> None:
        if self._is_in_time() and self._typed:
            self._finish(self._typed)

    def _finish(self, typed: str) -> None:
        if (run := self._run) is None:
            del self._practice[0]
            return self._enter(Phase.PAUSE if self._practice else Phase.WAITING, PAUSE)
        if not run.working.over:
            run.advance(replace(run.working, steps=(typed,)))
        if run.place + 1 < run.total:
            run.open(run.place + 1)
            return self._enter(Phase.PAUSE, PAUSE)
        run.stop(for_good=True)
        self._ui.announce(self._score())
        return self._enter(Phase.DONE)

    def _score(self) -> str:
        assert self._run
        right = self._run.solved
        sentence = ngettext("You got {count} of {total} right.", "You got {count} of {total} right.", right)
        return sentence.format(count=right, total=self._run.total)

    def draw(self) -> h.Node:
        ui, run, learner = self._ui, self._run, self._runner.learner
        ui.bookmark = run.name if run else ""
        title = ui.recorder.task.title if ui.recorder.task else _("Tables check")
        if self._phase in (Phase.PAUSE, Phase.ASKING):
            return [parts.header(title, h.span(".td-chip")[self._place()]), self._draw_question()]
        body = self._draw_result() if self._phase is Phase.DONE else self._draw_waiting()
        return [
            parts.header(title, h.span(".td-chip.td-c-name")[learner.name] if learner else None),
            h.div(".td-panel.td-stack.td-centre.td-tc-words")[body],
        ]

    def _place(self) -> str:
        if self._run:
            return _("Question {number} of {count}").format(number=self._run.place + 1, count=self._run.total)
        number = PRACTICE_COUNT + 1 - len(self._practice)
        return _("Practice question {number} of {count}").format(number=number, count=PRACTICE_COUNT)

    def _draw_waiting(self) -> h.Node:
        if self._run:
            words, label = _("Your answers so far are safe."), _("Carry on")
        elif self._practice:
            words = _("First come {count} questions to practise on. They do not count.")
            words, label = words.format(count=PRACTICE_COUNT), _("Try them")
        else:
            words = _("That was the practice. Now come the {count} questions that count.").format(count=COUNT)
            label = _("Start the check")
        how = _("You have {seconds} seconds for each question. Type your answer, then press Enter.")
        return [
            parts.prompt(words),
            h.p[how.format(seconds=SECONDS)],
            self._ui.button(label, self._start, kind="td-primary td-big", data_focus=True),
        ]

    def _draw_question(self) -> h.Node:
        ui, is_asking = self._ui, self._phase is Phase.ASKING
        left = max(0.0, self._until - ui.now())

        key = partial(ui.button, repeatable=True, disabled=not is_asking)
        digits = [key(digit, self._digit, digit, data_key=digit) for digit in (*range(1, 10), 0)]
        rub_out = key(pgettext("keypad", "Delete"), self._rub_out, kind="td-tc-word", data_key="backspace")
        enter = key(pgettext("keypad", "Enter"), self._answer, kind="td-primary td-tc-word", data_key="enter")
        asked: list[h.Node] = [f"{self._asked.question} = ", h.span(".td-tc-box")[self._typed]]
        return h.div(".td-tc")[
            h.div(".td-pool.td-tc-board")[
                h.span(".td-tc-clock")[parts.countdown(left, True, ui.on(self._tick, repeatable=True))],
                parts.prompt(asked if is_asking else h.span(".td-tc-ready")[_("Get ready…")]),
            ],
            h.div(".td-tc-keys", role="group", aria_label=_("Keypad"))[digits[:9], rub_out, digits[9], enter],
        ]

    def _draw_result(self) -> h.Node:
        assert self._run
        answered = map(self._run.working_at, sorted(self._run.marks) if self._run.shows_solutions else ())
        missed = [h.li(".td-chip")[f"{one.question} = {one.answer}"] for one in answered if not one.solved]
        advice = [h.h3[_("These are the ones to learn next")], h.ul(".td-row.td-centre.td-tc-missed")[missed]]
        return [
            parts.prompt(_("You have finished. Well done!")),
            h.p(".td-maths")[self._score()],
            advice if missed else None,
        ]
