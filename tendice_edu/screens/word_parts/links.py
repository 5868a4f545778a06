"""What the computer says of words, in a solo game and in word puzzles."""

from collections.abc import Iterable

from tendice_edu import markup as h
from tendice_edu.art.words import robot
from tendice_edu.locales import _
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.words.wordlist import Entry


def says(*speech: h.Node) -> h.Element:
    prompt, *rest = speech
    return h.div(".td-w-partner")[robot(), h.div[prompt, (h.p[line] for line in rest if line)]]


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
    meaning = dictionary.meaning_text(entry)
    return h.span[h.strong(lang=language)[entry.word], meaning and h.span(".td-soft")[" (", meaning, ")"]]
