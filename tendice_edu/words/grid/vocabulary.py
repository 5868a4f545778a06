"""Whether a list, or a learner's idea, is within the computer's vocabulary."""

from dataclasses import replace

from tendice_edu.words.dealing import in_tray
from tendice_edu.words.grid.board import words_to_join
from tendice_edu.words.grid.game import Idea, View
from tendice_edu.words.knowledge import look_up
from tendice_edu.words.wordlist import WordList


def known_count(words: WordList) -> int:
    return sum(bool(look_up(entry, words.language)) for entry in words)


def marked(idea: Idea, seen: View) -> Idea:
    """Return the move with `known` filled in. Only the rules read that: the guesser's view leaves it out."""
    language = seen.rules.words.language
    words = words_to_join(seen.board, in_tray(seen.tray, idea.die), idea.space)
    has_clue = any(look_up(entry, language) for entry in words)
    return replace(idea, known=has_clue and bool(look_up(idea.text or "", language)))
