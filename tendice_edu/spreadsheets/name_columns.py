"""Scoring the columns of a class list: which hold the names, and which says who is a pupil."""

import re
from collections.abc import Sequence
from functools import partial

from tendice_edu.locales import _
from tendice_edu.spreadsheets.name_labels import NAME_ROLES, PUPIL, is_heading, role_of
from tendice_edu.spreadsheets.roles import Casting, Column, Roles, side_by_side
from tendice_edu.spreadsheets.sheet import share
from tendice_edu.text import folded

NAME_PARTS = ("whole", "first", "last", "second last")

_NO_NAME = re.compile(r".*[\d@].*|[mfwdhx]|male|female|boy|girl|yes|no|oui|non|si|ja|nein|true|false|\W*")
# "TollanMir", "m.tolland", "mtol4". "McKay" and "DeShawn" look alike, but not all down a column.
_LOGIN = re.compile(r"\S*(?:\w[._]\w|\d|[a-zäöüß][A-ZÄÖÜ]|\b[A-Z]{2}[a-z])\S*")


def is_no_name(cell: str) -> bool:
    return bool(_NO_NAME.fullmatch(folded(cell[:200])))


def _is_login(column: Column, casting: Casting) -> bool:
    has_capitals = any(share(other.cells, str.istitle) > 0.7 for other in casting.columns)
    return (
        share(column.cells, lambda cell: _LOGIN.fullmatch(cell[:80]) or (has_capitals and cell.islower()))
        > 0.7
    )


def cast_names(
    columns: Sequence[Column], chosen: Roles | None, glue: str, notes: list[str]
) -> tuple[list[Casting], bool]:
    """Return the roles of each list that stands side by side, and whether they are beyond doubt."""
    named = [column for column in columns if role_of(column.heading) in NAME_ROLES]
    starts = [column for column in named if folded(column.heading) == folded(named[0].heading)]
    if (
        len([column for column in columns if column.heading]) == 1
        and columns[-1].fill > 0.5
        and len(columns) > 1
    ):
        named = []
    lists = (
        [Casting(columns, chosen)] if chosen else [Casting(each) for each in side_by_side(columns, starts)]
    )
    is_clear = True
    for casting in lists:
        casting.give("role", _role_points)
        if named and not chosen:
            _by_headings(casting)
        elif not chosen:
            is_clear = _by_cells(casting, glue)
        for column in casting.cast.values():
            if role_of(column.heading) == "login" and not chosen:
                note = _("There is no column of names, so the login names in column {column} were taken.")
                notes.append(note.format(column=column.place + 1))
    notes += [column.unused() for column in lists[0].free if column.cells and not named]
    return lists, is_clear


def _role_points(column: Column) -> float:
    pupils = share(
        column.cells, lambda cell: re.fullmatch(rf"{PUPIL}(?: ?enrollment|[/*:]in)?", folded(cell))
    )
    is_labelled = role_of(column.heading) == "role"
    return is_labelled + 3 * pupils if is_labelled or pupils > 0.3 else 0


def _by_headings(casting: Casting) -> None:
    labels = {role_of(column.heading) for column in casting.columns if column.cells}

    def points(worth: dict[str | None, float], column: Column) -> float:
        label = role_of(column.heading)
        # School systems call a login or a number "name" or "student" too.
        is_login = (
            label in ("name", "whole") and len(labels & {*NAME_ROLES}) > 1 and _is_login(column, casting)
        )
        return worth.get(label, 0) * column.fill * (not is_login)

    # "Name" is the surname beside "Vorname", and the first name beside "Surname".
    first = casting.give("first", partial(points, {"first": 3, "preferred": 2, "name": "last" in labels}))
    is_surname = "first" in labels and not _holds(casting, first)
    last = casting.give("last", partial(points, {"last": 3, "name": is_surname}))
    casting.give("second last", partial(points, {"second last": 1}))
    if not (first and last) and (whole := casting.give("whole", partial(points, {"name": 3, "whole": 2}))):
        casting.cast = {role: each for role, each in casting.cast.items() if each is whole or role == "role"}


def _holds(casting: Casting, first: Column | None) -> bool:
    """Tell whether the column "Name" already has the first names in it."""
    names = next((column.cells for column in casting.free if role_of(column.heading) == "name"), ())
    pairs = list(zip(first.cells if first else (), names, strict=False))
    return share(pairs, lambda pair: pair[0] in pair[1].replace(",", " ").split()) > 0.7


def _by_cells(casting: Casting, glue: str) -> bool:
    """Find the names in columns that no heading explains. Return whether that was beyond doubt."""
    headings = [column.heading for column in casting.columns if column.heading]

    def points(column: Column) -> float:
        label = role_of(column.heading)
        if not column.cells or label in ("other", "role"):
            return 0
        if len(casting.columns) == 1 or label == "login":
            return 0.2
        if share(column.cells, is_no_name) >= 0.7:
            return 0
        return (
            0.1
            if _is_login(column, casting) or (column.repeats and len(column.cells) > 4)
            else 1 + (column.fill > 0.7)
        )

    names = [column for column in casting.free if points(column) >= 1]
    full = [column for column in names if points(column) >= 2]
    spaced = [
        column for column in full if share(column.cells, lambda cell: " " in cell) > 0.8 and glue != ", "
    ]
    if len(names) < 2 or spaced[:1] == names[:1]:
        best = casting.give("whole", lambda column: points(column) + (column in spaced))
    else:
        best = casting.give("first", lambda column: column in names)
        casting.give("last", points)
        casting.give("second last", lambda column: column in names)
    if best and role_of(best.heading) == "login":
        return True
    # A header that we can read, and that names no column of names, is about something else.
    is_foreign = sum(bool(role_of(heading)) or is_heading(heading) for heading in headings) < 2
    return bool(best) and is_foreign and len(full) < 3 and len(spaced) < 2
