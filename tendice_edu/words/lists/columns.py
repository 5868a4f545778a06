"""Scoring the columns of a word list: which holds the words, the translations, and so on."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from tendice_edu.errors import FileError
from tendice_edu.locales import _, voice
from tendice_edu.spreadsheets.markers import counts_up
from tendice_edu.spreadsheets.roles import Casting, Column, Doubt, Roles, side_by_side
from tendice_edu.spreadsheets.sheet import NUMBER, SAMPLE, Row, share
from tendice_edu.text import folded, normal
from tendice_edu.words.languages.text import ARTICLES, WORD_LANGUAGES, bare
from tendice_edu.words.lists.labels import GENDERS, PARTS, Label, label_of, named_by
from tendice_edu.words.lists.language_signs import clear_language, lean

DETAILS = ("article", "gender", "part", "topic")
MEANING = "meaning:"
"""With a language's code after it, this is the role of a column of meanings in that language."""

_ARTICLES = {article for articles in ARTICLES.values() for article in articles}
# Pronunciations, links, levels, ticks and plural endings.
_ASIDE = re.compile(r"\[.*\]|/.*/|https?://.*|[ABC][12]\+?|[xX✓✔]|[¨\"]?-[¨\"]?(?:e|e?n|er|s|nen|se)?|¨\w*")
_NUMBER_WORD = re.compile(
    r"(?:zero|one|two|three|four|five|six|seven|eigh?t?|nine|ten|eleven|twelve|twen|thir|for|fif|teen|ty|hundred"
    r"|un[eo]?|deux|trois|quatre|cinq|sept|huit|neuf|dix|(?:on|dou|trei|quator|quin|sei)ze|vingts?|trente|\w+ante"
    r"|cents?|mille|cero|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|die[zc]i?|(?:on|do|tre|cator|quin)ce|veint[ei]"
    r"|\w+[ei]nta|cien(?:tos?)?|mil|null|eins?|zwei|drei|vier|funf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwolf"
    r"|zwan|zig|ssig|hundert|tausend|thousand|and|et|y|und|[- ])+"
)


class WordCasting(Casting):
    """`language` is that of the words, if the user has named it."""

    def __init__(
        self, columns: Sequence[Column], rows: Sequence[Row], language: str | None, chosen: Roles | None
    ):
        super().__init__(columns, chosen)
        self._language = language
        self.labels = {column.place: _label(column) for column in columns}
        self._kinds = {column.place: self._kind(column) for column in columns}
        self._texts = [column for column in columns if column.cells and self._kinds[column.place] == "text"]
        self.word = self.give("word", self._word_points) or self._no_word_column()
        if not self.word.cells:
            message = _("Column {column} should hold the words, but it is empty. Fill it in.")
            raise FileError(message.format(column=self.word.place + 1))
        self._forms = [
            each for each in self._texts if each is not self.word and _are_forms(rows, self.word, each)
        ]
        if not chosen:
            self.give("translation", self._translation_points)
        for role in DETAILS:
            self.give(role, partial(self._detail_points, role))
        for column in self.free:
            if self._is_meanings(column):
                self.cast.setdefault(f"{MEANING}{self.labels[column.place].language}", column)

    @property
    def meanings(self) -> dict[str, Column]:
        """The columns of meanings by language. That of the translations is one, if its heading names one."""
        found = {
            role.removeprefix(MEANING): each for role, each in self.cast.items() if role.startswith(MEANING)
        }
        if (column := self.cast.get("translation")) and (language := self.labels[column.place].language):
            return {language: column} | found
        return found

    def _kind(self, column: Column) -> str:
        """Return what a column holds: a detail, "number", "other", or "text" for words in any language."""
        role, cells = self.labels[column.place].role, column.cells[:60]
        if role in (*DETAILS, "other"):
            return role
        # With no third column, "le, the" is a word and its translation.
        is_wide = len(self.columns) > 2
        shares = {
            "number": share(cells, lambda cell: not any(map(str.isalpha, cell)) and re.search(r"\d", cell)),
            "other": share(
                cells, lambda cell: _ASIDE.fullmatch(cell) or (is_wide and re.fullmatch("[A-E]|I+", cell))
            ),
            "article": share(cells, lambda cell: normal(cell) in _ARTICLES)
            * (is_wide or len(set(cells)) < len(cells)),
            "gender": share(cells, lambda cell: named_by(GENDERS, cell) or not cell.strip("-–")),
            "part": share(cells, lambda cell: named_by(PARTS, cell)),
            "topic": column.repeats and len(cells) > 5,
        }
        if role not in ("", "front"):
            return "text"
        # A topic is often written once, beside its first word.
        is_sparse_first = column is self.columns[0] and column.fill < 1 / 3 and is_wide
        return next(
            (kind for kind, found in shares.items() if found > 0.8), "topic" if is_sparse_first else "text"
        )

    def _word_points(self, column: Column) -> float:
        label, wanted, kind = self.labels[column.place], self._language, self._kinds[column.place]
        explains = label.role in ("translation", "definition")
        if wanted and label.language:
            return (label.language == wanted and kind == "text") * (8 if explains else 12)
        if label.role == "word":
            return 10 - column.place / 100
        if explains or not column.cells:
            return 0
        if kind != "text":
            return 0.2 if kind == "topic" and not label.role else 0.1
        # The words come first, unless there is a reason to think otherwise.
        points = (
            2 + 2 * min(1, 2 * column.fill) + (label.role in ("front", "language")) - (label.role == "back")
        )
        points += (0.6 if wanted else 1.5) * (column is self._texts[0]) - self._sentences(column)
        return points + (2 * lean(column.cells, wanted) if wanted else 0)

    def _translation_points(self, column: Column) -> float:
        label, kind = self.labels[column.place], self._kinds[column.place]
        if kind == "number":
            return 0.05 * self._spells_numbers(column)
        if kind != "text":
            # In a list that repeats itself, the words and the translations both look like topics.
            return kind == self._kinds[self.word.place] == "topic" and not label.role
        if label.role not in ("", "front"):
            points = 10 if label.role == "translation" else 7 if label.language else 5
            return (points + (label.language == voice().language)) * column.fill
        # "singen, sang, gesungen": other forms of the word are not its translation.
        if (column in self._forms and len(self._forms) > 1) or (column.heading and column.fill < 0.3):
            return 0
        own = clear_language(self.word.cells)
        is_own = own is not None and clear_language(column.cells) == own
        return (4 - 1.5 * (column in self._forms) - is_own - self._sentences(column)) * column.fill

    def _detail_points(self, role: str, column: Column) -> float:
        return (self._kinds[column.place] == role) * (1 + bool(column.heading)) * bool(column.cells)

    def _is_meanings(self, column: Column) -> bool:
        label = self.labels[column.place]
        taken = (None, self._language, self.labels[self.word.place].language, *self.meanings)
        is_plural = folded(column.heading) == "pl" and column in self._forms
        return column in self._texts and label.language not in taken and not is_plural

    def _sentences(self, column: Column) -> float:
        """Return the share of cells that are sentences. Where every column has them, that tells nothing."""
        return (len(self._texts) > 2) * share(
            column.cells, lambda cell: cell.count(" ") > 3 or cell.endswith(".")
        )

    def _spells_numbers(self, column: Column) -> bool:
        """Tell "vingt, 20" and "midi, 12:00" from a count of how often a word is used, or a row's number."""
        if share(column.cells, NUMBER.fullmatch) < 0.8:
            return column.place > self.word.place
        numbers = [int(cell) for cell in column.cells[:SAMPLE] if cell.isdecimal() and len(cell) < 10]
        if column.place < self.word.place and counts_up(numbers):
            return False
        if share(self.word.cells[:60], lambda cell: _NUMBER_WORD.fullmatch(folded(cell[:30]))) >= 0.5:
            return True
        rises = len(numbers) > 2 and all(first < second for first, second in pairwise(numbers))
        return rises and not column.heading and clear_language(self.word.cells) not in WORD_LANGUAGES

    def _no_word_column(self) -> Column:
        found = dict.fromkeys(label.language for label in self.labels.values() if label.language)
        if self._language and found:
            message = _(
                "No column is in the language “{language}”. The headings name: {found}. Choose one of those."
            )
        else:
            message = _(
                "There are translations, but no column of words. Add a column with the heading “Word”."
            )
        raise FileError(message.format(language=self._language, found=", ".join(found)))

    def doubts(self) -> list[Doubt]:
        """Return the close readings. No column that a heading explains is in doubt."""
        word, translation = self.word, self.cast.get("translation")
        for role, rival in self.rivals.items():
            if role == "word" and rival in self._texts and not self.labels[word.place].role:
                text = _(
                    "It is not clear whether the words are in column {first} (“{one}”) or {second} "
                    "(“{other}”)."
                )
                other = [rival, word if translation in (rival, None) else translation]
            elif role == "translation" and rival in self.free and rival in self._texts:
                text = _(
                    "It is not clear whether the translations are in column {first} (“{one}”) or {second} "
                    "(“{other}”)."
                )
                other = [word, rival]
            else:
                continue
            taken = self.cast[role]
            text = f"{text} {_('Column {first} was taken.')}"
            text = text.format(
                first=taken.place + 1, one=taken.example, second=rival.place + 1, other=rival.example
            )
            return [Doubt(text, ",".join(str(each.place + 1) for each in other if each))]
        return []

    def surprises(self) -> list[str]:
        """Return a note on each guessed role that may be unexpected, and on each unused column."""
        guessed = {role: each for role, each in self.cast.items() if not self.labels[each.place].role}
        word, translation = self.word, guessed.get("translation")
        found = [(_("Column {column} (“{text}”) was read as the topics."), guessed.get("topic"))]
        if self._language and "word" in guessed and self._texts and word.place > self._texts[0].place:
            note = _(
                "The words were taken from column {column} (“{text}”), which is in the language “{language}”."
            )
            found.append((note, None if self.chosen or self.doubts() else word))
        if translation and clear_language(translation.cells) == (clear_language(word.cells) or ""):
            note = _(
                "Column {column} (“{text}”) was read as translations, but is in the words’ own language."
            )
            found.append((note, translation))
        notes = [
            note.format(column=each.place + 1, text=each.example, language=self._language)
            for note, each in found
            if each
        ]
        unused = (each for each in self.free if each.cells)
        return notes + [
            each.unused() for each in unused if each.place > word.place or not each.cells[0].isdecimal()
        ]


def cast_words(
    columns: Sequence[Column], rows: Sequence[Row], language: str | None, chosen: Roles | None
) -> list[WordCasting]:
    """Return the roles of each list: there are several where lists stand side by side."""
    lists = [columns] if chosen else side_by_side(columns, _starts(columns, rows))
    return [WordCasting(each, rows, language, chosen) for each in lists if any(one.cells for one in each)]


def _label(column: Column) -> Label:
    label = label_of(column.heading) or Label("")
    # "no" and "id" are Norwegian and Indonesian only over words.
    return (
        Label("other")
        if label.role == "code" and share(column.cells, re.compile(r"\d").search) > 0.5
        else label
    )


def _are_forms(rows: Sequence[Row], words: Column, column: Column) -> bool:
    """Tell whether most cells start as their word does, apart from a helping verb and a German "ge-"."""

    def start(cell: str) -> str:
        return re.sub(r"^(?:(?:hat|ist|er|j'ai|a|ha|he) )?(?:ge(?=\w{4}))?", "", folded(bare(cell[:100])))[:1]

    filled = [row for row in rows[:60] if row[column.place]]
    return share(filled, lambda row: start(row[words.place]) == start(row[column.place])) > 0.6


def _starts(columns: Sequence[Column], rows: Sequence[Row]) -> list[Column]:
    """Return the first column of each list: the first heading comes again, or two languages take turns."""
    headed = [column for column in columns if column.heading]
    if len(headed) > 1:
        names = [folded(column.heading).rstrip(" 0123456789") for column in headed]
        starts = [column for column, name in zip(headed, names, strict=True) if name == names[0]]
        is_repeated = label_of(headed[0].heading) and 2 * len(starts) <= len(headed) and names[1] in names[2:]
        return starts if is_repeated else []
    texts = [
        column
        for column in columns[:40]
        if share(column.cells, NUMBER.fullmatch) < 0.8 and not column.repeats
    ]
    if (
        len(texts) < 4
        or len(texts) % 2
        or any(share(each.cells, lambda cell: cell.count(" ") > 2) > 0.3 for each in texts)
    ):
        return []
    spoken = [clear_language(column.cells) for column in texts]
    in_turn = all(language in (spoken[place % 2], None) for place, language in enumerate(spoken))
    in_turn = in_turn and not any(_are_forms(rows, each, texts[2]) for each in texts[:2])
    return texts[::2] if in_turn and spoken[0] != spoken[1] and any(spoken[2:]) else []
