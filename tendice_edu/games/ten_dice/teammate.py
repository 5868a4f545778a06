"""A bot's part in a round's talk, in either mode. It decides from its own view, never from the game."""

from collections.abc import Sequence
from functools import lru_cache

from tendice_edu.games.ten_dice.rounds import Guess, Hint, Judge, StandIn, Standing, Talk
from tendice_edu.words import concepts
from tendice_edu.words.languages.text import WORD_LANGUAGES, without_article
from tendice_edu.words.partner.guesses import RankedGuess, ranked_guesses
from tendice_edu.words.partner.ideas import Imagination
from tendice_edu.words.referee.matches import compare, lacks_accents
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.referee.unsuitable import is_unsuitable
from tendice_edu.words.wordlist import Entry

ROLLS = 3
"""How many rolls a bot looks at before it passes."""


def can_stand_in(game: Standing, moves: Sequence[object]) -> bool:
    """A bot that cannot read the words is no use in an empty seat, but it keeps a begun game going."""
    begun = not all(isinstance(move, StandIn) for move in moves)
    return not game.rules.paper and (begun or game.rules.words.language in WORD_LANGUAGES)


def is_up_to(seat: int, seats: Sequence[int], seen: Standing) -> bool:
    """Say whether this bot acts for these seats. It never goes ahead of a person, or plays alone."""
    return seen.are_bots(seats) and seat == seats[0] and not seen.are_bots(seen.seats)


def talk(
    seen: Standing, seat: int, guesses: int, meant: concepts.Concept | None = None, ready: Sequence[str] = ()
) -> Talk | None:
    """Guess, judge or hint. An idea that came with no `meant` concept and no `ready` hints is looked up."""
    if seen.stage not in ("guessing", "judging", "hinting") or not is_up_to(seat, seen.to_move, seen):
        return None
    if seen.stage == "guessing":
        return Guess(tuple(think(seen, guesses)))
    meant = meant or _likeliest_sense(seen)
    if seen.stage == "hinting":
        return _next_hint(seen, meant, ready)
    return Judge(
        next((place for place, guess in enumerate(seen.waiting) if _accepts(seen, guess, meant)), None)
    )


def think(seen: Standing, most: int) -> dict[str, str]:
    """Guess from the dice words, the word count and the hints. Return each guess with its reason."""
    current, words = seen.rounds[-1], seen.rules.words
    if words.language not in WORD_LANGUAGES:
        return {}
    avoid = (*current.wrong_guesses, *(played.idea for played in seen.rounds[:-1] if played.idea))
    guesses = _guesses(
        current.words, current.hints, current.word_count, avoid, words.language, words.level, most
    )
    # The teacher may have added a word since these were cached.
    return {guess.word: guess.reason for guess in guesses if not is_unsuitable(guess.word, words.language)}


# The screen asks again, for the reasons.
@lru_cache(maxsize=256)
def _guesses(
    dice: tuple[Entry, ...],
    hints: tuple[str, ...],
    word_count: int | None,
    avoid: tuple[str, ...],
    language: str,
    level: str | None,
    most: int,
) -> list[RankedGuess]:
    clues: list[Entry | str] = [*dice, *hints[:-1]]
    hint = hints[-1] if hints else None
    return ranked_guesses(
        clues, language, word_count=word_count, hint=hint, avoid=avoid, level=level, top=most
    )


def used_ideas(seen: Standing) -> tuple[str, ...]:
    return tuple(played.idea for played in seen.rounds if played.idea)


def _likeliest_sense(seen: Standing) -> concepts.Concept | None:
    current, language = seen.rounds[-1], seen.rules.words.language
    dice = [sense for word in current.words for sense in concepts.look_up(word, language)]
    senses = concepts.look_up(current.idea or "", language)
    return max(senses, key=lambda sense: sum(concepts.links(sense).get(die, 0) for die in dice), default=None)


def _accepts(seen: Standing, guess: str, meant: concepts.Concept | None) -> bool:
    """A synonym, an inflection or a slip of the finger is right."""
    idea, language = seen.rounds[-1].idea or "", seen.rules.words.language
    if seen.rules.strict_accents and lacks_accents(guess, idea, language):
        return False
    if meant and concepts.means(guess, meant, language):
        return True
    return compare(guess, idea, language) in ("accents", "inflection", "typo")


def _next_hint(seen: Standing, meant: concepts.Concept | None, ready: Sequence[str]) -> Hint:
    """When the words run out, the idea is spelt out letter by letter."""
    current, language = seen.rounds[-1], seen.rules.words.language
    if meant and not ready:
        mind = Imagination(seen.rules.words)
        found = mind.hints(meant, current.words, mind.leads(meant, current.words))
        words = (hint.bare(language) for hint in found)
        ready = [word for word in words if referee(word, (), language, hint_for=current.idea).ok]
    letters = without_article(current.idea or "", language)
    # The first letters of a harmless word can spell a rude one.
    spelt = (letters[:length] + "…" for length in range(1, len(letters) + 1))
    fresh = (
        hint for hint in (*ready, *spelt) if hint not in current.hints and not is_unsuitable(hint, language)
    )
    # The words have been refereed, and the letters are the computer's own way of giving up.
    return Hint(next(fresh, current.hints[-1] if current.hints else "1…"), overruled=True)
