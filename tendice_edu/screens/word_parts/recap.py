"""The recap at the end of a game, and its flashcards."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.games.ten_dice.rounds import Round, Standing
from tendice_edu.locales import _, pgettext
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.ui import parts
from tendice_edu.words.lists.flashcards import flashcards
from tendice_edu.words.wordlist import Entry


def recap_file(entries: Sequence[Entry], dictionary: Dictionary) -> bytes:
    return flashcards(Entry(entry.word, dictionary.meaning(entry), entry.topic) for entry in entries)


def recap_lists(
    seen: Standing, names: Sequence[str], entries: Sequence[Entry], dictionary: Dictionary
) -> h.Node:
    rounds, language = seen.rounds, seen.rules.words.language
    words = (
        h.tr[
            h.th(scope="row", lang=language)[parts.word_picture(dictionary.picture(entry)), " ", entry.word],
            h.td[dictionary.meaning_text(entry)],
        ]
        for entry in entries
    )
    ideas = h.ol(".td-w-rounds")[(_round(played, names[played.ideafier], language) for played in rounds)]
    return h.div(".td-w-recap")[
        h.div(".td-panel.td-stack")[
            h.h3[_("Ideas and hints")],
            parts.scroller(_("Ideas and hints"), ideas if rounds else h.p[_("There were no ideas yet.")]),
        ],
        h.div(".td-panel.td-stack")[
            h.h3[_("Words to remember")], parts.scroller(_("Words to remember"), h.table(".td-table")[words])
        ],
    ]


def _round(played: Round, name: str, language: str) -> h.Element:
    results = {
        "guessed": pgettext("idea", "guessed"),
        "stolen": pgettext("idea", "stolen"),
        "missed": pgettext("idea", "not guessed"),
        "cancelled": pgettext("idea", "new to the computer"),
        "unfinished": pgettext("idea", "not finished"),
    }
    hints = ", ".join(filter(None, played.hints))
    return h.li(class_="td-w-got" if played.result in ("guessed", "stolen") else None)[
        h.div[
            h.span(lang=language)[" + ".join(entry.word for entry in played.words)],
            " ➜ ",
            h.strong(lang=language)[played.idea] if played.idea else h.em[_("on paper")],
        ],
        h.small[
            f"{name} · {results[played.result or 'unfinished']}",
            hints and [" · ", _("Hint: {hint}").format(hint=hints)],
        ],
    ]
