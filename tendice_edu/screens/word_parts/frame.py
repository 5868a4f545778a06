"""What both 10 Dice screens add to a game's: the words, the rules, finishing early and the recap."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

from tendice_edu import markup as h
from tendice_edu.art.pictures import CREDIT
from tendice_edu.art.words import bulb, cup
from tendice_edu.chance import MAX_SEED
from tendice_edu.games.ten_dice.recap import recap
from tendice_edu.games.ten_dice.rounds import Finish, Game, Rules, Standing
from tendice_edu.inputs import person_name
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.learners.store.class_file import class_beside
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.names import name_key
from tendice_edu.locales import N_, _, listing, voice
from tendice_edu.screens.game_screen import GameScreen
from tendice_edu.screens.word_parts import recalls
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.screens.word_parts.recap import recap_file, recap_lists
from tendice_edu.screens.word_parts.stuck import Stuck
from tendice_edu.screens.word_parts.talk import Talk, names_of
from tendice_edu.screens.word_parts.tiles import Dictionary, example
from tendice_edu.spreadsheets.export import MEDIA_TYPE
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes
from tendice_edu.words.lists.packs import is_from, pack_file_name
from tendice_edu.words.referee.rulings import not_checked, referee
from tendice_edu.words.referee.spelling import check_spelling
from tendice_edu.words.referee.unsuitable import check_name, filtering
from tendice_edu.words.wordlist import Entry

View = TypeVar("View", bound=Standing)

_HELPS = {"pictures": N_("Pictures"), "word_bank": N_("Word bank")}


@dataclass(frozen=True, slots=True)
class Ending:
    headline: str
    detail: str
    won: bool
    other_words: Sequence[Entry]
    seed: int | None


class Practice(Protocol):
    """Word puzzles before or after a game. They are made of these parts, and so are passed in."""

    def warm_up(self, choice: PackChoice, learners: Collection[Learner], pictures: bool) -> None: ...

    def practise(
        self, rules: Rules, met: Sequence[Entry], learners: Collection[Learner], dictionary: Dictionary
    ) -> None: ...

    def draw(self) -> h.Node: ...


def names_field(label: h.Node, name: str, text: str, change: Attributes) -> h.Element:
    return h.label(".td-field")[
        h.span[label], h.textarea(change, name=name, rows=3, spellcheck="false")[text]
    ]


def typed_names(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


class WordGameScreen(GameScreen[Game, Any, View]):
    """`_options` holds the set-up's tick boxes by name. Its own pages are "finish" and "recap".

    A help that is `_withheld` was turned off by the teacher's argument or link, and cannot be ticked again.
    """

    practice: Practice
    _choice: PackChoice
    _options: dict[str, bool]

    @abstractmethod
    def _deal(self, rules: Rules, seed: int) -> Game: ...

    @abstractmethod
    def _typed_players(self) -> list[str]: ...

    @abstractmethod
    def _draw_players(self, change: Attributes) -> h.Node: ...

    @abstractmethod
    def _draw_play(self) -> h.Node: ...

    @abstractmethod
    def _idea_dice(self) -> Sequence[Entry]:
        """Return the words that this device is about to join, or none until they are all chosen."""

    @abstractmethod
    def _play_idea(self, **idea: Any) -> None: ...

    @abstractmethod
    def _how_to_play(self) -> list[str]: ...

    @abstractmethod
    def _ending(self) -> Ending: ...

    def on_words(self, choice: PackChoice, resume: bool, game: object, **options: object) -> Self:
        self._choice, self._options = choice, {name: bool(ticked) for name, ticked in options.items()}
        self._withheld = {name for name in _HELPS if not self._options[name]}
        self._given_names = self._typed_players()
        self.enter(resume, game)
        return self

    def send(self, *moves: Any) -> None:
        with filtering(self.ui.workspace):
            super().send(*moves)

    def _preferences(self) -> dict[str, object]:
        translations = self._choice.translations
        meanings = {} if translations == voice().language else {"translations": translations}
        return {**meanings, **{name: False for name in _HELPS if not self._options[name]}}

    def _prefer(self, saved: Mapping[str, object]) -> None:
        self._choice.prefer(saved.get("translations", voice().language))
        self._options |= {name: name not in self._withheld and bool(saved.get(name, True)) for name in _HELPS}

    def _worth_offering(self, seen: View) -> bool:
        """An assignment cannot be done with an easier game from before."""
        return not self.ui.recorder.task or self._is_as_set(seen)

    def _resumes(self, seen: View) -> bool:
        return self._worth_offering(seen) and super()._resumes(seen)

    def _is_as_set(self, seen: View) -> bool:
        return seen.rules.paper == self._options["paper"] and is_from(seen.rules.words, self._choice.words)

    def _moment(self, seen: View) -> object:
        """A guess that is being typed outlasts whatever the others do in that round."""
        if self._talk.keeps_draft(seen):
            return len(seen.rounds)
        return (
            len(seen.rounds),
            seen.stage,
            seen.tray,
            seen.claimed_by,
            [len(last.tries) for last in seen.rounds[-1:]],
        )

    def look_again(self) -> None:
        super().look_again()
        if self._match is None:
            self._choice.look_again()

    def _fits(self, seen: View | None) -> bool:
        return self._choice.fits_link(seen.rules.words if seen else None)

    def _players(self, seen: View) -> Sequence[str]:
        return seen.players

    def _rows(self, sheet: Scoresheet, seen: View) -> Iterable[dict[str, object]]:
        return recalls.rows(seen, (*seen.players, _("Computer")))

    def _new_game(self, seed: int) -> tuple[Game, int]:
        rules = Rules(self._choice.words, self._options["paper"], self._options["strict_accents"])
        return self._deal(rules, seed), seed % MAX_SEED + 1

    def _opened(self) -> None:
        words, translations = self.seen.rules.words, self._choice.translations
        learners = list(self.sheet.learners.values())
        self._dictionary = Dictionary(
            self.ui,
            words.language,
            translations,
            self._note_look_up,
            not self.seats,
            words=words.entries,
            pictures=self._options["pictures"],
            learner=learners[0] if len(learners) == 1 else None,
            is_asked_for=self._choice.is_asked_for,
        )
        self._looked_up: set[str] = set()
        self._since = self.ui.now()
        self._talk = Talk(self, self._dictionary)
        self._stuck = Stuck(
            self,
            self._talk,
            self._dictionary,
            self._idea_dice,
            lambda text: self._play_idea(text=text),
            self._record_open_round,
            has_bank=self._options["word_bank"],
        )
        # Asked now, so that its tables are loaded before any clock runs.
        referee("idea", words.entries[:1], words.language)
        check_spelling("idea", words.language)
        if self.seats and (warning := not_checked(words.language)):
            self.ui.notify(warning, "info")
        self._follow()
        if self.seen.outcome:
            self.page = "recap"

    def _note_look_up(self, entry: Entry) -> None:
        """A word that is looked up before an idea counts in the round that follows."""
        if self.seen.stage != "ended":
            self._looked_up.add(entry.word)
            self._record_open_round()

    def _record_open_round(self) -> None:
        if self.seen.rounds and not self.seen.rounds[-1].result:
            self._record(len(self.seen.rounds) - 1)

    def _enter_idea(self) -> None:
        self._play_idea(**self._talk.typed_idea())

    def _record(self, number: int) -> None:
        seconds = self.ui.now() - self._since
        recalls.record_round(self.sheet, self.seen, number, self._looked_up, seconds, self._stuck.taken_by)

    def _moved(self, before: View) -> None:
        for number in range(max(len(before.rounds) - 1, 0), len(self.seen.rounds)):
            if self.seen.rounds[number] not in before.rounds[number:]:
                self._record(number)
        if "ended" in (before.stage, self.seen.stage):
            self._looked_up, self._since = set(), self.ui.now()
            self._stuck.next_round()
        self._follow()

    def _follow(self) -> None:
        self._talk.follow(self.seen)
        if self.seen.outcome == "finished":
            self.page = "recap"
        elif self.seen.outcome and self.page == "finish":
            self.page = "play"

    def _read_setup(self) -> None:
        self._read_recording()
        if not self.ui.recorder.task:
            self._options = {name: name in self.ui.fields.keys() - self._withheld for name in self._options}

    def _start(self) -> None:
        self._read_setup()
        self._check_names()
        self._begin()

    def _check_names(self) -> None:
        """A name from a teacher passes: as an argument, on the class list or typed on their page."""
        workspace = self.ui.workspace
        if workspace.pupil or not workspace.served_class:
            listed = class_beside(workspace.pupils) if workspace.pupil else None
            real = [*self._given_names, *(pupil.name for pupil in (listed.pupils if listed else ()))]
            known = {name_key(name) for name in (*real, *self._seating.found(self._typed_players()))}
            for name in self._typed_players():
                if name_key(name := person_name(name)) not in known:
                    check_name(name, workspace)

    def _show(self, page: str) -> None:
        # One child who reads the rules must not stop the clock at the other devices.
        if self._match and not self._talk.is_apart:
            self.hold(page != "play" or self._talk.refusal is not None or self._stuck.is_open)
        self.page = page

    def _finish(self) -> None:
        self.send(Finish())
        self.ui.announce(self._ending().headline)

    def _recap_words(self, ending: Ending) -> list[Entry]:
        return recap(self.seen.rules.words, self.seen.rounds, ending.other_words)

    def _save_flashcards(self) -> None:
        name = pack_file_name(_("{list} flashcards").format(list=self.seen.rules.words.title), ".csv")
        self.ui.download(name, recap_file(self._recap_words(self._ending()), self._dictionary), MEDIA_TYPE)

    def _warm_up(self) -> None:
        self._read_setup()
        players = self._typed_players()
        given = self._seating.learners("", dict(enumerate(players)))
        learners = given or (self._seating.found(players) if self._records_found else {})
        self.practice.warm_up(self._choice, learners.values(), self._options["pictures"])

    def _practise(self) -> None:
        met = self._recap_words(self._ending())
        self.practice.practise(self.seen.rules, met, self.sheet.learners.values(), self._dictionary)

    def _draw_page(self) -> h.Node:
        if (detour := self.practice.draw()) is not None:
            return detour
        if self.page == "rules":
            body = self._draw_rules()
        elif self._match is None:
            body = self._draw_setup()
        else:
            body = {"play": self._draw_play, "finish": self._draw_finish, "recap": self._draw_recap}[
                self.page
            ]()
        classes = [
            "td-stack td-w",
            self._match and {"td-w-wall": not self.seats, "td-w-apart": self._talk.is_apart},
        ]
        return h.div(class_=classes, data_id=self.page if self._match else f"setup-{self.page}")[body]

    def _header(self, *extras: h.Node) -> h.Element:
        if self._match and not self.seats:
            return parts.header(self.title, *extras, self.table_button())
        playing = self._match is not None and self.seen.outcome is None and self.may(Finish())
        return parts.header(
            self._who_is_here() or self.title,
            *extras,
            self.table_button(),
            self.ui.button(_("How to play"), self._show, "rules", kind="td-quiet"),
            playing and self.ui.button(_("Finish now"), self._show, "finish", kind="td-quiet"),
        )

    def _who_is_here(self) -> str:
        """A device among several is headed by its own players."""
        if not self._match or not self._talk.is_apart:
            return ""
        return listing([names_of(self.seen)[seat] for seat in self.seats])

    def _option(self, label: str, name: str, change: Attributes) -> h.Element:
        is_fixed = bool(self.ui.recorder.task) or name in self._withheld
        return parts.checkbox(label, name, self._options[name], disabled=is_fixed, **change)

    def _shared_options(self, change: Attributes) -> h.Node:
        return [
            self._option(_("Paper mode: ideas are written on paper"), "paper", change),
            self._option(_("Accents must be right"), "strict_accents", change),
            h.div(".td-row.td-w-helps")[
                (self._option(_(label), name, change) for name, label in _HELPS.items())
            ],
        ]

    def _draw_setup(self) -> h.Node:
        change = self.ui.on(self._read_setup, repeatable=True)
        start = self.ui.button(_("Start"), self._start, kind="td-primary td-big", data_focus=True)
        return [
            self._header(self.ui.button(_("Warm up first"), self._warm_up)),
            h.div(".td-w-welcome")[self._draw_unfinished(example(self.ui)), start],
            h.div(".td-w-setup")[
                h.div(".td-panel.td-stack")[
                    self._draw_players(change), self._draw_recording(self._typed_players(), change)
                ],
                self._choice.draw(),
            ],
        ]

    def _draw_rules(self) -> h.Node:
        golden = [
            _("An idea may not contain a dice word, another form of one, or a translation of one."),
            _("A hint is one word. It follows the same rule, and is not part of the idea."),
            _("Each idea is used once, and nobody has two ideas in a row."),
            _("Another name for exactly the same thing is a right guess."),
        ]
        back = self.ui.button(_("Back"), self._show, "play", kind="td-primary", data_focus=True)
        return [
            parts.header(_("How to play"), back),
            example(self.ui),
            h.div(".td-columns.td-w-rules")[
                h.div(".td-panel")[h.h3[self.ui.title], h.ol[(h.li[step] for step in self._how_to_play())]],
                h.div(".td-panel")[h.h3[_("Golden rules")], h.ul[(h.li[rule] for rule in golden)]],
            ],
            self._options["pictures"] and h.small[_(CREDIT)],
        ]

    def _draw_finish(self) -> h.Node:
        button = self.ui.button
        return [
            parts.header(self.ui.title),
            h.div(".td-panel.td-stack.td-centre.td-w-question")[
                parts.prompt(_("Has the bell rung?")),
                h.p[
                    _("This ends the game for everyone who is playing.")
                    if self.is_given
                    else _("Finish and see the words you met, or keep this game for another day.")
                ],
                h.div(".td-row.td-centre")[
                    button(_("Finish and see the recap"), self._finish, kind="td-primary"),
                    not self.is_given and button(_("Keep it for later"), self._to_setup),
                    button(_("Keep playing"), self._show, "play", data_focus=True),
                ],
            ],
        ]

    def _recap_button(self) -> h.Node:
        if not self.seats:
            return self.table_again()
        return self.ui.button(
            _("See the recap"), self._show, "recap", kind="td-primary td-big", data_focus=True
        )

    def _draw_recap(self) -> h.Node:
        ending, button = self._ending(), self.ui.button
        words = self._recap_words(ending)
        return [
            h.div(".td-w-banner")[
                cup() if ending.won else bulb(),
                h.div[h.h2(".td-prompt", tabindex="-1")[ending.headline], h.p[ending.detail]],
            ],
            recap_lists(self.seen, names_of(self.seen), words, self._dictionary),
            h.div(".td-row")[
                bool(self.seats and words) and button(_("Practise these words"), self._practise),
                self._draw_again(_("New game")),
                bool(self.seats)
                and button(
                    _("Save for flashcards"), self._save_flashcards, repeatable=True, disabled=not words
                ),
                bool(self.seats) and h.small[_("Seed: {seed}").format(seed=ending.seed)],
            ],
        ]
