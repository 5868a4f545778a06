"""What the kit for 10 Dice holds: its rules, both boards, the dice as cards and as cubes, and a worksheet."""

from collections.abc import Collection, Iterator
from math import ceil
from typing import Any

from tendice_edu.art.pictures import CREDIT
from tendice_edu.art.svg import box, drawing, line
from tendice_edu.art.words import pawn
from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.games.ten_dice.dealing import TRAY
from tendice_edu.games.ten_dice.grid.state import MISTAKES
from tendice_edu.games.ten_dice.teams.state import TRACK
from tendice_edu.locales import _, ngettext
from tendice_edu.printing.hands import hands
from tendice_edu.printing.kits.rules import ten_dice_rules
from tendice_edu.printing.pdf.renderer import picture
from tendice_edu.words.glossary import Glossary
from tendice_edu.words.wordlist import Entry, WordList

PARTS = ("rules", "boards", "cards", "nets", "worksheet")
MAX_WORDS = 3000
MAX_ROLLS = 90

_DICE, _FACES = 24, 6
_SCRIBBLE = line("M22 54q7-18 14-4t14-4 14 4 14-4", 6, "#000")


def word_kit(
    words: WordList, translations: str | None, rolls: int, seed: int, *, pictures: bool = True
) -> dict[str, Any]:
    """Return the data of words.typ. Meanings are printed in the language `translations`, if one is given."""
    if not words.entries:
        raise TenDiceError(_("This list has no words. Add some, or choose another list."))
    if len(words) > MAX_WORDS:
        raise TenDiceError(
            _("A kit holds at most {most} words, and this list has {count}. Split the list.").format(
                most=MAX_WORDS, count=len(words)
            )
        )

    glossary = Glossary(words.language, words.entries)
    # Each drawing goes to typst once, however many faces show it.
    drawings: dict[str, int] = {}

    def face(entry: Entry) -> dict[str, object]:
        svg = glossary.outline(entry) if pictures else None
        return {
            "word": entry.word,
            "meaning": entry.meaning(translations) if translations else None,
            "picture": drawings.setdefault(svg, len(drawings)) if svg else None,
        }

    dice = word_dice(words, seed)
    return {
        "list": words.title,
        "language": words.language,
        "rules": ten_dice_rules(),
        "dice": [[face(entry) for entry in faces] for faces in dice],
        "rolls": [[face(entry) for entry in roll] for roll in _rolls(words, rolls, seed)],
        "pictures": [picture(svg) for svg in drawings],
        "credit": _(CREDIT) if drawings else None,
        "grid": _grid(),
        "track": _track(),
        "says": _sentences(),
    }


def notes_on(words: WordList, parts: Collection[str]) -> Iterator[str]:
    """Yield what the teacher should know about playing with these parts."""
    if (shortfall := words.shortfall()) and set(parts) != {"worksheet"}:
        yield shortfall
    if "nets" in parts and len(words) < _DICE * _FACES:
        yield _(
            "A full set of dice has {full} words, and this list has {count}, so a word comes more than once "
            "on its die. The cards have each word once."
        ).format(full=_DICE * _FACES, count=len(words))


def word_dice(words: WordList, seed: int) -> list[tuple[Entry, ...]]:
    """Return the pack's dice, or deal a list out to dice. A short list gives each fewer than six words."""
    if words.dice:
        return list(words.dice)
    deck = Chance(seed, "kit", "dice").shuffled(words.entries)
    count = max(min(_DICE, len(deck)), ceil(len(deck) / _FACES))
    return [tuple(deck[place::count]) for place in range(count)]


def _rolls(words: WordList, count: int, seed: int) -> list[list[Entry]]:
    chance = Chance(seed, "kit", "rolls")
    return hands(chance.shuffled(words.entries), min(TRAY, len(words)), count, chance)


def _grid() -> dict[str, Any]:
    return {
        "title": _("The grid"),
        "lead": _("Play together. Fill the nine spaces, then one of the round spaces, to win."),
        "start": _("First die"),
        "last": _("Last die"),
        "mistakes": MISTAKES,
        "mistakes-title": _("Mistakes"),
        "mistakes-lead": _("Cover one for each mistake. The last one ends the game."),
    }


def _track() -> dict[str, Any]:
    return {
        "title": _("The race"),
        "lead": _("Your pawn’s step shows how many dice your next idea must join."),
        "steps": [
            {"dice": need, "label": ngettext("{count} die", "{count} dice", need).format(count=need)}
            for need in TRACK
        ],
        "teams": [
            {"name": _("Team {number}").format(number=team + 1), "pawn": picture(pawn(team, paper=True))}
            for team in range(2)
        ],
        "die": picture(drawing(100, 100, box(4, 4, 92, 92, 18, "#fff", "#000", 4), _SCRIBBLE)),
        "finish": _("Finish"),
    }


def _sentences() -> dict[str, str]:
    return {
        "cards": _("Word cards"),
        "cards-lead": _("Cut along the dashes. To roll ten dice, shuffle the cards and deal ten."),
        "nets": _("Word dice"),
        "nets-lead": _("Cut along the outline, fold on the dots, and glue the tabs inside."),
        "sheet": _("Join the words"),
        "sheet-lead": _(
            "Circle two or more words that make you think of one thing: yellow, sky and hot could give "
            "“sun”. Write your idea, then a sentence about it. Your idea must not use the circled words."
        ),
        "sheet-foot": _("Finished? Read your sentences to a partner."),
        "idea": _("Idea"),
        "sentence": _("Sentence"),
    }
