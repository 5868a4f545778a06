"""Word puzzles as a worksheet, with a key on a page of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tendice_edu.locales import _, ngettext
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.pdf.renderer import parse_title, render_pdf, render_png
from tendice_edu.words.concepts import look_up
from tendice_edu.words.puzzles.answers import other_answers
from tendice_edu.words.puzzles.maker import puzzle_set, too_few
from tendice_edu.words.puzzles.puzzle import WordPuzzle, parse_count, parse_level
from tendice_edu.words.wordlist import Entry, WordList

Sheets = Sequence[tuple[str, Sequence[WordPuzzle]]]

_TEMPLATE = "word_puzzles"
_OTHERS_IN_KEY = 5


def word_puzzle_sheet(
    words: WordList,
    *,
    level: int | None = None,
    count: int | None = None,
    choices: bool = False,
    translations: str | None = None,
    key: bool = True,
    seed: int,
    title: str | None = None,
    paper: str | None = None,
    command: str | None = None,
) -> Printout:
    """Print a set of puzzles. `translations` is the language of a meaning under each word.

    `command` is the small print, which says how to make the same sheet again. Without it, that is the seed.
    """
    count, title = parse_count(count), parse_title(title, _("Word puzzles"))
    puzzles = puzzle_set(words, count, parse_level(level), seed)
    note = command or _("Seed: {seed}").format(seed=seed)
    printout = _print(
        [("", puzzles)], title, bool(choices), translations, words.title, note, bool(key), paper
    )
    notes = filter(None, (*words.notes, too_few(len(puzzles), count), *printout.notes))
    return replace(printout, notes=tuple(notes), seed=seed)


def named_word_sheets(sheets: Sheets, title: str, choices: bool, translations: str | None) -> Printout:
    """Print a sheet for each name, with the puzzles given. Pupils who have the same ones share a key."""
    return _print(sheets, title, choices, translations, "", "", True, None)


def _print(
    sheets: Sheets,
    title: str,
    choices: bool,
    translations: str | None,
    list_title: str,
    note: str,
    has_key: bool,
    paper: str | None,
) -> Printout:
    sharing: dict[tuple[WordPuzzle, ...], list[str]] = {}
    for name, puzzles in sheets:
        sharing.setdefault(tuple(puzzles), []).append(name)
    sets = list(sharing)
    data = {
        "list": list_title,
        "language": sets[0][0].language,
        "note": note,
        "choices": choices,
        "says": _sentences(choices),
        "sets": [[_printed(puzzle, translations) for puzzle in puzzles] for puzzles in sets],
        "sheets": [[name or None, sets.index(tuple(puzzles))] for name, puzzles in sheets],
        "keys": [", ".join(names) if len(sets) > 1 else "" for names in sharing.values() if has_key],
    }

    def first_page() -> bytes:
        return render_png(_TEMPLATE, data | {"keys": []}, title=title, paper=paper).content

    printed = render_pdf(_TEMPLATE, data, title=title, paper=paper)
    return Printout(printed.content, title, first_page, printed.notes)


def _printed(puzzle: WordPuzzle, translations: str | None) -> dict[str, Any]:
    language, count = puzzle.language, puzzle.word_count

    def face(entry: Entry) -> dict[str, str | None]:
        meaning = entry.meaning(translations) if translations else None
        if translations and translations != language:
            meaning = meaning or look_up(entry, language)[0].word(translations)
        return {"word": entry.word, "meaning": meaning}

    return {
        "level": puzzle.level,
        "words": [face(word) for word in puzzle.words],
        "length": ngettext("{count} word", "{count} words", count).format(count=count),
        "clue": puzzle.clue.word(language),
        "choices": [choice.word(language) for choice in puzzle.choices],
        "answer": face(puzzle.answer),
        "others": [idea.word(language) for idea in other_answers(puzzle)[:_OTHERS_IN_KEY]],
    }


def _sentences(choices: bool) -> dict[str, str]:
    return {
        "lead": _("Tick the one answer that goes with all of the words.")
        if choices
        else _("Write the idea that goes with all of the words: yellow, sky and hot could give “sun”."),
        "clues": _("Stuck? Turn the page upside down for a clue."),
        "key": _("Answer key"),
        "key-lead": "" if choices else _("Accept any other answer that goes with all of the words."),
        "words": _("Words"),
        "idea": _("Idea"),
        "others": _("Also right"),
    }
