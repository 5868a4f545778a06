"""“I’m stuck”: a topic, then a word bank, then a look-up from one's own language.

Help shows at one device only, and goes with the next move. Only the bank of hints depends on the secret idea.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from tendice_edu import markup as h
from tendice_edu.games.ten_dice.recap import is_word
from tendice_edu.games.ten_dice.rounds import MOST_LETTERS, Round, Standing
from tendice_edu.games.ten_dice.teammate import used_ideas
from tendice_edu.locales import N_, _, listing
from tendice_edu.screens.game_screen import GameScreen
from tendice_edu.screens.word_parts.talk import Talk
from tendice_edu.screens.word_parts.tiles import Dictionary, speech
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler
from tendice_edu.words.bank import Bank
from tendice_edu.words.languages.names import language_name
from tendice_edu.words.languages.text import WORD_LANGUAGES, tidy
from tendice_edu.words.referee.unsuitable import filtering
from tendice_edu.words.wordlist import Entry

# Records hold these names.
_STEPS = {"topic": N_("Topic"), "bank": N_("Word bank"), "lookup": N_("Look up")}


@dataclass(frozen=True, slots=True)
class _Need:
    """What a player at this device must say now. `moment` tells one try from the next."""

    kind: Literal["idea", "guess", "hint"]
    dice: tuple[Entry, ...]
    moment: tuple[int, int]


class Stuck:
    """`idea_dice` gives the words that this device is about to join, and `play_idea` sends an idea for them.

    `on_help` hears of each step that is taken, so that the round's record can be brought up to date.
    """

    def __init__(
        self,
        screen: GameScreen[Any, Any, Any],
        talk: Talk,
        dictionary: Dictionary,
        idea_dice: Callable[[], Sequence[Entry]],
        play_idea: Callable[[str], object],
        on_help: Callable[[], object],
        *,
        has_bank: bool,
    ) -> None:
        self._screen, self._ui, self._talk, self._dictionary = screen, screen.ui, talk, dictionary
        self._idea_dice, self._play_idea, self._on_help = idea_dice, play_idea, on_help
        self._language: str = screen.seen.rules.words.language
        offered = {"topic": True, "bank": has_bank, "lookup": bool(dictionary.translations)}
        self._steps = [step for step in _STEPS if offered[step]]
        self._taken: dict[tuple[bool, str], None] = {}
        self._open_for: _Need | None = None
        self._step, self._asked = "topic", ""
        self._words: list[Entry] = []
        self._advice = ""

    @cached_property
    def _bank(self) -> Bank:
        return Bank(self._screen.seen.rules.words)

    @property
    def is_open(self) -> bool:
        return self._open_for is not None and self._open_for == self._need()

    @property
    def needed(self) -> bool:
        """Tell whether a player at this device has a word to find."""
        return self._need() is not None

    def _need(self) -> _Need | None:
        seen: Standing = self._screen.seen
        if seen.stage in ("choosing", "claimed"):
            dice = tuple(self._idea_dice())
            return _Need("idea", dice, (len(seen.rounds), 0)) if dice else None
        current = seen.rounds[-1] if seen.rounds else None
        if current and seen.stage == "guessing" and self._talk.here(seen.guessers):
            return _Need("guess", current.words, (len(seen.rounds), len(current.tries)))
        if current and seen.stage == "hinting" and self._talk.here([current.ideafier]):
            return _Need("hint", current.words, (len(seen.rounds), len(current.tries)))
        return None

    def taken_by(self, seat: int, played: Round) -> list[str]:
        """Return the help of this round. At a shared device, the ideafier's is not the guessers'."""
        is_alone = len(self._screen.seats) == 1
        return [step for guessing, step in self._taken if is_alone or guessing == (seat != played.ideafier)]

    def next_round(self) -> None:
        self._taken.clear()

    def easiest(self, choices: Sequence[Sequence[Entry]]) -> int:
        with filtering(self._ui.workspace, self._screen.seen.rules.words):
            return self._bank.easiest(choices, used_ideas(self._screen.seen))

    def get_help(self) -> None:
        self._open_for = self._need()
        if self._open_for:
            self._help("topic")
            self._hold(True)

    def _hold(self, held: bool) -> None:
        # One child who is stuck must not stop the clock at the other devices.
        if not self._talk.is_apart:
            self._screen.hold(held)

    def _close_help(self) -> None:
        self._open_for, self._words, self._asked, self._advice = None, [], "", ""
        self._hold(False)

    def _help(self, step: str) -> None:
        need = self._open_for
        assert need
        self._step, self._asked = step, ""
        with filtering(self._ui.workspace, self._screen.seen.rules.words):
            words = self._banked(need) if step == "bank" or (step == "topic" and need.kind != "hint") else []
            self._advice = self._topic(need, words) if step == "topic" else self._about(need, words)
        self._words = words if step == "bank" else []
        if step == "topic":
            self._ui.announce(self._advice)
        if step != "lookup":
            self._note(step)

    def _note(self, step: str) -> None:
        assert self._open_for
        self._taken[self._open_for.kind == "guess", step] = None
        self._on_help()

    def _banked(self, need: _Need) -> list[Entry]:
        seen: Standing = self._screen.seen
        if need.kind == "idea":
            return self._bank.ideas(need.dice, used_ideas(seen))
        current = seen.rounds[-1]
        hints = [hint for hint in current.hints if is_word(hint)]
        if need.kind == "guess":
            return self._bank.guesses(
                need.dice, used_ideas(seen), current.word_count, hints, current.wrong_guesses
            )
        idea = self._screen.match.view(current.ideafier).rounds[-1].idea
        return self._bank.hints(idea, need.dice, hints) if idea else []

    def _topic(self, need: _Need, words: Sequence[Entry]) -> str:
        if need.kind == "hint":
            return _("What is your idea like? Where do you find it? What does it do? Say one word.")
        if topics := self._bank.topics(words):
            return _("Think about: {topics}").format(topics=" · ".join(topics))
        return _("Think of a thing, a person or a place that goes with every word.")

    def _about(self, need: _Need, words: Sequence[Entry]) -> str:
        if not words:
            return _("I have no words for this one.")
        if need.kind == "guess":
            return _("The likeliest come first. The idea may be another word.")
        if need.kind == "idea" and not self._bank.joins_all(words[0], need.dice):
            return _("These are allowed, but they may not fit every word.")
        return _("The best come first.")

    def _find_word(self) -> None:
        self._asked = tidy(self._ui.fields.get("own_word", ""))[:MOST_LETTERS]
        with filtering(self._ui.workspace, self._screen.seen.rules.words):
            self._words = self._bank.find(self._asked, self._own_languages())
        if self._asked:
            self._note("lookup")
        if self._asked and not self._words:
            self._ui.announce(self._not_found())

    def _own_languages(self) -> list[str]:
        codes = dict.fromkeys([self._dictionary.translations or "", self._ui.voice.language])
        return [code for code in codes if code in WORD_LANGUAGES and code != self._language]

    def _not_found(self) -> str:
        if self._language not in WORD_LANGUAGES or not (known := self._own_languages()):
            return _("I can only find the words of this list, and that is not one of them.")
        if self._dictionary.translations in WORD_LANGUAGES:
            return _("I do not know that word. Try a simpler one.")
        names = listing([language_name(code) for code in known])
        return _("That word is not on this list. I know more words in {language}.").format(language=names)

    def _use_word(self, place: int) -> None:
        assert self._open_for
        kind = self._open_for.kind
        text = self._bank.text(self._words[place], is_hint=kind == "hint")
        self._close_help()
        {"idea": self._play_idea, "guess": self._talk.guess, "hint": self._talk.hint}[kind](text)

    def button(self, handler: Handler, *arguments: int, label: h.Node = None) -> h.Node:
        """The way in. The game's `handler` chooses dice if there are none yet, and calls `get_help`."""
        if self.is_open:
            return None
        return self._ui.button(label or _("I’m stuck"), handler, *arguments, kind="td-w-stuck")

    def _is_watched(self) -> bool:
        """Say whether guessers could see hints. While an idea is chosen, the game's prompt warns them."""
        assert self._open_for
        return self._open_for.kind == "hint" and len(self._screen.seats) > 1

    def draw(self, own_form: Callable[[], h.Node]) -> h.Element:
        """`own_form` is the usual box, in which a player who needed only the topic types."""
        button, after = self._ui.button, self._steps.index(self._step) + 1
        steps = (
            button(
                f"{number}. {_(_STEPS[step])}",
                self._help,
                step,
                aria_pressed=str(step == self._step).lower(),
                data_focus=self._step == "topic" and number == min(after + 1, len(self._steps)),
            )
            for number, step in enumerate(self._steps, 1)
        )
        warning = self._is_watched() and h.strong[_("Everyone else, look away!"), " "]
        if self._step == "topic":
            body: h.Node = [h.p[warning, self._advice], own_form()]
        elif self._step == "bank":
            body = [h.p(".td-soft")[warning, self._advice], self._draw_words()]
        else:
            body = [warning and h.p[warning], self._draw_look_up()]
        return h.div(".td-stack.td-w-help", role="group", aria_label=_("Help"), data_id=self._step)[
            h.div(".td-row")[steps, button(_("Close"), self._close_help, kind="td-quiet")], body
        ]

    def _draw_look_up(self) -> h.Node:
        own = self._dictionary.translations or ""
        field = parts.text_field(
            _("A word in your own language"),
            "own_word",
            self._asked,
            lang=own,
            dir="auto",
            maxlength=MOST_LETTERS,
            data_focus=not self._words,
        )
        return [
            h.form(".td-row.td-bottom.td-w-form", self._ui.on(self._find_word))[
                field,
                h.button(".td-button.td-primary", type="submit")[_("Find")],
                not self._words and self._dictionary.own_keys("own_word"),
            ],
            self._draw_words() if self._words else self._asked and h.p(".td-soft")[self._not_found()],
        ]

    def _draw_words(self) -> h.Element:
        return h.div(".td-w-bank")[(self._draw_word(place, entry) for place, entry in enumerate(self._words))]

    def _draw_word(self, place: int, entry: Entry) -> h.Element:
        """A secret is never spoken. In paper mode a word is only shown, for the player to write or say."""
        assert self._open_for
        text = self._bank.text(entry, is_hint=self._open_for.kind == "hint")
        face = [
            parts.word_picture(self._dictionary.picture(entry)),
            h.span[h.strong(lang=self._language)[text], " ", h.small[self._dictionary.meaning_text(entry)]],
        ]
        if self._screen.seen.rules.paper:
            return h.span[face]
        voice = speech(entry, self._language) if self._open_for.kind == "guess" else {}
        return h.button(self._ui.on(self._use_word, place), voice, type="button", data_focus=not place)[face]
