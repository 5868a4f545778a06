"""The picture of a table: who sits where, and what they will play."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.art.words import pawn
from tendice_edu.games.ten_dice.teams.state import team_name
from tendice_edu.learners.game_tables import GameTable, Player
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import TILES
from tendice_edu.workspace import Workspace


def draw_options(table: GameTable, workspace: Workspace) -> h.Node:
    activity = TILES[table.game]
    said = [_(activity.title)]
    for option in activity.options:
        if (value := table.options.get(option.name, "no")) != "no":
            label = option.labels(workspace).get(value, value)
            said.append(
                _(option.label)
                if value == "yes"
                else _("{option}: {value}").format(option=_(option.label), value=label)
            )
    return [h.span(".td-chip")[text] for text in said]


def draw_seats(table: GameTable, device: str, button: Callable[[Player], h.Node]) -> h.Element:
    """During a game these are its seats, and otherwise those of the next one."""
    match, seats = table.match, table.next_seats()
    teams, late = table.rules.teams(len(seats)), []
    if match and not match.outcome:
        seated = {player.seat: player for player in table.players}
        seats, seen = [seated.get(seat) for seat in match.seats], match.view()
        teams = [seen.members(team) for team in (0, 1)] if teams[1:] else [match.seats]
        late = [player for player in table.players if player.seat is None]

    def draw(player: Player | None) -> h.Element:
        if player is None:
            words: h.Node = [h.strong[_("Computer")], h.small[_("A friend can take this seat.")]]
            return h.li(".td-gt-seat.td-gt-empty")[h.span(".td-gt-face", aria_hidden="true")["+"], words]
        return h.li(class_=["td-gt-seat", {"td-gt-away": not table.is_here(player)}], data_id=player.key)[
            h.span(".td-gt-face", aria_hidden="true")[player.name[0].upper()],
            h.strong[player.name],
            h.small[_whereabouts(table, player, device)],
            button(player),
        ]

    groups = [
        h.div(".td-stack")[
            teams[1:] and h.h3[pawn(number), team_name(number)],
            h.ul(aria_label=_("Players"))[(draw(seats[seat]) for seat in team if seat < len(seats))],
        ]
        for number, team in enumerate(teams)
    ]
    waiting = late and h.div(".td-stack")[h.h3[_("Waiting for a seat")], h.ul[map(draw, late)]]
    return h.div(".td-gt-table", data_tile=table.game)[groups, waiting]


def _whereabouts(table: GameTable, player: Player, device: str) -> str:
    if table.status == "playing" and table.is_stood_in(player):
        return _("The computer is standing in")
    if player.key == device == player.device:
        return _("You")
    if not table.is_here(player):
        return _("Away") if table.match else _("Not here yet")
    if player.device != player.key and (host := table.player(player.device)):
        return _("On {name}’s device").format(name=host.name)
    return _("Here")
