"""The talk of a round, the same in both modes: the idea, the guesses, the hint and the proof."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import htpy as h

from tendice_edu.art.words import bulb
from tendice_edu.locales import _, ngettext, pgettext
from tendice_edu.ui.session import Handler, Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.word_parts.tiles import Dictionary, word_count_text, word_sum
from tendice_edu.words.matching import compare, is_right, lacks_accents
from tendice_edu.words.recap import entry_for, is_word
from tendice_edu.words.rounds import (
    MOST_IDEA_WORDS,
    MOST_LETTERS,
    Guess,
    Hint,
    Judge,
    Record,
    Refused,
    Round,
    Rules,
    Stage,
)
from tendice_edu.words.starters import Moment, starters
from tendice_edu.words.wordlist import Entry

_MOMENTS: dict[Stage, Moment] = {"choosing": "thinking", "guessing": "guessing", "hinting": "hinting"}


@dataclass(frozen=True, slots=True)
class _Refusal:
    move: Any
    message: str
    sure: bool


def judge_prompt(ideafier: str, guess: str) -> str:
    return _("{name}, does “{guess}” count as your idea?").format(name=ideafier, guess=guess)


def round_summary(current: Round) -> str:
    """Return in words what the clue shows."""
    said = [" + ".join(entry.word for entry in current.words) + "."]
    if current.idea:
        said.append(_("The idea was “{idea}”.").format(idea=current.idea))
    else:
        count = current.word_count
        said.append(
            ngettext("The idea has {count} word.", "The idea has {count} words.", count).format(count=count)
        )
        said += [_("Hint: {hint}").format(hint=hint) + "." for hint in current.hints[-1:] if hint]
    return " ".join(said)


class Talk:
    """Draws the forms of a round, and sends their moves. `private` masks what the ideafier types.

    `hold` is told when the game stops for a refusal, and when it goes on.
    """

    def __init__(
        self,
        ui: Ui,
        rules: Rules,
        dictionary: Dictionary,
        send: Callable[[Any], None],
        hold: Callable[[bool], None],
        *,
        private: bool = True,
    ) -> None:
        self._ui, self._rules, self._dictionary = ui, rules, dictionary
        self._send, self._hold, self._private = send, hold, private
        self._language = rules.words.language
        self.refusal: _Refusal | None = None

    def submit(self, move: Any) -> None:
        """Send an idea or a hint. A refused one waits here, unseen, for the table's word."""
        try:
            self._send(move)
        except Refused as refused:
            self.refusal = _Refusal(move, str(refused), refused.sure)
            self._hold(True)
            self._ui.announce(str(refused))

    def _overrule(self) -> None:
        if refusal := self.refusal:
            self._try_again()
            self._send(replace(refusal.move, overruled=True))

    def _try_again(self) -> None:
        self.refusal = None
        self._hold(False)

    def draw_refusal(self) -> h.Node:
        assert self.refusal is not None
        sure = self.refusal.sure
        question = _("Does the table allow it?") if self._private else _("Is it fair? You decide.")
        advice = _("Keep it secret: whisper it to someone who is not guessing, or trust the player.")
        return [
            parts.prompt(_("That breaks a rule, but it costs nothing.") if sure else question),
            parts.feedback(self.refusal.message, "problem" if sure else "info"),
            self._private and not sure and h.p(".td-soft")[advice],
            h.div(".td-row")[
                self._ui.button(_("Try another"), self._try_again, kind="td-primary", data_focus=True),
                self._ui.button(_("Allow it anyway") if sure else _("Allow it"), self._overrule),
            ],
        ]

    def _form(self, handler: Handler, field: h.Node, label: str, *extras: h.Node) -> h.Element:
        submit = h.button(".td-button.td-primary", type="submit")[label]
        return h.form(".td-row.td-bottom.td-w-form", self._ui.on(handler))[field, submit, extras]

    def _field(self, label: str, name: str, *, secret: bool = False, focus: bool = True) -> h.Node:
        masked = secret and self._private
        field = parts.text_field(
            label,
            name,
            class_="td-masked" if masked else None,
            lang=self._language,
            maxlength=MOST_LETTERS,
            autocorrect="off",
            data_focus=focus,
        )
        return [field, masked and parts.peek_button(_("Hold to peek"), name)]

    def typed_idea(self) -> dict[str, Any]:
        """Return the fields of an Idea move, from the form."""
        fields = self._ui.fields
        if not self._rules.paper:
            return {"text": fields.get("idea", "")}
        count = fields.get("word_count", "")
        return {"word_count": int(count) if count.isdecimal() else 0}

    def idea_form(self, handler: Handler) -> h.Element:
        if self._rules.paper:
            counts = {count: word_count_text(count) for count in range(1, MOST_IDEA_WORDS + 1)}
            field: h.Node = parts.select(
                _("The idea on your paper has"), "word_count", counts, 1, data_focus=True
            )
        else:
            field = self._field(_("Your secret idea"), "idea", secret=True)
        return self._form(handler, field, _("Ready"))

    def _guess(self) -> None:
        self._send(Guess((self._ui.fields.get("guess", ""),)))

    def _no_guess(self) -> None:
        self._send(Guess())

    def judge(self, accepted: int | None) -> None:
        self._send(Judge(accepted))

    def guess_form(self) -> h.Element:
        if self._rules.paper:
            return self._verdicts(_("The guess is right"), _("The guess is wrong"))
        no_guess = self._ui.button(_("No guess"), self._no_guess, kind="td-quiet")
        return self._form(self._guess, self._field(_("Your guess"), "guess"), _("Guess"), no_guess)

    def _verdicts(self, right: str, wrong: str) -> h.Element:
        return h.div(".td-row")[
            self._ui.button([h.span(aria_hidden="true")["✓"], right], self.judge, 0, kind="td-w-yes"),
            self._ui.button([h.span(aria_hidden="true")["✗"], wrong], self.judge, None, kind="td-w-no"),
        ]

    def judge_form(self) -> h.Node:
        """The same question for every guess, so that it gives nothing away."""
        advice = _("Another name for exactly the same thing is right. Something like it is wrong.")
        return [
            h.p(".td-soft")[advice, self._rules.strict_accents and [" ", _("Accents count in this game.")]],
            self._verdicts(_("Yes, that is it"), _("No, it is not")),
        ]

    def _hint(self) -> None:
        self.submit(Hint(self._ui.fields.get("hint", "")))

    def hint_form(self) -> h.Element:
        if self._rules.paper:
            field = self._field(_("Say your hint. You may type it too."), "hint")
        else:
            field = self._field(_("Your hint: one word"), "hint", secret=True)
        return self._form(self._hint, field, _("Give the hint"))

    def _revealed(self, current: Round) -> Entry | None:
        """Return the round's idea with its article and meanings, if it is there to be shown."""
        return entry_for(current.idea, self._rules.words, current.words) if current.idea else None

    def explain(self, stage: Stage, rounds: Sequence[Round]) -> None:
        """After a move, clear the dictionary, or open it at the idea that has just been shown."""
        entry = self._revealed(rounds[-1]) if stage == "ended" and rounds else None
        self._dictionary.show(entry if entry and self._dictionary.meaning(entry) else None)

    def clue(self, current: Round) -> h.Element:
        """The words to join, then the idea or its blanks, the hints and the wrong guesses."""
        tiles = (self._dictionary.tile(entry, f"clue-{place}") for place, entry in enumerate(current.words))
        if entry := self._revealed(current):
            answer = self._word_button(entry.word, "idea", "td-w-idea", current, bulb())
        else:
            answer = h.span(".td-w-idea.td-w-unknown")[
                h.span(".td-w-blanks", aria_hidden="true")[(h.i for _word in range(current.word_count))],
                word_count_text(current.word_count),
            ]
        hints = (
            self._word_button(hint, f"hint-{place}", "td-w-hint", current, h.small[_("Hint")])
            for place, hint in enumerate(current.hints)
            if hint
        )
        wrong = (
            h.span(".td-w-wrong")[h.span(".td-hidden")[_("Wrong guess:")], h.s(lang=self._language)[guess]]
            for guess in current.wrong_guesses[-6:]
        )
        return h.div(".td-w-clue")[
            word_sum(tiles, answer), h.div(".td-row.td-centre.td-w-said")[hints, wrong]
        ]

    def _word_button(self, text: str, place: str, kind: str, current: Round, mark: h.Node) -> h.Element:
        face = [mark, " ", h.strong(lang=self._language)[text]]
        if not is_word(text):
            return h.span(class_=kind)[face]
        near = current.words if place == "idea" else [current.idea or ""]
        action = self._dictionary.offer(entry_for(text, self._rules.words, near), place)
        return h.button(action, type="button", class_=kind)[face]

    def _record(self) -> None:
        self._send(Record(self._ui.fields.get("paper_idea", "")))

    def proof(self, current: Round) -> h.Node:
        """What there is to add once the idea is shown."""
        if current.idea is None:
            field = self._field(
                _("Show your paper. Type the idea to have it in the recap."), "paper_idea", focus=False
            )
            return self._form(self._record, field, pgettext("a word to a list", "Add"))
        remark = self._remark(current, current.idea)
        return remark and parts.feedback(remark)

    def _remark(self, current: Round, idea: str) -> str | None:
        right = current.tries[-1].right if current.tries else None
        spelling = _("Look at the spelling: “{idea}”, not “{guess}”.")
        if right and lacks_accents(right, idea, self._language):
            return spelling.format(idea=idea, guess=right)
        if right and not is_right(right, idea, self._language):
            if compare(right, idea, self._language) == "typo" and not self._private:
                return spelling.format(idea=idea, guess=right)
            return _("“{guess}” counts as “{idea}”.").format(idea=idea, guess=right)
        near = [
            guess for guess in current.wrong_guesses if compare(guess, idea, self._language) != "different"
        ]
        return _("“{guess}” was very close.").format(guess=near[-1]) if near and right is None else None

    def starters(self, stage: Stage) -> h.Node:
        phrases = starters(self._language, "explaining") if stage == "ended" else ()
        phrases = starters(self._language, _MOMENTS[stage]) if stage in _MOMENTS else phrases
        items = [h.li(lang=self._language)[phrase] for phrase in phrases]
        return h.ul(".td-w-starters", aria_label=_("You could say"))[items] if items else None
