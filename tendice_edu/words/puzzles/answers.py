"""Judges an answer. Any idea that fits all the dice is right, unless a list's own word is asked for."""

from dataclasses import dataclass
from typing import Literal

from tendice_edu.inputs import shown
from tendice_edu.locales import _, ngettext
from tendice_edu.words.concepts import Concept, links, look_up, means
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import WORD_LANGUAGES, count_words, folded, normal, without_article
from tendice_edu.words.partner.clues import clue_from
from tendice_edu.words.partner.guesses import quoted, ranked_guesses
from tendice_edu.words.puzzles.by_links import sense_of
from tendice_edu.words.puzzles.by_meaning import meaning_parts
from tendice_edu.words.puzzles.puzzle import FIRM_LINK, WordPuzzle
from tendice_edu.words.referee.matches import compare, is_right
from tendice_edu.words.referee.rulings import referee
from tendice_edu.words.referee.spelling import Spelling, check_spelling

_RIVALS_READ = 15
# Turning down a good answer is worse than letting a weak one pass, so a faint link will do.
_FAIR_LINK = 0.005


@dataclass(frozen=True, slots=True)
class Judgement:
    """The result "corrected" is the right word, wrongly written. "again" costs nothing, and is not kept."""

    result: Literal["right", "corrected", "wrong", "again"]
    message: str


def judge(puzzle: WordPuzzle, text: str, *, strict_accents: bool = False) -> Judgement:
    language, answer = puzzle.language, puzzle.answer.word
    ruling = referee(text, puzzle.words, language)
    if ruling.reason in ("empty", "too_long"):
        return Judgement("again", ruling.message)
    if normal(text) == normal(answer):
        return Judgement("right", "")
    spelling = check_spelling(text, language, [puzzle.answer])
    if judged := _as_a_neighbour(puzzle, text) or _as_the_answer(puzzle, text, spelling, strict_accents):
        return judged
    if not ruling.ok and ruling.sure:
        return Judgement("again", ruling.message)
    if (not spelling.is_right or not look_up(text, language)) and _is_a_translation(puzzle, text):
        return Judgement("again", _("That is its meaning. Now say it in the language that you are learning."))
    if spelling.verdict == "correction":
        return Judgement("again", _("Did you mean “{word}”?").format(word=spelling.offers[0]))
    return _as_another(puzzle, text, spelling)


def _as_a_neighbour(puzzle: WordPuzzle, text: str) -> Judgement | None:
    """Another word of the list is no slip for the answer, however like it: "la nonna", "il nonno"."""

    def is_among(words: tuple[str, ...]) -> bool:
        return any(_is_exactly(text, word, puzzle.language) for word in words)

    if is_among((puzzle.answer.word,)):
        return None
    if is_among(puzzle.twins):
        return _fits_too(text)
    return _another_word(text) if is_among(puzzle.lookalikes) else None


def _is_exactly(text: str, word: str, language: str) -> bool:
    return is_right(text, word, language, strict_accents=True) and not _has_other_article(
        text, word, language
    )


def _has_other_article(text: str, word: str, language: str) -> bool:
    typed, printed = headword(text, language), headword(word, language)
    is_known = typed.article and typed.gender and printed.gender and typed.plain == printed.plain
    return bool(is_known) and typed.gender != printed.gender


def _as_the_answer(
    puzzle: WordPuzzle, text: str, spelling: Spelling, strict_accents: bool
) -> Judgement | None:
    language, answer = puzzle.language, puzzle.answer.word
    likeness, printed = compare(text, answer, language), headword(answer, language)
    is_alike = folded(without_article(text, language)) in map(folded, printed.forms)
    if is_alike and not is_right(text, answer, language):
        return _another_word(text)
    if likeness == "accents" and strict_accents:
        return Judgement("again", _("Nearly! Check the accents."))
    offers = [offer for offer in spelling.offers if is_right(offer, answer, language)]
    is_slip = (likeness == "typo" and not spelling.is_right) or (spelling.verdict == "correction" and offers)
    if likeness == "accents" or is_slip or (is_alike and _has_other_article(text, answer, language)):
        return _corrected(text, offers[0] if offers else answer)
    if likeness == "same":
        return Judgement("right", "")
    # Without a dictionary, what looks like another form of the word may be no word at all.
    if likeness == "inflection" and not spelling.is_right:
        return _corrected(text, answer)
    idea = puzzle.idea or sense_of(puzzle.answer, language)
    if likeness != "inflection" and not (idea and means(text, idea, language)):
        return None
    if puzzle.is_listed and likeness != "inflection":
        return _fits_too(_mended(text, spelling))
    return _accepted(text, spelling, _("“{guess}” counts as “{idea}”."), answer)


def _as_another(puzzle: WordPuzzle, text: str, spelling: Spelling) -> Judgement:
    language = puzzle.language
    senses = look_up(text, language)
    if puzzle.words and any(_fits(puzzle, sense) for sense in senses):
        if puzzle.is_listed:
            return _fits_too(text)
        if count_words(text, language) == puzzle.word_count:
            return _accepted(
                text, spelling, _("“{guess}” fits too. I was thinking of “{idea}”."), puzzle.answer.word
            )
        longer = ngettext(
            "That fits, but the idea has {count} word.",
            "That fits, but the idea has {count} words.",
            puzzle.word_count,
        )
        return Judgement("again", longer.format(count=puzzle.word_count))
    # With no dice, a real word that the tables lack can be judged all the same.
    if not senses and language in WORD_LANGUAGES and (puzzle.words or not spelling.is_right):
        unknown = _("I do not know “{word}”. Check its spelling, or try another word.")
        return Judgement("again", unknown.format(word=shown(text)))
    return judge_miss(puzzle, text)


def _is_a_translation(puzzle: WordPuzzle, text: str) -> bool:
    cells = filter(None, [puzzle.answer.translation, *puzzle.answer.meanings.values()])
    if any(normal(text) == normal(part) for cell in cells for part in meaning_parts(cell)):
        return True
    idea = puzzle.idea or sense_of(puzzle.answer, puzzle.language)
    return idea is not None and any(
        means(text, idea, one) for one in WORD_LANGUAGES if one != puzzle.language
    )


def _mended(text: str, spelling: Spelling) -> str:
    return spelling.offers[0] if spelling.verdict == "correction" else text


def _accepted(text: str, spelling: Spelling, message: str, answer: str) -> Judgement:
    """Another word that will do is praised only as it is rightly written."""
    said = message.format(guess=shown(mended := _mended(text, spelling)), idea=answer)
    if mended == text:
        return Judgement("right", said)
    return Judgement("corrected", f"{_corrected(text, mended).message} {said}")


def _corrected(text: str, word: str) -> Judgement:
    spelling = _("Look at the spelling: “{idea}”, not “{guess}”.")
    return Judgement("corrected", spelling.format(idea=word, guess=shown(text)))


def _fits_too(text: str) -> Judgement:
    said = _("“{guess}” fits too, but I am thinking of another word from your list.")
    return Judgement("again", said.format(guess=shown(text)))


def _another_word(text: str) -> Judgement:
    said = _("“{guess}” is a different word. Look at the article, the accents and the ending.")
    return Judgement("wrong", said.format(guess=shown(text)))


def judge_miss(puzzle: WordPuzzle, text: str) -> Judgement:
    """Say which of the words a wrong answer goes with."""
    if not puzzle.words:
        return Judgement("wrong", _("“{guess}” is not the word. Try again.").format(guess=shown(text)))
    fitting = max((_fitting(puzzle, sense) for sense in look_up(text, puzzle.language)), key=len, default=[])
    others = [word.word for word in puzzle.words if word.word not in fitting]
    if not fitting or not others:
        return Judgement("wrong", _("“{guess}” is not the idea. Try again.").format(guess=shown(text)))
    message = _("“{guess}” goes with {words}, but what about {others}?")
    return Judgement("wrong", message.format(guess=shown(text), words=quoted(fitting), others=quoted(others)))


def _fitting(puzzle: WordPuzzle, idea: Concept) -> list[str]:
    return [word.word for word in puzzle.words if clue_from(word, puzzle.language).fits(idea, _FAIR_LINK)]


def _fits(puzzle: WordPuzzle, idea: Concept) -> bool:
    renames = any(idea in look_up(word, puzzle.language) for word in puzzle.words)
    return not renames and len(_fitting(puzzle, idea)) == len(puzzle.words)


def other_answers(puzzle: WordPuzzle) -> list[str]:
    """Return the best of the other answers that fit: the things with a firm link to every word."""
    language = puzzle.language
    if puzzle.is_listed:
        return list(puzzle.twins)
    linked = [links(sense) for word in puzzle.words for sense in look_up(word, language)[:1]]
    guesses = ranked_guesses(
        puzzle.words, language, word_count=puzzle.word_count, avoid=[puzzle.answer.word], top=_RIVALS_READ
    )
    return [
        guess.concept.word(language)
        for guess in guesses
        if guess.concept.is_thing
        and guess.word == guess.concept.bare(language)
        and _fits(puzzle, guess.concept)
        and all(strengths.get(guess.concept, 0) >= FIRM_LINK for strengths in linked)
    ]
