import ast
import subprocess
import sys
from functools import cache

import polib
import pytest

import tendice_edu as td
from scripts.messages import PACKAGE, catalogue_path, messages_in, placeholders, source_messages
from tendice_edu.locales import LANGUAGES, ngettext, speaking

TRANSLATED = [code for code in LANGUAGES if code != "en"]
messages = cache(source_messages)


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(language):
    catalogue = polib.pofile(str(catalogue_path(language)))
    entries = {(entry.msgctxt, entry.msgid): entry for entry in catalogue.translated_entries()}
    assert entries.keys() == messages().keys(), "Run `python -m scripts.messages`, then fill in the gaps."
    for key, source in messages().items():
        entry = entries[key]
        if source.msgid_plural:
            one, *many = entry.msgstr_plural.values()
            wanted = placeholders(source.msgid_plural)
            assert placeholders(source.msgid) <= placeholders(one) <= wanted | placeholders(source.msgid), key
            assert [placeholders(form) for form in many] == [wanted] * len(many), key
        else:
            assert placeholders(entry.msgstr) == placeholders(source.msgid), key


def test_a_message_inside_an_f_string_is_found(tmp_path):
    (path := tmp_path / "code.py").write_text("""f"{lead} {_('Try again.')}" """)
    assert list(messages_in(path)) == [(None, "Try again.", "")]


def test_no_message_is_built_before_it_is_translated():
    built = [
        f"{path.name}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext", "pgettext")
        if isinstance(node.args[0], ast.JoinedStr | ast.BinOp)
    ]
    assert built == []


@pytest.mark.parametrize(("language", "zero_is_singular"), [("fr", True), ("es", False), ("de", False)])
def test_plurals_follow_the_language(language, zero_is_singular):
    with speaking(language):
        none, one, two = (ngettext("{count} card left", "{count} cards left", count) for count in range(3))
    assert one != two
    assert none == (one if zero_is_singular else two)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_language_lasts_only_for_its_call(language):
    english = td.check([6], "add", 6).message
    assert td.check([6], "add", 6, language=language.upper()).message != english
    assert td.check([6], "add", 6).message == english


WITH_ITALIAN = """
import tendice_edu as td
from tendice_edu.locales import LANGUAGES

LANGUAGES["it"] = "Italiano"
for name in ("home", "dice_pool", "play", "practice", "class_report", "worksheet_maker", "word_grid",
             "word_teams", "word_puzzles", "word_list_editor"):
    screen = getattr(td, name)(language="it")
    assert not (screen.children[0] if name == "home" else screen)._session.failures
assert not td.word_grid(["Ada"], language="it").page["notices"]
assert td.kit("words", parts="worksheet", language="it").pdf
assert td.kit("word-puzzles", language="it").pdf
assert td.referee("sole", ["luna"], language="it").reason == "plain"
"""


def test_a_language_of_instruction_can_be_added_without_word_data():
    done = subprocess.run([sys.executable, "-c", WITH_ITALIAN], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
