"""A table as a card, on the home page and in the list of tables."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.learners.game_tables import GameTable, GameTables
from tendice_edu.locales import _, listing
from tendice_edu.screens.catalogue import TILES
from tendice_edu.screens.short_names import short_names
from tendice_edu.workspace import Workspace


def status_text(table: GameTable) -> str:
    texts = {"waiting": _("Waiting to start"), "playing": _("Playing"), "finished": _("Finished")}
    return texts[table.status]


def table_card(control: h.Element, table: GameTable) -> h.Element:
    activity = TILES[table.game]
    names = listing(short_names(tuple(player.name for player in table.players)))
    return control[
        h.span(".td-home-art", data_tile=table.game, aria_hidden="true")[activity.art()],
        h.span(".td-home-words")[
            h.strong[table.name],
            " ",
            h.span[" · ".join(filter(None, [_(activity.title), status_text(table), names]))],
        ],
    ]


def own_tables(workspace: Workspace, control: Callable[[GameTable], h.Element]) -> list[h.Element]:
    """Draw the tables at which a pupil is expected, the teacher's first."""
    tables = sorted(GameTables.of(workspace).of_player(workspace.own.name), key=lambda one: not one.is_set)
    return [table_card(control(one), one) for one in tables if one.is_set or one.status != "finished"]
