"""Draws the grid and the track of mistakes."""

from tendice_edu import markup as h
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.grid.moves import Space
from tendice_edu.games.ten_dice.grid.state import MISTAKES, OUTER, SIDE, SQUARE, joined_spaces
from tendice_edu.games.ten_dice.grid.view import View
from tendice_edu.locales import _
from tendice_edu.screens.word_parts.tiles import Dictionary
from tendice_edu.ui.session import Handler, Ui


def mistakes_text(mistakes: int) -> str:
    return _("Mistakes: {count} of {most}").format(count=mistakes, most=MISTAKES)


def mistake_track(mistakes: int) -> h.Element:
    marks = (h.i(class_="td-w-made" if place < mistakes else None) for place in range(MISTAKES))
    return h.span(".td-w-mistakes", role="img", aria_label=mistakes_text(mistakes))[h.b[_("Mistakes")], marks]


def _place_name(space: Space) -> str:
    row, column = space
    if column == SIDE:
        return _("End of row {row}").format(row=row + 1)
    if row == SIDE:
        return _("End of column {column}").format(column=column + 1)
    return _("Row {row}, column {column}").format(row=row + 1, column=column + 1)


def draw_board(
    ui: Ui, seen: View, dictionary: Dictionary, choose: Handler | None, chosen: Space | None, die: Die | None
) -> h.Element:
    """`chosen` and `die` are what the ideafier has picked so far. With no `choose`, no space is lit."""
    if seen.on_trial:
        chosen, die = seen.on_trial
    elif seen.stage == "ended" and seen.secret and seen.secret.space in seen.board:
        chosen = seen.secret.space
    joined, legal = joined_spaces(seen.board, chosen) if chosen else (), seen.legal_spaces

    def cell(space: Space) -> h.Node:
        place = f"board-{space[0]}-{space[1]}"
        if space in seen.board:
            state = "td-w-joined" if space in joined or space == chosen else "td-w-aside" if chosen else ""
            return dictionary.tile(seen.board[space].entry, place, state, aria_description=_place_name(space))
        if (seen.on_trial or choose is None) and space == chosen and die:
            return dictionary.tile(
                die.entry, place, "td-w-joined td-w-trial", aria_description=_place_name(space)
            )
        if choose is None or space not in legal:
            return h.span(".td-w-space")[space in OUTER and h.span(aria_hidden="true")["★"]]
        words = ", ".join(seen.board[other].entry.word for other in joined_spaces(seen.board, space))
        label = _("{space}: joins {words}").format(space=_place_name(space), words=words)
        action = ui.on(choose, *space, repeatable=die is None or chosen is not None)
        if space == chosen and die:
            state = "td-w-joined td-w-trial"
            return dictionary.die(die.entry, action, state=state, aria_description=label)
        pressed = str(space == chosen).lower()
        return h.button(".td-w-space.td-w-lit", action, type="button", aria_label=label, aria_pressed=pressed)

    last_step = all(space in seen.board for space in SQUARE)
    return h.div(class_=["td-w-board", {"td-w-last": last_step}], role="group", aria_label=_("The board"))[
        (
            h.div(class_="td-w-outer" if space in OUTER else None)[cell(space)]
            for space in sorted(SQUARE + OUTER)
        )
    ]
