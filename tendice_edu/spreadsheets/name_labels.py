"""What the headings, titles and other rows of a class list say, mainly in our four languages."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tendice_edu.text import folded, label_words

PUPIL = (
    r"(?:student(?:in)?|pupil|child|children|learner|eleve|enfant|etudiante?|alumn[oa]|alumnado|estudiante"
    r"|apprenant|kind|kinder|kinde|schue?ler(?:in|innen)?|teilnehmer(?:in)?|participante?)s?"
)
ADULT = (
    r"(?:(?:co|head|class|supply|student|(?:non)?[- ]?editing)[- ]?)?teacher|staff|faculty|instructor|coach"
    r"|aide|ta"
    r"|(?:teaching )?assistant|admin\w*|manager|principal|proctor|observer|designer|guardian|parent|relative"
    r"|mother|father|carer|enseignante?|prof(?:esseure?|esora?|esore|esorado)?|personnel|responsable|tuteur|docente"
    r"|maestr[oa]|tutora?|padre|madre|\w*lehrer(?:in|innen)?|lehrkra[ef]\w+|lehrperson|eltern\w*|erzieh\w+|trainer"
)
_FILLER = re.compile(rf"{PUPIL}|s|de|du|del|des|der|l|la|el|of|the|a|as|e|in|innen|n|legal|official|d")
_ROLES = {
    "whole": r"(?:full|display|complete|sortable) ?name|nom complet|nombre completo"
    r"|(?:vollstandiger|voller|ganzer) name|anzeigename"
    r"|(?:first|last|family|given|sur|fore) ?(?:name )?(?:and )?(?:first|last|given|sur|fore) ?name"
    r"|name (?:and )?(?:surname|first ?name|last first|first last)|last first|first last"
    r"|noms? (?:et )?prenoms?|prenoms? (?:et )?noms?|nombres? (?:y )?apellidos?|apellidos? (?:y )?nombres?"
    r"|vor (?:und )?(?:nach|zu|familien)name|(?:nach)?name (?:und )?vorname|vorname (?:und )?(?:nach)?name",
    "preferred": r"(?:preferred|chosen|nick) ?(?:first |fore)?name|known|rufname|prenom (?:usage|usuel)",
    "first": r"(?:first|given|christian|fore|f) ?names?|first|prenoms?(?: 1)?|имя|ім я|імя|imie|voornaam"
    r"|vornamen?|nombre pila|primer nombre",
    "last": r"(?:last|family|sur|second|long|l) ?names?|last|nom famille|(?:nach|familien|zu|lang)namen?"
    r"|фамилия|прізвище|επωνυμο|επιθετο|cognome|sobrenome|apelido|nazwisko|achternaam"
    r"|(?:primer |1 er )?apellidos?(?: 1| paterno)?",
    "second last": r"(?:segundo|2|2 o) apellido|apellido (?:2|materno)",
    "name": r"names?|noms?|nombres?|namen|nome|naam|ονομα|ονοματεπωνυμο|фио",
    "login": r"(?:\w+ )?(?:(?:user|log ?[io]n|account|short|screen) ?name|log ?in(?: id)?)|user|account"
    r"|identifiant"
    r"|(?:nom )?utilisateur|(?:nombre )?usuario|benutzer(?:name|kennung)?|(?:anmelde|kurz|nutzer)name"
    r"|kue?rzel",
    "role": r"(?:\w+ )?(?:roles?|rollen?|rol|type?|tipo|profile?|perfil|fon[ck]tion|funktion|position"
    r"|statu[st])(?: name| utilisateur| usuario)?|(?:user|benutzer)(?:type?|rolle)",
    "other": r"no|nr|n o|num|number|numero|nummer|upn|middle(?: ?names?| initial)?|segundo nombre"
    r"|zweiter vorname"
    r"|prenom [23]|deuxieme prenom|(?:\w+ )*(?:id|e ?mail|password|passwort|kennwort|contrasena)(?: \w+)?"
    r"|courriel|correo|mot passe|(?:parent|guardian|contact|teacher|school|class|klasse) \w*name|school"
    r"|section"
    r"|class|classe|clase|klasse|form|year|grade|group|groupe|grupo|gruppe|curso|reg|house|level|niveau|nivel"
    r"|gender|sex|sexe|sexo|genero|geschlecht|age|edad|alter|dob|date birth|birthday|date naissance|ne le"
    r"|fecha nacimiento|geburts(?:datum|tag)|notes?|comments?|remarques?|observaciones|bemerkung(?:en)?",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
NAME_ROLES = ("preferred", "first", "name", "last", "second last", "whole")

_GROUP = (
    r"class|classe|clase|klasse|year|grade|group|groupe|grupo|gruppe|curso|form|room|salle|aula|raum|table"
    r"|mesa|tisch|team|equipe|equipo|period|set|jahrgang|schuljahr|term"
)
# Whole words that no child's name holds.
_TITLE = re.compile(
    r"\b(?:class(?:es|list|room)?|classe|clase|klassen?(?:liste)?|(?:namens|schuler)liste|liste?|lista|listado"
    r"|names|noms|nombres|namen|cp|c[em] ?[12]|exported|printed|generated"
    r"|register|roster|grade|group|groupe|grupo|gruppe|school|ecole|escuela|colegio|\w*schule|primary|primaria"
    r"|teacher|enseignante?|professeur|profesora?|maestr[oa]|tutora?|\w*lehrer(?:in)?|lehrkraft|reception"
    r"|kindergarten|pupils|students|children|eleves|alumnos|schuler(?! \w$))\b"
)
HONORIFIC = re.compile(r"(?:mrs?|ms|mx|miss|dr|prof|mme|mlle|madame|monsieur|frau|herr|sra?|senora?)\.? \w")
# What a gradebook calls its own rows. "Max" and "Marks" are names too, so they need one of the sure words.
_SURE = (
    r"points|punkte|punktzahl|puntos|puntuacion|poss?ibles?|average|avg|mean|median|\w*totals?|scores?|maximum|minimum"
    r"|weighting|moyenne|coef\w*|bareme|promedio|\w*schnitt|mittelwert|gesamt\w*|summe|test|demo|out of"
    r"|due date"
    r"|deviation|highest|lowest|posting|muted|(?:sample|example) student|max\W+marks?|note max\w*|nota m\w+"
)
_BESIDE = (
    rf"{PUPIL}|{_GROUP}|max\w*|min|marks?|of|de|la|del|overall|available|manual|standard|moglich\w*"
    r"|general\w?"
)
_TALLY = rf"(?=.*\b(?:{_SURE})\b)(?>(?:{_SURE}|{_BESIDE})\b\W*)+|media(?: de)?(?: la)? (?:clase|grupo)"
_HEADING = re.compile(
    rf"(?:{_GROUP}) ?\d+(?![\d']).*|(?:{_GROUP}) (?:[a-z]|one|two|three|four|five|six)"
    rf"|boys|girls|garcons|filles|ninos|ninas|jungen|madchen|{_TALLY}|\d+ {PUPIL}.*"
    rf"|(?:total|totals|gesamt|summe|anzahl|effectif|page|seite|pagina|count|number of)\b.*\d.*"
    rf"|(?:{_GROUP}|{ADULT}|date|datum|fecha|school) ?:.*"
    r"|(?:printed|exported|generated|imprime|edite|gedruckt|erstellt|stand)\b.*\d.*|\w+ (?:table|group|team)"
    r"|.*:"
)


@lru_cache(maxsize=1024)
def role_of(label: str) -> str | None:
    """Return what a column holds, from its heading. One that is not known gives None."""
    if label.strip() in ("#", "N°", "№"):
        return "other"
    # "Pupil A" is a child whose name is kept private.
    if len(label) > 80 or re.fullmatch(rf"{PUPIL} \w\.?|\w\.? {PUPIL}", folded(label)):
        return None
    for text in (label, re.sub(r"[(\[].*[)\]]|\(?\b(?:required|optional)\b", "", label, flags=re.IGNORECASE)):
        words = label_words(text)
        phrase = " ".join(word for word in words if not _FILLER.fullmatch(word))
        if not phrase and any(re.fullmatch(PUPIL, word) for word in words):
            return "whole"
        if role := next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(phrase)), None):
            return role
    return None


def is_header(cells: Sequence[str]) -> bool:
    roles = [role for cell in cells[:60] if cell.strip() and (role := role_of(cell))]
    return any(role in NAME_ROLES for role in roles) or len(roles) >= 2


def is_title(text: str) -> bool:
    """Tell whether a line above the names is a title: "Mrs Okafor’s class"."""
    return bool(_TITLE.search(folded(text[:200])) or HONORIFIC.match(folded(text[:200]))) or is_heading(text)


def is_heading(text: str) -> bool:
    """Tell whether a line is no name wherever it stands: "Group 2", "Total: 28", "Points Possible"."""
    return bool(_HEADING.fullmatch(folded(text[:200])))
