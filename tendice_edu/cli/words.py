"""`tendice words`: read a word list, show what was understood, and save it as a pack."""

import argparse
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tendice_edu import storage
from tendice_edu.cli.options import add_json, print_json
from tendice_edu.errors import FileError
from tendice_edu.locales import _, ngettext
from tendice_edu.spreadsheets.files import content_of
from tendice_edu.words.languages.text import tidy
from tendice_edu.words.lists.flashcards import flashcards
from tendice_edu.words.lists.packs import save_pack
from tendice_edu.words.lists.reader import ListChoices, understand
from tendice_edu.words.wordlist import WordList


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file", metavar="FILE", help=_("a spreadsheet, a document, a Quizlet or Anki export, or a typed list")
    )
    add("--language", metavar="L", help=_("the language of the words, such as fr"))
    add("-o", "--output", metavar="PACK", help=_("save a pack, or flashcards if the name ends in .csv"))
    add("--title", metavar="T", help=_("the title of the pack"))
    add(
        "--columns",
        metavar="W,T",
        help=_("the columns of the words, the translations and any other meanings, such as 2,1 or 1,2,uk=3"),
    )
    add(
        "--separator",
        metavar="S",
        help=_("what parts a word from its translation: tab, space, none or a sign"),
    )
    add("--sheet", metavar="NAME", help=_("the sheet of a workbook to read"))
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    choices = ListChoices.parse(arguments.language, arguments.separator, arguments.sheet, arguments.columns)
    words = understand(*content_of(arguments.file), choices).with_doubts("--columns {}")
    words = replace(words, title=tidy(arguments.title or "") or words.title)
    if arguments.output is not None:
        _save(words, Path(arguments.output), Path(arguments.file))
    if arguments.json:
        print_json([{"word": entry.word, "translation": entry.translation} for entry in words])
    else:
        _show(words)
        if arguments.output is not None:
            print(_("Saved as “{path}”.").format(path=arguments.output))
    sys.stdout.flush()
    for note in filter(None, (*words.notes, words.shortfall())):
        print(note, file=sys.stderr)


def _save(words: WordList, target: Path, source: Path) -> None:
    with suppress(OSError):
        if target.samefile(source):
            message = _("“{path}” is the list itself. Choose another name to save it under.")
            raise FileError(message.format(path=target))
    if target.suffix.lower() in (".xlsx", ".xls", ".ods", ".docx", ".pdf"):
        message = _("A list cannot be saved as “{path}”. Choose a name that ends in .json or .csv.")
        raise FileError(message.format(path=target))
    if target.suffix.lower() == ".csv":
        storage.write_atomically(target, flashcards(words, meanings=True))
    else:
        save_pack(words, target)


def _show(words: WordList) -> None:
    heading = ngettext(
        "{title} ({language}): {count} word", "{title} ({language}): {count} words", len(words)
    )
    print(heading.format(title=words.title, language=words.language, count=len(words)))
    width = min(40, max((len(entry.word) for entry in words), default=0))
    for entry in words:
        others = (f"  {code}: {text}" for code, text in entry.meanings.items() if text != entry.translation)
        print(f"  {entry.word:{width}}  {entry.translation or ''}{''.join(others)}".rstrip())
