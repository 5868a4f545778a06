"""Small, known games for the tests of 10 Dice."""

from tendice_edu.games.ten_dice.rounds import Rules
from tendice_edu.words.lists.packs import pack_file_name, save_pack
from tendice_edu.words.wordlist import Entry, WordList
from tendice_edu.workspace import Workspace

WORDS = [
    "boat", "screen", "king", "dance", "feather", "yellow", "sky", "hot", "corn", "river", "apple",
    "shoe", "horse", "winter", "garden", "pencil", "milk", "window", "music", "clock",
]  # fmt: skip
# None of these is a form or a translation of a word above, or of another of these.
IDEAS = [
    "zebra", "volcano", "umbrella", "submarine", "pyramid", "octopus", "kangaroo", "igloo",
    "helicopter", "giraffe", "flamingo", "dinosaur", "crocodile", "banjo", "astronaut",
]  # fmt: skip
HINTS = ["purple", "quickly", "seven", "tomorrow", "beneath"]


def word_list(words=WORDS, language="en"):
    return WordList("Test", language, tuple(map(Entry, words)))


def rules(**options):
    return Rules(word_list(), **options)


def die_showing(dice, word):
    return next((die for die in dice if die.entry.word == word), None)


def shelf():
    return Workspace.of_user().word_packs


def shelved(words):
    """Save a pack as the editor does, and return its path."""
    save_pack(words, path := shelf() / pack_file_name(words.title), make_folder=True)
    return path
