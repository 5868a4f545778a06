"""What both game screens go through: the set-up, saving, the rules, finishing early and the recap."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import htpy as h

from tendice_edu.art.words import bulb, cup
from tendice_edu.chance import MAX_SEED, seed_or_drawn
from tendice_edu.locales import _, pgettext
from tendice_edu.saves import SaveFormat
from tendice_edu.tables.export import MEDIA_TYPE
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.word_parts.pack_choice import PackChoice
from tendice_edu.widgets.word_parts.recap import recap_file, recap_lists
from tendice_edu.widgets.word_parts.talk import Talk
from tendice_edu.widgets.word_parts.tiles import Dictionary, word_sum, word_tile
from tendice_edu.words.packs import pack_file_name
from tendice_edu.words.recap import recap
from tendice_edu.words.referee import referee
from tendice_edu.words.rounds import Finish, Round, Rules
from tendice_edu.words.text import WORD_LANGUAGES
from tendice_edu.words.wordlist import Entry

Game = TypeVar("Game")


@dataclass(frozen=True, slots=True)
class Ending:
    headline: str
    detail: str
    won: bool
    rounds: Sequence[Round]
    names: Sequence[str]
    other_words: Sequence[Entry]
    seed: int | None


def names_field(label: h.Node, name: str, text: str, change: Attributes) -> h.Element:
    return h.label(".td-field")[
        h.span[label], h.textarea(change, name=name, rows=3, spellcheck="false")[text]
    ]


def typed_names(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


class WordGameScreen(ABC, Generic[Game]):
    """`_options` holds the set-up's tick boxes by name. `_page` is "play", "rules", "finish" or "recap"."""

    _dictionary: Dictionary
    _talk: Talk
    _rules: Rules

    def __init__(
        self, ui: Ui, saves: SaveFormat[Game], choice: PackChoice, options: dict[str, bool], seed: object
    ) -> None:
        self._ui, self._choice, self._options = ui, choice, options
        self._seed = None if seed is None else seed_or_drawn(seed)
        self._game: Game | None = None
        self._page = "play"
        self._saved = parts.SavedGames(ui, saves, self._open)

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def _new_game(self, rules: Rules, seed: int) -> Game: ...

    @abstractmethod
    def _open(self, game: Game) -> None:
        """Show a new or a saved game. It must call `_sit_down`."""

    @abstractmethod
    def _send(self, move: Any) -> None: ...

    @abstractmethod
    def _describe(self, game: Game) -> str: ...

    @abstractmethod
    def _draw_players(self, change: Attributes) -> h.Node: ...

    @abstractmethod
    def _draw_play(self) -> h.Node: ...

    @abstractmethod
    def _how_to_play(self) -> list[str]: ...

    @abstractmethod
    def _ending(self) -> Ending: ...

    def _hold(self, held: bool) -> None:
        """The game stops while a refusal, the rules or a question is shown."""

    def resume_newest(self) -> None:
        if self._saved.offered:
            self._saved.carry_on(0)

    def _sit_down(self, game: Game, rules: Rules, *, private: bool = True) -> None:
        language = rules.words.language
        self._game, self._rules, self._page = game, rules, "play"
        translations = self._choice.translations
        if translations == language and not any(entry.meaning(language) for entry in rules.words):
            translations = False
        self._dictionary = Dictionary(self._ui, language, translations)
        self._talk = Talk(self._ui, rules, self._dictionary, self._send, self._hold, private=private)
        # Asked now, so that its tables are loaded before any clock runs.
        referee("idea", rules.words.entries[:1], language)
        if language not in WORD_LANGUAGES:
            warning = _(
                "In this language I can only compare spellings, so look out for other forms of the words."
            )
            self._ui.notify(warning, "info")

    def _read_setup(self) -> None:
        self._options = {name: name in self._ui.fields for name in self._options}

    def _start(self) -> None:
        self._read_setup()
        self._begin(Rules(self._choice.words, self._options["paper"], self._options["strict_accents"]))

    def _begin(self, rules: Rules) -> None:
        self._open(self._new_game(rules, seed_or_drawn(self._seed)))
        if self._seed is not None:
            self._seed = self._seed % MAX_SEED + 1

    def _to_setup(self) -> None:
        self._game, self._page = None, "play"
        self._saved.look_again()
        self._choice.look_again()

    def _show(self, page: str) -> None:
        if self._game is not None:
            self._hold(page != "play" or self._talk.refusal is not None)
        self._page = page

    def _finish(self) -> None:
        self._send(Finish())
        self._page = "recap"
        self._ui.announce(self._ending().headline)

    def _recap_words(self, ending: Ending) -> list[Entry]:
        return recap(self._rules.words, ending.rounds, ending.other_words)

    def _save_flashcards(self) -> None:
        name = pack_file_name(_("{list} flashcards").format(list=self._rules.words.title), ".csv")
        self._ui.download(name, recap_file(self._recap_words(self._ending()), self._dictionary), MEDIA_TYPE)

    def draw(self) -> h.Node:
        if self._page == "rules":
            body = self._draw_rules()
        elif self._game is None:
            body = self._draw_setup()
        else:
            body = {"play": self._draw_play, "finish": self._draw_finish, "recap": self._draw_recap}[
                self._page
            ]()
        return h.div(".td-stack.td-w", data_id=self._page if self._game else f"setup-{self._page}")[body]

    def _header(self, *extras: h.Node, playing: bool = False) -> h.Element:
        button = self._ui.button
        return parts.header(
            self.title(),
            *extras,
            button(_("How to play"), self._show, "rules", kind="td-quiet"),
            playing and button(_("Finish now"), self._show, "finish", kind="td-quiet"),
        )

    def _option(self, label: str, name: str, change: Attributes) -> h.Element:
        return parts.checkbox(label, name, self._options[name], **change)

    def _shared_options(self, change: Attributes) -> h.Node:
        return [
            self._option(_("Paper mode: ideas are written on paper"), "paper", change),
            self._option(_("Accents must be right"), "strict_accents", change),
        ]

    def _example(self) -> h.Element:
        words = [pgettext("example", "yellow"), pgettext("example", "sky"), pgettext("example", "hot")]
        idea = h.span(".td-w-idea")[bulb(), h.strong[pgettext("example", "sun")]]
        tiles = (word_tile(Entry(word), self._ui.voice.language) for word in words)
        return h.div(".td-w-clue.td-w-example")[word_sum(tiles, idea)]

    def _draw_setup(self) -> h.Node:
        change = self._ui.on(self._read_setup, repeatable=True)
        start = self._ui.button(_("Start"), self._start, kind="td-primary td-big", data_focus=True)
        return [
            self._header(),
            h.div(".td-w-welcome")[self._saved.draw(self._describe) or self._example(), start],
            h.div(".td-w-setup")[
                h.div(".td-panel.td-stack")[self._draw_players(change)], self._choice.draw()
            ],
        ]

    def _draw_rules(self) -> h.Node:
        golden = [
            _("An idea may not contain a dice word, another form of one, or a translation of one."),
            _("A hint is one word. It follows the same rule, and is not part of the idea."),
            _("Each idea is used once, and nobody has two ideas in a row."),
            _("Another name for exactly the same thing is a right guess."),
        ]
        back = self._ui.button(_("Back"), self._show, "play", kind="td-primary", data_focus=True)
        return [
            parts.header(_("How to play"), back),
            self._example(),
            h.div(".td-columns.td-w-rules")[
                h.div(".td-panel")[h.h3[self.title()], h.ol[(h.li[step] for step in self._how_to_play())]],
                h.div(".td-panel")[h.h3[_("Golden rules")], h.ul[(h.li[rule] for rule in golden)]],
            ],
        ]

    def _draw_finish(self) -> h.Node:
        button = self._ui.button
        return [
            parts.header(self.title()),
            h.div(".td-panel.td-stack.td-centre.td-w-question")[
                parts.prompt(_("Has the bell rung?")),
                h.p[_("Finish and see the words you met, or keep this game for another day.")],
                h.div(".td-row.td-centre")[
                    button(_("Finish and see the recap"), self._finish, kind="td-primary"),
                    button(_("Keep it for later"), self._to_setup),
                    button(_("Keep playing"), self._show, "play", data_focus=True),
                ],
            ],
        ]

    def _recap_button(self) -> h.Element:
        return self._ui.button(
            _("See the recap"), self._show, "recap", kind="td-primary td-big", data_focus=True
        )

    def _draw_recap(self) -> h.Node:
        ending, button = self._ending(), self._ui.button
        words = self._recap_words(ending)
        return [
            h.div(".td-w-banner")[
                cup() if ending.won else bulb(),
                h.div[h.h2(".td-prompt", tabindex="-1")[ending.headline], h.p[ending.detail]],
            ],
            recap_lists(ending.rounds, ending.names, words, self._dictionary, self._rules.words.language),
            h.div(".td-row")[
                button(_("New game"), self._to_setup, kind="td-primary"),
                button(_("Save for flashcards"), self._save_flashcards, repeatable=True, disabled=not words),
                h.small[_("Seed: {seed}").format(seed=ending.seed)],
            ],
        ]
