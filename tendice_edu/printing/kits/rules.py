"""The rules of both games, each short enough for one page."""

from typing import Any

from tendice_edu.games.dice_pool.components import Components
from tendice_edu.games.dice_pool.tables import differences
from tendice_edu.locales import _


def _section(title: str, *points: str, numbered: bool = False) -> dict[str, Any]:
    return {"title": title, "points": points, "numbered": numbered}


def ten_dice_rules() -> dict[str, Any]:
    return {
        "lead": _(
            "Think of an idea that joins some of the words, and see if the others can guess it. "
            "Yellow, sky and hot could give “sun”. The player with the idea is the ideafier."
        ),
        "credit": _("10 Dice is published by Act in Games. The words, boards and wording here are our own."),
        "sections": [
            _section(
                _("In every game"),
                _("Write your idea down in secret, and say how many words it has. Don’t count “the” or “a”."),
                _("It must not use a dice word, a word of the same family, or a translation of one."),
                _("A hint is one word. The same bans hold, and it must not be a part of the idea."),
                _("Another name for the very same thing is a right guess. Something close is not."),
                _("Use each idea once. Nobody is the ideafier twice in a row."),
                _("Give nothing away while the others talk. Show your idea when the round ends."),
                _("If nobody has an idea, roll again."),
            ),
            _section(
                _("The race: two teams of 2 or more"),
                _("Each team puts a pawn or a coin on its first step. Each round, roll 10 dice."),
                _("The first player with an idea takes as many dice as their team’s step shows."),
                _("Their team has 30 seconds for one guess. If it is right, their pawn moves on."),
                _("If not, the other team has 30 seconds to steal the idea and move its own pawn on."),
                _("If both are wrong, give a hint, and both teams try once more in the same order."),
                _(
                    "If all four guesses are wrong, the ideafier’s team must wait 30 seconds at the start "
                    "of the next round."
                ),
                _("The first team to reach the finish wins."),
                numbered=True,
            ),
            _section(
                _("The grid: 2 or more players, together"),
                _("To start, roll one die onto the middle space."),
                _("Each round, roll 10 of the dice that are not on the board."),
                _(
                    "The first player with an idea puts a die next to one on the board. The idea must join "
                    "its word with the words of all the dice that share a side with it."
                ),
                _("The others agree on one guess. If it is right, the die stays."),
                _(
                    "If it is wrong, mark a mistake, give a hint and guess once more. If that is wrong too, "
                    "the die leaves the board, with no second mistake."
                ),
                _(
                    "When the nine spaces are full, put a last die on a round space. Its idea must join "
                    "its word with the three in that row or column."
                ),
                _("You win when that idea is guessed. You lose at the fifth mistake."),
                numbered=True,
            ),
            _section(
                _("Super hard"),
                _("Every wrong guess is a mistake and earns a new hint. Go on until the idea is guessed."),
            ),
        ],
    }


def dice_pool_rules(components: Components) -> dict[str, Any]:
    pile, on_tables = components.pile_for, differences(components)
    fair = _("Use one card fewer for one player, and one more for three or four.")
    return {
        "lead": _(
            "You are the lifeguards, and the dice are children. Work together to empty the pool at every "
            "break, before your cards run out. For 1 to 4 players."
        ),
        "credit": _(
            "Dice Pool was designed by Ellie Dix and Jeffrey D Allers. "
            "The cards, chairs and wording here are our own."
        ),
        "sections": [
            _section(
                _("Get ready"),
                _("Fold the paper dice, or copy their numbers onto stickers for dice of the same colours.")
                if components.sides
                else _("Find dice in the colours shown above, or fold the paper ones."),
                _(
                    "Shuffle the Lifeguard cards. "
                    "Make a pile of {count}, face down, and put the rest away unseen."
                ).format(count=pile()),
                _("Each player draws one card and keeps it secret."),
                _("Shuffle the Treat cards into a second pile. Put a counter on 12:00."),
                _("Roll all the dice into the pool."),
            ),
            _section(
                _("Take turns until the pool is empty"),
                _("Everyone says how many dice their card can remove, but not which numbers."),
                _("Choose together whose card to use."),
                _(
                    "That player shows the card and removes dice that make its goal. "
                    "They may use their treats."
                ),
                _(
                    "Sit each die on a chair of its colour, or on a grey chair if those are full. Then sit "
                    "white dice wherever you like. Fill a row of coloured chairs to draw a treat "
                    "for a later turn."
                ),
                _("Discard the card and any used treats, draw a new card, and roll the dice that are left."),
                numbered=True,
            ),
            *([_section(_("With times tables"), *on_tables, fair)] if on_tables else []),
            _section(
                _("Stuck?"),
                _(
                    "If nobody’s card works, one player gives up their card, moves any one die to a "
                    "grey chair and draws a new card. A last die alone in the pool always costs a card."
                ),
            ),
            _section(
                _("Win or lose"),
                _("When the pool is empty, move the clock on, clear the chairs and roll all the dice again."),
                _("You win when you empty the pool at the last break."),
                _("You lose if a player must draw a Lifeguard card and there is none left."),
            ),
            _section(
                _("Other games"),
                _("Hard: play with {count} cards.").format(count=pile(hard=True)),
                _("Long: start at 10:00, with {count} cards, or with {fewer} to make it hard too.").format(
                    count=pile(long=True), fewer=pile(long=True, hard=True)
                ),
            ),
        ],
    }
