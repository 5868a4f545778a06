"""A word list while it is being mended. Every change returns a new draft, so any can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _
from tendice_edu.spreadsheets.sheet import quoted
from tendice_edu.words.languages.text import normal, tidy
from tendice_edu.words.lists.entries import MAX_WORD_LENGTH, gender_of, is_blank, is_repeat, part_of
from tendice_edu.words.lists.language_signs import clear_language
from tendice_edu.words.wordlist import Entry, WordList


@dataclass(frozen=True)
class Line:
    """A row as it is typed. `original` has the details that the editor does not show."""

    key: int
    word: str
    translation: str
    topic: str
    original: Entry

    @cached_property
    def plain(self) -> Entry:
        return Entry(tidy(self.word), tidy(self.translation) or None, tidy(self.topic) or None)

    @cached_property
    def spelling(self) -> str:
        return normal(self.word)

    def entry(self, language: str) -> Entry:
        plain, original = self.plain, self.original
        # The column of translations may be that of one language's meanings too.
        linked = [code for code, text in original.meanings.items() if text == original.translation][:1]
        texts = {**original.meanings, **dict.fromkeys(linked, plain.translation or "")}
        known = original if original.word == plain.word else plain
        return replace(
            plain,
            gender=known.gender or gender_of(plain.word, language),
            part_of_speech=known.part_of_speech or part_of(plain.word, language),
            meanings={code: tidy(text) for code, text in texts.items() if text.strip() and code != language},
        )


@dataclass(frozen=True)
class ListDraft:
    """`source` is the list that the draft began as."""

    title: str
    language: str
    lines: tuple[Line, ...]
    source: WordList
    next_key: int = 0

    @classmethod
    def of(cls, words: WordList) -> "ListDraft":
        return cls(words.title, words.language, (), words).with_entries(words)

    def with_entries(self, entries: Iterable[Entry]) -> "ListDraft":
        lines = tuple(
            Line(key, entry.word, entry.translation or "", entry.topic or "", entry)
            for key, entry in enumerate(entries, self.next_key)
        )
        return replace(self, lines=self.lines + lines, next_key=self.next_key + len(lines))

    def typed(self, changes: Mapping[int, tuple[str, str, str]]) -> "ListDraft":
        """Return the draft with a new word, translation and topic for the lines with these keys."""
        lines = []
        for line in self.lines:
            texts = changes.get(line.key)
            # A built-in pack's meanings do not fit another word.
            is_other = texts and self.source.level and tidy(texts[0]) != line.original.word
            original = replace(line.original, meanings={}) if is_other else line.original
            lines.append(Line(line.key, *texts, original) if texts else line)
        return replace(self, lines=tuple(lines))

    def meaning(self, language: str, texts: Mapping[int, str]) -> "ListDraft":
        """Return the draft with these meanings in one language, by the lines' keys."""
        lines = list(self.lines)
        for place, line in enumerate(lines):
            if line.key in texts:
                meanings = {**line.original.meanings, language: texts[line.key]}
                lines[place] = replace(line, original=replace(line.original, meanings=meanings))
        return replace(self, lines=tuple(lines))

    def without(self, keys: Iterable[int]) -> "ListDraft":
        gone = set(keys)
        return replace(self, lines=tuple(line for line in self.lines if line.key not in gone))

    def swapped(self) -> "ListDraft":
        """Make the translations the words. The language follows, where it can be told."""
        if not any(line.plain.translation for line in self.lines):
            raise TenDiceError(_("There are no translations to swap with. Type some first."))
        lines = tuple(replace(line, word=line.translation, translation=line.word) for line in self.lines)
        if all(line.word == line.original.word for line in lines):
            return replace(self, lines=lines, language=self.source.language)
        named = (code for line in lines for code, text in line.original.meanings.items() if text == line.word)
        language = next(named, None) or clear_language([line.word for line in lines]) or self.language
        return replace(self, lines=lines, language=language)

    @cached_property
    def problems(self) -> dict[int, str]:
        """Say what is wrong with each line that cannot be saved, by its key."""
        problems: dict[int, str] = {}
        seen: dict[str, Entry] = {}
        for line in self.lines:
            entry = line.plain
            if is_blank(entry.word):
                if entry.word or entry.translation:
                    message = _("“{text}” has no word. Type one, or take the row out.")
                    problems[line.key] = message.format(text=quoted(entry.translation or entry.word))
            elif len(entry.word) > MAX_WORD_LENGTH:
                message = _("“{text}” is too long. Use at most {most} letters.")
                problems[line.key] = message.format(text=quoted(entry.word), most=MAX_WORD_LENGTH)
            elif (first := seen.setdefault(line.spelling, entry)) is not entry and is_repeat(first, entry):
                message = _("“{text}” is in the list twice. Change it, or take the row out.")
                problems[line.key] = message.format(text=quoted(entry.word))
        return problems

    @cached_property
    def good_lines(self) -> list[Line]:
        return [line for line in self.lines if line.plain.word and line.key not in self.problems]

    def finished(self) -> WordList:
        """Return the list to save, or refuse while that would lose a row."""
        if self.problems:
            raise TenDiceError(next(iter(self.problems.values())))
        if not self.good_lines:
            raise TenDiceError(_("The list is empty. Add a word first."))
        if not (title := tidy(self.title)):
            raise TenDiceError(_("The list has no title. Type one first."))
        entries = {line.key: line.entry(self.language) for line in self.good_lines}
        dice = None
        if self.source.dice and list(entries) == list(range(len(self.source))):
            mended = dict(zip(self.source.entries, entries.values(), strict=True))
            dice = tuple(tuple(mended[face] for face in die) for die in self.source.dice)
        return WordList(title, self.language, tuple(entries.values()), self.source.level, dice)
