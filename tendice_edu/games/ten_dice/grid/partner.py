"""The computer as a teammate. Each of its decisions is made from its own view, never from the game."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from tendice_edu.chance import Chance
from tendice_edu.games.ten_dice.grid.moves import Idea, Move, Pass, Roll, Space
from tendice_edu.games.ten_dice.grid.rules import COMPUTER_GUESSES
from tendice_edu.games.ten_dice.grid.state import COMPUTER, Board, joined_spaces, legal_spaces, words_to_join
from tendice_edu.games.ten_dice.grid.view import View
from tendice_edu.games.ten_dice.recap import entry_for
from tendice_edu.games.ten_dice.rounds import Guess, Hint, Judge, Round
from tendice_edu.words import concepts
from tendice_edu.words.languages.text import without_article
from tendice_edu.words.partner.clues import clue_from
from tendice_edu.words.partner.guesses import RankedGuess, ranked_guesses
from tendice_edu.words.partner.ideas import Imagination, best_idea
from tendice_edu.words.referee.matches import compare, lacks_accents
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.wordlist import Entry, WordList

ROLLS = 3

# A good teammate takes a hard space when it can, and leaves no space that is impossible to fill.
_PER_WORD = 0.1
_PER_DEAD_END = 0.15
_ENOUGH_IDEAS = 2


def move(seen: View, luck: Callable[[int], Chance]) -> Move | None:
    if not seen.moves_made:
        # Asked as the game starts, so that the tables are loaded before the learner waits for a guess.
        ranked_guesses([die.entry for die in seen.board.values()], seen.rules.words.language, top=1)
    if seen.stage == "choosing" and seen.may_have_idea == (COMPUTER,):
        idea = find_idea(seen, luck(seen.moves_made))
        return idea or (Roll() if seen.free_rolls + 1 < ROLLS else Pass(COMPUTER))
    if seen.stage in ("choosing", "ended") or COMPUTER not in seen.to_move:
        return None
    if seen.stage == "guessing":
        return Guess(tuple(think(seen)))
    return Judge(0 if accepts(seen) else None) if seen.stage == "judging" else next_hint(seen)


def think(seen: View) -> dict[str, str]:
    """Guess from the dice words, the word count and the hints. Return each guess with its reason."""
    current, words = seen.rounds[-1], seen.rules.words
    avoid = (*current.wrong_guesses, *_used_ideas(seen.rounds[:-1]))
    guesses = _guesses(current.words, current.hints, current.word_count, avoid, words.language, words.level)
    return {guess.word: guess.reason for guess in guesses}


# The screen asks again, for the reasons.
@lru_cache(maxsize=256)
def _guesses(
    dice: tuple[Entry, ...],
    hints: tuple[str, ...],
    word_count: int | None,
    avoid: tuple[str, ...],
    language: str,
    level: str | None,
) -> list[RankedGuess]:
    clues: list[Entry | str] = [*dice, *hints[:-1]]
    hint = hints[-1] if hints else None
    return ranked_guesses(
        clues, language, word_count=word_count, hint=hint, avoid=avoid, level=level, top=COMPUTER_GUESSES
    )


def _used_ideas(rounds: Iterable[Round]) -> list[str]:
    return [played.idea for played in rounds if played.idea]


def known_count(words: WordList) -> int:
    return sum(bool(concepts.look_up(entry, words.language)) for entry in words)


def find_idea(seen: View, chance: Chance) -> Idea | None:
    """Return the best idea for any die on any legal space, or None if there is no good one."""
    places = [(die, space) for die in seen.tray for space in seen.legal_spaces]
    choices = [words_to_join(seen.board, die, space) for die, space in places]
    mind = Imagination(seen.rules.words)

    def help_to_team(choice: int) -> float:
        die, space = places[choice]
        dead_ends = _dead_ends(mind, {**seen.board, space: die}, space)
        return _PER_WORD * len(choices[choice]) - _PER_DEAD_END * dead_ends

    found = best_idea(mind, choices, _used_ideas(seen.rounds), chance, help_to_team)
    if found is None:
        return None
    die, space = places[found.choice]
    text = found.concept.word(seen.rules.words.language)
    return Idea(COMPUTER, die.number, space, text, concept=found.concept.key, ready_hints=found.hints)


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


def accepts(seen: View) -> bool:
    """Judge the learner's guess: a synonym, an inflection or a slip of the finger is right."""
    assert seen.secret is not None
    guess, idea, language = seen.waiting[0], seen.secret.text or "", seen.rules.words.language
    if seen.rules.strict_accents and lacks_accents(guess, idea, language):
        return False
    meant = _meant(seen.secret)
    if meant and concepts.means(guess, meant, language):
        return True
    return compare(guess, idea, language) in ("accents", "inflection", "typo")


def near_miss(seen: View) -> str | None:
    """Return the learner's latest guess, if it was wrong and yet goes with every word."""
    if not seen.rounds or seen.stage == "choosing":
        return None
    current, language = seen.rounds[-1], seen.rules.words.language
    if current.ideafier != COMPUTER or not current.tries or current.tries[-1].right:
        return None
    clues = [clue_from(word, language) for word in current.words]
    for text in current.tries[-1].texts:
        fits = any(all(clue.fits(sense) for clue in clues) for sense in concepts.look_up(text, language))
        if fits and referee(text, current.words, language).ok:
            return text
    return None


def next_hint(seen: View) -> Hint:
    """Return the next hint that is ready. When those run out, the idea is spelt out letter by letter."""
    assert seen.secret is not None
    given, ready = seen.rounds[-1].hints, seen.secret.ready_hints
    # Those were refereed when the idea was found.
    if len(given) < len(ready):
        return Hint(ready[len(given)], overruled=True)
    letters = without_article(seen.secret.text or "", seen.rules.words.language)
    return Hint(letters[: len(given) - len(ready) + 1] + "…", overruled=True)


def revealed_idea(seen: View) -> Entry:
    """Return the idea of the round that has just ended, in the sense that was meant."""
    words, current = seen.rules.words, seen.rounds[-1]
    meant = _meant(seen.secret)
    return meant.entry(words.language) if meant else entry_for(current.idea or "", words, current.words)
