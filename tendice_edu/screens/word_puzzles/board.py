"""One word puzzle on screen: its dice or its meaning, its hints, the answer, and the links at the end."""

from tendice_edu import markup as h
from tendice_edu.art.words import bulb
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice.rounds import MOST_LETTERS
from tendice_edu.learners.runner import Run
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.word_parts.links import link_list, with_meaning
from tendice_edu.screens.word_parts.tiles import Dictionary, speech, word_count_text, word_sum
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.puzzles.answers import other_answers
from tendice_edu.words.puzzles.puzzle import WARM_UP
from tendice_edu.words.puzzles.working import WordWorking
from tendice_edu.words.referee.matches import is_right
from tendice_edu.words.referee.rulings import unsuitable_ruling
from tendice_edu.words.referee.unsuitable import filtering
from tendice_edu.words.wordlist import Entry

_OTHERS_SHOWN = 3
_WRONG_SHOWN = 4


def held_back() -> h.Element:
    return parts.feedback(_("Your teacher has chosen to show the answers later."))


def unchecked_note() -> str:
    return _(
        "In this language I only compare your answer with the list. I cannot check other words, or grammar."
    )


class WordBoard:
    """The open puzzle of a set, as it was left. `typed` is an answer that was not sent."""

    def __init__(self, ui: Ui, run: Run[WordWorking], dictionary: Dictionary, typed: str = "") -> None:
        self._ui, self._run, self.working, self._dictionary = ui, run, run.working, dictionary
        self._puzzle, self._language = run.working.puzzle, run.working.puzzle.language
        self._choices = run.state.source["choices"] or self._puzzle.level == WARM_UP
        self._strict_accents, self._typed = run.state.source["strict_accents"], typed
        self._clue = self._puzzle.clue.entry(self._language) if self._puzzle.clue else None
        dictionary.show(None)

    @property
    def _meaning(self) -> str | None:
        return self._dictionary.meaning(self._puzzle.answer)

    def question(self) -> str:
        """Return the puzzle in words, for a screen reader."""
        puzzle, count = self._puzzle, self._puzzle.word_count
        if not puzzle.words:
            return f"{self._prompt()} {self._meaning or puzzle.jumble}"
        length = ngettext("The idea has {count} word.", "The idea has {count} words.", count)
        return f"{puzzle.question}. {'' if self._choices else length.format(count=count)}"

    def _prompt(self) -> str:
        if not self._puzzle.words:
            return _("Which word means this?") if self._meaning else _("Which word do these letters make?")
        if self._puzzle.is_listed:
            return _("Which word from your list goes with all of these?")
        return _("Which idea goes with all of these words?")

    def _answer(self) -> None:
        text, puzzle = self._ui.fields.get("answer", ""), self._puzzle
        with filtering(self._ui.workspace):
            ruling = unsuitable_ruling(text, self._language)
        listed = (puzzle.answer.word, *puzzle.twins, *puzzle.lookalikes)
        if ruling and not any(is_right(text, word, self._language) for word in listed):
            raise TenDiceError(ruling.message)
        self.working.answer(text, strict_accents=self._strict_accents)
        # An answer that only needs mending stays in its box.
        self._typed = text if self.working.last and self.working.last.result == "again" else ""
        self._moved()

    def _choose(self, place: int) -> None:
        self.working.choose(self._puzzle.choices[place])
        self._moved()

    def _insist(self) -> None:
        self.working.insist()
        self._moved()

    def _give_up(self) -> None:
        self.working.give_up()
        self._moved()

    def _moved(self) -> None:
        working = self.working
        self._run.advance(working)
        said = [working.last.message if working.last else ""]
        if working.result:
            answer = _("The answer was “{idea}”.").format(idea=self._puzzle.answer.word)
            said = [self._headline(), *([*said, answer] if self._shows_answer else [])]
        self._ui.announce(" ".join(filter(None, said)))

    @property
    def _shows_answer(self) -> bool:
        """A misspelling is never left without its correction, even where answers are held back."""
        return self.working.over and (self._run.shows_solutions or self.working.result == "corrected")

    def _hint(self) -> None:
        self._typed = self._ui.fields.get("answer", "")
        self.working.take_hint()
        self._run.advance(self.working)
        if self._shows_meanings:
            meanings = [f"{word.word} = {self._dictionary.meaning(word)}" for word in self._puzzle.words]
            said = f"{listing(meanings)}. {_('The idea means:')} {self._meaning}"
        elif self._clue and not self._letters:
            said = _("Hint: {hint}").format(hint=self._clue.word)
        else:
            letters = "".join(self._puzzle.letters[: self._letters])
            said = _("The answer starts with “{letters}”.").format(letters=letters)
        self._ui.announce(said)

    @property
    def _ends_in_meanings(self) -> bool:
        """Where the meaning is the question, or there is none, the last hint is half of the letters."""
        return bool(self._puzzle.words and self._meaning)

    @property
    def _shows_meanings(self) -> bool:
        return self._ends_in_meanings and self.working.hints_left <= 0

    @property
    def _letters(self) -> int:
        if self.working.hints_left <= 0 and not self._ends_in_meanings:
            return max(2, len(self._puzzle.letters) // 2)
        return int(self.working.hints_left <= 1)

    def _look_up(self, place: int) -> None:
        word = self._puzzle.words[place]
        if self._dictionary.meaning(word):
            self.working.looked_up.add(word)
            self._run.advance(self.working)
        self._dictionary.show(word)

    def _headline(self) -> str:
        if self.working.result == "insisted":
            if not self._run.shows_solutions:
                return _("Your answer is kept for your teacher to see.")
            return _("You decide! I was thinking of “{idea}”.").format(idea=self._puzzle.answer.word)
        if self.working.result == "corrected":
            return _("That is the word, but look at how it is written.")
        return _("Well done!") if self.working.solved else _("This one will come back later.")

    def draw(self, onward: h.Node) -> h.Node:
        """`onward` is the button that leaves a finished puzzle."""
        if self.working.result:
            links = self._draw_links() if self._shows_answer else held_back()
            return [parts.prompt(self._headline()), self._draw_question(), links, onward]
        last = self.working.last
        return [
            parts.prompt(self._prompt()),
            self._draw_question(),
            self._draw_meanings(),
            self._draw_choices() if self._choices else self._draw_form(),
            h.div[
                parts.feedback(last.message, "problem" if last.result == "wrong" else "info")
                if last
                else None
            ],
            self._draw_help(),
            not self._choices and self._language not in WORD_LANGUAGES and h.small[unchecked_note()],
        ]

    def _draw_question(self) -> h.Element:
        working, language = self.working, self._language
        hint = (
            working.hints > 0
            and self._clue is not None
            and h.button(".td-w-hint", self._dictionary.offer(self._clue, "clue"), type="button")[
                h.small[_("Hint")], " ", h.strong(lang=language)[self._clue.word]
            ]
        )
        wrong = (
            h.span(".td-w-wrong")[h.span(".td-hidden")[_("Wrong guess:")], h.s(lang=language)[text]]
            for text in ([] if self._choices else working.wrong_tries[-_WRONG_SHOWN:])
        )
        terms = [self._draw_die(*pair) for pair in enumerate(self._puzzle.words)] or [self._draw_cue()]
        return h.div(".td-w-clue")[
            word_sum(terms, self._draw_answer()),
            not working.result and h.div(".td-row.td-centre.td-w-said")[hint, wrong],
        ]

    def _draw_die(self, place: int, word: Entry) -> h.Element:
        """The dice that lead to a list's word may be new to the learner, so their meanings are given."""
        is_given = self._puzzle.is_listed and not self.working.result
        if self.working.result or is_given:
            die = self._dictionary.die(word, speech(word, self._language))
        else:
            die = self._dictionary.die(word, self._ui.on(self._look_up, place, repeatable=True))
        meaning = is_given and self._dictionary.meaning_text(word)
        return h.div(".td-wp-glossed")[die, h.span(".td-wp-gloss")[meaning]] if meaning else die

    def _draw_cue(self) -> h.Element:
        answer = self._puzzle.answer
        text = self._dictionary.meaning_text(answer) or h.bdi(lang=self._language)[self._puzzle.jumble]
        return h.div(".td-wp-cue")[parts.word_picture(self._dictionary.picture(answer)), text]

    def _draw_answer(self) -> h.Element:
        puzzle = self._puzzle
        if self._shows_answer:
            return h.button(".td-w-idea", speech(puzzle.answer, self._language), type="button")[
                bool(puzzle.words)
                and (parts.word_picture(self._dictionary.picture(puzzle.answer)) or bulb()),
                h.strong(lang=self._language, dir="auto")[puzzle.answer.word],
            ]
        if self._letters:
            return h.span(".td-w-idea.td-w-unknown.td-wp-outline", dir="auto")[puzzle.outline(self._letters)]
        # Among four choices, the number of words could give the answer away.
        count = 1 if self._choices else puzzle.word_count
        return h.span(".td-w-idea.td-w-unknown")[
            h.span(".td-w-blanks", aria_hidden="true")[(h.i for _word in range(count))],
            not self._choices and word_count_text(count),
        ]

    def _draw_meanings(self) -> h.Node:
        puzzle, dictionary = self._puzzle, self._dictionary
        if self._shows_meanings and self._clue:
            words = [self._clue] if puzzle.is_listed else [*puzzle.words, self._clue]
            return h.p(".td-w-meaning.td-wp-meanings")[
                (with_meaning(word, self._language, dictionary) for word in words),
                h.strong[_("The idea means:"), " ", dictionary.meaning_text(puzzle.answer)],
            ]
        return dictionary.draw() if self._has_a_word_to_tap else None

    @property
    def _has_a_word_to_tap(self) -> bool:
        return not self._puzzle.is_listed or bool(self._clue and self.working.hints)

    def _draw_form(self) -> h.Element:
        field = parts.text_field(
            _("Your guess"),
            "answer",
            self._typed,
            lang=self._language,
            dir="auto",
            maxlength=MOST_LETTERS,
            autocorrect="off",
            data_focus=True,
        )
        submit = h.button(".td-button.td-primary", type="submit")[_("Guess")]
        return h.form(".td-row.td-bottom.td-w-form", self._ui.on(self._answer))[
            field, submit, self._dictionary.accent_keys("answer")
        ]

    def _draw_choices(self) -> h.Element:
        def choice(place: int, text: str) -> h.Element:
            tried = text in self.working.wrong_tries
            label, spoken = h.bdi[h.s[text] if tried else text], speech(Entry(text), self._language)
            return self._ui.button(
                label, self._choose, place, kind="td-big", disabled=tried, lang=self._language, **spoken
            )

        return h.div(".td-wp-choices")[(choice(*pair) for pair in enumerate(self._puzzle.choices))]

    def _draw_help(self) -> h.Element:
        steps = [
            _("Show the meanings") if self._ends_in_meanings else _("Show more letters"),
            _("Show the first letter"),
            _("Give me a clue"),
        ]
        button, left, last = self._ui.button, self.working.hints_left, self.working.last
        give_up = _("Show the answer") if self._run.shows_solutions else _("I don’t know")
        turned_down = not self._choices and last is not None and last.result == "wrong"
        return h.div(".td-row")[
            left > 0 and button(steps[left - 1], self._hint),
            button(give_up, self._give_up, kind="td-quiet"),
            turned_down and button(_("I think my answer fits"), self._insist, kind="td-quiet"),
            not self._has_a_word_to_tap and self._dictionary.language_choice(),
        ]

    def _draw_links(self) -> h.Node:
        puzzle, last = self._puzzle, self.working.last
        others = other_answers(puzzle)[:_OTHERS_SHOWN] if self._run.shows_solutions else []
        tone = "info" if self.working.result == "corrected" else "good"
        return [
            parts.feedback(last.message, tone) if last and last.message else None,
            bool(puzzle.words) and link_list(puzzle.words, puzzle.answer, self._language, self._dictionary),
            bool(others) and h.p(".td-soft")[_("Also right: {answers}").format(answers=", ".join(others))],
        ]
