"""What a device is told during a game of those who are away, or who wait for a seat."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tendice_edu.learners.game_tables import GameTable, Player
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.short_names import short_names


class Remedy(NamedTuple):
    label: str
    action: Literal["sit_down", "come_back", "stand_in"]
    keys: tuple[str, ...] = ()


class Wait(NamedTuple):
    text: str
    remedies: tuple[Remedy, ...] = ()


def is_missed(table: GameTable, player: Player) -> bool:
    return table.holds_seat(player) and (not table.is_here(player) or table.is_idle(player))


def waits(table: GameTable, device: str) -> Iterator[Wait]:
    """The wall has no `device`."""
    players = table.players
    mine = [player for player in players if player.device == device]

    def names(some: list[Player]) -> str:
        short = short_names(tuple(player.name for player in players))
        return listing([short[players.index(player)] for player in some])

    if device and not mine:
        yield _without_a_seat(table, device)
    if stood_in := [one for one in mine if one.stood_in]:
        text = _("The computer is playing for {names}.").format(names=names(stood_in))
        yield Wait(text, (Remedy(_("I am back"), "come_back"),))
    may_play = any(one.seat is not None for one in mine) or (bool(mine) and table.has_seat_to_come())
    if waiting := [one for one in mine if not one.stood_in and not table.holds_seat(one)]:
        is_soon = waiting[0].seat is not None or table.has_seat_to_come()
        soon, later = _("{names}: you join after this turn."), _("{names}: you join in the next game.")
        yield Wait((soon if is_soon else later).format(names=names(waiting)))
    others = (one for one in players if one.device != device and is_missed(table, one))
    if missed := [one for one in others if may_play or not table.is_here(one)]:
        away = ngettext("{names} is away.", "{names} are away.", len(missed))
        text = _("Are you waiting for {names}?") if any(map(table.is_here, missed)) else away
        label = _("Let the computer play for {name}")
        remedies = (Remedy(label.format(name=names([one])), "stand_in", (one.key,)) for one in missed)
        yield Wait(text.format(names=names(missed)), tuple(remedies) if may_play else ())


def _without_a_seat(table: GameTable, device: str) -> Wait:
    if table.player(device):
        return Wait(_("You are playing on a friend’s device."), (Remedy(_("Play here"), "sit_down"),))
    if table.is_full:
        return Wait(_("This table is full. You are watching."))
    return Wait(_("You are watching."), (Remedy(_("Sit down"), "sit_down"),))
