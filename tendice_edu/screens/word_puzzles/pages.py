"""One set of word puzzles on screen: a warm-up's words, each puzzle in turn, and the summary."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.art.pictures import CREDIT
from tendice_edu.art.words import bulb, cup
from tendice_edu.learners.runner import Mark, Run
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.play import results
from tendice_edu.screens.word_parts.recap import recap_file
from tendice_edu.screens.word_parts.tiles import Dictionary, parse_translations, speech
from tendice_edu.screens.word_puzzles.board import WordBoard, held_back
from tendice_edu.spreadsheets.export import MEDIA_TYPE
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.lists.packs import pack_file_name
from tendice_edu.words.puzzles.puzzle import WARM_UP, WordPuzzle, level_name
from tendice_edu.words.puzzles.working import WordWorking
from tendice_edu.words.wordlist import Entry


class SetPages:
    """`ways_on` draws the buttons that leave the summary. It is told whether the set is over.

    The meanings are in the learner's usual language, unless the set's `is_asked_for`.
    """

    def __init__(
        self,
        ui: Ui,
        run: Run[WordWorking],
        ways_on: Callable[[bool], h.Node],
        *,
        title: str | None = None,
        is_asked_for: bool = False,
    ) -> None:
        self._ui, self.run, self._ways_on, self._title = ui, run, ways_on, title
        puzzles, source = list(map(WordPuzzle.from_code, run.state.codes)), run.state.source
        self._answers, self._language = [puzzle.answer for puzzle in puzzles], puzzles[0].language
        self.is_warm_up = puzzles[0].level == WARM_UP
        self._dictionary = Dictionary(
            ui,
            self._language,
            parse_translations(source["translations"]),
            words=[
                *self._answers,
                *(word for puzzle in puzzles if not puzzle.is_listed for word in puzzle.words),
            ],
            pictures=source.get("pictures") is not False,
            learner=run.learner,
            is_asked_for=is_asked_for,
        )
        self._drafts: dict[int, str] = {}
        self._show()

    @property
    def _is_meeting(self) -> bool:
        return self.is_warm_up and not self.run.notes.get("met")

    def _show(self) -> None:
        run = self.run
        if run.at_summary:
            self._opened = {place: run.working_at(place) for place in sorted(run.state.done)}
            self._ui.announce(self._score())
            return
        self._board = WordBoard(self._ui, run, self._dictionary, self._drafts.pop(run.place, ""))
        if not self._is_meeting:
            self._ui.announce(f"{self._place()}. {self._board.question()}")

    def _ready(self) -> None:
        self.run.begin(met=True)
        self._show()

    def next(self) -> None:
        self.run.open(self.run.first_left() or 0)
        self._show()

    def _finish(self) -> None:
        """The open puzzle keeps its hints and tries, and on this screen whatever was being typed."""
        self._drafts[self.run.place] = self._ui.fields.get("answer", "")
        self.run.stop()
        self._show()

    def _missed_words(self) -> list[Entry]:
        ended = (self._opened[place] for place in sorted(self.run.marks))
        return list({word: None for working in ended for word, lost in working.words().items() if lost})

    def _save_flashcards(self) -> None:
        name = pack_file_name(_("{list} flashcards").format(list=self.run.notes["title"]), ".csv")
        self._ui.download(name, recap_file(self._missed_words(), self._dictionary), MEDIA_TYPE)

    def _place(self) -> str:
        place = _("Word {number} of {total}") if self.is_warm_up else _("Puzzle {number} of {total}")
        return place.format(number=self.run.place + 1, total=self.run.total)

    def _score(self) -> str:
        if not (done := len(self.run.marks)):
            return _("The puzzles are here whenever you are ready.")
        if self.is_warm_up:
            return ngettext("You have met {count} word.", "You have met {count} words.", done).format(
                count=done
            )
        return ngettext(
            "You solved {solved} of {count} puzzle.", "You solved {solved} of {count} puzzles.", done
        ).format(solved=self.run.solved, count=done)

    def draw(self) -> h.Element:
        if self.run.at_summary:
            page, body = "summary", self._draw_summary()
        elif self._is_meeting:
            page, body = "meeting", self._draw_meeting()
        else:
            page, body = f"puzzle-{len(self.run.marks)}-{self.run.working.result}", self._draw_play()
        return h.div(".td-stack.td-w.td-wp", data_id=page)[body]

    def _draw_meeting(self) -> h.Node:
        button, dictionary, title = self._ui.button, self._dictionary, _("Meet the words")
        cards = (
            h.li[
                dictionary.die(word, speech(word, self._language)),
                h.span(".td-wp-gloss")[dictionary.meaning_text(word)],
            ]
            # In the order of the questions, the cards would give the answers away.
            for word in sorted(self._answers, key=lambda word: word.word)
        )
        return [
            parts.header(
                self._title or title,
                dictionary.language_choice(),
                button(_("Finish now"), self._finish, kind="td-quiet"),
            ),
            parts.prompt(_("Look at each word, and say it. Then find it again!")),
            parts.scroller(title, h.ul(".td-wp-cards")[cards]),
            h.div(".td-row.td-centre")[
                button(_("I am ready"), self._ready, kind="td-primary td-big", data_focus=True)
            ],
        ]

    def _draw_play(self) -> h.Node:
        button, run, done = self._ui.button, self.run, len(self.run.marks)
        is_last = done == run.total
        onward = _("Next word") if self.is_warm_up else _("Next puzzle")
        label, action = (_("See the recap"), self._finish) if is_last else (onward, self.next)
        puzzle = run.working.puzzle
        level = level_name(puzzle.level) if puzzle.words or self.is_warm_up else None
        chip = self._place() if self._title else level
        return [
            parts.header(
                self._title or self._place(),
                chip and h.span(".td-chip")[chip],
                not is_last and button(_("Finish now"), self._finish, kind="td-quiet"),
            ),
            parts.progress(done, run.total, self._place()),
            self._board.draw(
                run.working.over
                and h.div(".td-row.td-centre")[
                    button(label, action, kind="td-primary td-big", data_focus=True)
                ]
            ),
        ]

    def _draw_summary(self) -> h.Node:
        run, marks, solved, button = self.run, self.run.marks, _("Your puzzles"), self._ui.button
        can_go_on = run.first_left() is not None and not run.state.closed
        lines = (
            self._draw_line(working, marks.get(place, Mark.OPEN))
            for place, working in self._opened.items()
            if place in marks or can_go_on
        )
        can_save = run.shows_solutions and bool(self._missed_words())
        return [
            h.div(".td-w-banner")[
                cup() if run.solved == run.total else bulb(),
                h.h2(".td-prompt", tabindex="-1")[self._score()],
            ],
            bool(marks) and h.div(".td-wp-tally")[results.tally(marks, run.total)],
            h.div(".td-w-recap")[
                h.div(".td-panel.td-stack")[h.h3[solved], parts.scroller(solved, h.ol(".td-wp-done")[lines])],
                bool(marks)
                and h.div(".td-panel.td-stack")[self._draw_missed() if run.shows_solutions else held_back()],
            ],
            h.div(".td-row")[
                can_go_on and button(_("Carry on"), self.next, kind="td-primary"),
                self._ways_on(not can_go_on),
                can_save and button(_("Save for flashcards"), self._save_flashcards, repeatable=True),
                self._dictionary.has_pictures and h.small(".td-wp-small-print")[_(CREDIT)],
            ],
        ]

    def _draw_line(self, working: WordWorking, mark: Mark) -> h.Element:
        puzzle, is_own = working.puzzle, working.result == "insisted" and bool(working.wrong_tries)
        asked = h.span(lang=puzzle.language)[puzzle.question]
        return h.li[
            results.badge(mark),
            h.span[
                asked if puzzle.words else self._dictionary.meaning_text(puzzle.answer) or puzzle.jumble,
                working.over
                and self.run.shows_solutions
                and [" ➜ ", h.strong(lang=puzzle.language)[h.bdi[puzzle.answer.word]]],
                is_own
                and [" ", h.small[_("Your own answer: {answer}").format(answer=working.wrong_tries[-1])]],
                not working.over and [" ", h.small[_("Kept for you to finish.")]],
            ],
            h.span(".td-hidden")[_(results.MEANINGS[mark])],
        ]

    def _draw_missed(self) -> h.Node:
        rows = [
            h.tr[h.th(scope="row", lang=self._language)[word.word], h.td[self._dictionary.meaning_text(word)]]
            for word in self._missed_words()
        ]
        to_practise = _("Words that will come back")
        return [
            h.h3[to_practise],
            parts.scroller(to_practise, h.table(".td-table")[rows])
            if rows
            else h.p[_("You missed no word in the puzzles that you finished.")],
        ]
