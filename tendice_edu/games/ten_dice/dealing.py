"""Rolling word dice."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tendice_edu.chance import Chance
from tendice_edu.errors import IllegalMove
from tendice_edu.locales import _
from tendice_edu.words.lists.packs import MOST_WORDS
from tendice_edu.words.wordlist import Entry, WordList

TRAY = 10


@dataclass(frozen=True, slots=True)
class Die:
    """A die and the face that it shows. In a list with no fixed dice, each word is a die of one face."""

    number: int
    entry: Entry


def words_for_game(words: WordList, seed: int) -> WordList:
    if len(words.playable()) <= MOST_WORDS:
        return words
    return replace(words, entries=tuple(Chance(seed, "words").sample(words.entries, MOST_WORDS)))


def roll(words: WordList, count: int, chance: Chance, away: Collection[Die] = ()) -> tuple[Die, ...]:
    """Roll some of the dice that are not `away`."""
    dice = words.dice or [(entry,) for entry in words.entries]
    taken = {die.number for die in away}
    free = [number for number in range(len(dice)) if number not in taken]
    return tuple(Die(number, chance.choice(dice[number])) for number in chance.sample(free, count))


def in_tray(tray: Collection[Die], number: int) -> Die:
    for die in tray:
        if die.number == number:
            return die
    raise IllegalMove(_("That die is not among those rolled. Choose one of them."), "no_such_die")
