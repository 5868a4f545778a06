"""The part of a set-up that chooses the words: a pack or an uploaded list, its topics, and the meanings."""

from collections.abc import Iterable
from pathlib import Path

import htpy as h

from tendice_edu.inputs import short_list
from tendice_edu.locales import _, ngettext, voice
from tendice_edu.tables.files import ACCEPT
from tendice_edu.ui.session import Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.word_parts.tiles import parse_translations, word_count_text
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack, pack_title, topic_name
from tendice_edu.words.packs import open_pack, saved_packs
from tendice_edu.words.reader import read_words
from tendice_edu.words.text import WORD_LANGUAGES, folded
from tendice_edu.words.wordlist import WordList

Pack = str | Path | WordList | None
Topics = str | Iterable[str] | None

_NOTES_SHOWN = 5


class PackChoice:
    """`words` is the chosen list, cut down to the chosen topics."""

    def __init__(self, ui: Ui, pack: Pack = None, topics: Topics = None, translations: object = None) -> None:
        self._ui = ui
        self.translations = parse_translations(translations)
        self._own: list[WordList] = []
        self.look_again()
        self._choose(
            open_pack(pack if pack is not None else "fr-a1" if voice().language == "en" else "en-a1")
        )
        if topics is not None:
            wanted = [topics] if isinstance(topics, str) else short_list(topics, _("The topics"), 1000)
            self._pack.with_topics(wanted)
            keys = {folded(str(topic)) for topic in wanted}
            self._topics = [topic for topic in self._pack.topics if folded(topic) in keys]

    @property
    def words(self) -> WordList:
        return self._pack.with_topics(self._topics)

    def look_again(self) -> None:
        """Offer the packs that have been saved since."""
        saved, problems = saved_packs()
        self._own += [pack.words for pack in saved if pack.words not in self._own]
        for problem in problems[:3]:
            self._ui.notify(problem)

    def _choose(self, pack: WordList) -> None:
        self._pack, self._topics = pack, []
        name = f"{pack.language}-{pack.level}".lower()
        if name in PACK_NAMES and builtin_pack(name) == pack:
            self._key = name
            return
        if pack not in self._own:
            self._own.append(pack)
        self._key = f"own-{self._own.index(pack)}"
        if notes := [*pack.notes[:_NOTES_SHOWN]]:
            if more := len(pack.notes) - len(notes):
                notes.append(
                    ngettext("And {count} more note.", "And {count} more notes.", more).format(count=more)
                )
            self._ui.notify("\n".join(notes), "info")

    def _options(self) -> dict[str, str]:
        own = {f"own-{place}": pack.title for place, pack in enumerate(self._own)}
        return own | {name: pack_title(name) for name in PACK_NAMES}

    def _change_words(self) -> None:
        fields = self._ui.fields
        self.translations = parse_translations(fields.get("translations") or False)
        key = fields.get("pack", self._key)
        if key == self._key or key not in self._options():
            self._topics = [
                topic for place, topic in enumerate(self._pack.topics) if f"topic-{place}" in fields
            ]
        else:
            self._choose(builtin_pack(key) if key in PACK_NAMES else self._own[int(key.removeprefix("own-"))])

    def _upload_words(self) -> None:
        if upload := self._ui.upload:
            self._choose(read_words(upload.content, name=upload.name))
            self._ui.announce(self._count())

    def _count(self) -> str:
        words = self.words
        return f"{word_count_text(len(words))} · {WORD_LANGUAGES.get(words.language, words.language)}"

    def draw(self) -> h.Element:
        change = self._ui.on(self._change_words, repeatable=True)
        meanings = {"": _("No meanings"), **WORD_LANGUAGES}
        boxes = [
            parts.checkbox(topic_name(topic), f"topic-{place}", topic in self._topics, **change)
            for place, topic in enumerate(self._pack.topics)
        ]
        shortfall = self.words.shortfall()
        return h.div(".td-panel.td-stack")[
            h.div(".td-header")[h.h3[_("Words")], h.small[self._count()]],
            h.div(".td-row.td-bottom.td-w-fields")[
                parts.select(_("Word list"), "pack", self._options(), self._key, **change),
                parts.select(_("Meanings in"), "translations", meanings, self.translations or "", **change),
                parts.file_button(self._ui, _("Upload a list"), self._upload_words, ACCEPT),
            ],
            h.div[shortfall and parts.feedback(shortfall, "problem")],
            h.fieldset(".td-w-topics", data_id=self._key, hidden=not boxes)[
                h.legend[_("Only these topics (none ticked means all)")], h.div[boxes]
            ],
        ]
