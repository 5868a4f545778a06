"""The part of a set-up that chooses the words: a pack or an uploaded list, its topics, and the meanings."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tendice_edu import markup as h
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import short_list, shown
from tendice_edu.locales import _, ngettext, voice
from tendice_edu.screens.list_parts.preview import chosen_roles, note_list, word_preview
from tendice_edu.screens.word_parts.tiles import parse_translations, word_count_text
from tendice_edu.spreadsheets.files import ACCEPT
from tendice_edu.spreadsheets.roles import Roles
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.builtin import PACK_NAMES, builtin_name, builtin_pack, pack_title, topic_name
from tendice_edu.words.languages.names import language_name
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded
from tendice_edu.words.lists.packs import MOST_WORDS, is_from, locate, saved_pack, saved_packs
from tendice_edu.words.lists.reader import ListChoices, Reading, understand
from tendice_edu.words.referee.unsuitable import filtering, is_unsuitable
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace

Pack = str | Path | WordList | None
Topics = str | Iterable[str] | None

_NOTES_SHOWN = 5


class PackChoice:
    """`words` is the chosen list, cut down to the chosen topics. A saved list is as its file now has it."""

    _source: Path | WordList
    _pack: WordList

    def __init__(self, ui: Ui, pack: Pack = None, topics: Topics = None, translations: object = None) -> None:
        self._ui = ui
        self.translations = parse_translations(translations)
        self._translations_are_set = translations is not None
        self._usual_translations = self.translations
        self._own: list[Path | WordList] = []
        self._checking: tuple[bytes, str, Reading] | None = None
        self.look_again()
        usual = "fr-a1" if voice().language == "en" else "en-a1"
        self._choose(locate(usual if pack is None else pack, ui.workspace.word_packs))
        self._named = None if pack is None else self._source
        if topics is not None:
            wanted = [topics] if isinstance(topics, str) else short_list(topics, _("The topics"), 1000)
            self._pack.with_topics(wanted)
            keys = {folded(str(topic)) for topic in wanted}
            self._topics = [topic for topic in self._pack.topics if folded(topic) in keys]

    @property
    def words(self) -> WordList:
        # If the file has gone, or is damaged, its last good words are still there to play with.
        with suppress(FileError):
            self._pack = _read(self._source)
        known = self._pack.topics if self._topics else ()
        kept = [topic for topic in self._topics if topic in known]
        return self._pack.with_topics(kept) if kept else self._pack

    def fits_link(self, played: WordList | None = None) -> bool:
        """Tell whether the choice, or a game's words, are still of the pack that this was opened on."""
        if not self._ui.fits(translations=self.translations):
            return False
        if self._named is None or played is None:
            return self._named in (None, self._source)
        try:
            return is_from(played, _read(self._named))
        except FileError:
            return False

    def prefer(self, translations: object) -> None:
        """Go back to the meanings of an earlier game, unless this screen was opened with its own."""
        if not self._translations_are_set:
            with suppress(TenDiceError):
                self.translations = parse_translations(translations)

    def look_again(self) -> None:
        """Tell of any saved pack that cannot be offered."""
        for problem in saved_packs(self._ui.workspace.word_packs)[1][:3]:
            self._ui.notify(problem)

    def _choose(self, source: Path | WordList) -> None:
        self._pack = pack = _read(source)
        self._source, self._topics = source, []
        self._key = builtin_name(pack) or self._own_key(source)
        if not self._checking and (notes := [*pack.notes[:_NOTES_SHOWN]]):
            if more := len(pack.notes) - len(notes):
                notes.append(
                    ngettext("And {count} more note.", "And {count} more notes.", more).format(count=more)
                )
            self._ui.notify("\n".join(notes), "info")

    def _own_key(self, source: Path | WordList) -> str:
        """A list keeps its key, whatever is saved or deleted while a page is open."""
        if source not in self._own:
            self._own.append(source)
        return f"own-{self._own.index(source)}"

    def _options(self) -> dict[str, str]:
        saved, _problems = saved_packs(self._ui.workspace.word_packs)
        own = {self._own_key(pack.path): pack.words.title for pack in saved}
        own |= {self._own_key(each): each.title for each in self._own if isinstance(each, WordList)}
        return own | {name: pack_title(name) for name in PACK_NAMES} | {self._key: self._pack.title}

    @property
    def is_asked_for(self) -> bool:
        """Tell whether the meanings' language was chosen here, and so comes before a learner's usual one."""
        is_argument = self._translations_are_set and not (self._ui.workspace.pupil or self._ui.recorder.task)
        return is_argument or self.translations != self._usual_translations

    @property
    def _locks_meanings(self) -> bool:
        return self._translations_are_set and self._ui.recorder.task is not None

    def _change_words(self) -> None:
        fields = self._ui.fields
        if not self._locks_meanings:
            self.translations = parse_translations(fields.get("translations") or False)
        if self._ui.recorder.task:
            return
        key = fields.get("pack", self._key)
        if key == self._key or key not in self._options():
            self._topics = [
                topic for place, topic in enumerate(self._pack.topics) if f"topic-{place}" in fields
            ]
        else:
            self._choose(builtin_pack(key) if key in PACK_NAMES else self._own[int(key.removeprefix("own-"))])

    def _upload_words(self) -> None:
        if upload := self._ui.upload:
            self._read_upload(upload.content, upload.name, None)

    def _change_columns(self) -> None:
        assert self._checking is not None
        content, name, reading = self._checking
        assert reading.preview is not None
        self._read_upload(content, name, chosen_roles(reading.preview, self._ui.fields))

    def _read_upload(self, content: bytes, name: str, roles: Roles | None) -> None:
        """The list counts at once, and stays on show until it is accepted or the game starts."""
        reading = self._ui.apart(partial(_uploaded, content, name, roles, self._ui.workspace))
        if roles:
            self._own[self._own.index(self._source)] = reading.words
        self._checking = content, name, reading
        self._choose(reading.words)
        self._ui.announce(self._count())

    def _accept(self) -> None:
        self._checking = None

    def _count(self) -> str:
        words = self.words
        return f"{word_count_text(len(words))} · {language_name(words.language)}"

    def _draw_upload(self, reading: Reading) -> h.Element:
        shortfall, preview = reading.words.shortfall(), reading.preview
        found = [
            word_preview(preview, **self._ui.on(self._change_columns)) if preview else None,
            shortfall and parts.feedback(shortfall, "problem"),
            note_list(reading.words.notes),
        ]
        return h.div(".td-panel.td-stack.td-preview-panel")[
            h.div(".td-header")[
                h.h3[shown(reading.words.title)],
                h.small[self._count()],
                self._ui.button(_("That is right"), self._accept),
            ],
            parts.scroller(_("What was understood"), h.div(".td-stack")[found]),
        ]

    def draw(self) -> h.Element:
        if self._checking:
            return self._draw_upload(self._checking[2])
        change = self._ui.on(self._change_words, repeatable=True)
        is_set = self._ui.recorder.task is not None
        choice = change | {"disabled": is_set}
        codes = [
            *WORD_LANGUAGES,
            *(code for entry in self._pack.entries[:MOST_WORDS] for code in entry.meanings),
        ]
        meanings = {"": _("No meanings")} | {
            code: language_name(code) for code in dict.fromkeys([*codes, self.translations]) if code
        }
        shortfall = self.words.shortfall()
        boxes = [
            parts.checkbox(topic_name(topic), f"topic-{place}", topic in self._topics, **choice)
            for place, topic in enumerate(self._pack.topics)
        ]
        return h.div(".td-panel.td-stack")[
            h.div(".td-header")[h.h3[_("Words")], h.small[self._count()]],
            h.div(".td-row.td-bottom.td-w-fields")[
                parts.select(_("Word list"), "pack", self._options(), self._key, **choice),
                parts.select(
                    _("Meanings in"),
                    "translations",
                    meanings,
                    self.translations or "",
                    disabled=self._locks_meanings,
                    **change,
                ),
                not is_set and parts.file_button(self._ui, _("Upload a list"), self._upload_words, ACCEPT),
            ],
            h.div[shortfall and parts.feedback(shortfall, "problem")],
            h.fieldset(".td-w-topics", data_id=self._key, hidden=not boxes)[
                h.legend[_("Only these topics (none ticked means all)")], h.div[boxes]
            ],
        ]


def _uploaded(content: bytes, name: str, roles: Roles | None, workspace: Workspace) -> Reading:
    """Only a teacher's list may bring its own words past the filter."""
    reading = understand(content, name, ListChoices(roles=roles))
    words = reading.words
    cells = ((entry.word, entry.translation, entry.topic, *entry.meanings.values()) for entry in words)
    texts = {words.title, *(text for row in cells for text in row if text)}
    with filtering(workspace):
        if workspace.pupil and any(is_unsuitable(text, words.language) for text in texts):
            raise TenDiceError(_("That list has a word that cannot be used in class. Ask your teacher."))
    return reading


def _read(source: Path | WordList) -> WordList:
    return saved_pack(source) if isinstance(source, Path) else source
