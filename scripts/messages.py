"""Brings the catalogues in line with the source, and counts what is still to translate.

Usage: python -m scripts.messages [LANGUAGE ...]
"""

import ast
import json
import string
import sys
from pathlib import Path

import polib
from babel.messages.plurals import get_plural

from tendice_edu.hosts import lesson_languages, lessons
from tendice_edu.locales import CATALOGUES, LANGUAGES

PACKAGE = CATALOGUES.parent
ARGUMENTS = {"_": ["text"], "N_": ["text"], "ngettext": ["text", "plural"], "pgettext": ["context", "text"]}


def messages_in(path):
    """Yield each context, text and plural. Babel's extractor misses those inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        given = zip(ARGUMENTS.get(getattr(call.func, "id", ""), ()), call.args, strict=False)
        found = {name: node.value for name, node in given if isinstance(node, ast.Constant)}
        if "text" in found:
            yield found.get("context"), found["text"], found.get("plural", "")


def source_messages():
    """Return an empty entry for each message of the source, by its context and text."""
    entries = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        for context, singular, plural in messages_in(path):
            entry = entries.setdefault((context, singular), polib.POEntry(msgctxt=context, msgid=singular))
            if plural:
                entry.msgid_plural, entry.msgstr_plural = plural, {0: "", 1: ""}
            if (place := (path.relative_to(PACKAGE).as_posix(), "")) not in entry.occurrences:
                entry.occurrences.append(place)
    return entries


def lesson_messages():
    """The same, for the pupils' pages."""
    texts = [lesson_languages.CAVEAT]
    for name, path in lessons.shipped_files().items():
        for cell in json.loads(path.read_bytes())["cells"] if lesson_languages.is_for_pupils(name) else ():
            lesson_languages.reword(cell, "en", lambda text: texts.append(text) or text)
    return {(None, text): polib.POEntry(msgid=text) for text in texts}


SOURCES = {CATALOGUES: source_messages, lesson_languages.FOLDER: lesson_messages}


def catalogue_path(language, folder=CATALOGUES) -> Path:
    return folder / f"{language}.po"


def placeholders(text):
    return {name for _text, name, _spec, _conversion in string.Formatter().parse(text) if name is not None}


def update(language, folder):
    path = catalogue_path(language, folder)
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = {(entry.msgctxt, entry.msgid): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header or f"tendice_edu in {LANGUAGES[language]}."
    new.metadata = old.metadata or {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(language).plural_forms,
    }
    for key, entry in SOURCES[folder]().items():
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(get_plural(language).num_plurals), "")
        if key in known and known[key].msgid_plural == entry.msgid_plural:
            entry.msgstr, entry.msgstr_plural = known[key].msgstr, known[key].msgstr_plural
        new.append(entry)
    new.save(str(path), newline="\n")
    print(
        f"{path.relative_to(PACKAGE)}: {len(new.untranslated_entries())} of {len(new)} messages to translate"
    )


if __name__ == "__main__":
    for code in sys.argv[1:] or [code for code in LANGUAGES if code != "en"]:
        for place in SOURCES:
            update(code, place)
