"""What the editor holds, and what each of its buttons does."""

from dataclasses import dataclass, replace
from pathlib import Path

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.list_parts.preview import chosen_roles
from tendice_edu.spreadsheets import export, files
from tendice_edu.ui.session import Ui
from tendice_edu.words.languages.text import tidy, word_language
from tendice_edu.words.lists import packs
from tendice_edu.words.lists.draft import Line, ListDraft
from tendice_edu.words.lists.flashcards import flashcards
from tendice_edu.words.lists.reader import ListChoices, Reading, understand
from tendice_edu.words.wordlist import Entry, WordList

FIELDS = ("word", "translation", "topic")
PAGE_LENGTH = 60
_MOST_UNDONE = 50


@dataclass(frozen=True, slots=True)
class OpenList:
    """A draft, with the file that it came from, which can be read again in another way."""

    draft: ListDraft
    notes: tuple[str, ...] = ()
    upload: tuple[bytes, str] | None = None
    reading: Reading | None = None
    separator: str = ""
    language: str | None = None
    saved_as: Path | None = None


class Editor:
    def __init__(self, ui: Ui, words: WordList | None, seed: int) -> None:
        self.ui = ui
        self.seed = seed
        self.work = None if words is None else OpenList(ListDraft.of(words), words.notes)
        self.history: list[OpenList] = []
        self.page = 0
        self.choosing = words is None
        self.asking_to_replace = False
        self.checking_columns = False
        self.third = ""
        """The language whose meanings the third column shows, or "" for the topics."""
        self.new_word = ("", "")
        self.managing: packs.SavedPack | None = None
        self.deleted: list[packs.SavedPack] = []
        self.just_added: list[int] = []
        self.saved: list[packs.SavedPack] = []
        self._typing_in: object = None
        self.look_again()

    @property
    def current(self) -> OpenList:
        assert self.work is not None
        return self.work

    def lines_in_view(self) -> list[Line]:
        """Return this page's lines. Those just added come first, where they can be seen."""
        newest = {key: place for place, key in enumerate(reversed(self.just_added))}
        lines = sorted(self.current.draft.lines, key=lambda line: newest.get(line.key, len(newest)))
        self.page = min(self.page, self.page_count - 1)
        return lines[self.page * PAGE_LENGTH :][:PAGE_LENGTH]

    @property
    def page_count(self) -> int:
        return max(1, -(-len(self.current.draft.lines) // PAGE_LENGTH))

    # Getting a list

    def look_again(self) -> None:
        folder, self.managing = self.ui.workspace.word_packs, None
        self.saved, problems = packs.saved_packs(folder) if self.choosing else ([], [])
        self.deleted = packs.saved_packs(folder / packs.DELETED)[0] if self.choosing else []
        for problem in problems[:3]:
            self.ui.notify(problem)

    def choose_another(self) -> None:
        self._keep_typing()
        self.choosing = True
        self.look_again()

    def go_back(self) -> None:
        self.choosing = False

    def read_paste(self) -> None:
        if not self.ui.fields.get("paste", "").strip():
            raise TenDiceError(_("Paste or type your words first, or choose a file."))
        self._read_new(*files.content_of(files.pasted(self.ui.fields["paste"]), _("My words")))

    def read_upload(self) -> None:
        if self.ui.upload:
            self._read_new(self.ui.upload.content, self.ui.upload.name)

    def _read_new(self, content: bytes, name: str) -> None:
        language, separator = self.ui.fields.get("spoken") or None, self.ui.fields.get("separator", "")
        reading = understand(content, name, ListChoices.parse(language, separator or None, None, None))
        words = reading.words
        if self.work and "append" in self.ui.fields:
            notes = (
                *(doubt.text for doubt in (reading.preview.doubts if reading.preview else ())),
                *words.notes,
            )
            self._open(OpenList(self.work.draft.with_entries(words), notes, saved_as=self.work.saved_as))
        else:
            self._open(
                OpenList(ListDraft.of(words), words.notes, (content, name), reading, separator, language)
            )
            self.checking_columns = bool(reading.preview and reading.preview.doubts)

    def open_saved(self, place: int) -> None:
        self._open(OpenList(ListDraft.of(self.saved[place].words), saved_as=self.saved[place].path))

    def check_columns(self, checking: int) -> None:
        self._keep_typing()
        self.checking_columns = bool(checking)

    def read_again(self, changed: str) -> None:
        """Read the same file with another sheet, separator or role for a column."""
        self._keep_typing()
        work, fields = self.current, self.ui.fields
        assert work.upload and work.reading and work.reading.preview  # noqa: PT018
        separator, preview = fields.get("separator", ""), work.reading.preview
        choices = ListChoices.parse(work.language, separator or None, fields.get("sheet"), None)
        if changed == "columns":
            choices = replace(choices, roles=chosen_roles(preview, fields))
        reading = understand(*work.upload, choices)
        draft = ListDraft.of(reading.words)
        draft = draft if changed == "sheet" else replace(draft, title=work.draft.title)
        self._open(
            replace(work, draft=draft, notes=reading.words.notes, reading=reading, separator=separator)
        )

    def _open(self, work: OpenList) -> None:
        self._change_to(work)
        self.choosing, self.page, self.just_added = False, 0, []
        others = (
            code
            for line in work.draft.lines
            for code, text in line.original.meanings.items()
            if text != line.translation
        )
        self.third = "" if work.draft.source.level else next(others, "")
        self._announce_count()
        if work.notes:
            count = len(work.notes)
            notes = ngettext("There is {count} note to check.", "There are {count} notes to check.", count)
            self.ui.announce(notes.format(count=count))

    # Mending it

    def _change_to(self, work: OpenList, typing_in: object = None) -> None:
        """Typing on in one place counts as one change."""
        if self.work is not None and (typing_in is None or typing_in != self._typing_in):
            self.history = [*self.history[1 - _MOST_UNDONE :], self.work]
        self.work, self._typing_in, self.asking_to_replace = work, typing_in, False

    def _change_draft(self, draft: ListDraft, typing_in: object = None) -> None:
        self._change_to(replace(self.current, draft=draft), typing_in)

    def _keep_typing(self) -> ListDraft:
        """Take in what is in the boxes: a tap can overtake the last letters typed."""
        fields, draft = self.ui.fields, self.current.draft
        changes, meanings = {}, {}
        self.new_word = (
            fields.get("new-word", self.new_word[0]),
            fields.get("new-translation", self.new_word[1]),
        )
        for line in self.lines_in_view():
            meaning = line.original.meanings.get(self.third, "")
            if (typed := fields.get(f"meaning-{self.third}-{line.key}", meaning)) != meaning:
                meanings[line.key] = typed
            texts = line.word, line.translation, line.topic
            word, translation, topic = (
                fields.get(f"{name}-{line.key}", text) for name, text in zip(FIELDS, texts, strict=True)
            )
            if (word, translation, topic) != texts:
                changes[line.key] = word, translation, topic
        title, language = (
            fields.get("title", draft.title),
            word_language(fields.get("language", draft.language)),
        )
        if changes or meanings or (title, language) != (draft.title, draft.language):
            draft = draft.typed(changes).meaning(self.third, meanings)
            self._change_draft(
                replace(draft, title=title, language=language), [*changes, *meanings, language]
            )
        return self.current.draft

    def edit(self) -> None:
        before = self.current.draft.problems
        for key, problem in self._keep_typing().problems.items():
            if key not in before:
                self.ui.announce(problem)

    def choose_third(self) -> None:
        self._keep_typing()
        code = self.ui.fields.get("third", "")
        self.third = code and word_language(code)

    def add(self) -> None:
        self._keep_typing()
        self._add_new_word()

    def _add_new_word(self) -> None:
        draft, (word, translation) = self.current.draft, map(tidy, self.new_word)
        if not word:
            raise TenDiceError(_("Type the new word first."))
        longer = draft.with_entries([Entry(word, translation or None)])
        if draft.next_key in longer.problems:
            raise TenDiceError(longer.problems[draft.next_key])
        self._change_draft(longer)
        self.just_added, self.page, self.new_word = [*self.just_added, draft.next_key], 0, ("", "")
        self._announce_count()

    def remove(self, key: int) -> None:
        self._change_draft(self._keep_typing().without([key]))
        self._announce_count()

    def remove_problems(self) -> None:
        draft = self._keep_typing()
        self._change_draft(draft.without(draft.problems))
        self._announce_count()

    def swap(self) -> None:
        self._change_draft(self._keep_typing().swapped())
        self.ui.announce(_("The words and the translations have changed places."))

    def undo(self) -> None:
        self._keep_typing()
        self.work, self._typing_in, self.asking_to_replace = self.history.pop(), None, False
        self._announce_count()

    def turn(self, page: int) -> None:
        self._keep_typing()
        self.page = page

    def _announce_count(self) -> None:
        count = len(self.current.draft.good_lines)
        self.ui.announce(
            ngettext("The list has {count} word.", "The list has {count} words.", count).format(count=count)
        )

    # Keeping it

    def _finished(self) -> WordList:
        """A word that is still in its box belongs to the list too."""
        self._keep_typing()
        if any(map(tidy, self.new_word)):
            self._add_new_word()
        return self.current.draft.finished()

    def save(self) -> None:
        words = self._finished()
        path = packs.path_for(words.title, self.ui.workspace.word_packs)
        self.asking_to_replace = path.exists() and path != self.current.saved_as
        if not self.asking_to_replace:
            self._write(words)

    def replace_saved(self) -> None:
        self._keep_typing()
        # A title typed since the question was asked may belong to yet another pack.
        if self.asking_to_replace:
            self._write(self._finished())
        else:
            self.save()

    def keep_saved(self) -> None:
        self._keep_typing()
        self.asking_to_replace = False

    def _write(self, words: WordList) -> None:
        path = packs.path_for(words.title, self.ui.workspace.word_packs)
        packs.save_pack(words, path, make_folder=True)
        self.work, self.asking_to_replace = replace(self.current, saved_as=path), False
        if words.shortfall():
            message = _("Saved as “{title}”. Open it here again to add the rest of its words.")
        else:
            message = _("Saved. Choose “{title}” in a word game.")
        self.ui.notify(message.format(title=words.title), "good")

    def download_pack(self) -> None:
        words = self._finished()
        name = packs.pack_file_name(words.title)
        self.ui.download(name, packs.pack_file(words, name), "application/json")

    def download_csv(self) -> None:
        words = self._finished()
        self.ui.download(
            packs.pack_file_name(words.title, ".csv"), flashcards(words, meanings=True), export.MEDIA_TYPE
        )

    # The saved packs

    def manage(self, place: int) -> None:
        self.managing = self.saved[place]

    def rename(self) -> None:
        assert self.managing is not None
        path, title = self.managing.path, tidy(self.ui.fields.get("new-title", ""))[:100]
        self._check_free(title, path)
        packs.save_pack(replace(packs.saved_pack(path), title=title), path)
        if self.work and self.work.saved_as == path:
            self._change_draft(replace(self.work.draft, title=title))
        self.look_again()
        self.ui.notify(_("The pack is now called “{title}”.").format(title=title), "good")

    def _check_free(self, title: str, path: Path) -> None:
        if not title:
            raise TenDiceError(_("The list has no title. Type one first."))
        if (other := packs.path_for(title, self.ui.workspace.word_packs)).exists() and other != path:
            raise TenDiceError(_("You already have a pack called “{title}”.").format(title=title))

    def delete(self) -> None:
        assert self.managing is not None
        pack = self.managing
        packs.move_pack(pack.path, pack.path.parent / packs.DELETED)
        self.look_again()
        message = _("“{title}” is deleted. Games and work that already use it carry on.")
        self.ui.notify(message.format(title=pack.words.title), "good")

    def bring_back(self, place: int) -> None:
        pack = self.deleted[place]
        self._check_free(pack.words.title, pack.path)
        packs.move_pack(pack.path, self.ui.workspace.word_packs)
        self.look_again()
