import ast
import json
import re

import polib
import pytest

import tendice_edu as td
from scripts.messages import catalogue_path, lesson_messages
from tendice_edu import locales
from tendice_edu.hosts import lab, lesson_languages, lessons
from tests.test_notebooks import links, run_alone

TRANSLATED = ["fr", "es", "de"]


@pytest.fixture(autouse=True)
def english_afterwards(monkeypatch):
    monkeypatch.setattr(locales, "_usual", locales.voice())


def sources(name, kind):
    return [
        "".join(cell["source"]) for cell in lessons.fresh_copy(name)["cells"] if cell["cell_type"] == kind
    ]


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_text_is_translated_and_keeps_its_numbers_code_and_links(language):
    entries = polib.pofile(str(catalogue_path(language, lesson_languages.FOLDER))).translated_entries()
    assert {(None, entry.msgid) for entry in entries} == lesson_messages().keys()
    kept = re.compile(r"`[^`]+`|(?<!text)\{[\w.][^{}]*\}|\]\([^)]+\)|\d+").findall
    assert [one.msgid for one in entries if sorted(kept(one.msgid)) != sorted(kept(one.msgstr))] == []


def test_a_translated_page_differs_in_its_words_alone_and_says_who_wrote_them():
    def shape(source):
        tree = ast.parse(re.sub(r"td\.use_language\(.*", "", source))
        return [getattr(node, "id", type(node)) for node in ast.walk(tree)]

    for name, (original, _language) in lessons.translations().items():
        assert list(map(shape, sources(name, "code"))) == list(map(shape, sources(original, "code"))), name
        assert re.search("modèle de langue|modelo de lenguaje|Sprachmodell", sources(name, "markdown")[-1])


def test_the_copies_lead_to_each_other_and_may_run_by_themselves(tmp_path):
    lessons.copy_lessons(tmp_path)
    assert [link for page in tmp_path.rglob("*.ipynb") for link in links(page) if not link.exists()] == []
    german = links(tmp_path / "start-de.ipynb")
    assert len([link for link in german if link.parent.name == "de"]) == 16
    assert tmp_path / "start-de.ipynb" in links(tmp_path / "start.ipynb")
    name = "lessons/de/adding-de.ipynb"
    copy = json.loads((tmp_path / name).read_bytes())
    assert json.loads(lessons.opening(json.dumps(copy | {"path": name})))["ready"] == sources(name, "code")
    with locales.speaking("de"):
        assert (tmp_path / lab.start_page()).name == "start-de.ipynb"


def test_a_translated_lesson_speaks_its_language_in_screens_and_checks(capsys):
    bar, puzzles = run_alone(sources("lessons/fr/adding-fr.ipynb", "code")[1]).children
    assert "Plus facile" in bar.page["html"]
    assert "Additionne pour faire" in puzzles.page["html"]
    exec("\n".join(sources("lessons/es/removal-finder-es.ipynb", "code")[:5]), {})
    assert "✗ Escribe tu código" in capsys.readouterr().out


def test_the_usual_language_yields_to_a_call_that_names_one():
    td.use_language("de")
    assert td.check([6, 3], "divide", 2).message.count("6 : 3") == 1
    assert td.check([6, 3], "divide", 2, language="en").message.count("6 ÷ 3") == 1
    with pytest.raises(td.TenDiceError, match="klingon"):
        td.use_language("klingon")
    assert locales.voice().language == "de"
