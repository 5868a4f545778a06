"""Judges an answer to a word puzzle. Any idea that fits all the words is right, not only the one in mind."""

from dataclasses import dataclass
from typing import Literal

from tendice_edu.inputs import shown
from tendice_edu.locales import _, ngettext
from tendice_edu.words.concepts import Concept, links, look_up, means
from tendice_edu.words.languages.text import WORD_LANGUAGES, count_words
from tendice_edu.words.partner.clues import clue_from
from tendice_edu.words.partner.guesses import quoted, ranked_guesses
from tendice_edu.words.puzzles.puzzle import FIRM_LINK, WordPuzzle
from tendice_edu.words.referee.matches import compare, lacks_accents
from tendice_edu.words.referee.rulings import referee

_RIVALS_READ = 15
# Turning down a good answer is worse than letting a weak one pass, so a faint link will do.
_FAIR_LINK = 0.005


@dataclass(frozen=True, slots=True)
class Judgement:
    """The result "again" is neither right nor wrong: the learner tries again at no cost."""

    result: Literal["right", "wrong", "again"]
    message: str


def judge(puzzle: WordPuzzle, text: str, *, strict_accents: bool = False) -> Judgement:
    language, idea = puzzle.language, puzzle.answer.word
    ruling = referee(text, puzzle.words, language)
    if ruling.reason in ("empty", "too_long"):
        return Judgement("again", ruling.message)
    likeness = compare(text, idea, language)
    if lacks_accents(text, idea, language) and strict_accents:
        return Judgement("again", _("Nearly! Check the accents."))
    if likeness in ("accents", "typo"):
        spelling = _("Look at the spelling: “{idea}”, not “{guess}”.")
        return Judgement("right", spelling.format(idea=idea, guess=shown(text)))
    if likeness == "same":
        return Judgement("right", "")
    if likeness == "inflection" or means(text, puzzle.idea, language):
        return Judgement("right", _("“{guess}” counts as “{idea}”.").format(idea=idea, guess=shown(text)))
    if not ruling.ok and ruling.sure:
        return Judgement("again", ruling.message)
    return _judge_another(puzzle, text)


def _judge_another(puzzle: WordPuzzle, text: str) -> Judgement:
    language = puzzle.language
    senses = look_up(text, language)
    if any(_fits(puzzle, sense) for sense in senses):
        if count_words(text, language) == puzzle.word_count:
            also = _("“{guess}” fits too. I was thinking of “{idea}”.")
            return Judgement("right", also.format(guess=shown(text), idea=puzzle.answer.word))
        longer = ngettext(
            "That fits, but the idea has {count} word.",
            "That fits, but the idea has {count} words.",
            puzzle.word_count,
        )
        return Judgement("again", longer.format(count=puzzle.word_count))
    if any(means(text, puzzle.idea, other) for other in WORD_LANGUAGES if other != language):
        return Judgement("again", _("That is the idea! Now say it in the language of the dice."))
    if not senses:
        unknown = _("I do not know “{word}”. Check its spelling, or try another word.")
        return Judgement("again", unknown.format(word=shown(text)))
    return judge_miss(puzzle, max(senses, key=lambda sense: len(_fitting(puzzle, sense))), shown(text))


def judge_miss(puzzle: WordPuzzle, wrong: Concept, text: str) -> Judgement:
    """Say which of the words a wrong answer goes with."""
    fitting = _fitting(puzzle, wrong)
    others = [word.word for word in puzzle.words if word.word not in fitting]
    if not fitting or not others:
        return Judgement("wrong", _("“{guess}” is not the idea. Try again.").format(guess=text))
    message = _("“{guess}” goes with {words}, but what about {others}?")
    return Judgement("wrong", message.format(guess=text, words=quoted(fitting), others=quoted(others)))


def _fitting(puzzle: WordPuzzle, idea: Concept) -> list[str]:
    return [word.word for word in puzzle.words if clue_from(word, puzzle.language).fits(idea, _FAIR_LINK)]


def _fits(puzzle: WordPuzzle, idea: Concept) -> bool:
    renames = any(idea in look_up(word, puzzle.language) for word in puzzle.words)
    return not renames and len(_fitting(puzzle, idea)) == len(puzzle.words)


def other_answers(puzzle: WordPuzzle) -> list[Concept]:
    """Return the best of the other ideas that are accepted: the things with a firm link to every word."""
    language = puzzle.language
    linked = [links(look_up(word, language)[0]) for word in puzzle.words]
    guesses = ranked_guesses(
        puzzle.words, language, word_count=puzzle.word_count, avoid=[puzzle.answer.word], top=_RIVALS_READ
    )
    return [
        guess.concept
        for guess in guesses
        if guess.concept.is_thing
        and guess.word == guess.concept.bare(language)
        and _fits(puzzle, guess.concept)
        and all(strengths.get(guess.concept, 0) >= FIRM_LINK for strengths in linked)
    ]
