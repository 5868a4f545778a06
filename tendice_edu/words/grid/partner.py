"""The computer as a teammate. Each of its decisions is made from its own view, never from the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tendice_edu.chance import Chance
from tendice_edu.words import knowledge
from tendice_edu.words.clues import clue_from
from tendice_edu.words.grid.board import Board, Space, joined_spaces, legal_spaces, words_to_join
from tendice_edu.words.grid.game import COMPUTER, LEARNER, Game, Idea, Pass, Roll, View, view
from tendice_edu.words.grid.rules import COMPUTER_GUESSES, apply
from tendice_edu.words.guessing import ranked_guesses, unknown_words
from tendice_edu.words.ideas import Imagination, best_idea
from tendice_edu.words.matching import compare, lacks_accents
from tendice_edu.words.recap import entry_for
from tendice_edu.words.referee import referee
from tendice_edu.words.rounds import Guess, Hint, Judge
from tendice_edu.words.text import without_article
from tendice_edu.words.wordlist import Entry

ROLLS = 3

# A good teammate takes a hard space when it can, and leaves no space that is impossible to fill.
_PER_WORD = 0.1
_PER_DEAD_END = 0.15
_ENOUGH_IDEAS = 2


@dataclass(frozen=True, slots=True)
class Turn:
    """What the computer has to say about its latest moves. `reasons` has a sentence for each guess."""

    reasons: Mapping[str, str] = field(default_factory=dict)
    unknown: tuple[str, ...] = ()
    stumped: bool = False
    rolls: int = 0
    passed: bool = False


def play(game: Game) -> tuple[Game, Turn]:
    """Make the computer's moves, until it is the learner's turn."""
    seen = view(game, COMPUTER)
    if not seen.rounds:
        # Asked as the game starts, so that the tables are loaded before the learner waits for a guess.
        ranked_guesses([die.entry for die in seen.board.values()], seen.rules.words.language, top=1)
    if seen.stage == "choosing":
        return _take_turn(game) if seen.may_have_idea == (COMPUTER,) else (game, Turn())
    if seen.stage == "ended":
        return game, Turn()
    if seen.rounds[-1].ideafier == LEARNER:
        if seen.stage == "hinting":
            return game, Turn()
        # In a resumed game the guesses may have been made already, and only their reasons are wanted.
        turn = think(seen)
        return apply(game, Guess(tuple(turn.reasons))) if seen.stage == "guessing" else game, turn
    if seen.stage == "judging":
        game = apply(game, Judge(0 if accepts(seen) else None))
    if game.stage == "hinting":
        game = apply(game, next_hint(view(game, COMPUTER)))
    return game, Turn()


def think(seen: View) -> Turn:
    """Guess from the dice words, the word count and the hints."""
    current, words = seen.rounds[-1], seen.rules.words
    guesses = ranked_guesses(
        [*current.words, *current.hints[:-1]],
        words.language,
        word_count=current.word_count,
        hint=current.hints[-1] if current.hints else None,
        avoid=[*current.wrong_guesses, *_used_ideas(seen)],
        level=words.level,
        top=COMPUTER_GUESSES,
    )
    unknown = unknown_words([*current.words, *current.hints], words.language)
    return Turn({guess.word: guess.reason for guess in guesses}, unknown, stumped=not guesses)


def _used_ideas(seen: View) -> list[str]:
    return [played.idea for played in seen.rounds if played.idea]


def _take_turn(game: Game) -> tuple[Game, Turn]:
    turn = Turn()
    while not (idea := find_idea(view(game, COMPUTER), Chance(game.seed, "partner", len(game.moves)))):
        if turn.rolls + 1 == ROLLS:
            return apply(game, Pass(COMPUTER)), replace(turn, passed=True)
        game, turn = apply(game, Roll()), replace(turn, rolls=turn.rolls + 1)
    return apply(game, idea), turn


def find_idea(seen: View, chance: Chance) -> Idea | None:
    """Return the best idea for any die on any legal space, or None if there is no good one."""
    places = [(die, space) for die in seen.tray for space in seen.legal_spaces]
    choices = [words_to_join(seen.board, die, space) for die, space in places]
    mind = Imagination(seen.rules.words)

    def help_to_team(choice: int) -> float:
        die, space = places[choice]
        dead_ends = _dead_ends(mind, {**seen.board, space: die}, space)
        return _PER_WORD * len(choices[choice]) - _PER_DEAD_END * dead_ends

    found = best_idea(mind, choices, _used_ideas(seen), chance, help_to_team)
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


def _meant(idea: Idea | None) -> knowledge.Concept | None:
    try:
        return knowledge.concept(idea.concept) if idea and idea.concept else None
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
    if meant and knowledge.means(guess, meant, language):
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
        fits = any(all(clue.fits(sense) for clue in clues) for sense in knowledge.look_up(text, language))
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
