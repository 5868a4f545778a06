"""A list of words to play with: a built-in pack, or a teacher's own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from html import escape

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _, ngettext
from tendice_edu.words.languages.text import folded

MIN_WORDS = 20
_ROWS_SHOWN = 200


def shortfall(count: int) -> str | None:
    """Return a sentence on how many more words a game needs, or None if there are enough."""
    missing = MIN_WORDS - count
    if missing <= 0:
        return None
    return ngettext(
        "A game needs {least} words, and this list has {count}. Add {missing} more word.",
        "A game needs {least} words, and this list has {count}. Add {missing} more words.",
        missing,
    ).format(least=MIN_WORDS, count=count, missing=missing)


@dataclass(frozen=True, slots=True)
class Entry:
    """A word as it is shown, with its article: "le chat". `gender` is "m", "f", "n" or None."""

    word: str
    translation: str | None = None
    topic: str | None = None
    gender: str | None = None
    part_of_speech: str | None = None
    meanings: Mapping[str, str] = field(default_factory=dict, hash=False)

    def meaning(self, language: str) -> str | None:
        """Return the meaning in this language, or else the teacher's own translation."""
        return self.meanings.get(language) or self.translation


Word = str | Entry


def word_text(word: Word) -> str:
    return word.word if isinstance(word, Entry) else word


@dataclass(frozen=True, slots=True, repr=False)
class WordList:
    """Words in one language. With `dice` None, each roll deals words from the whole list.

    `notes` has a sentence for each row that was left out when the list was read.
    """

    title: str
    language: str
    entries: tuple[Entry, ...]
    level: str | None = None
    dice: tuple[tuple[Entry, ...], ...] | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __repr__(self) -> str:
        return f"<WordList {self.title!r}: {len(self)} words, {self.language}>"

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry.topic for entry in self.entries if entry.topic))

    def with_topics(self, topics: str | Iterable[str] | None) -> "WordList":
        """Return only the words of these topics, with no fixed dice. No topics means all the words."""
        known = {folded(topic) for topic in self.topics}
        wanted = [topics] if isinstance(topics, str) else list(topics or ())
        for topic in wanted:
            if folded(str(topic)) not in known:
                raise TenDiceError(self._no_such_topic(topic))
        keys = {folded(str(topic)) for topic in wanted}
        kept = tuple(entry for entry in self.entries if folded(entry.topic or "") in keys)
        return self if not keys or kept == self.entries else replace(self, entries=kept, dice=None)

    def _no_such_topic(self, topic: object) -> str:
        if self.topics:
            message = _("There is no topic “{topic}”. Choose from: {topics}.")
        else:
            message = _("There is no topic “{topic}”, because this list has no topics. Leave the topics out.")
        return message.format(topic=shown(topic), topics=", ".join(self.topics))

    def shortfall(self) -> str | None:
        return shortfall(len(self))

    def playable(self) -> "WordList":
        """Return the list, or refuse it as too short for a game."""
        if message := self.shortfall():
            raise TenDiceError(message)
        return self

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><td>{escape(entry.word)}</td><td>{escape(entry.translation or '')}</td></tr>"
            for entry in self.entries[:_ROWS_SHOWN]
        )
        if len(self) > _ROWS_SHOWN:
            rows += "<tr><td>…</td><td>…</td></tr>"
        count = ngettext("{count} word", "{count} words", len(self)).format(count=len(self))
        notes = "".join(f"<p>{escape(note)}</p>" for note in (*self.notes, self.shortfall()) if note)
        # The classes keep MathJax from reading a "$" in a word as the start of a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(self.title)}</b> ({escape(count)})</p>'
            f"{notes}<table><tr><th>{escape(_('Word'))}</th><th>{escape(_('Translation'))}</th></tr>"
            f"{rows}</table></div>"
        )
