"""Word dice, and the strip that shows the meaning of the one that was tapped."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal

from tendice_edu import markup as h
from tendice_edu.art.words import bulb
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.inputs import shown
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import N_, _, ngettext, pgettext, voice
from tendice_edu.screens.word_parts import home_language
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.words.concepts import look_up
from tendice_edu.words.glossary import Glossary
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.letters import extra_letters
from tendice_edu.words.languages.names import language_name
from tendice_edu.words.languages.syllables import middle_break
from tendice_edu.words.languages.text import WORD_LANGUAGES, split_article, word_language
from tendice_edu.words.referee.matches import is_right
from tendice_edu.words.wordlist import Entry

Translations = str | Literal[False]

# A wider word would be under 13 px on a die of the board.
_WIDEST_UNBROKEN = 7.5
_GENDER_MARK = re.compile(r" \((?:n\.? ?)?[mf]\.?\)$")
_GENDERS = {"m": N_("masculine"), "f": N_("feminine"), "n": N_("neuter")}


def parse_translations(value: object) -> Translations:
    """Return the language for meanings, or False for none. None and True give that of the instructions."""
    if value is False:
        return False
    if value is None or value is True:
        return voice().language
    try:
        return word_language(value)
    except TenDiceError as error:
        raise TenDiceError(
            _(
                "translations must be a language’s code, such as en, fr or ar, or False, not “{value}”."
            ).format(value=shown(value))
        ) from error


def word_count_text(count: int) -> str:
    return ngettext("{count} word", "{count} words", count).format(count=count)


def _width(text: str) -> float:
    """Return about how many ems the text takes in bold type."""

    def letter_width(letter: str) -> float:
        if letter in "mwMWœæ" or unicodedata.east_asian_width(letter) in "WF":
            return 1
        return 0.38 if letter in "iíîïjlftI’'- " else 0.72 if letter.isupper() else 0.62

    return sum(map(letter_width, text))


@lru_cache(maxsize=4096)
def _lettering(text: str, gender: str | None, language: str) -> tuple[h.Node, str]:
    """Return a die's face, and the ems that fit its word's longest part on a line, and all of it on two."""
    # The badge shows the gender.
    text = _GENDER_MARK.sub("", text) if gender in _GENDERS else text
    article, word = split_article(text, language)
    if language == "en" and article.lower() != "to":
        article, word = "", text
    longest = max(word.replace("-", "- ").split(), key=_width, default="")
    pieces, cut = [word], _width(longest) > _WIDEST_UNBROKEN and middle_break(longest, language)
    if cut:
        cut += word.index(longest)
        pieces = [word[:cut], word[cut:]]
    # The hyphen is drawn by the style, so that the word is still found, copied and read aloud whole.
    face = [
        h.span(".td-w-article", lang=language)[article and f"{article} "],
        h.span(".td-w-word", lang=language)[
            pieces[0], [(h.span(".td-w-break"), rest) for rest in pieces[1:]]
        ],
        gender in _GENDERS and h.span(".td-w-gender", aria_hidden="true", data_gender=gender),
    ]
    whole, broken = (
        max(_width(word) / 1.7, *map(_width, text.replace("-", "- ").split()), 1)
        for text in (word, "-".join(pieces))
    )
    return h.render(face), f"--td-w-ems:{whole:.1f}" + (f";--td-w-piece:{broken:.1f}" if cut else "")


def speech(entry: Entry, language: str) -> Attributes:
    """With these attributes a button speaks the word, without a textbook's marks."""
    return parts.speaks(headword(entry.word, language).spoken, language)


def word_tile(
    entry: Entry,
    language: str,
    action: Attributes | None = None,
    *,
    state: str = "",
    pressed: bool | None = None,
    picture: str | None = None,
    speaks: bool = True,
    **attributes: Any,
) -> h.Element:
    """A die that shows a word. With an `action` from `ui.on` it is a button, which `speaks` the word.

    `state` adds classes, and `picture` is a code from a `Glossary`.
    """
    face, attributes["style"] = _lettering(entry.word, entry.gender, language)
    classes = ["td-w-die", state, picture and "td-w-pictured"]
    face = [parts.word_picture(picture), face]
    if not action:
        return h.span(class_=classes, **attributes)[face]
    attributes |= speech(entry, language) if speaks else {}
    aria_pressed = None if pressed is None else str(pressed).lower()
    return h.button(action, class_=classes, type="button", aria_pressed=aria_pressed, **attributes)[face]


def tray(dice: Sequence[Die], tile: Callable[[Die], h.Node], *, rolling: bool = False) -> h.Element:
    """The rolled dice. With `rolling`, they tumble in whenever they change."""
    roll = "-".join(str(die.number) for die in dice)
    half = (len(dice) + 1) // 2
    classes = ["td-w-tray", "td-w-rolling" if rolling else None]
    return h.div(class_=classes, role="group", aria_label=_("The rolled dice"), data_id=roll)[
        (h.div[map(tile, row)] for row in (dice[:half], dice[half:]))
    ]


def word_sum(tiles: Iterable[h.Node], answer: h.Node = None) -> h.Element:
    """Dice with plus signs between them, and what they add up to."""
    signed = [(place > 0 and h.span(".td-w-sign")["+"], tile) for place, tile in enumerate(tiles)]
    return h.div(".td-w-sum")[
        h.div(".td-w-terms")[signed],
        answer and h.div(".td-w-answer")[h.span(".td-w-sign", aria_hidden="true")["➜"], answer],
    ]


def example(ui: Ui) -> h.Element:
    words = [pgettext("example", "yellow"), pgettext("example", "sky"), pgettext("example", "hot")]
    idea = h.span(".td-w-idea")[bulb(), h.strong[pgettext("example", "sun")]]
    tiles = (word_tile(Entry(word), ui.voice.language) for word in words)
    return h.div(".td-w-clue.td-w-example")[word_sum(tiles, idea)]


class Dictionary:
    """Draws words with their pictures, and shows the one that was tapped last, with its gender and meaning.

    A wall has nothing to tap. `words` is the list, whose columns give the home languages and the accent keys.
    The language of meanings is remembered in the `learner`'s folder, or else in the visitor's. That memory
    comes before `translations`, unless this `is_asked_for`.
    """

    def __init__(
        self,
        ui: Ui,
        language: str,
        translations: Translations,
        on_look_up: Callable[[Entry], object] = bool,
        on_wall: bool = False,
        *,
        words: Collection[Entry] = (),
        pictures: bool = True,
        learner: Learner | None = None,
        is_asked_for: bool = False,
    ) -> None:
        self._on_wall = on_wall
        self._on_look_up = on_look_up
        self._ui = ui
        self._language = language
        self._shown: Entry | None = None
        self._offered: dict[str, Entry] = {}
        self.glossary, self.has_pictures = Glossary(language, words), pictures
        self._words = words
        self._letters = extra_letters(language, (entry.word for entry in words))
        self._folder = learner.own if learner else ui.workspace.own
        listed = list(dict.fromkeys(code for entry in words for code in entry.meanings if code != language))
        usual = translations and _nearest_on_offer(translations, listed, words, language)
        if is_asked_for and translations and translations not in (*listed, *WORD_LANGUAGES):
            lacking = _("This list has no meanings in {language}.")
            ui.notify(lacking.format(language=language_name(translations)), "info")
        self._languages = list(dict.fromkeys([usual or "", *listed])) if translations else []
        is_home_language = translations in listed and translations not in WORD_LANGUAGES
        if is_asked_for and is_home_language and (learner or ui.workspace.pupil):
            with suppress(FileError):
                home_language.remember(self._folder, str(translations))
        kept = None if is_asked_for or on_wall else home_language.remembered(self._folder)
        self.translations: Translations = next((one for one in listed if one == kept and translations), usual)

    def _meaning(self, entry: Entry) -> tuple[str | None, str | None]:
        """Return the meaning and its language, which is unknown for a teacher's own translation."""
        wanted = self.translations
        if not wanted:
            return None, None
        if wanted not in WORD_LANGUAGES and not entry.meanings.get(wanted):
            # The computer's idea may be a word of the list too.
            entry = next(
                (one for one in self._words if is_right(entry.word, one.word, self._language)), entry
            )
        if meaning := entry.meaning(wanted):
            return meaning, next((code for code, text in entry.meanings.items() if text == meaning), None)
        # The computer's own words stand in for an idea or a hint that is not on the list.
        code = wanted if wanted in WORD_LANGUAGES else self._ui.voice.language
        if code not in WORD_LANGUAGES or code == self._language:
            return None, None
        senses = self.glossary.senses(entry) or look_up(entry, self._language)
        return " / ".join(dict.fromkeys(sense.word(code) for sense in senses[:2])) or None, code

    def meaning(self, entry: Entry) -> str | None:
        return self._meaning(entry)[0]

    def meaning_text(self, entry: Entry) -> h.Node:
        """The meaning, set apart so that it reads in its own direction whatever stands around it."""
        meaning, code = self._meaning(entry)
        return meaning and h.bdi(lang=code)[meaning]

    def picture(self, entry: Entry) -> str | None:
        return self.glossary.picture(entry) if self.has_pictures else None

    def accent_keys(self, field_name: str) -> h.Node:
        return parts.letter_keys(self._letters, field_name, self._language)

    def own_keys(self, field_name: str) -> h.Node:
        """The keys of the learner's own language, whose whole alphabet a school's keyboard may lack."""
        code = self.translations or ""
        meanings = (entry.meanings.get(code, "") for entry in self._words)
        return parts.letter_keys(extra_letters(code, meanings), field_name, code)

    def _choose_language(self) -> None:
        if (code := self._ui.fields.get("home_language", "")) in self._languages:
            self.translations = code or False
            self.show(self._shown)
            home_language.remember(self._folder, code)

    def language_choice(self) -> h.Node:
        """The choice of the meanings' language, if there is more than one. `draw` includes it."""
        if len(self._languages) < 2 or self._on_wall:
            return None
        options = (
            h.option(value=code, selected=code == (self.translations or ""))[
                language_name(code) or _("No meanings")
            ]
            for code in self._languages
        )
        change = self._ui.on(self._choose_language, repeatable=True)
        return h.select(change, name="home_language", aria_label=_("My language"), title=_("My language"))[
            options
        ]

    def show(self, entry: Entry | None) -> None:
        self._shown = entry
        if entry:
            self._ui.announce(
                ", ".join(filter(None, [entry.word, _gender(entry), self.meaning(entry)])) + "."
            )

    def offer(self, entry: Entry, place: str) -> Attributes:
        """Return the action that shows and speaks this word. `place` tells it from others on the screen."""
        self._offered[place] = entry
        if self._on_wall:
            return {}
        return self._ui.on(self._look_up, place, repeatable=True) | speech(entry, self._language)

    def tile(self, entry: Entry, place: str, state: str = "", **attributes: Any) -> h.Element:
        return self.die(entry, self.offer(entry, place), state=state, **attributes)

    def clue(self, entries: Sequence[Entry]) -> h.Element:
        """The words that an idea is to join."""
        tiles = (self.tile(entry, f"clue-{place}") for place, entry in enumerate(entries))
        return h.div(".td-w-clue")[word_sum(tiles)]

    def die(self, entry: Entry, action: Attributes | None = None, **options: Any) -> h.Element:
        """A `word_tile` with its picture, for an action of the caller's own."""
        return word_tile(entry, self._language, action, picture=self.picture(entry), **options)

    def _look_up(self, place: str) -> None:
        self.show(entry := self._offered[place])
        if self.meaning(entry):
            self._on_look_up(entry)

    def draw(self) -> h.Element:
        return h.div(".td-w-dictionary")[self._draw_meaning(), self.language_choice()]

    def _draw_meaning(self) -> h.Element:
        entry = self._shown
        if entry is None:
            invitation = _("Tap a word for its meaning.") if self.translations and not self._on_wall else ""
            return h.p(".td-w-meaning.td-soft")[invitation]
        meaning = self.meaning_text(entry)
        return h.p(".td-w-meaning")[
            h.strong(lang=self._language)[entry.word],
            (gender := _gender(entry)) and h.small[gender],
            meaning and h.span["= ", meaning],
            self.translations and not meaning and h.small[pgettext("dictionary", "no translation")],
        ]


def _nearest_on_offer(
    wanted: str, listed: Sequence[str], words: Collection[Entry], language: str
) -> Translations:
    """A list that lacks the wanted language shows its own translations, and must say what they are in."""
    if wanted in listed:
        return wanted
    first = next((entry for entry in words if entry.translation), None)
    if first is None:
        return wanted != language and wanted
    return next((code for code, text in first.meanings.items() if text == first.translation), wanted)


def _gender(entry: Entry) -> str | None:
    return _(_GENDERS[entry.gender]) if entry.gender in _GENDERS else None
