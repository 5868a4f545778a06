"""The computer as a teammate. Each of its decisions is made from its own view, never from the game."""

from collections.abc import Callable

from tendice_edu.chance import Chance
from tendice_edu.games.ten_dice import teammate
from tendice_edu.games.ten_dice.grid.moves import Excuse, Idea, Move, Pass, Roll, Space
from tendice_edu.games.ten_dice.grid.rules import COMPUTER_GUESSES
from tendice_edu.games.ten_dice.grid.state import COMPUTER, Board, joined_spaces, legal_spaces, words_to_join
from tendice_edu.games.ten_dice.grid.view import View
from tendice_edu.games.ten_dice.recap import entry_for
from tendice_edu.games.ten_dice.rounds import Judge
from tendice_edu.words import concepts
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.partner.clues import clue_from
from tendice_edu.words.partner.guesses import ranked_guesses
from tendice_edu.words.partner.ideas import Imagination, best_idea
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.referee.spelling import check_spelling
from tendice_edu.words.wordlist import Entry, WordList

# A good teammate takes a hard space when it can, and leaves no space that is impossible to fill.
_PER_WORD = 0.1
_PER_DEAD_END = 0.15
_ENOUGH_IDEAS = 2


def move(seen: View, seat: int, luck: Callable[[int], Chance]) -> Move | None:
    if seen.solo and not seen.moves_made:
        # Asked as the game starts, so that the tables are loaded before the learner waits for a guess.
        ranked_guesses([die.entry for die in seen.board.values()], seen.rules.words.language, top=1)
    if seen.stage != "choosing":
        ready = seen.secret.ready_hints if seen.secret else ()
        said = teammate.talk(seen, seat, COMPUTER_GUESSES, _meant(seen.secret), ready)
        return Excuse() if said == Judge(None) and _is_beyond_me(seen) else said
    if not teammate.is_up_to(seat, seen.may_have_idea, seen):
        return None
    if seen.rules.words.language not in WORD_LANGUAGES:
        return Pass(seat)
    idea = find_idea(seen, luck(seen.moves_made), seat)
    return idea or (Roll() if seen.free_rolls + 1 < teammate.ROLLS else Pass(seat))


def _is_beyond_me(seen: View) -> bool:
    """Say whether a guess is a real word that the computer cannot judge, and the first such of its round."""
    words, guess = seen.rules.words, seen.waiting[0]
    # The computer speaks only to someone who plays alone with it, and a guess must not vanish unexplained.
    is_alone = len(seen.people_among(seen.seats)) == 1
    if seen.excused or not is_alone or concepts.look_up(guess, words.language):
        return False
    return check_spelling(guess, words.language, words).is_right


def known_count(words: WordList) -> int:
    return sum(bool(concepts.look_up(entry, words.language)) for entry in words)


def find_idea(seen: View, chance: Chance, seat: int = COMPUTER) -> Idea | None:
    """Return the best idea for any die on any legal space, or None if there is no good one."""
    places = [(die, space) for die in seen.tray for space in seen.legal_spaces]
    choices = [words_to_join(seen.board, die, space) for die, space in places]
    mind = Imagination(seen.rules.words)

    def help_to_team(choice: int) -> float:
        die, space = places[choice]
        dead_ends = _dead_ends(mind, {**seen.board, space: die}, space)
        return _PER_WORD * len(choices[choice]) - _PER_DEAD_END * dead_ends

    found = best_idea(mind, choices, teammate.used_ideas(seen), chance, help_to_team)
    if found is None:
        return None
    die, space = places[found.choice]
    text = found.concept.word(seen.rules.words.language)
    return Idea(seat, die.number, space, text, concept=found.concept.key, ready_hints=found.hints)


def _dead_ends(mind: Imagination, board: Board, filled: Space) -> int:
    """Count the empty spaces beside a new die whose neighbours' words have hardly an idea in common."""
    around = (joined_spaces(board, space) for space in legal_spaces(board))
    return sum(
        len(mind.joining([board[other].entry for other in spaces])) < _ENOUGH_IDEAS
        for spaces in around
        if filled in spaces and len(spaces) > 1
    )


def _meant(idea: Idea | None) -> concepts.Concept | None:
    try:
        return concepts.concept(idea.concept) if idea and idea.concept else None
    except KeyError:
        # A game saved by another version can name a concept that has gone.
        return None


def near_miss(seen: View) -> str | None:
    """Return the learner's latest guess, if it was wrong and yet goes with every word."""
    if not seen.rounds or seen.stage == "choosing" or seen.just_excused:
        return None
    current, language = seen.rounds[-1], seen.rules.words.language
    if not current.by_bot or not current.tries or current.tries[-1].right:
        return None
    clues = [clue_from(word, language) for word in current.words]
    for text in current.tries[-1].texts:
        fits = any(all(clue.fits(sense) for clue in clues) for sense in concepts.look_up(text, language))
        if fits and referee(text, current.words, language).ok:
            return text
    return None


def revealed_idea(seen: View) -> Entry:
    """Return the idea of the round that has just ended, in the sense that was meant."""
    words, current = seen.rules.words, seen.rounds[-1]
    meant = _meant(seen.secret)
    return meant.entry(words.language) if meant else entry_for(current.idea or "", words, current.words)
