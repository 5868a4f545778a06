"""What the headings and titles of a word list say, in English, French, Spanish and German."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tendice_edu.text import folded, label_words
from tendice_edu.words.languages.names import code_of, languages

GENDERS = {
    "m": r"n?\.? ?m(?:asc\w*|ask\w*|annlich|aschile)?",
    "f": r"n?\.? ?f(?:em\w*)?|weiblich",
    "n": r"n|nt|neut\w*|sachlich",
}
PARTS = {
    "noun": r"n|n\.? ?[mf]|nouns?|noms?|sustantivos?|nomen|subst\w*",
    "verb": r"v|vb|verb(?:s|es?|os?|en)?",
    "adjective": r"adj\w*",
    "adverb": r"adv\w*",
}
_SHORT = {"en": "en", "fr": "fr", "es": "es", "de": "de", "eng": "en", "engl": "en", "fra": "fr", "dt": "de"}
_FILLER = re.compile(r"in|en|auf|im|al|de|du|s|new|key|nouveaux?|neue[sr]?|nuevas?|cle|clave|\d+")
_ROLES = {
    "word": r"words?|mots?|palabras?|wort|wo(?:e)?rter|vokabeln?|vocab(?:ulary|ulaire|ulario|los?)?"
    r"|lemmas?|lemmes?|lemas?|lexemes?|gair|geiriau|parol[ae]|palavras?|woord(?:en)?|slowo|слово|λεξη"
    r"|wortschatz|terms?|termes?|terminos?|begriffe?|lexique|headwords?|keywords?"
    r"|target(?: language| word)?|fremdsprache"
    r"|foreign(?: language| word)?|langue cible|zielsprache|(?:words?|mots?|palabras?) (?:or |ou |o )?"
    r"(?:phrases?|expressions?|expresion|frase)",
    "translation": r"translations?|traductions?|traduccion(?:es)?|ue?bersetzung(?:en)?|meanings?|sens"
    r"|significations?|significados?|bedeutung(?:en)?|equivalente?|native(?: language)?|muttersprache"
    r"|traduzione|traducao|vertaling|tlumaczenie|перевод|μεταφραση|significato|betekenis|znaczenie|ystyr"
    r"|cyfieithiad|gloss|home language|langue maternelle|lengua materna",
    "definition": r"definitions?|definicion(?:es)?|definitionen|erklarung|explanation|explication",
    "front": r"front|recto|anverso|frente|vorderseite|question|pregunta|frage|expressions?|expresion|ausdruck"
    r"|phrases?|source|original|nouns?|noms?|sustantivos?|nomen|substantive?|verbs?|verbes?|verbos?|verben"
    r"|infinitive?|infinitif|infinitivo|adjectives?|adjectifs?|adjetivos?|adjektive?|text|infinito"
    r"|base form|grundform|base verbale|singular|singulier",
    "back": r"back|verso|reverso|dorso|rue?ckseite|answer|reponse|respuesta|antwort|back extra",
    "article": r"articles?|articulos?|artikel|determinant",
    "gender": r"gender|genre|genero|genus|geschlecht|m f",
    "part": r"part of speech|pos|word (?:class|type)|type|nature|classe grammaticale|categorie grammaticale"
    r"|categoria gramatical|tipo|wortart",
    "topic": r"topics?|themes?|temas?|thema|themen|category|categorie|categoria|kategorie|sujet|wortfeld",
    "other": r"no|nr|n|num|number|numero|nummer|id|examples?(?: sentences?)?|exemples?|ejemplos?|sentences?"
    r"|beispiel(?:e|satz)?|notes?|notas?|notizen|comments?|remarques?|tags?|level|niveau|nivel|plural|pluriel"
    r"|pronunciation|prononciation|pronunciacion|aussprache|lautschrift|ipa|page|pagina|seite|unit|unite|unidad"
    r"|lesson|lecon|leccion|lektion|image|picture|audio|date|week|groupe?|gruppe|grupo|ran[kg]o?|synonym\w*"
    r"|fre[qc]\w*(?: \w+){0,2}|(?:word )?counts?|occurrences?|haufigkeit|anzahl|score|plurale|feminine?"
    r"|femenino"
    r"|(?:simple )?(?:past|present|future?)(?: \w+)?|pra?e?sen(?:s|te)|pra?e?terit\w*|(?:im)?p[ae]r(?:fait"
    r"|fe[ckt]+o?)|parti[cz]ip\w*(?: \w+)?|pass(?:e|ato)(?: \w+)?|pasado|hilfsverb|auxiliar\w*|auxiliaire",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}

_PART = (
    r"unit|unite|unidad|einheit|lesson|lecon|leccion|lektion|chapter|chapitre|capitulo|kapitel|module|modulo?"
    r"|week|semaine|semana|woche|topic|theme|tema|thema|section|seccion|sequence|part|partie|parte|teil"
    r"|year|grade|klasse|class|classe|list|liste|lista|page|seite|pagina|set|term|level|niveau|nivel"
)
_NUMBERED_TITLE = re.compile(rf"\b(?:{_PART})\.? ?(?:n[o°º]\.? ?)?\d|^(?:{_PART}) (?:one|two|three|[ivx]+)\b")
_TITLE_WORD = re.compile(
    r"\b(?:vocab\w*|vokabel\w+|wortschatz|wortliste|word ?list|lexique|glossary|spellings)\b"
    r"|\w \b(?:words|mots|palabras|worter)\b|^(?:words|mots|palabras|worter) \w"
)
_FORM_FIELD = re.compile(
    rf"(?:name|nom|nombre|date|datum|fecha|teacher|total|{_PART}) ?[:–] ?(?:[_.… ]*|.*\d.*)|https?://\S+"
    r"|(?:exported|printed|generated|created|source|quelle)\b.*\d.*"
)


@dataclass(frozen=True, slots=True)
class Label:
    """The role "language" is a language's name alone, and "code" is its code alone."""

    role: str
    language: str | None = None


@lru_cache(maxsize=1024)
def label_of(cell: str) -> Label | None:
    """Return what a heading says: "Mot en anglais" is a word in English. "le mot" is not a heading."""
    if cell.strip() in ("#", "№"):
        return Label("other")
    if not cell or len(cell) > 60:
        return None
    code = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{2,4})?", cell.strip().lower())
    if code and code[1] not in _SHORT and code[1] in languages() and code[1] != "nr":
        return Label("code", code[1])
    # "Polish (Poland)" and "Hindi / हिन्दी" are known by their first part.
    start = re.split(r" ?[(\[](?=.{4})| / ", cell)[0]
    return next(filter(None, map(_label, (cell, start))), None)


def _label(cell: str) -> Label | None:
    if language := code_of(cell.strip(" :")):
        return Label("language", language)
    words = label_words(cell)
    names = {word: code for word in words if (code := _language(word))}
    language = names[max(names, key=len)] if names else None
    rest = [word for word in words if word not in names and not _FILLER.fullmatch(word)]
    if len(rest) > 1 and (
        coded := [word for word in rest if word in languages() and word not in ("or", "no")]
    ):
        # "Meaning (pl)", "translation_uk"
        label = _label(" ".join(word for word in rest if word != coded[-1]))
        return Label(label.role, coded[-1]) if label and label.role == "translation" else None
    if not rest:
        return Label("language", language) if language else None
    role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(" ".join(rest))), None)
    return Label(role, language) if role else None


def _language(word: str) -> str | None:
    """Return the code for a name, which may agree with a noun: "traduction anglaise"."""
    return _SHORT.get(word) or code_of(word) or code_of(re.sub(r"(?<=\w{5})[ea]s?$", "", word))


def named_by(patterns: dict[str, str], cell: str) -> str | None:
    """Return the gender or the part of speech that a cell names."""
    text = folded(cell[:30]).strip("().")
    return (
        next((name for name, pattern in patterns.items() if re.fullmatch(pattern, text)), None)
        if text
        else None
    )


def is_header(cells: Sequence[str]) -> bool:
    """Tell whether a row names two different columns. "français, French" is a word and its translation."""
    filled = [cell for cell in cells[:60] if cell.strip()]
    labels = [label for cell in filled if (label := label_of(cell))]
    roles = {label.role for label in labels}
    if len(set(labels)) < 2 or len(labels) < len(filled) * 0.4:
        return False
    # A code is a word in some language too: "es, it".
    if "code" in roles and max(map(len, filled)) < 4:
        return False
    if len(filled) == 2 and roles in ({"translation", "definition"}, {"translation", "back"}):
        return False
    if roles <= {"front", "other", "part", "topic", "gender", "article", "back", "code"}:
        return {"front", "back"} <= roles or len(labels) > 2
    return True


def is_placeholder(cells: Sequence[str]) -> bool:
    """Tell whether these are the headings that a program makes up: "Column1", "Column2"."""
    return all(
        re.fullmatch(r"(?:column|colonne|columna|spalte|field|champ|campo|feld) ?\w", folded(c))
        for c in cells
    )


def is_numbered_title(text: str) -> bool:
    """Tell whether a line is no word wherever it stands: "Unit 4", "Name: ______"."""
    plain = folded(text[:200])
    return bool(_NUMBERED_TITLE.search(plain) or _FORM_FIELD.fullmatch(plain))


def sounds_like_title(text: str) -> bool:
    return bool(_TITLE_WORD.search(folded(text[:200]))) or is_numbered_title(text)
