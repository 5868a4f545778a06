"""Word dice, and the strip that shows the meaning of the one that was tapped."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal

from tendice_edu import markup as h
from tendice_edu.art.words import bulb
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.inputs import shown
from tendice_edu.locales import N_, _, ngettext, parse_language, pgettext, voice
from tendice_edu.ui.session import Attributes, Ui
from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.text import split_article
from tendice_edu.words.wordlist import Entry

Translations = str | Literal[False]

_GENDERS = {"m": N_("masculine"), "f": N_("feminine"), "n": N_("neuter")}


def parse_translations(value: object) -> Translations:
    """Return the language for meanings, or False for none. None and True give that of the instructions."""
    if value is False:
        return False
    if value is None or value is True:
        return voice().language
    try:
        return parse_language(value)
    except TenDiceError as error:
        raise TenDiceError(
            _("translations must be en, fr, es, de or False, not “{value}”.").format(value=shown(value))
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
    article, word = split_article(text, language)
    if language == "en" and article.lower() != "to":
        article, word = "", text
    face = [
        h.span(".td-w-article", lang=language)[article and f"{article} "],
        h.span(".td-w-word", lang=language)[word],
        gender in _GENDERS and h.span(".td-w-gender", aria_hidden="true", data_gender=gender),
    ]
    width = max(_width(word) / 1.7, *map(_width, word.replace("-", "- ").split()), 1)
    return h.render(face), f"--td-w-ems:{width:.1f}"


def word_tile(
    entry: Entry,
    language: str,
    action: Attributes | None = None,
    *,
    state: str = "",
    pressed: bool | None = None,
    **attributes: Any,
) -> h.Element:
    """A die that shows a word. With an `action` from `ui.on` it is a button. `state` adds classes."""
    face, attributes["style"] = _lettering(entry.word, entry.gender, language)
    classes = f"td-w-die {state}".strip()
    if not action:
        return h.span(class_=classes, **attributes)[face]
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
    """Shows the word that was tapped last, with its gender and its meaning. A wall has nothing to tap."""

    def __init__(
        self,
        ui: Ui,
        language: str,
        translations: Translations,
        on_look_up: Callable[[Entry], object] = bool,
        on_wall: bool = False,
    ) -> None:
        self._on_wall = on_wall
        self._on_look_up = on_look_up
        self._ui = ui
        self._language = language
        self._translations = translations
        self._shown: Entry | None = None
        self._offered: dict[str, Entry] = {}

    def meaning(self, entry: Entry) -> str | None:
        if not self._translations:
            return None
        if meaning := entry.meaning(self._translations):
            return meaning
        senses = look_up(entry, self._language) if self._translations != self._language else ()
        return " / ".join(dict.fromkeys(sense.word(self._translations) for sense in senses[:2])) or None

    def show(self, entry: Entry | None) -> None:
        self._shown = entry
        if entry:
            self._ui.announce(
                ", ".join(filter(None, [entry.word, _gender(entry), self.meaning(entry)])) + "."
            )

    def offer(self, entry: Entry, place: str) -> Attributes:
        """Return the action that shows this word. `place` tells it from the others on the screen."""
        self._offered[place] = entry
        return {} if self._on_wall else self._ui.on(self._look_up, place, repeatable=True)

    def tile(self, entry: Entry, place: str, state: str = "", **attributes: Any) -> h.Element:
        return word_tile(entry, self._language, self.offer(entry, place), state=state, **attributes)

    def _look_up(self, place: str) -> None:
        self.show(entry := self._offered[place])
        if self.meaning(entry):
            self._on_look_up(entry)

    def draw(self) -> h.Element:
        entry = self._shown
        if entry is None:
            has_meanings = self._translations and self._translations != self._language
            invitation = _("Tap a word for its meaning.") if has_meanings and not self._on_wall else ""
            return h.p(".td-w-meaning.td-soft")[invitation]
        meaning = self.meaning(entry)
        return h.p(".td-w-meaning")[
            h.strong(lang=self._language)[entry.word],
            (gender := _gender(entry)) and h.small[gender],
            meaning and h.span[f"= {meaning}"],
            self._translations and not meaning and h.small[pgettext("dictionary", "no translation")],
        ]


def _gender(entry: Entry) -> str | None:
    return _(_GENDERS[entry.gender]) if entry.gender in _GENDERS else None
