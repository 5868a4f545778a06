"""Word puzzles as a worksheet, with a key on a page of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tendice_edu.art.pictures import CREDIT
from tendice_edu.locales import _, ngettext, voice
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.pdf.renderer import parse_title, picture, render_pdf, render_png
from tendice_edu.words.concepts import look_up
from tendice_edu.words.glossary import Glossary
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.puzzles.answers import other_answers
from tendice_edu.words.puzzles.maker import puzzle_set, too_few
from tendice_edu.words.puzzles.puzzle import WordPuzzle, parse_count, parse_level
from tendice_edu.words.wordlist import Entry, WordList

Sheets = Sequence[tuple[str, Sequence[WordPuzzle]]]

_TEMPLATE = "word_puzzles"
_OTHERS_IN_KEY = 5


class Look(NamedTuple):
    """`translations` is the language of a meaning under each die.

    A list's word is asked for in the language `cues`, or else in that, or else in the instructions'.
    """

    choices: bool
    translations: str | None
    pictures: bool = True
    cues: str | None = None


def word_puzzle_sheet(
    words: WordList,
    *,
    level: int | None = None,
    count: int | None = None,
    choices: bool = False,
    translations: str | None = None,
    pictures: bool = True,
    cues: str | None = None,
    key: bool = True,
    seed: int,
    title: str | None = None,
    paper: str | None = None,
    command: str | None = None,
) -> Printout:
    """Print a set of puzzles. `Look` says what its options mean.

    `command` is the small print, which says how to make the same sheet again. Without it, that is the seed.
    """
    count, title = parse_count(count), parse_title(title, _("Word puzzles"))
    puzzles = puzzle_set(words, count, parse_level(level), seed)
    note = command or _("Seed: {seed}").format(seed=seed)
    look = Look(bool(choices), translations, bool(pictures), cues)
    printout = _print([("", puzzles)], title, look, words.title, note, bool(key), paper)
    notes = filter(None, (*words.notes, too_few(len(puzzles), count), *printout.notes))
    return replace(printout, notes=tuple(notes), seed=seed)


def named_word_sheets(sheets: Sheets, title: str, look: Look) -> Printout:
    """Print a sheet for each name, with the puzzles given. Pupils who have the same ones share a key."""
    return _print(sheets, title, look, "", "", True, None)


def _print(
    sheets: Sheets,
    title: str,
    look: Look,
    list_title: str,
    note: str,
    has_key: bool,
    paper: str | None,
) -> Printout:
    sharing: dict[tuple[WordPuzzle, ...], list[str]] = {}
    for name, puzzles in sheets:
        sharing.setdefault(tuple(puzzles), []).append(name)
    sets = list(sharing)
    glossary = Glossary(sets[0][0].language, (puzzle.answer for puzzles in sets for puzzle in puzzles))
    drawn = [[_printed(puzzle, look, glossary) for puzzle in puzzles] for puzzles in sets]
    has_pictures = any(face["picture"] for puzzles in drawn for one in puzzles for face in one["shown"])
    data = {
        "list": list_title,
        "language": sets[0][0].language,
        "note": note,
        "choices": look.choices,
        "credit": _(CREDIT) if has_pictures else "",
        "says": _sentences(look.choices, [puzzle for puzzles in sets for puzzle in puzzles]),
        "sets": drawn,
        "sheets": [[name or None, sets.index(tuple(puzzles))] for name, puzzles in sheets],
        "keys": [", ".join(names) if len(sets) > 1 else "" for names in sharing.values() if has_key],
    }

    def first_page() -> bytes:
        return render_png(_TEMPLATE, data | {"keys": []}, title=title, paper=paper).content

    printed = render_pdf(_TEMPLATE, data, title=title, paper=paper)
    return Printout(printed.content, title, first_page, printed.notes)


def _meaning(entry: Entry, wanted: str | None, glossary: Glossary) -> str | None:
    if not wanted:
        return None
    code = wanted if wanted in WORD_LANGUAGES else voice().language
    senses = glossary.senses(entry) or look_up(entry, glossary.language)
    known = senses[0].word(code) if senses and code in WORD_LANGUAGES and code != glossary.language else None
    return entry.meaning(wanted) or known


def _printed(puzzle: WordPuzzle, look: Look, glossary: Glossary) -> dict[str, Any]:
    count, asked_in = puzzle.word_count, look.cues or look.translations or voice().language
    # The dice of a puzzle on a list's word may be new to the learner.
    meanings = asked_in if puzzle.is_listed else look.translations

    def face(entry: Entry) -> dict[str, Any]:
        drawing = glossary.outline(entry) if look.pictures else None
        meaning = _meaning(entry, meanings, glossary)
        return {"word": entry.word, "meaning": meaning, "picture": drawing and picture(drawing)}

    answer = face(puzzle.answer)
    cue = {"word": answer["meaning"] or puzzle.jumble, "picture": answer["picture"]}
    return {
        "level": puzzle.level if puzzle.words else 0,
        "has_dice": bool(puzzle.words),
        "shown": list(map(face, puzzle.words)) or [cue],
        "length": ngettext("{count} word", "{count} words", count).format(count=count),
        "clue": puzzle.clue.word(puzzle.language) if puzzle.clue else f"{puzzle.letters[0]}…",
        "choices": puzzle.choices,
        "answer": {"word": answer["word"], "meaning": answer["meaning"] if puzzle.words else None},
        "others": other_answers(puzzle)[:_OTHERS_IN_KEY],
    }


def _lead(choices: bool, puzzles: Sequence[WordPuzzle]) -> str:
    if not any(puzzle.is_listed for puzzle in puzzles):
        if choices:
            return _("Tick the one answer that goes with all of the words.")
        return _("Write the idea that goes with all of the words: yellow, sky and hot could give “sun”.")
    if choices:
        return _("Tick the word that fits: its meaning, its letters or the words that go with it are shown.")
    return _(
        "Write the word from your list: its meaning, its letters or the words that go with it are shown."
    )


def _sentences(choices: bool, puzzles: Sequence[WordPuzzle]) -> dict[str, str]:
    is_open = not choices and any(puzzle.words for puzzle in puzzles)
    return {
        "lead": _lead(choices, puzzles),
        "clues": _("Stuck? Turn the page upside down for a clue."),
        "key": _("Answer key"),
        "key-lead": _("Accept any other answer that goes with all of the words.") if is_open else "",
        "words": _("Words"),
        "idea": _("Answer"),
        "others": _("Also right"),
    }
