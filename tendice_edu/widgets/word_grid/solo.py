"""The computer partner on screen: what it says, why it guesses so, and the links of its ideas."""

from collections.abc import Iterable

import htpy as h

from tendice_edu.art.words import robot
from tendice_edu.locales import _, ngettext
from tendice_edu.ui.session import Ui
from tendice_edu.widgets.word_parts.talk import Talk
from tendice_edu.widgets.word_parts.tiles import Dictionary
from tendice_edu.words.grid import partner, vocabulary
from tendice_edu.words.grid.game import View
from tendice_edu.words.guessing import quoted
from tendice_edu.words.recap import entry_for
from tendice_edu.words.text import WORD_LANGUAGES
from tendice_edu.words.wordlist import Entry, WordList

# Below this share of known words, most rounds would be cancelled or passed.
_ENOUGH_KNOWN = 0.5


def says(*speech: h.Node) -> h.Element:
    prompt, *rest = speech
    return h.div(".td-w-partner")[robot(), h.div[prompt, (h.p[line] for line in rest if line)]]


def words_known(words: WordList) -> str | None:
    """Return a sentence on how much of the list the computer knows, or None if it knows all of it."""
    if words.language not in WORD_LANGUAGES:
        return _("Sorry, I know only English, French, Spanish and German.")
    known = vocabulary.known_count(words)
    if known == len(words):
        return None
    count = ngettext(
        "I know {known} of these {total} words.", "I know {known} of these {total} words.", known
    )
    return count.format(known=known, total=len(words))


def introduction(words: WordList) -> h.Element:
    """Say, before the game, how much of the list the computer knows."""
    few = words.language in WORD_LANGUAGES and vocabulary.known_count(words) < _ENOUGH_KNOWN * len(words)
    known = words_known(words) or _("I will play with you. I know all of these words.")
    return says(h.p[known, few and [" ", _("That is not many, so I will often pass.")]])


def aside(seen: View, turn: partner.Turn) -> str:
    """Return what the computer adds about the moves that it has just made."""
    said = []
    if turn.passed:
        said.append(_("I found no good idea, so I pass."))
    elif turn.rolls:
        said.append(_("I rolled again to find a good one."))
    if guess := partner.near_miss(seen):
        said.append(_("“{guess}” fits too, but it was not my idea.").format(guess=guess))
    if turn.unknown:
        said.append(_("I do not know {words}.").format(words=quoted(turn.unknown)))
    tries = seen.rounds[-1].tries if seen.rounds and seen.stage == "ended" else ()
    if tries and (right := tries[-1].right):
        said.append(turn.reasons.get(right, ""))
    elif turn.stumped:
        said.append(_("I have no guess."))
    return " ".join(filter(None, said))


def guesses(ui: Ui, seen: View, turn: partner.Turn, dictionary: Dictionary, talk: Talk) -> h.Node:
    """The computer's guesses. The learner may take one as another name for the idea."""
    language = seen.rules.words.language

    def row(place: int, text: str) -> h.Element:
        entry = entry_for(text, seen.rules.words, seen.rounds[-1].words)
        label = _("Yes, “{guess}” is my idea").format(guess=text)
        return h.li[
            h.div[with_meaning(entry, language, dictionary), h.small[turn.reasons.get(text)]],
            ui.button(_("Yes"), talk.judge, place, kind="td-w-yes", aria_label=label),
        ]

    return [
        h.ul(".td-w-list")[(row(place, text) for place, text in enumerate(seen.waiting))],
        h.div(".td-row")[
            ui.button(_("No, none of these"), talk.judge, None, kind="td-primary", data_focus=True)
        ],
    ]


def links(seen: View, dictionary: Dictionary) -> h.Element:
    language = seen.rules.words.language
    return link_list(seen.rounds[-1].words, partner.revealed_idea(seen), language, dictionary)


def link_list(words: Iterable[Entry], idea: Entry, language: str, dictionary: Dictionary) -> h.Element:
    """Each dice word beside the computer's idea, with what both mean."""
    return h.ul(".td-w-list.td-w-links", aria_label=_("How my idea joins the words"))[
        (
            h.li[
                with_meaning(entry, language, dictionary),
                h.span(aria_hidden="true")["➜"],
                with_meaning(idea, language, dictionary),
            ]
            for entry in words
        )
    ]


def with_meaning(entry: Entry, language: str, dictionary: Dictionary) -> h.Element:
    meaning = dictionary.meaning(entry)
    return h.span[h.strong(lang=language)[entry.word], meaning and h.span(".td-soft")[f" ({meaning})"]]
