"""Giving an answer: a pupil on their own device, or with no learner the teacher, as it is called out."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.learners.class_round import SOURCE, ClassRound, Goes, Idea, Round
from tendice_edu.learners.recording import attempt_of
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Occasion
from tendice_edu.locales import _
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts.board import PuzzleBoard
from tendice_edu.screens.word_parts.tiles import Dictionary, tray
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.languages.text import tidy
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.referee.unsuitable import filtering

MOST_IDEAS = 2
_MOST_GOES = 30
_FEWEST_DICE, _MOST_DICE = 2, 4
_LONGEST_IDEA = 40


@dataclass
class _Go:
    """One try at the pool, as the board sees it."""

    working: Working
    learner: Learner | None
    keep: Callable[[Working], None]
    shows_solutions: bool = False

    def advance(self, working: Working) -> None:
        self.keep(working)
        self.working = working


class NumberForm:
    """Each way is a go of its own, and a question of its own in the pupil's record."""

    def __init__(self, ui: Ui, rounds: ClassRound, played: Round, learner: Learner | None) -> None:
        self._ui, self._rounds, self._played, self._learner = ui, rounds, played, learner
        self._goes: Goes | None = None
        self.follow(played)

    def follow(self, played: Round) -> None:
        """The same person may have answered on another device."""
        self._played = played
        if (goes := self._rounds.goes_of(played, self._learner)) != self._goes:
            self._goes = goes
            self._open(max(len(goes) - 1, 0))

    def _open(self, number: int) -> None:
        goes, puzzle = self._goes or (), self._played.puzzle
        earlier = self._played.workings(goes[:number]) if self._learner else []
        self._found = {way for working in earlier for way in working.found}
        # Hints must lead to a way that is new.
        left = replace(puzzle, answer=tuple(way for way in puzzle.answer if way not in self._found))
        working = Working.replayed(puzzle, goes[number] if goes[number:] else ())
        if working.over and not self._learner:
            return self._open(number + 1)
        self._number, self._since = number, self._ui.now()
        self._go = _Go(replace(working, puzzle=left), self._learner, self._keep)
        self._board = PuzzleBoard(self._ui, self._go, self._way_on)
        return None

    def _keep(self, working: Working) -> None:
        played, learner, number = self._played, self._learner, self._number
        if self._found.intersection(working.found):
            raise TenDiceError(_("You have found that way already. Look for another."))
        goes = (*(self._goes or ())[:number], working.steps)
        if learner:
            self._rounds.answer(played, learner, goes)
            occasion = Occasion(played.record_id(learner, number), SOURCE, self._ui.now() - self._since)
            self._ui.recorder.record(learner, attempt_of(replace(working, puzzle=played.puzzle), occasion))
        else:
            self._rounds.call_out(played, goes)
        self._goes = goes
        if working.over and not learner:
            self._open(number + 1)

    def _another_way(self) -> None:
        self._open(self._number + 1)

    def _way_on(self) -> h.Node:
        working = self._go.working
        if len(working.found) >= len(working.puzzle.answer) or self._number + 1 >= _MOST_GOES:
            return None
        label = _("Find another way") if working.solved else _("Try again")
        return self._ui.button(label, self._another_way, kind="td-primary td-big", data_focus=True)

    def draw(self) -> h.Node:
        return self._board.draw()


class WordForm:
    """Pick some of the dice, and type an idea that joins them."""

    def __init__(self, ui: Ui, rounds: ClassRound, played: Round, learner: Learner | None) -> None:
        self._ui, self._rounds, self._played, self._learner = ui, rounds, played, learner
        self._picked: set[int] = set()
        self.dictionary = Dictionary(
            ui, played.language, played.translations or False, words=played.tray, learner=learner
        )
        if learner is None:
            # The referee loads its tables now, so that the pupils' first answers do not wait for them.
            referee(played.tray[0].word, played.tray, played.language)

    def follow(self, played: Round) -> None:
        self._played = played

    def _pick(self, place: int) -> None:
        self._picked ^= {place}
        self.dictionary.show(self._played.tray[place])

    def _send_idea(self) -> None:
        played, learner = self._played, self._learner
        idea = Idea(tidy(self._ui.fields.get("idea", "")), tuple(sorted(self._picked)))
        key, goes = played.key_of(idea.text), self._rounds.goes_of(played, learner)
        if learner:
            if any(played.key_of(earlier.text) == key for earlier in goes):
                raise TenDiceError(_("You have sent that idea already. Think of another."))
            played = self._rounds.answer(played, learner, (*goes, self._checked(idea)))
            self._ui.recorder.record(learner, played.recall(learner, len(goes), idea))
            self._ui.announce(_("Your idea is sent."))
        elif not idea.dice and (sent := self._rounds.ideas(played).get(key)):
            # Only the teacher's own spelling has been seen.
            self._rounds.judge(played, sent.answer._replace(text=idea.text), approved=True)
        else:
            self._rounds.call_out(played, (*goes, self._checked(idea)))
            self._rounds.judge(played, idea, approved=True)
        self._picked = set()

    def _checked(self, idea: Idea) -> Idea:
        """What the referee only doubts is left to the teacher."""
        played = self._played
        if not _FEWEST_DICE <= len(idea.dice) <= _MOST_DICE:
            raise TenDiceError(_("Tap 2, 3 or 4 words that the idea joins."))
        if len(idea.text) > _LONGEST_IDEA:
            raise TenDiceError(_("That is too long. Use at most {most} letters.").format(most=_LONGEST_IDEA))
        with filtering(self._ui.workspace, played.words):
            ruling = referee(idea.text, [played.tray[place] for place in idea.dice], played.language)
        if ruling.sure and not ruling.ok:
            raise TenDiceError(ruling.message)
        return idea

    def draw_dice(self, joined: set[int] | None = None) -> h.Element:
        """With `joined`, the words that no idea has used are set aside."""

        def tile(die: Die) -> h.Element:
            place = die.number
            action = self._ui.on(self._pick, place, repeatable=True)
            state = "" if joined is None else "td-w-joined" if place in joined else "td-w-aside"
            return self.dictionary.die(die.entry, action, state=state, pressed=place in self._picked)

        return tray([Die(*one) for one in enumerate(self._played.tray)], tile)

    def draw_field(self, label: str, send: str) -> h.Element:
        field = parts.text_field(
            label, "idea", lang=self._played.language, maxlength=_LONGEST_IDEA, autocorrect="off"
        )
        return h.form(".td-row.td-bottom.td-w-form", self._ui.on(self._send_idea))[
            field, h.button(".td-button.td-primary", type="submit")[send], self.dictionary.accent_keys("idea")
        ]


def form_for(ui: Ui, rounds: ClassRound, played: Round, learner: Learner | None) -> NumberForm | WordForm:
    return (WordForm if played.words else NumberForm)(ui, rounds, played, learner)


def word_question() -> h.Element:
    return parts.prompt(_("Tap 2, 3 or 4 of these words, and type an idea that joins them."))


def idea_words(played: Round, idea: Idea) -> h.Element:
    return h.span(lang=played.language)[" + ".join(played.tray[place].word for place in idea.dice)]
