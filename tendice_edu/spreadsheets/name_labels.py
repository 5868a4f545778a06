"""What the headings and titles of a class list say, in English, French, Spanish and German."""

import re
from collections.abc import Sequence

from tendice_edu.text import folded, label_words

_PUPIL = (
    r"(?:student|pupil|child|children|learner|eleve|enfant|etudiant|alumn[oa]|alumnado|estudiante"
    r"|kind|kinder|kinde|schue?ler(?:in|innen)?)s?"
)
_FILLER = re.compile(rf"{_PUPIL}|s|de|du|del|des|der|l|la|el|of|the|a|as|e|in|innen|n|legal|official|d")
_ROLES = {
    "full": r"(?:full|display|complete) ?name|nom complet|nombre completo"
    r"|(?:vollstandiger|voller|ganzer) name"
    r"|(?:first|last|family|given|sur|fore) ?(?:name )?(?:and )?(?:first|last|given|sur|fore) ?name"
    r"|name (?:and )?(?:surname|first ?name|last first|first last)|last first|first last"
    r"|noms? (?:et )?prenoms?|prenoms? (?:et )?noms?|nombres? (?:y )?apellidos?|apellidos? (?:y )?nombres?"
    r"|vor (?:und )?(?:nach|zu|familien)name|(?:nach)?name (?:und )?vorname|vorname (?:und )?(?:nach)?name",
    "preferred": r"(?:preferred|chosen|nick) ?(?:first |fore)?name|known|rufname|prenom (?:usage|usuel)",
    "first": r"(?:first|given|christian|fore|f) ?names?|first|prenoms?(?: 1)?"
    r"|имя|ім я|імя|imie|voornaam"
    r"|vornamen?|nombre pila|primer nombre",
    "middle": r"middle(?: ?names?| initial)?|segundo nombre|zweiter vorname|prenom [23]|deuxieme prenom",
    "last": r"(?:last|family|sur|second|l) ?names?|last|nom famille|(?:nach|familien|zu)namen?"
    r"|фамилия|прізвище|επωνυμο|επιθετο|cognome|sobrenome|apelido|nazwisko|achternaam"
    r"|(?:primer |1 er )?apellidos?(?: 1| paterno)?",
    "second last": r"(?:segundo|2|2 o) apellido|apellido (?:2|materno)",
    "name": r"names?|noms?|nombres?|namen|nome|naam|ονομα|ονοματεπωνυμο|фио",
    "other": r"no|nr|n o|num|number|numero|nummer|id|upn"
    r"|e ?mail(?: address| adresse)?|courriel|correo|user ?name"
    r"|class|classe|clase|klasse|form|year|grade|group|groupe|grupo|gruppe|curso|reg|house|level|niveau|nivel"
    r"|gender|sex|sexe|sexo|genero|geschlecht|age|edad|alter|dob|date birth|birthday|date naissance|ne le"
    r"|fecha nacimiento|geburts(?:datum|tag)|notes?|comments?|remarques?|observaciones|bemerkung(?:en)?",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
NAME_ROLES = ("preferred", "first", "middle", "name", "last", "second last", "full")

_GROUP = (
    r"class|classe|clase|klasse|year|grade|group|groupe|grupo|gruppe|curso|form|room|salle|aula|raum|table"
    r"|mesa|tisch|team|equipe|equipo|period|set|jahrgang|schuljahr|term"
)
# Whole words that no child's name holds.
_TITLE = re.compile(
    r"\b(?:class(?:es|list|room)?|classe|clase|klassen?(?:liste)?|(?:namens|schuler)liste|liste?|lista|listado"
    r"|names|noms|nombres|namen"
    r"|register|roster|grade|group|groupe|grupo|gruppe|school|ecole|escuela|colegio|\w*schule|primary|primaria"
    r"|teacher|enseignante?|professeur|profesora?|maestr[oa]|tutora?|\w*lehrer(?:in)?|lehrkraft|reception"
    r"|kindergarten|pupils|students|children|eleves|alumnos|schuler"
    r"|cp|c[em] ?[12]|exported|printed|generated)\b"
    r"|^(?:mrs?|ms|miss|mme|madame|monsieur|frau|herr|sra?)\b"
)
_HEADING = re.compile(
    rf"(?:{_GROUP}) ?\d+(?![\d']).*|(?:{_GROUP}) (?:[a-z]|one|two|three|four|five|six)"
    r"|boys|girls|garcons|filles|ninos|ninas|jungen|madchen"
    rf"|(?:total|totals|gesamt|summe|anzahl|effectif|page|seite|pagina|count|number of)\b.*\d.*"
    rf"|total|\d+ {_PUPIL}.*"
    rf"|(?:{_GROUP}|teacher|date|datum|fecha|school|\w*lehrer(?:in)?|enseignante?|profesora?|tutora?) ?:.*"
    r"|(?:printed|exported|generated|imprime|edite|gedruckt|erstellt|stand)\b.*\d.*"
    r"|\w+ (?:table|group|team)|.*:"
)


def role_of(label: str) -> str | None:
    """Return what a column holds, from its heading. "Parent's name" and the like give None."""
    if len(label) > 60:
        return None
    if label.strip() in ("#", "N°", "№"):
        return "other"
    words = label_words(label)
    if phrase := " ".join(word for word in words if not _FILLER.fullmatch(word)):
        return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(phrase)), None)
    return "full" if any(re.fullmatch(_PUPIL, word) for word in words) else None


def is_header(cells: Sequence[str]) -> bool:
    roles = [role_of(cell) for cell in cells[:60] if cell.strip()]
    return any(role in NAME_ROLES for role in roles) or roles.count("other") >= 2


def says_name(text: str) -> bool:
    """Tell whether a heading has the very word "name", in one of the four languages."""
    return bool(re.search(r"name|nom|apellido", folded(text)))


def is_title(text: str) -> bool:
    """Tell whether a line above the names is a title: "Mrs Okafor’s class"."""
    return bool(_TITLE.search(folded(text[:200]))) or is_heading(text)


def is_heading(text: str) -> bool:
    """Tell whether a line is no name wherever it stands: "Group 2", "Total: 28"."""
    return bool(_HEADING.fullmatch(folded(text[:200])))
