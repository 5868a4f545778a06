"""What the headings and titles of a word list say, in English, French, Spanish and German."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tendice_edu.text import folded, label_words
from tendice_edu.words.languages.text import LANGUAGE_NAMES

_LANGUAGES = {
    name: code
    for code, names in LANGUAGE_NAMES.items()
    for name in (*names, *(name + ending for name in names for ending in ("e", "s", "es", "a", "as")))
} | {"en": "en", "fr": "fr", "es": "es", "de": "de", "eng": "en", "engl": "en", "fra": "fr", "dt": "de"}
_FILLER = re.compile(r"in|en|auf|im|al|de|du|s|new|key|nouveaux?|neue[sr]?|nuevas?|cle|clave|\d+")
_ROLES = {
    "word": r"words?|mots?|palabras?|wort|wo(?:e)?rter|vokabeln?|vocab(?:ulary|ulaire|ulario|los?)?"
    r"|parol[ae]|palavras?|woord(?:en)?|slowo|слово|λεξη"
    r"|wortschatz|terms?|termes?|terminos?|begriffe?|lexique|headwords?|keywords?"
    r"|target(?: language| word)?|fremdsprache"
    r"|foreign(?: language| word)?|langue cible|zielsprache|(?:words?|mots?|palabras?) (?:or |ou |o )?"
    r"(?:phrases?|expressions?|expresion|frase)",
    "translation": r"translations?|traductions?|traduccion(?:es)?|ue?bersetzung(?:en)?|meanings?|sens"
    r"|significations?|significados?|bedeutung(?:en)?|equivalente?|native(?: language)?|muttersprache"
    r"|traduzione|traducao|vertaling|tlumaczenie|перевод|μεταφραση",
    "definition": r"definitions?|definicion(?:es)?|definitionen|erklarung|explanation|explication",
    "front": r"front|recto|anverso|frente|vorderseite|question|pregunta|frage|expressions?|expresion|ausdruck"
    r"|phrases?|source|original|nouns?|noms?|sustantivos?|nomen|substantive?|verbs?|verbes?|verbos?|verben"
    r"|infinitive?|infinitif|infinitivo|adjectives?|adjectifs?|adjetivos?|adjektive?|text",
    "back": r"back|verso|reverso|dorso|rue?ckseite|answer|reponse|respuesta|antwort|back extra",
    "article": r"articles?|articulos?|artikel|determinant",
    "gender": r"gender|genre|genero|genus|geschlecht|m f",
    "part": r"part of speech|pos|word (?:class|type)|type|nature|classe grammaticale|categorie grammaticale"
    r"|categoria gramatical|tipo|wortart",
    "topic": r"topics?|themes?|temas?|thema|themen|category|categorie|categoria|kategorie|sujet|wortfeld",
    "other": r"no|nr|n|num|number|numero|nummer|id|examples?(?: sentences?)?|exemples?|ejemplos?|sentences?"
    r"|beispiel(?:e|satz)?|notes?|notas?|notizen|comments?|remarques?|tags?|level|niveau|nivel|plural|pluriel"
    r"|pronunciation|prononciation|pronunciacion|aussprache|lautschrift|ipa|page|pagina|seite|unit|unite|unidad"
    r"|lesson|lecon|leccion|lektion|image|picture|audio|date|week",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_MAIN_ROLES = ("word", "translation", "definition", "front", "back", "language")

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
    role: str
    language: str | None = None


@lru_cache(maxsize=1024)
def label_of(cell: str) -> Label | None:
    """Return what a heading says: "Mot en anglais" is a word in English. "le mot" is not a heading."""
    if cell.strip() in ("#", "№"):
        return Label("other")
    if len(cell) > 50:
        return None
    words = label_words(cell)
    if words[:1] in (["en"], ["in"], ["auf"]) and len(words) == 2:
        return Label("language", _LANGUAGES[words[1]]) if words[1] in _LANGUAGES else None
    names = [word for word in words if word in _LANGUAGES]
    name = max(names, key=len, default=None)
    rest = " ".join(word for word in words if word not in names and not _FILLER.fullmatch(word))
    if not rest:
        return Label("language", _LANGUAGES[name]) if name else None
    role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(rest)), None)
    return Label(role, _LANGUAGES.get(name or "")) if role else None


def is_header(cells: Sequence[str]) -> bool:
    """Tell whether a row names two different columns. "français, French" is a word and its translation."""
    filled = [cell for cell in cells[:60] if cell.strip()]
    labels = [label for cell in filled if (label := label_of(cell))]
    if len(set(labels)) < 2 or len(labels) < len(filled) * 0.4:
        return False
    roles = {label.role for label in labels}
    if len(filled) == 2 and roles in ({"translation", "definition"}, {"translation", "back"}):
        return False
    if roles <= {"front", "other", "part", "topic", "gender", "article", "back"}:
        return {"front", "back"} <= roles or len(labels) > 2
    return True


def is_placeholder(cells: Sequence[str]) -> bool:
    """Tell whether these are the headings that a program makes up: "Column1", "Column2"."""
    return all(
        re.fullmatch(r"(?:column|colonne|columna|spalte|field|champ|campo|feld) ?\w", folded(c))
        for c in cells
    )


def names_the_words(cell: str) -> bool:
    label = label_of(cell)
    return label is not None and label.role in _MAIN_ROLES


def is_numbered_title(text: str) -> bool:
    """Tell whether a line is no word wherever it stands: "Unit 4", "Name: ______"."""
    plain = folded(text[:200])
    return bool(_NUMBERED_TITLE.search(plain) or _FORM_FIELD.fullmatch(plain))


def sounds_like_title(text: str) -> bool:
    return bool(_TITLE_WORD.search(folded(text[:200]))) or is_numbered_title(text)
