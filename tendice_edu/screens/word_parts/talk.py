"""The talk of a round, the same in both modes: the idea, the guesses, the hint and the proof."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from tendice_edu import markup as h
from tendice_edu.art.words import bulb
from tendice_edu.games.ten_dice import rounds
from tendice_edu.games.ten_dice.recap import entry_for, is_word
from tendice_edu.games.ten_dice.rounds import Guess, Hint, Judge, Record, Refused, Round, Rules, Standing
from tendice_edu.games.ten_dice.starters import starters
from tendice_edu.locales import _, ngettext, pgettext
from tendice_edu.screens.game_screen import GameScreen
from tendice_edu.screens.word_parts.tiles import Dictionary, word_count_text, word_sum
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler
from tendice_edu.words.referee.matches import compare, is_right, lacks_accents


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
    """Draws the forms of a round, and sends their moves. `private` masks what the ideafier types."""

    def __init__(self, screen: GameScreen[Any, Any, Any], dictionary: Dictionary, private: bool) -> None:
        self._screen, self._ui, self._send = screen, screen.ui, screen.send
        self._dictionary, self._private = dictionary, private
        self._rules: Rules = screen.seen.rules
        self._language = self._rules.words.language
        self._ideafier = ""
        # A screen redraws the same few words at every tap, and each takes a search of the list.
        self._entry = lru_cache(maxsize=8)(lambda text, near: entry_for(text, screen.seen.rules.words, near))
        self.refusal: tuple[Any, Refused] | None = None

    def submit(self, move: Any) -> None:
        """Send an idea or a hint. A refused one waits here, unseen, for the players' word."""
        try:
            self._send(move)
        except Refused as refused:
            self.refusal = move, refused
            self._ui.announce(str(refused))

    def _overrule(self) -> None:
        if refusal := self.refusal:
            self._try_again()
            self._send(replace(refusal[0], overruled=True))

    def _try_again(self) -> None:
        self.refusal = None
        self._screen.hold(False)

    def ideafiers(self) -> list[int]:
        """Return those at this device who may have the next idea, with the chosen one first."""
        here = (seat for seat in self._screen.seen.may_have_idea if seat in self._screen.seats)
        return sorted(here, key=lambda seat: str(seat) != self._ideafier)

    def _name_ideafier(self) -> None:
        self._ideafier = self._ui.fields.get("ideafier", "")

    def ideafier_choice(self) -> h.Node:
        names, allowed = self._screen.seen.players, self.ideafiers()
        if len(self._screen.seats) < 2 or not allowed:
            return None
        options = (
            h.option(value=str(seat), selected=seat == allowed[0])[names[seat]] for seat in sorted(allowed)
        )
        change = self._ui.on(self._name_ideafier, repeatable=True)
        return h.label(".td-w-inline")[h.span[_("Whose idea?")], h.select(change, name="ideafier")[options]]

    def draw_refusal(self) -> h.Node:
        assert self.refusal is not None
        sure = self.refusal[1].sure
        question = _("Does the table allow it?") if self._private else _("Is it fair? You decide.")
        advice = _("Keep it secret: whisper it to someone who is not guessing, or trust the player.")
        return [
            parts.prompt(_("That breaks a rule, but it costs nothing.") if sure else question),
            parts.feedback(str(self.refusal[1]), "problem" if sure else "info"),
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
            maxlength=rounds.MOST_LETTERS,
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
            counts = {count: word_count_text(count) for count in range(1, rounds.MOST_IDEA_WORDS + 1)}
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

    def _guess_form(self) -> h.Element:
        if self._rules.paper:
            return self._verdicts(_("The guess is right"), _("The guess is wrong"))
        no_guess = self._ui.button(_("No guess"), self._no_guess, kind="td-quiet")
        return self._form(self._guess, self._field(_("Your guess"), "guess"), _("Guess"), no_guess)

    def _verdicts(self, right: str, wrong: str) -> h.Element:
        return h.div(".td-row")[
            self._ui.button([h.span(aria_hidden="true")["✓"], right], self.judge, 0, kind="td-w-yes"),
            self._ui.button([h.span(aria_hidden="true")["✗"], wrong], self.judge, None, kind="td-w-no"),
        ]

    def _judge_form(self) -> h.Node:
        """The same question for every guess, so that it gives nothing away."""
        advice = _("Another name for exactly the same thing is right. Something like it is wrong.")
        return [
            h.p(".td-soft")[advice, self._rules.strict_accents and [" ", _("Accents count in this game.")]],
            self._verdicts(_("Yes, that is it"), _("No, it is not")),
        ]

    def _hint(self) -> None:
        self.submit(Hint(self._ui.fields.get("hint", "")))

    def _hint_form(self) -> h.Element:
        if self._rules.paper:
            field = self._field(_("Say your hint. You may type it too."), "hint")
        else:
            field = self._field(_("Your hint: one word"), "hint", secret=True)
        return self._form(self._hint, field, _("Give the hint"))

    def reply_form(self, stage: str) -> h.Node:
        """The form for a guess, a verdict or a hint, if that is for this device to give."""
        if not self._screen.may(Guess() if stage == "guessing" and not self._rules.paper else Judge(None)):
            return None
        return {"guessing": self._guess_form, "judging": self._judge_form, "hinting": self._hint_form}[
            stage
        ]()

    def follow(self, seen: Standing) -> None:
        """After a move, clear the dictionary, or open it at the idea that has just been shown."""
        self.refusal, self._ideafier = None, self._ideafier if seen.stage == "claimed" else ""
        current = seen.rounds[-1] if seen.stage == "ended" and seen.rounds else None
        entry = self._entry(current.idea, current.words) if current and current.idea else None
        self._dictionary.show(entry if entry and self._dictionary.meaning(entry) else None)

    def clue(self, current: Round) -> h.Element:
        """The words to join, then the idea or its blanks, the hints and the wrong guesses."""
        tiles = (self._dictionary.tile(entry, f"clue-{place}") for place, entry in enumerate(current.words))
        if current.idea:
            answer = self._word_button(
                self._entry(current.idea, current.words).word, "idea", "td-w-idea", current, bulb()
            )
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
        near = current.words if place == "idea" else (current.idea or "",)
        action = self._dictionary.offer(self._entry(text, near), place)
        return h.button(action, type="button", class_=kind)[face]

    def _record(self) -> None:
        self._send(Record(self._ui.fields.get("paper_idea", "")))

    def proof(self, current: Round) -> h.Node:
        """What there is to add once the idea is shown."""
        if current.idea is None:
            field = self._field(
                _("Show your paper. Type the idea to have it in the recap."), "paper_idea", focus=False
            )
            return self._screen.may(Record("")) and self._form(
                self._record, field, pgettext("a word to a list", "Add")
            )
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

    def starters(self) -> h.Node:
        items = [
            h.li(lang=self._language)[phrase] for phrase in starters(self._language, self._screen.seen.stage)
        ]
        return h.ul(".td-w-starters", aria_label=_("You could say"))[items] if items else None
