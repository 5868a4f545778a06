"""The computer partner on screen: what it says, why it guesses so, and the links of its ideas."""

from tendice_edu import markup as h
from tendice_edu.games.ten_dice import teammate
from tendice_edu.games.ten_dice.grid import partner
from tendice_edu.games.ten_dice.grid.rules import COMPUTER_GUESSES
from tendice_edu.games.ten_dice.grid.view import View
from tendice_edu.games.ten_dice.recap import entry_for
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.word_parts.links import link_list, says, with_meaning
from tendice_edu.screens.word_parts.talk import Talk
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.ui.session import Ui
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.partner.guesses import quoted, unknown_words
from tendice_edu.words.wordlist import WordList

# Below this share of known words, most rounds would be cancelled or passed.
_ENOUGH_KNOWN = 0.5


def words_known(words: WordList) -> str | None:
    """Return a sentence on how much of the list the computer knows, or None if it knows all of it."""
    if words.language not in WORD_LANGUAGES:
        return _("Sorry, I know only English, French, Spanish and German.")
    known = partner.known_count(words)
    if known == len(words):
        return None
    count = ngettext(
        "I know {known} of these {total} words.", "I know {known} of these {total} words.", known
    )
    return count.format(known=known, total=len(words))


def introduction(words: WordList) -> h.Element:
    """Say, before the game, how much of the list the computer knows."""
    few = words.language in WORD_LANGUAGES and partner.known_count(words) < _ENOUGH_KNOWN * len(words)
    known = words_known(words) or _("I will play with you. I know all of these words.")
    return says(h.p[known, few and [" ", _("That is not many, so I will often pass.")]])


def reasons(seen: View) -> dict[str, str] | None:
    """Return why the computer made each of its guesses, if it has just guessed."""
    if not seen.bots_are_guessing or seen.stage in ("choosing", "guessing"):
        return None
    turned_down = any(last.texts and last.right is None for last in seen.rounds[-1].tries[-1:])
    return (
        None
        if seen.outcome == "finished" or (turned_down and not seen.waiting)
        else teammate.think(seen, COMPUTER_GUESSES)
    )


def aside(seen: View, why: dict[str, str] | None) -> str:
    """Return what the computer adds about the moves that it has just made."""
    said, current = [], seen.rounds[-1] if seen.rounds else None
    if excused := seen.just_excused:
        said.append(_("I do not know “{guess}”, so that try is free. Guess again.").format(guess=excused))
    elif seen.passed in seen.bots:
        said.append(_("I found no good idea, so I pass."))
    elif seen.free_rolls and seen.stage == "guessing" and current and current.by_bot and not current.tries:
        said.append(_("I rolled again to find a good one."))
    if guess := partner.near_miss(seen):
        said.append(_("“{guess}” fits too, but it was not my idea.").format(guess=guess))
    if current and why is not None:
        if unknown := unknown_words([*current.words, *current.hints], seen.rules.words.language):
            said.append(_("I do not know {words}.").format(words=quoted(unknown)))
        right = current.tries[-1].right if current.tries else None
        said.append(why.get(right or "", "") if why else _("I have no guess."))
    return " ".join(filter(None, said))


def guesses(ui: Ui, seen: View, why: dict[str, str], dictionary: Dictionary, talk: Talk) -> h.Node:
    """The computer's guesses. The learner may take one as another name for the idea."""
    language = seen.rules.words.language

    def row(place: int, text: str) -> h.Element:
        entry = entry_for(text, seen.rules.words, seen.rounds[-1].words)
        label = _("Yes, “{guess}” is my idea").format(guess=text)
        return h.li[
            h.div[with_meaning(entry, language, dictionary), h.small[why.get(text)]],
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
