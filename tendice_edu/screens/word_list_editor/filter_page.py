"""The page on which a teacher adds words to the filter, allows others, and tries a word."""

import re
from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _, pgettext, voice
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler, Ui
from tendice_edu.words.languages.text import WORD_LANGUAGES, normal, tidy, word_language
from tendice_edu.words.referee.own_words import (
    LONGEST,
    MOST_WORDS,
    OwnWords,
    changing,
    own_words,
    save_own_words,
)
from tendice_edu.words.referee.unsuitable import filtering, is_unsuitable


class FilterPage:
    def __init__(self, ui: Ui) -> None:
        self._ui, self._language = ui, voice().language
        self._lists: dict[str, tuple[str, ...]] = {}
        self._verdict: h.Node = None
        self._last_used = ""

    def _change(self, change: Callable[[str, tuple[str, ...]], tuple[str, ...]]) -> None:
        with changing:
            own = own_words(self._ui.workspace)
            own = OwnWords(change("blocked", own.blocked), change("allowed", own.allowed))
            if max(len(own.blocked), len(own.allowed)) > MOST_WORDS:
                message = _("A list holds {most} words at most. Take some out first.")
                raise TenDiceError(message.format(most=MOST_WORDS))
            save_own_words(self._ui.workspace, own)
        self._verdict = None

    def _add_to(self, name: str) -> None:
        """A word is on one list only, so adding it here takes it off the other."""
        texts = map(tidy, re.split("[,;]", self._ui.fields.get(name, "")))
        typed = {normal(text): text for text in texts if text}
        if not typed:
            raise TenDiceError(_("Type a word first."))
        if any(len(text) > LONGEST for text in typed.values()):
            raise TenDiceError(_("That is too long. Use at most {most} letters.").format(most=LONGEST))
        self._change(
            lambda which, words: (
                *(typed.values() if which == name else ()),
                *(word for word in words if normal(word) not in typed),
            )
        )
        self._last_used = name
        self._ui.notify(_("Saved. This holds from now on, for all your classes."), "good")

    def _take_out(self, name: str, place: int) -> None:
        gone = self._lists[name][place]
        self._change(lambda _which, words: tuple(word for word in words if word != gone))
        self._ui.announce(_("Saved. This holds from now on, for all your classes."))

    def _try_word(self) -> None:
        text = tidy(self._ui.fields.get("tried", ""))[:LONGEST]
        self._language = word_language(self._ui.fields.get("tried-in", self._language))
        if not text:
            raise TenDiceError(_("Type a word first."))
        with filtering(self._ui.workspace):
            stopped = is_unsuitable(text, self._language)
        said = (_("“{word}” is stopped.") if stopped else _("“{word}” is let through.")).format(
            word=shown(text)
        )
        self._verdict, self._last_used = parts.feedback(said, "problem" if stopped else "good"), "tried"
        self._ui.announce(said)

    def draw(self, back: Handler) -> h.Node:
        ui = self._ui
        try:
            own = own_words(ui.workspace)
        except FileError as error:
            own = OwnWords()
            ui.notify(str(error))
        self._lists = {"blocked": own.blocked, "allowed": own.allowed}
        about = _(
            "Swearing, sexual words and slurs are already stopped in English, French, Spanish and German, "
            "in ideas, hints, guesses and names. A word on your own list is allowed in a game on that list."
        )
        return [
            parts.header(_("Unsuitable words"), ui.button(_("Back"), back)),
            h.p[about],
            h.div(".td-columns.td-le-filter")[
                self._draw_list("blocked", _("Stop these words too")),
                self._draw_list("allowed", _("Allow these words and names")),
            ],
            h.form(".td-panel.td-row.td-bottom", ui.on(self._try_word))[
                parts.text_field(
                    _("Try a word"), "tried", maxlength=LONGEST, data_focus=self._last_used == "tried"
                ),
                parts.select(_("Language of the words"), "tried-in", WORD_LANGUAGES, self._language),
                h.button(".td-button", type="submit")[_("Check")],
                h.div(".td-le-verdict")[self._verdict],
            ],
        ]

    def _draw_list(self, name: str, title: str) -> h.Element:
        ui = self._ui
        words = [
            ui.button(
                [word, h.span(aria_hidden="true")["×"]],
                self._take_out,
                name,
                place,
                aria_label=_("Take out “{text}”").format(text=word),
            )
            for place, word in enumerate(self._lists[name])
        ]
        return h.section(".td-panel.td-stack", aria_label=title)[
            h.h3[title],
            h.form(".td-row.td-bottom", ui.on(self._add_to, name))[
                parts.text_field(_("Words, with commas between"), name, data_focus=self._last_used == name),
                h.button(".td-button.td-primary", type="submit")[pgettext("a word to a list", "Add")],
            ],
            parts.scroller(title, h.div(".td-row")[words]) if words else h.p(".td-soft")[_("None yet.")],
        ]
