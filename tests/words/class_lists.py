"""Two lists as teachers bring them. Both are model-written."""

from functools import cache
from pathlib import Path

import tendice_edu as td
from tendice_edu.words.wordlist import Entry, WordList

TEXTBOOK = Path(__file__).parent.parent / "samples" / "textbook-unit.csv"
_WELSH = (
    "cath=cat ceffyl=horse aderyn=bird pysgodyn=fish buwch=cow afal=apple bara=bread llaeth=milk "
    "cacen=cake ysgol=school llyfr=book athro=teacher gardd=garden haul=sun mynydd=mountain coch=red "
    "mawr=big bwyta=eat chwarae=play diolch=thanks"
)
WELSH = WordList("Uned 1", "cy", tuple(Entry(*pair.split("=")) for pair in _WELSH.split()))


@cache
def textbook():
    return td.read_words(TEXTBOOK, language="fr")
