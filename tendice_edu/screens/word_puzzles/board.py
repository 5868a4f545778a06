"""One word puzzle on screen: its dice, its hints, the answer, and the links at the end."""

from tendice_edu import markup as h
from tendice_edu.art.words import bulb
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice.rounds import MOST_LETTERS
from tendice_edu.learners.runner import Run
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.word_grid.solo import link_list, with_meaning
from tendice_edu.screens.word_parts.tiles import Dictionary, word_count_text, word_sum, word_tile
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.answers import other_answers
from tendice_edu.words.puzzles.working import CLUE, FIRST_LETTER, MEANINGS, WordWorking
from tendice_edu.words.referee.matches import is_right
from tendice_edu.words.referee.rulings import unsuitable_ruling
from tendice_edu.words.referee.unsuitable import filtering

_OTHERS_SHOWN = 3
_WRONG_SHOWN = 4


def held_back() -> h.Element:
    return parts.feedback(_("Your teacher has chosen to show the answers later."))


class WordBoard:
    """The open puzzle of a set, as it was left."""

    def __init__(self, ui: Ui, run: Run[WordWorking], dictionary: Dictionary) -> None:
        self._ui, self._run, self.working, self._dictionary = ui, run, run.working, dictionary
        self._choices, self._strict_accents = run.state.source["choices"], run.state.source["strict_accents"]
        self._puzzle, self._language = run.working.puzzle, run.working.puzzle.language
        self._has_meanings = bool(dictionary.meaning(self._puzzle.answer))
        self._typed = ""
        dictionary.show(None)

    def question(self) -> str:
        """Return the puzzle in words, for a screen reader."""
        count = self._puzzle.word_count
        length = ngettext("The idea has {count} word.", "The idea has {count} words.", count)
        return f"{self._puzzle.question}. {'' if self._choices else length.format(count=count)}"

    def _answer(self) -> None:
        text = self._ui.fields.get("answer", "")
        with filtering(self._ui.workspace):
            ruling = unsuitable_ruling(text, self._language)
        if ruling and not is_right(text, self._puzzle.answer.word, self._language):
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
            idea = _("The idea was “{idea}”.").format(idea=self._puzzle.answer.word)
            said = [self._headline(), *([*said, idea] if self._run.shows_solutions else [])]
        self._ui.announce(" ".join(filter(None, said)))

    def _hint(self) -> None:
        self._typed = self._ui.fields.get("answer", "")
        self.working.take_hint()
        self._run.advance(self.working)
        puzzle, step = self._puzzle, self.working.hints
        if step == CLUE:
            said = _("Hint: {hint}").format(hint=puzzle.clue.word(self._language))
        elif step == MEANINGS and self._has_meanings:
            meanings = [f"{word.word} = {self._dictionary.meaning(word)}" for word in puzzle.words]
            said = f"{listing(meanings)}. {self._idea_meaning()}"
        else:
            said = _("The idea starts with “{letters}”.").format(
                letters=puzzle.idea.bare(self._language)[: self._letters()]
            )
        self._ui.announce(said)

    def _letters(self) -> int:
        """Where no meanings can be shown, the last hint is half of the letters."""
        if self.working.hints == MEANINGS and not self._has_meanings:
            return max(2, len(self._puzzle.idea.bare(self._language)) // 2)
        return 1

    def _idea_meaning(self) -> str:
        return _("The idea means “{meaning}”.").format(meaning=self._dictionary.meaning(self._puzzle.answer))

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
        return _("Well done!") if self.working.solved else _("This one will come back later.")

    def draw(self, onward: h.Node) -> h.Node:
        """`onward` is the button that leaves a finished puzzle."""
        if self.working.result:
            links = self._draw_links() if self._run.shows_solutions else held_back()
            return [parts.prompt(self._headline()), self._draw_dice(), links, onward]
        last = self.working.last
        return [
            parts.prompt(_("Which idea goes with all of these words?")),
            self._draw_dice(),
            self._draw_meanings(),
            self._draw_choices() if self._choices else self._draw_form(),
            h.div[
                parts.feedback(last.message, "problem" if last.result == "wrong" else "info")
                if last
                else None
            ],
            self._draw_help(),
        ]

    def _draw_dice(self) -> h.Element:
        working, language = self.working, self._language
        tiles = (
            word_tile(
                word, language, None if working.result else self._ui.on(self._look_up, place, repeatable=True)
            )
            for place, word in enumerate(self._puzzle.words)
        )
        clue = self._puzzle.clue.entry(language)
        hint = (
            working.hints >= CLUE
            and h.button(".td-w-hint", self._dictionary.offer(clue, "clue"), type="button")[
                h.small[_("Hint")], " ", h.strong(lang=language)[clue.word]
            ]
        )
        wrong = (
            h.span(".td-w-wrong")[h.span(".td-hidden")[_("Wrong guess:")], h.s(lang=language)[text]]
            for text in ([] if self._choices else working.wrong_tries[-_WRONG_SHOWN:])
        )
        return h.div(".td-w-clue")[
            word_sum(tiles, self._draw_idea()),
            not working.result and h.div(".td-row.td-centre.td-w-said")[hint, wrong],
        ]

    def _draw_idea(self) -> h.Element:
        puzzle = self._puzzle
        if self.working.result and self._run.shows_solutions:
            return h.span(".td-w-idea")[bulb(), h.strong(lang=self._language)[puzzle.answer.word]]
        if self.working.hints >= FIRST_LETTER:
            return h.span(".td-w-idea.td-w-unknown.td-wp-outline")[puzzle.outline(self._letters())]
        # Among four choices, the number of words could give the answer away.
        count = 1 if self._choices else puzzle.word_count
        return h.span(".td-w-idea.td-w-unknown")[
            h.span(".td-w-blanks", aria_hidden="true")[(h.i for _word in range(count))],
            not self._choices and word_count_text(count),
        ]

    def _draw_meanings(self) -> h.Node:
        if self.working.hints < MEANINGS or not self._has_meanings:
            return self._dictionary.draw()
        words = [*self._puzzle.words, self._puzzle.clue.entry(self._language)]
        return h.p(".td-w-meaning.td-wp-meanings")[
            (with_meaning(word, self._language, self._dictionary) for word in words),
            h.strong[self._idea_meaning()],
        ]

    def _draw_form(self) -> h.Element:
        field = parts.text_field(
            _("Your guess"),
            "answer",
            self._typed,
            lang=self._language,
            maxlength=MOST_LETTERS,
            autocorrect="off",
            data_focus=True,
        )
        submit = h.button(".td-button.td-primary", type="submit")[_("Guess")]
        return h.form(".td-row.td-bottom.td-w-form", self._ui.on(self._answer))[field, submit]

    def _draw_choices(self) -> h.Element:
        def choice(place: int, text: str) -> h.Element:
            tried = text in self.working.wrong_tries
            label = h.s[text] if tried else text
            return self._ui.button(
                label, self._choose, place, kind="td-big", disabled=tried, lang=self._language
            )

        texts = (concept.word(self._language) for concept in self._puzzle.choices)
        return h.div(".td-wp-choices")[(choice(place, text) for place, text in enumerate(texts))]

    def _draw_help(self) -> h.Element:
        steps = [
            _("Give me a clue"),
            _("Show the first letter"),
            _("Show the meanings") if self._has_meanings else _("Show more letters"),
        ]
        button, taken, last = self._ui.button, self.working.hints, self.working.last
        give_up = _("Show the answer") if self._run.shows_solutions else _("I don’t know")
        turned_down = not self._choices and last is not None and last.result == "wrong"
        return h.div(".td-row")[
            taken < len(steps) and button(steps[taken], self._hint),
            button(give_up, self._give_up, kind="td-quiet"),
            turned_down and button(_("I think my answer fits"), self._insist, kind="td-quiet"),
        ]

    def _draw_links(self) -> h.Node:
        puzzle, last = self._puzzle, self.working.last
        others = [idea.word(self._language) for idea in other_answers(puzzle)[:_OTHERS_SHOWN]]
        return [
            parts.feedback(last.message, "good") if last and last.message else None,
            link_list(puzzle.words, puzzle.answer, self._language, self._dictionary),
            bool(others) and h.p(".td-soft")[_("Also right: {answers}").format(answers=", ".join(others))],
        ]
