"""A word as a textbook prints it, "grand(e)" or "die Sonne, -n", and the plain words that it stands for."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tendice_edu.words.languages.text import (
    ARTICLES,
    folded,
    gender_from_article,
    normal,
    split_article,
    tidy,
    with_article,
)

_LONGEST = 200
_LABEL = (
    r"(?:n\.? ?)?[mf](?:\.? ?(?:/|,|et|ou|y|o)? ?f)?(?:\.? ?(?:pl|sg))?|n|nt|masc|f[eé]m|neut"
    r"|pl|sg|inv|adj|adv|v|vb|vt|vi|irr|irreg|fam"
)
_CLOSING_LABEL = re.compile(rf",? ((?:{_LABEL})\.?|[MFN]\.|Pl\.|Sg\.)$")
_GENDER = re.compile(
    r"(?:n\.? ?(?=[mf]))?(?:(m)(?:asc\w*)?|(f)(?:em\w*)?|(n)(?:t|eut\w*)?)\.?,? ?(?:pl|sg)?\.?"
)
_BRACKETS = re.compile(r"( ?)[(\[{]([^()\[\]{}]*)[)\]}]")
# "sb" in "to help sb", with the preposition or the case that goes with it.
_OBJECTS = re.compile(
    r" ?\+.*|(?:\b(?:à|de|a) )?\b(?:sb|sth|qn|qc|qch|qqn|qqch|qqc|etw|jdn|jdm|jmdn|jmdm|algn)\b\.?/?|…|\.\.\."
)
_REFLEXIVE = {"fr": re.compile(r"(?i)s(?:e |['’] ?)(?=\w)"), "de": re.compile(r"(?i)sich (?=\w)")}
_SPANISH_REFLEXIVE = re.compile(r"(?<=\w[aeií]r)se$")
_SHORT_ARTICLES = {"r": "der", "e": "die", "s": "das"}
_UMLAUT_MARKS = '¨"\u0308⸚'
_DASHES = "-–—~=" + _UMLAUT_MARKS
# Endings that are printed without a dash, as in "alto/a". Any other word is a form of its own.
_ENDINGS = {
    "en": "s es",
    "fr": "e s x es ne le te se ve he che ue ère ière ète euse ive trice rice enne ienne onne elle ette aux",
    "es": "a as s es ra ora esa ana ona triz se",
    "it": "a e i he hi trice essa si",
    "de": "e n s en er se nen in innen r",
}
_OTHER_ENDINGS = "a e i s as es au iau od oedd ydd"
# Where an ending takes the place of letters that it does not repeat. "+" is the joint.
_JOINTS = {
    "fr": (r"x\+(?=[sc])", r"(?<=eu)r\+(?=se)", r"f\+(?=ve)", r"eur\+(?=rice)"),
    "de": (r"e\+(?=in|e)", r"(?:um|us|a)\+(?=en$)"),
    "en": (r"y\+(?=ie)",),
}
_OTHER_JOINTS = (r"[oea]\+(?=[aei]s?$|h[ei]$)",)


@dataclass(frozen=True, slots=True)
class Headword:
    """`forms` has every plain word that the entry stands for, without an article, the main one first.

    `articles` has those that are printed: "el" and "la" for "el/la estudiante". `gender` is "m", "f" or
    "n" where a mark or the one article shows it. German "die" reads as "f" unless it is marked as a plural.
    """

    forms: tuple[str, ...]
    articles: tuple[str, ...] = ()
    gender: str | None = None

    @property
    def plain(self) -> str:
        return self.forms[0]

    @property
    def article(self) -> str:
        return self.articles[0] if self.articles else ""

    @property
    def spoken(self) -> str:
        """The main form as one says it: "die Sonne", "se lever", "to run"."""
        return with_article(self.article, self.plain)


@lru_cache(maxsize=4096)
def headword(text: str, language: str) -> Headword:
    """Read a list's entry. Text that has no marks comes back as its one form, less its article."""
    text = tidy(text)[:_LONGEST]
    articles, rest = _leading_articles(text, language)
    rest, notes = _without_notes(_OBJECTS.sub("", rest).strip(), language)
    forms: list[str] = []
    for part in filter(None, map(str.strip, _alternatives(rest, language))):
        if forms and _are_articles(part, language):
            notes.append(part)
        elif forms and _is_ending(part, language):
            forms.append(_with_ending(forms[0], part, language))
        else:
            article, word = split_article(part, language)
            notes += [article] if forms and language != "de" else []
            articles += [article] if article and not forms else []
            forms += _spelt_out(word, language)
    if not forms:
        return Headword((text,))
    articles += [each for note in notes if _are_articles(note, language) for each in note.split("/")]
    forms += [bare for form in forms if (bare := _without_pronoun(form, language))]
    articles = list(dict.fromkeys(map(str.strip, articles)))
    return Headword(
        tuple(dict.fromkeys(forms)), tuple(articles), _gender(articles, notes, forms[0], language)
    )


def _are_articles(text: str, language: str) -> bool:
    return all(normal(part) in ARTICLES.get(language, ()) for part in text.split("/"))


def _leading_articles(text: str, language: str) -> tuple[list[str], str]:
    """Take off the articles that are not printed as they are said: "el/la", "un(e)", "(to)", "r Hund"."""
    if language == "de" and re.match("[res] [A-ZÄÖÜ]", text):
        return [_SHORT_ARTICLES[text[0]]], text[2:]
    if match := re.match(r"(\w+)[(/·](e|a)\)? (?=.)", text):
        both = [match[1], match[1] + match[2]]
    elif match := re.match(r"\(([\w'’/]+)\) ?(?=.)|(\w+(?: ?[/,] ?\w+)+) (?=.)", text):
        both = re.split(" ?[/,] ?", match[1] or match[2])
    else:
        return [], text
    return (both, text[match.end() :]) if _are_articles("/".join(both), language) else ([], text)


def _without_notes(text: str, language: str) -> tuple[str, list[str]]:
    """Take out labels and remarks. Brackets that hold a part of the word stay."""
    notes: list[str] = []

    def kept(match: re.Match[str]) -> str:
        inside, is_apart = match[2].strip(), bool(match[1])
        if not match.start() and _without_pronoun(f"{inside} x", language):
            return inside
        is_label = re.fullmatch(rf"(?:{_LABEL})\.?", inside) and inside != "n"
        if not is_apart and not is_label and inside.isalpha():
            return f"({inside})"
        # In "servir (e)" and "Kind (n)" the letter is no ending.
        is_plain = language == "fr" or (language, inside) == ("es", "a")
        if inside[:1] in _DASHES or (is_plain and _is_ending(inside, language)):
            return f", {inside}"
        notes.append(inside)
        return ""

    text = _BRACKETS.sub(kept, text).strip()
    if (label := _CLOSING_LABEL.search(text)) and (language, label[0]) != ("de", ", n"):
        return text[: label.start()], [*notes, label[1]]
    return text, notes


def _alternatives(text: str, language: str) -> list[str]:
    text = re.sub(r"(?<=\w)[·*:_.](?=(?:in|innen|e)$)", "/", text)
    # German marks where a verb comes apart: "auf|stehen".
    text = re.sub(r"(?<=\w)[|·](?=\w)", "", text)
    if language == "de":
        text = re.sub(r"^(ab|an|auf|aus|ein|fern|mit|vor|weg|zu|zurück)/(?=\w{3,}n\b)", r"\1", text)
    if re.search(r"\d[,/]\d", text) or text.endswith(("?", "!")):
        return [text]
    return re.split(r"[,;/]| [-–] (?=\w)", text)


def _is_ending(part: str, language: str) -> bool:
    is_listed = part in _ENDINGS.get(language, _OTHER_ENDINGS).split()
    return is_listed or part[0] in _DASHES or bool(re.fullmatch("(?i)[äöü]u?(-.*)?", part))


def _spelt_out(word: str, language: str) -> list[str]:
    """Return a word without its letters in brackets, and with them: "grand(e)", "colo(u)r"."""
    short = re.sub(r"\(\w+\)", "", word).strip()
    long = re.sub(r"(\w+)\((\w+)\)(?!\w)", lambda match: _with_ending(match[1], match[2], language), word)
    return list(filter(None, [short, re.sub(r"\((\w+)\)", r"\1", long)]))


def _with_ending(word: str, mark: str, language: str) -> str:
    ending = re.sub(r"[()]", "", mark).strip(_DASHES + " ")
    if language == "de" and (set(mark) & set(_UMLAUT_MARKS) or re.match("(?i)[äöü]", ending)):
        ending = re.sub("(?i)^[äöü]u?-?", "", ending)
        word = re.sub(r"(?i)(a(?=u)|(?<![ae])u|[ao])(?=u?[^aouäöü]*$)", "\\1\u0308", word, count=1)
    for joint in _JOINTS.get(language, _OTHER_JOINTS):
        if (joined := re.sub(joint, "", f"{word}+{ending}")) != f"{word}+{ending}":
            return tidy(joined)
    # A long ending starts at a letter of the word: "act|eur", "-trice".
    if len(ending) > 2 and language not in ("de", "en", "cy"):
        for cut in range(max(len(word) - 4, 1), len(word)):
            if folded(ending).startswith(folded(word[cut:])):
                return word[:cut] + ending
        if (cut := word.rfind(ending[0], max(len(word) - 4, 1))) > 0:
            return word[:cut] + ending
    if language == "es" and re.search("[áéíó][ns]$", word):
        word = word[:-2] + folded(word[-2:])
    return tidy(word + ending)


def _without_pronoun(form: str, language: str) -> str | None:
    """Return a reflexive verb as a plain one, and None for any other word."""
    if language == "es":
        return form[:-2] if _SPANISH_REFLEXIVE.search(form) else None
    match = _REFLEXIVE[language].match(form) if language in _REFLEXIVE else None
    return form[match.end() :] if match else None


def _gender(articles: list[str], notes: list[str], form: str, language: str) -> str | None:
    for note in map(folded, notes):
        # Outside German, "(n)" says that the word is a noun.
        if (mark := _GENDER.fullmatch(note)) and (language == "de" or not mark[3]):
            return mark[1] or mark[2] or mark[3]
        if language == "de" and re.fullmatch(r"(nur )?pl(ural)?\.?", note):
            return None
    genders = {gender_from_article(with_article(article, form), language) for article in articles}
    return genders.pop() if len(genders) == 1 else None
