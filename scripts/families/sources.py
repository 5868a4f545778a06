"""Readers for the open dictionaries: FreeDict's WikDict editions, WordNet, simplemma and spaCy's lists."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

CODES = {"eng": "en", "fra": "fr", "spa": "es", "deu": "de"}
DICTIONARIES = """deu-fra deu-pol deu-spa deu-swe eng-bul eng-fin fin-eng fra-deu fra-ita fra-spa
    ita-spa pol-deu pol-eng pol-fra pol-spa por-spa swe-spa"""
_PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
_HEAD = re.compile(r"(.+?)(?: /.*/)?(?: <([^<>]*)>)?")
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

# The lists give a form one lemma, and keep some irregular forms apart. These are model-written.
_PARTICIPLES = re.findall(
    r"(\w+):(\w+)",
    """abrir:abiert cubrir:cubiert descubrir:descubiert decir:dich escribir:escrit describir:descrit
    freír:frit hacer:hech deshacer:deshech satisfacer:satisfech imprimir:impres morir:muert poner:puest
    componer:compuest proponer:propuest suponer:supuest disponer:dispuest resolver:resuelt romper:rot
    ver:vist prever:previst volver:vuelt devolver:devuelt envolver:envuelt""",
)
_MORE_FORMS = {
    "en": {"person": "people", "bad": "worse worst", "many": "more most", "little": "less least"},
    "fr": {
        "être": "suis sommes été étais était fut",
        "suivre": "suis",
        "avoir": "as avions eu",
        "bon": "meilleur meilleure meilleurs meilleures",
        "bien": "mieux",
        "mauvais": "pire pires",
    },
    "es": {
        **dict.fromkeys(("ir", "ser"), "fui fuiste fue fuimos fuisteis fueron fuera fueran fuese fuesen"),
        "bueno": "buen mejor mejores",
        "malo": "mal peor peores",
        "grande": "gran",
        **{verb: " ".join(stem + ending for ending in ("o", "a", "os", "as")) for verb, stem in _PARTICIPLES},
    },
    "de": {"gut": "besser beste besten", "viel": "mehr meiste meisten", "gern": "lieber liebsten"},
}


class Sense(NamedTuple):
    word: str
    language: str
    is_name: bool
    definition: str
    translations: list[str]
    translated_into: str


def spelt(word: str) -> str:
    return word.lower().replace("ß", "ss").replace("œ", "oe")


def senses(share: Path, language: str) -> Iterator[Sense]:
    """Yield the senses of every dictionary that translates from or into the language."""
    for name in DICTIONARIES.split():
        source, target = (CODES.get(code, code) for code in name.split("-"))
        if language in (source, target):
            for entry in dictionary_entries(share / "dictd" / f"freedict-{name}"):
                yield from _entry_senses(entry, source, target)
    if language == "en":
        yield from _wordnet_senses(share / "wordnet")


def dictionary_entries(stem: Path) -> Iterator[list[str]]:
    text = gzip.decompress(stem.with_suffix(".dict.dz").read_bytes())
    for line in stem.with_suffix(".index").read_text(encoding="utf-8").splitlines():
        word, start, length = line.split("\t")[:3]
        if not word.startswith("00"):
            yield text[_number(start) : _number(start) + _number(length)].decode().strip().split("\n")


def _number(digits: str) -> int:
    return sum(_BASE64.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def _entry_senses(lines: list[str], source: str, target: str) -> Iterator[Sense]:
    head = _HEAD.fullmatch(lines[0])
    groups: list[list[str]] = []
    for line in lines[1:]:
        if not groups or re.match(r"\d+\. ", line):
            groups.append([])
        groups[-1].append(re.sub(r"^\d+\. | \d+\.$", "", line))
    for translations, *definitions in groups if head else ():
        is_name = (head[2] or "").startswith("pn")
        yield Sense(head[1], source, is_name, " ".join(definitions), translations.split(", "), target)


def _wordnet_senses(folder: Path) -> Iterator[Sense]:
    for part in _PARTS_OF_SPEECH:
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                fields, definition = line.split(" | ", 1)
                cells = fields.split()
                words = [
                    cell.split("(")[0].replace("_", " ") for cell in cells[4 : 4 + 2 * int(cells[3], 16) : 2]
                ]
                for word in words:
                    yield Sense(word, "en", word[0].isupper(), definition.split('"')[0], words, "en")


@cache
def usual_lemmas(language: str) -> dict[str, str]:
    return dict(DefaultDictionaryFactory().get_dictionary(language).items())


def spacy_table(name: str) -> dict[str, Any]:
    packed = (files("spacy_lookups_data") / "data" / f"{name}.json.gz").read_bytes()
    return json.loads(gzip.decompress(packed))


def inflections(share: Path, language: str) -> dict[str, set[str]]:
    """Return the dictionary forms of each form."""
    pairs = list(usual_lemmas(language).items())
    for form, lemmas in spacy_table(f"{language}_lemma_lookup").items():
        pairs += [(form, lemma) for lemma in ([lemmas] if isinstance(lemmas, str) else lemmas)]
    if language == "fr":
        # The other lists take an irregular participle for an adjective: "écrit", "mort".
        verbs = spacy_table("fr_lemma_exc")["verb"]
        pairs += [(form, verb) for form in verbs for verb in verbs[form] if not verb.endswith("er")]
    pairs += [(form, lemma) for lemma, forms in _MORE_FORMS[language].items() for form in forms.split()]
    for part in _PARTS_OF_SPEECH if language == "en" else ():
        for line in (share / "wordnet" / f"{part}.exc").read_text(encoding="utf-8").splitlines():
            form, *lemmas = line.split()
            pairs += [(form, lemma) for lemma in lemmas]
    found = defaultdict(set)
    for form, lemma in pairs:
        if form.isalpha() and lemma.isalpha():
            found[spelt(form)].add(spelt(lemma))
    return dict(found)
