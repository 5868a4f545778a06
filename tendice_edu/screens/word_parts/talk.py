"""The talk of a round, the same in both modes: the idea, the guesses, the hint and the proof."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tendice_edu import markup as h
from tendice_edu.art.words import bulb
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice import rounds
from tendice_edu.games.ten_dice.recap import entry_for, is_word
from tendice_edu.games.ten_dice.rounds import Guess, Hint, Judge, Record, Refused, Round, Rules, Standing
from tendice_edu.games.ten_dice.starters import starters
from tendice_edu.locales import _, ngettext, pgettext
from tendice_edu.screens.game_screen import GameScreen
from tendice_edu.screens.short_names import short_names
from tendice_edu.screens.word_parts.corrections import Query, draw_query
from tendice_edu.screens.word_parts.tiles import Dictionary, word_count_text, word_sum
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler
from tendice_edu.words.languages.text import count_words
from tendice_edu.words.referee.matches import compare, is_right, lacks_accents
from tendice_edu.words.referee.spelling import check_spelling
from tendice_edu.words.referee.unsuitable import filtering, is_unsuitable

# Another name for the idea may be a little longer, but a guess is no place for a message.
_SPARE_WORDS = 2


def names_of(seen: Standing) -> tuple[str, ...]:
    """Return a short name for each seat. The computer's in solo play has no player."""
    return (*short_names(seen.players), _("Computer"))[: len(seen.seats)]


def either(seen: Standing, seats: Sequence[int]) -> str:
    """Name whoever has acted at a device, which two may share."""
    return " / ".join(names_of(seen)[seat] for seat in seats)


def judge_prompt(seen: Standing, seats: Sequence[int]) -> str:
    """`seats` are those of the device that asks, here and in the games' own wording."""
    ideafier = seen.rounds[-1].ideafier
    if ideafier in seats:
        sentence = _("{name}, does “{guess}” count as your idea?")
    else:
        sentence = _("The guess is “{guess}”. {name} says whether it counts.")
    return sentence.format(name=names_of(seen)[ideafier], guess=" / ".join(seen.waiting))


def _word_count_sentence(count: int) -> str:
    return ngettext("The idea has {count} word.", "The idea has {count} words.", count).format(count=count)


def round_summary(current: Round) -> str:
    """Return in words what the clue shows."""
    said = [" + ".join(entry.word for entry in current.words) + "."]
    if current.idea:
        said.append(_("The idea was “{idea}”.").format(idea=current.idea))
    else:
        said.append(_word_count_sentence(current.word_count))
        said += [_("Hint: {hint}").format(hint=hint) + "." for hint in current.hints[-1:] if hint]
    return " ".join(said)


class Talk:
    """Draws the forms of a round, and sends their moves.

    `is_apart` says that some seats are at other devices. Where a device is shared, secrets are typed masked.
    """

    def __init__(self, screen: GameScreen[Any, Any, Any], dictionary: Dictionary) -> None:
        self._screen, self._ui, self._send = screen, screen.ui, screen.send
        self._dictionary, self._is_shared = dictionary, len(screen.seats) > 1
        self.is_apart = set(screen.seats) != set(screen.match.people)
        self._rules: Rules = screen.seen.rules
        self._language = self._rules.words.language
        self._ideafier = ""
        # A screen redraws the same few words at every tap, and each takes a search of the list.
        self._entry = lru_cache(maxsize=8)(lambda text, near: entry_for(text, screen.seen.rules.words, near))
        self.refusal: tuple[Any, Refused] | Query | None = None
        """What has been typed but not played, because the referee has a question or an objection."""

    def submit(self, move: Any) -> None:
        """Send an idea or a hint, once its spelling is settled."""
        if move.text:
            self._spelt(move.text, lambda text: self._referee(replace(move, text=text)), secret=True)
        else:
            self._referee(move)

    def _spelt(self, text: str, play: Callable[[str], None], *, secret: bool = False) -> None:
        """Play a text, or first ask about its spelling. What the rules will turn down gets their answer."""
        words = self._screen.seen.rules.words
        with filtering(self._ui.workspace, words):
            spelling = check_spelling(text, self._language, words)
            is_refused = len(text) > rounds.MOST_LETTERS or is_unsuitable(text, self._language)
        # Where a guess must have its accents, they are not handed out.
        gives_accents = self._rules.strict_accents and self._screen.seen.stage == "guessing"
        gives_accents &= any(lacks_accents(text, offer, self._language) for offer in spelling.offers[:1])
        if is_refused or gives_accents or not spelling.is_doubted:
            play(text)
        else:
            self.refusal = Query(text, spelling, play, masked=secret and self._is_shared)
            self._ui.announce(self.refusal.question)

    def _settle_spelling(self, place: int | None) -> None:
        if isinstance(query := self.refusal, Query):
            self._try_again()
            query.play(query.typed if place is None else query.spelling.offers[place])

    def _referee(self, move: Any) -> None:
        """A refused move waits here, unseen, for the players' word."""
        try:
            self._send(move)
        except Refused as refused:
            self.refusal = move, refused
            self._ui.announce(str(refused))

    def _overrule(self) -> None:
        if isinstance(refusal := self.refusal, tuple):
            self._try_again()
            self._send(replace(refusal[0], overruled=True))

    def _try_again(self) -> None:
        self.refusal = None
        self._screen.hold(False)

    def ideafiers(self) -> list[int]:
        """Return those at this device who may have the next idea, with the chosen one first."""
        return sorted(
            self.here(self._screen.seen.may_have_idea), key=lambda seat: str(seat) != self._ideafier
        )

    def here(self, seats: Sequence[int]) -> tuple[int, ...]:
        """Return the people in these seats who are at this device."""
        seen: Standing = self._screen.seen
        return seen.people_among(seat for seat in seats if seat in self._screen.seats)

    def own(self, seats: Sequence[int]) -> tuple[int, ...]:
        """Return the `by` of a move that any of these seats may make."""
        return self.here(seats) if self.is_apart else ()

    def keeps_draft(self, seen: Standing) -> bool:
        """Say whether this device has a field for its next guess all through the round."""
        if not self.is_apart or seen.rules.paper or seen.stage not in ("guessing", "judging", "hinting"):
            return False
        return any(seat != seen.rounds[-1].ideafier for seat in self.here(seen.seats))

    def scene(self) -> str:
        """A part of the page that has this id is drawn afresh when it changes."""
        seen = self._screen.seen
        return f"{'round' if self.keeps_draft(seen) else seen.stage}-{type(self.refusal).__name__}"

    def _name_ideafier(self) -> None:
        self._ideafier = self._ui.fields.get("ideafier", "")

    def ideafier_choice(self) -> h.Node:
        names, allowed = names_of(self._screen.seen), self.ideafiers()
        if len(self._screen.seats) < 2 or not allowed:
            return None
        options = (
            h.option(value=str(seat), selected=seat == allowed[0])[names[seat]] for seat in sorted(allowed)
        )
        change = self._ui.on(self._name_ideafier, repeatable=True)
        return h.label(".td-w-inline")[h.span[_("Whose idea?")], h.select(change, name="ideafier")[options]]

    def draw_refusal(self) -> h.Node:
        assert self.refusal is not None
        if isinstance(self.refusal, Query):
            return draw_query(self._ui, self.refusal, self._language, self._settle_spelling, self._try_again)
        sure, seen = self.refusal[1].sure, self._screen.seen
        in_company = len(seen.people_among(seen.seats)) > 1
        question = _("Does the table allow it?") if in_company else _("Is it fair? You decide.")
        advice = _("Keep it secret: whisper it to someone who is not guessing, or trust the player.")
        return [
            parts.prompt(_("That breaks a rule, but it costs nothing.") if sure else question),
            parts.feedback(str(self.refusal[1]), "problem" if sure else "info"),
            in_company and not sure and h.p(".td-soft")[advice],
            h.div(".td-row")[
                self._ui.button(_("Try another"), self._try_again, kind="td-primary", data_focus=True),
                # A player alone at a device cannot speak for the table.
                not (sure and self.is_apart)
                and self._ui.button(_("Allow it anyway") if sure else _("Allow it"), self._overrule),
            ],
        ]

    def _form(self, handler: Handler, field: h.Node, label: str, name: str | None) -> h.Element:
        """`name` is that of the box for a word, which gets the accent keys."""
        keys = name and self._dictionary.accent_keys(name)
        submit = h.button(".td-button.td-primary", type="submit")[label]
        return h.form(".td-row.td-bottom.td-w-form", self._ui.on(handler))[field, submit, keys]

    def _field(self, label: str, name: str, *, secret: bool = False, focus: bool = True) -> h.Node:
        masked = secret and self._is_shared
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
        return self._form(handler, field, _("Ready"), None if self._rules.paper else "idea")

    def _guess(self, *_turn: int) -> None:
        self.guess(self._ui.fields.get("guess", ""))

    def guess(self, text: str) -> None:
        seen = self._screen.seen
        count = seen.rounds[-1].word_count
        if self.is_apart and count_words(text, self._language) > count + _SPARE_WORDS:
            raise TenDiceError(_("That is too long for a guess.") + " " + _word_count_sentence(count))
        self._spelt(text, lambda text: self._send(Guess((text,), self.own(seen.guessers))))

    def _no_guess(self, *_turn: int) -> None:
        self._send(Guess(by=self.own(self._screen.seen.guessers)))

    def judge(self, accepted: int | None) -> None:
        self._send(Judge(accepted))

    def _guess_form(self) -> h.Element:
        seen = self._screen.seen
        is_open = seen.stage == "guessing" and bool(self.here(seen.guessers))
        # The step does not end when another device guesses, so the action names the try that it is for.
        turn = [len(seen.rounds[-1].tries)] if self.is_apart else []
        return h.form(".td-row.td-bottom.td-w-form", self._ui.on(self._guess, *turn) if is_open else {})[
            self._field(_("Your guess") if is_open else _("Get your next guess ready"), "guess"),
            h.button(".td-button.td-primary", type="submit", disabled=not is_open)[_("Guess")],
            self._ui.button(_("No guess"), self._no_guess, *turn, kind="td-quiet", disabled=not is_open),
            self._dictionary.accent_keys("guess"),
        ]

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
        self.hint(self._ui.fields.get("hint", ""))

    def hint(self, text: str) -> None:
        self.submit(Hint(text))

    def _hint_form(self) -> h.Element:
        if self._rules.paper:
            field = self._field(_("Say your hint. You may type it too."), "hint")
        else:
            field = self._field(_("Your hint: one word"), "hint", secret=True)
        return self._form(self._hint, field, _("Give the hint"), "hint")

    def _ideafiers_form(self, stage: str) -> h.Node:
        if stage == "guessing":
            return self._rules.paper and self._verdicts(_("The guess is right"), _("The guess is wrong"))
        return self._judge_form() if stage == "judging" else self._hint_form()

    def _reminder(self, current: Round) -> h.Node:
        """The idea, for an ideafier with a device of their own, or who takes it over from a bot."""
        if not (current.by_bot or (self.is_apart and not self._is_shared)):
            return None
        theirs = self._screen.match.view(current.ideafier).rounds[-1]
        if not theirs.idea or theirs.words != current.words:
            return None
        field = parts.text_field(
            _("Your secret idea"), "secret", theirs.idea, class_="td-masked", readonly=True
        )
        return h.div(".td-row.td-bottom.td-w-form")[field, parts.peek_button(_("Hold to peek"), "secret")]

    def reply_form(self, seen: Standing) -> h.Node:
        """The forms for a guess, a verdict or a hint that are for this device."""
        current = seen.rounds[-1]
        is_guessing = seen.stage == "guessing" and not self._rules.paper and self.here(seen.guessers)
        has_idea = bool(self.here([current.ideafier]))
        # Each keeps its place, so that the browser keeps what is typed in it.
        return [
            h.div(".td-stack.td-w-slot")[
                has_idea and [self._ideafiers_form(seen.stage), self._reminder(current)]
            ],
            h.div(".td-w-slot")[bool(is_guessing or self.keeps_draft(seen)) and self._guess_form()],
        ]

    def last_idea(self, seen: Standing) -> h.Node:
        """Anyone may start the next round, perhaps before the others have read the idea."""
        last = seen.rounds[-1] if self.is_apart and seen.rounds else None
        if not last or not last.idea:
            return None
        words = " + ".join(entry.word for entry in last.words)
        return h.p(".td-soft.td-w-before")[
            _("Last round:"), " ", h.span(lang=self._language)[f"{words} ➜ {last.idea}"]
        ]

    def next_button(self, label: str, roll: Handler) -> h.Element:
        """Among several devices it does not take the focus, or a child who is still typing would press it."""
        return self._ui.button(label, roll, kind="td-primary td-big", data_focus=not self.is_apart)

    def may_go_on(self, seen: Standing) -> bool:
        """An idea on paper is copied at its ideafier's device, so that one starts the next round."""
        last = seen.rounds[-1]
        return bool(self.here(seen.seats if last.idea else [last.ideafier]))

    def follow(self, seen: Standing) -> None:
        """After a move, clear the dictionary, or open it at the idea that has just been shown."""
        is_claimed = seen.stage == "claimed" or seen.claimed_by
        self.refusal, self._ideafier = None, self._ideafier if is_claimed else ""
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
        near = current.words if place == "idea" else (current.idea or "",)
        action = is_word(text) and self._dictionary.offer(self._entry(text, near), place)
        return h.button(action, type="button", class_=kind)[face] if action else h.span(class_=kind)[face]

    def _record(self) -> None:
        self._spelt(self._ui.fields.get("paper_idea", ""), lambda text: self._send(Record(text)))

    def proof(self, current: Round) -> h.Node:
        """What there is to add once the idea is shown."""
        if current.idea is None:
            field = self._field(
                _("Show your paper. Type the idea to have it in the recap."), "paper_idea", focus=False
            )
            return self._screen.may(Record("")) and self._form(
                self._record, field, pgettext("a word to a list", "Add"), "paper_idea"
            )
        remark = self._remark(current, current.idea)
        return remark and parts.feedback(remark)

    def _remark(self, current: Round, idea: str) -> str | None:
        right = current.tries[-1].right if current.tries else None
        spelling = _("Look at the spelling: “{idea}”, not “{guess}”.")
        if right and lacks_accents(right, idea, self._language):
            return spelling.format(idea=idea, guess=right)
        if right and not is_right(right, idea, self._language):
            if compare(right, idea, self._language) == "typo" and current.by_bot:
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
