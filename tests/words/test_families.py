import gzip

import pytest

from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.families.lexicon import HEADING, lexicon
from tendice_edu.words.languages.families.origins import origins
from tendice_edu.words.languages.tables import table_path
from tendice_edu.words.languages.text import folded


@pytest.mark.parametrize("language", AFFIXES)
def test_a_table_is_in_order_and_links_only_to_its_own_words(language):
    text = gzip.decompress(table_path("families", language).read_bytes()).decode()
    lines = text.partition("\n\n")[2].splitlines()
    assert text.startswith(HEADING)
    assert lines == sorted(lines)
    table = lexicon(language)
    for line in lines[::97]:
        key, spelling = line.split("\t")[:2]
        row = table.row(spelling or key)
        for other in (*row.lemmas, *(base for _, base in row.links)):
            assert other != row.spelling
            assert other in table.words(folded(other))


@pytest.mark.parametrize(
    ("language", "word", "known", "expected"),
    [
        ("en", "happiness", {"happy"}, {("happy", "suffix")}),
        ("en", "swimmer", {"swim"}, {("swim", "suffix")}),
        ("en", "unkindly", {"kind"}, {("kind", "both")}),
        ("es", "dentista", {"diente"}, {("diente", "suffix")}),
        ("de", "geburtstag", {"geburt", "tag"}, {("geburt", "compound"), ("tag", "compound")}),
        ("de", "schulbus", {"schule", "bus"}, {("schule", "compound"), ("bus", "compound")}),
        ("en", "nation", {"nation", "ion"}, set()),
    ],
)
def test_a_word_is_read_as_its_parts(language, word, known, expected):
    found = origins(word, AFFIXES[language], known.__contains__)
    assert {(origin.base, origin.way) for origin in found} == expected
