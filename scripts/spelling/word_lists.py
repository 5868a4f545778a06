"""Each language's rightly spelt words, with what is known of their gender and number."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import log10
from pathlib import Path

from families.sources import senses, spacy_table, usual_lemmas
from wordfreq import get_frequency_dict

from spelling import spanish_gender
from spelling.hunspell import Hunspell
from tendice_edu.words.languages.dictionary import ADJECTIVE_SLOTS, VOWEL
from tendice_edu.words.languages.text import folded, tidy

# A very rare word is more often a slip for a common one than meant. Every form of a common word is kept.
RARE = 1.5
COMMON = 3.0
_PLAIN_WORD = re.compile(r"[a-zß-öø-ÿœ]+(?:['-][a-zß-öø-ÿœ]+)*", re.IGNORECASE)
_ENGLISH_VOWEL = re.compile(
    r"(?!eu|ewe|on(?:e|ce)\b|u[bfklrstv][aeiou]|uni(?![mnd])|unanim|ukr)[aeiou]|h(?:our|on[eo][sru]|eir)"
)

# Which words have a silent h is model-written.
_FRENCH_VOWEL = re.compile(
    r"(?!onz|ouistiti|oui$|ouate|uhlan)[aeiou]|yeu|yv|h(?:y(?!pe$)|abi|aleine|alluc|alo[^s]|altere|amecon|armoni|eb|ec"
    r"|ed|eg|el[ie]|elv|em|ep|erb|ere|erit|erm|eroi|erp|esit|et[e]r|eur(?!t)|ex|ia|ib[ei]|il|ip[pn]o|ir|is[pt]"
    r"|iv|ol[oi]|om(?:e.|[bmio])|onn[e]|onor|op[i]|or[ailmort]|os|ot(?!t|-|$)|ui[lst](?!$)(?!i)|uit?re|um[abeiou]|indo|imal|ait|erc|ell|ugo)"
)


@dataclass
class Words:
    """`marks` has every word. `heads` are those that a dictionary would list."""

    marks: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    heads: set[str] = field(default_factory=set)
    adjectives: dict[str, tuple[str, ...]] = field(default_factory=dict)


@cache
def frequencies(language: str) -> dict[str, float]:
    shares = get_frequency_dict(language).items()
    return {word: 9 + log10(share) for word, share in shares if _PLAIN_WORD.fullmatch(word)}


def frequency(word: str, language: str) -> float:
    """The counts know no hyphens, so a word that has one is taken for far rarer than its rarest part."""
    known, parts = frequencies(language), word.casefold().split("-")
    return max(min(known.get(part, 1) for part in parts) - (len(parts) > 1), 1)


def _wanted(language: str) -> set[str]:
    """Return what is worth a row if it is rightly spelt, in lower case."""
    lemmas = usual_lemmas(language)
    forms = (form.lower() for form in lemmas if frequency(lemmas[form], language) >= COMMON)
    often = (word for word, zipf in frequencies(language).items() if zipf >= RARE)
    return set(filter(_PLAIN_WORD.fullmatch, [*forms, *often]))


def _accepted(speller: Hunspell, words: Iterable[str]) -> Iterator[str]:
    for word in words:
        yield from [spelling for spelling in (word, word.title()) if speller.accepts(spelling)][:1]


def english(share: Path) -> Words:
    words, wanted = Words(), _wanted("en")
    for name in ("american", "british"):
        for word in (share / "dict" / f"{name}-english-large").read_text(encoding="utf-8").split():
            is_short_name = word.isupper() and frequency(word, "en") < COMMON + 0.5
            if word.lower() in wanted and not word.endswith("'s") and not is_short_name:
                words.marks[word] |= {VOWEL} if _ENGLISH_VOWEL.match(word.lower()) else set()
    words.heads = set(words.marks)
    return words


def french(share: Path) -> Words:
    words, speller = Words(), Hunspell(share, "fr_FR")
    stems = {stem.replace("’", "'") for stem in speller.stems()}
    joined = {stem for stem in stems if re.search("['œ-]", stem) and _PLAIN_WORD.fullmatch(stem)}
    simple = {word for word in _wanted("fr") if word.isalpha()}
    simple |= {word.replace("oe", "œ") for word in simple if "oe" in word}
    adjectives: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for word in [*_accepted(speller, sorted(simple)), *sorted(joined)]:
        words.marks[word] |= {VOWEL} if _FRENCH_VOWEL.match(folded(word)) else set()
        for fields in speller.readings(word):
            genders = (
                "m" if "is:mas" in fields else "f" if "is:fem" in fields else "mf" * ("is:epi" in fields)
            )
            slots = genders * ("is:pl" not in fields) + genders.upper() * bool(
                {"is:pl", "is:inv"} & {*fields}
            )
            if "po:nom" in fields or "po:adj" in fields:
                words.marks[word].update(slots)
            for slot in slots if "po:adj" in fields else ():
                adjectives[fields[0]][slot].add(word)
    _add_adjectives(words, adjectives.values(), "fr")
    words.heads = stems & words.marks.keys()
    return words


def _add_adjectives(words: Words, adjectives: Iterable[dict[str, set[str]]], language: str) -> None:
    """Keep the four forms of each common adjective. "marron" has two sets, and so needs no correcting."""
    for forms in adjectives:
        if len(forms) == len(ADJECTIVE_SLOTS):
            usual = [
                max(sorted(forms[slot]), key=lambda form: frequency(form, language))
                for slot in ADJECTIVE_SLOTS
            ]
            is_fixed = any(usual[0] in forms[slot] and len(forms[slot]) > 1 for slot in "fF")
            if frequency(usual[0], language) >= COMMON - 0.5 and not is_fixed:
                words.adjectives |= {form: tuple(usual) for form in usual if form not in words.adjectives}


def spanish(share: Path) -> Words:
    words, speller = Words(), Hunspell(share, "es_ES")
    nouns, adjectives = (set(spacy_table("es_lemma_index")[part]) for part in ("noun", "adj"))
    stems = set(speller.stems())
    simple = set(filter(str.isalpha, _wanted("es")))
    words.marks.update({word: set() for word in _accepted(speller, sorted(simple))})
    words.heads = (stems | nouns) & words.marks.keys()
    known = set(filter(str.islower, words.marks))
    _add_adjectives(words, (_spanish_forms(word, known) for word in sorted(adjectives & known)), "es")
    for word in sorted(known & words.heads):
        plural = _spanish_plural(word, known)
        if word in nouns or (plural and not re.search("[aeií]r$", word)):
            is_common = word in nouns and word not in adjectives and frequency(word, "es") >= COMMON
            genders = spanish_gender.genders(word, is_common_noun=is_common and not re.search("[ao]s$", word))
            words.marks[word].update(genders, VOWEL * spanish_gender.has_stressed_a(word))
            # "el lunes", "los lunes"
            if plural := plural or word * word.endswith(("s", "x")):
                words.marks[plural].update(genders.upper())
    for form, forms in words.adjectives.items():
        # Any adjective can stand for a noun: "el azul", "la pequeña".
        words.marks[form].update(
            slot for slot, each in zip(ADJECTIVE_SLOTS, forms, strict=True) if each == form
        )
    return words


def _unstressed(word: str) -> str:
    return re.sub("[áéíóú](?=[ns]$)", lambda vowel: folded(vowel[0]), word)


def _spanish_plural(word: str, known: set[str]) -> str:
    if word[-1] in "aeiouáéó":
        return word + "s" if word + "s" in known else ""
    stressed = re.sub("[aeiou](?=[^aeiou]+en$)", lambda vowel: tidy(vowel[0] + "\u0301"), word)
    plurals = (
        word + "es",
        _unstressed(word) + "es",
        stressed + "es",
        re.sub("z$", "c", word) + "es",
        word + "s",
    )
    return next((plural for plural in plurals if plural in known), "")


def _spanish_forms(adjective: str, known: set[str]) -> dict[str, set[str]]:
    """Return nothing for a word that is only the feminine or the plural of another."""
    masculine = re.sub("as?$|os$", "o", adjective)
    if masculine != adjective and masculine in known and not adjective.endswith("ista"):
        return {}
    feminine = _unstressed(adjective).removesuffix("o") + "a"
    if not re.search("o$|[dts]or$|és$|ol$|[óá]n$|uz$", adjective) or feminine not in known:
        feminine = adjective
    forms = (adjective, feminine, _spanish_plural(adjective, known), _spanish_plural(feminine, known))
    return {slot: {form} for slot, form in zip(ADJECTIVE_SLOTS, forms, strict=True) if form}


def german(share: Path) -> Words:
    words, lemmas = Words(), usual_lemmas("de")
    listed = {sense.word for sense in senses(share, "de") if sense.language == "de"}
    for head, forms in _german_nouns():
        if head in listed or frequency(head, "de") >= RARE:
            words.heads.add(head)
            for form, slots in forms:
                words.marks[form].update(slots)
    taken = {word.casefold() for word in words.marks}
    for form, lemma in [*lemmas.items(), *zip(listed, listed, strict=True)]:
        is_new_noun = form.casefold() not in taken and form.lower() not in lemmas
        is_wanted = frequency(form, "de") >= RARE or frequency(lemma, "de") >= COMMON + 0.5 or form in listed
        is_plain = form == lemma or form[0].isupper() == lemma[0].isupper()
        if _PLAIN_WORD.fullmatch(form) and is_wanted and is_plain and (form.islower() or is_new_noun):
            words.marks[form] |= set()
    words.heads |= listed & words.marks.keys()
    for form in [form for form in words.marks if not {form, lemmas.get(form)} & listed]:
        # The lists have picked up English words from their texts.
        if frequency(form, "en") >= max(frequency(form, "de") + 1, COMMON):
            del words.marks[form]
    for form in [form for form in words.marks if "ß" in form and form.replace("ß", "ss") in words.marks]:
        for outdated in _outdated(form, lemmas, listed):
            del words.marks[outdated]
    # These pass for verbs, but are only nouns that have lost their capital and their "ß".
    for form in ("fuss", "mass", "spass", "verstoss"):
        words.marks.pop(form, None)
    return words


def _outdated(form: str, lemmas: dict[str, str], listed: set[str]) -> set[str]:
    """The lists have both the old "muß" and the Swiss "gross". A long vowel, or the headword, tells which."""
    pair = {form, form.replace("ß", "ss")}
    is_long_past = re.search("[aä]ß", form) and lemmas.get(form, "").endswith(("essen", "sitzen"))
    if is_long_past or re.search("(ei|ie|[aäe]u)ß", form):
        return pair - {form}
    if pair & listed:
        return pair - listed
    heads = {lemmas.get(each, each) for each in pair} & listed
    return pair - {form} if heads and all("ß" in head and "ieß" not in head for head in heads) else {form}


def _german_nouns() -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Yield each noun with its forms, and what each can be in the nominative."""
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            head, cells = row.pop("lemma"), {name: cell for name, cell in row.items() if cell}
            if not (_PLAIN_WORD.fullmatch(head) and head[0].isupper()):
                continue
            genders = "".join(cell for name, cell in cells.items() if name.startswith("genus"))
            if re.search("Nachname|Vorname", row["pos"]) or "nominativ singular stark" in cells:
                genders = "mfn" * ("nominativ singular stark" in cells)
                if not genders and frequency(head, "de") < COMMON:
                    continue
            forms = [(head, "")]
            for name, cell in cells.items():
                if re.search("singular|plural", name) and "*" not in name and _PLAIN_WORD.fullmatch(cell):
                    is_plural = "plural" in name and "name" not in row["pos"]
                    slots = (genders or "mfn").upper() if is_plural else genders
                    forms.append((cell, slots * name.startswith("nominativ")))
            yield head, forms


READERS = {"en": english, "fr": french, "es": spanish, "de": german}
