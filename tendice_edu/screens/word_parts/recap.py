"""The recap at the end of a game, and its flashcards."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.games.ten_dice.recap import is_checked, is_word
from tendice_edu.games.ten_dice.rounds import Round, Standing
from tendice_edu.locales import _, pgettext
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.ui import parts
from tendice_edu.words.lists.flashcards import flashcards
from tendice_edu.words.referee.spelling import check_spelling
from tendice_edu.words.wordlist import Entry, WordList


def recap_file(entries: Sequence[Entry], dictionary: Dictionary) -> bytes:
    return flashcards(Entry(entry.word, dictionary.meaning(entry), entry.topic) for entry in entries)


def recap_lists(
    seen: Standing, names: Sequence[str], entries: Sequence[Entry], dictionary: Dictionary
) -> h.Node:
    rounds, listed, language = seen.rounds, seen.rules.words, seen.rules.words.language
    words = (
        h.tr[
            h.th(scope="row", lang=language)[parts.word_picture(dictionary.picture(entry)), " ", entry.word],
            h.td[
                dictionary.meaning_text(entry),
                not is_checked(entry, listed) and [" ", h.small(".td-soft")[_not_checked()]],
            ],
        ]
        for entry in entries
    )
    ideas = h.ol(".td-w-rounds")[(_round(played, names[played.ideafier], listed) for played in rounds)]
    return h.div(".td-w-recap")[
        h.div(".td-panel.td-stack")[
            h.h3[_("Ideas and hints")],
            parts.scroller(_("Ideas and hints"), ideas if rounds else h.p[_("There were no ideas yet.")]),
        ],
        h.div(".td-panel.td-stack")[
            h.h3[_("Words to remember")], parts.scroller(_("Words to remember"), h.table(".td-table")[words])
        ],
    ]


def _not_checked() -> str:
    return _("(spelling not checked)")


def _typed(text: str, words: WordList) -> h.Node:
    """A word that was kept against advice has that advice beside it."""
    spelling = check_spelling(text, words.language, words)
    if not is_word(text) or not spelling.is_doubted:
        return h.span(lang=words.language)[(is_word(text) and spelling.written) or text]
    advice = [h.span(lang=words.language)[offer] for offer in spelling.offers[:1]]
    return [h.s[text], " (", advice or _("another language"), "?)"]


def _round(played: Round, name: str, words: WordList) -> h.Element:
    results = {
        "guessed": pgettext("idea", "guessed"),
        "stolen": pgettext("idea", "stolen"),
        "missed": pgettext("idea", "not guessed"),
        "cancelled": pgettext("idea", "new to the computer"),
        "unfinished": pgettext("idea", "not finished"),
    }
    hints: list[h.Node] = [
        [", " if place else "", _typed(hint, words)] for place, hint in enumerate(filter(None, played.hints))
    ]
    before, _hint, after = _("Hint: {hint}").partition("{hint}")
    return h.li(class_="td-w-got" if played.result in ("guessed", "stolen") else None)[
        h.div[
            h.span(lang=words.language)[" + ".join(entry.word for entry in played.words)],
            " ➜ ",
            h.strong[_typed(played.idea, words)] if played.idea else h.em[_("on paper")],
        ],
        h.small[
            f"{name} · {results[played.result or 'unfinished']}",
            bool(hints) and [" · ", before, hints, after],
        ],
    ]
