"""Reading the names in a class list, as teachers and school systems save it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tendice_edu.errors import FileError
from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.locales import _
from tendice_edu.spreadsheets import files
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.cells import cleaned, harm, unmarked
from tendice_edu.spreadsheets.delimited import Dialect
from tendice_edu.spreadsheets.name_columns import NAME_PARTS, cast_names, is_no_name
from tendice_edu.spreadsheets.name_labels import (
    ADULT,
    HONORIFIC,
    NAME_ROLES,
    PUPIL,
    is_header,
    is_heading,
    is_title,
    role_of,
)
from tendice_edu.spreadsheets.roles import Casting, Doubt, Preview, Roles, columns_of
from tendice_edu.spreadsheets.sheet import (
    Row,
    Spreadsheet,
    heads_numbers,
    left_out,
    limited,
    read_as_title,
    share,
)
from tendice_edu.text import folded

_DIALECT = Dialect(is_header)
_ADDRESS = re.compile(r" <[\w.+-]+@[\w.-]+>$")
_LAST_JOIN = re.compile(r" (?:and|&|et|und) ")
_ADULT = re.compile(rf"(?:is |has )?(?:{ADULT})s?(?: ?enrollment|/in|\(e\))?\W*")
_MARKED_ADULT = re.compile(rf".+(?:\((?:{ADULT})\)|(?: -|,) (?:teacher|enseignante?|profesora?|lehrkraft))")


@dataclass(frozen=True, slots=True)
class ClassList:
    """`notes` has a sentence for each row that was left out, and each choice that was made."""

    names: tuple[str, ...]
    notes: tuple[str, ...] = ()
    preview: Preview | None = None


def understand_class(content: bytes, name: str, roles: Roles | None = None) -> ClassList:
    """Return the likeliest reading, or the one with these roles. Its preview holds any doubt."""
    budget = Budget(name)
    sheets = [cleaned(sheet, _DIALECT) for sheet in files.read_sheets(content, _DIALECT, budget)]

    def read(sheet: Spreadsheet) -> tuple[Spreadsheet, ClassList] | None:
        pupils = _read(sheet, budget, roles) if sheet.rows else ClassList(())
        return (sheet, pupils) if pupils.names or (pupils.preview and pupils.preview.doubts) else None

    message = _("There are no names in “{name}”. Put one name on each line.")
    found = files.read_each(sheets, read, FileError(message.format(name=name)))
    found = [each for each in found if each[1].preview and not each[1].preview.doubts] or found
    found = [each for each in found if _header_place(each[0].rows) is not None] or found
    longest = max(len(pupils.names) for _sheet, pupils in found)
    sheet, pupils = next(each for each in found if 2 * len(each[1].names) > longest - (not longest))
    return replace(pupils, notes=limited([*files.sheet_note(sheets, sheet), *sheet.notes, *pupils.notes]))


def read_class_list(
    source: files.Source, *, name: str = "", roles: Roles | None = None, option: str = ""
) -> ClassList:
    """Read a path, or the bytes of an upload called `name`. A doubt is refused, naming its `option`."""
    pupils = understand_class(*files.content_of(source, name), roles)
    for doubt in pupils.preview.doubts if pupils.preview else ():
        cure = _("Add a first row with the heading “Name”, or “First name” and “Last name”.")
        flag = _("Or give {option}.").format(option=option.format(doubt.columns)) if option else ""
        raise FileError(f"{doubt.text} {cure} {flag}".strip())
    return pupils


def parse_class_list(text: str) -> ClassList:
    """Read pasted text."""
    return read_class_list(files.pasted(text))


def _read(sheet: Spreadsheet, budget: Budget, roles: Roles | None) -> ClassList:
    notes: list[str] = []
    header, rows = _outline(list(sheet.rows), notes)
    glue = sheet.separator if sheet.separator.endswith(" ") and not header else " "
    if header and len(header.filled) == 1 and sheet.separator.startswith(","):
        rows = [row.with_cells([", ".join(row.filled)]) for row in rows]
        header = header.with_cells(header.filled)
    elif not header and _runs_on(rows, sheet.separator):
        budget.spend("rows", sum(len(row.filled) - 1 for row in rows))
        rows = unmarked([row.with_cells([name]) for row in rows for name in _along(row)])
    if not rows:
        return ClassList(())
    castings, is_clear = cast_names(columns_of(header, rows), roles, glue, notes)
    budget.spend("rows", (len(castings) - 1) * len(rows))
    names = tuple(_names(rows, castings, glue, notes))
    question = _("It is not clear which columns of row {row} (“{text}”) hold a child’s name.")
    guess = ",".join(str(place + 1) for place in sorted(castings[0].roles)[:2]) or "1"
    doubts = [] if is_clear else [Doubt((header or rows[0]).note(question), guess)]
    return ClassList(names, tuple(notes), Preview.of(castings, rows, doubts))


def _outline(rows: list[Row], notes: list[str]) -> tuple[Row | None, list[Row]]:
    """Return the header, and the rows that may be pupils."""
    header, place = None, _header_place(rows)
    if place is not None:
        header, above = rows[place], rows[:place]
        below = [row for row in rows[place + 1 :] if row.cells != header.cells]
        alike = [row for row in above if len(row.filled) == len(header.filled) and not is_title(row.text)]
        # Sorting a sheet can carry its header down among the names.
        if len(alike) <= 3 or header.after_gap:
            notes += map(read_as_title, above)
            return header, below
        rows = above + below
    for _title in range(10):
        if len(rows) < 2 or _ADULT.fullmatch(folded(rows[0].text)):
            break
        if not header and _heads_other_columns(rows):
            return rows[0], rows[1:]
        if (points := _title_points(rows[0], rows[1:])) < 10:
            if points >= 5 and len(rows) > 3:
                notes.append(
                    rows[0].note(_("Row {row} (“{text}”) was read as a name. If it is a title, take it out."))
                )
            break
        notes.append(read_as_title(rows.pop(0)))
    return header, rows


def _header_place(rows: Sequence[Row]) -> int | None:
    """Return the place of the row that names the most columns, near the top."""
    named = {}
    for place, row in enumerate(rows[:50]):
        roles = {role_of(cell) for cell in _unrepeated(row, rows)} - {None}
        # "Child" and "Kind" are surnames too.
        at_top = all(is_title(other.text) for other in rows[:place]) or (row.after_gap and place < 3)
        sure = len(roles) > 1 or re.search(r"name|nom|apellido", folded(row.text[:2000]))
        if roles & {*NAME_ROLES, "login"} and (sure or (at_top and role_of(row.filled[0]))):
            named[place] = len(roles)
    return max(named, key=lambda place: named[place], default=None)


def _unrepeated(row: Row, rows: Sequence[Row]) -> list[str]:
    """Return the cells that may be headings. "student" is none where other rows have it too."""
    others = [other for other in rows[:50] if other.cells != row.cells]
    return [
        cell
        for place, cell in enumerate(row.cells[:60])
        if cell and all(other[place] != cell for other in others)
    ]


def _heads_other_columns(rows: Sequence[Row]) -> bool:
    """Tell whether the first row is a header in which no column is called a name."""
    row, following = rows[:2]
    if len(row.filled) == 1:
        return role_of(row.text) == "other" and len(following.filled) == 1 and is_no_name(following.text)
    return (
        is_header(_unrepeated(row, rows))
        or heads_numbers(rows)
        or (all(map(is_heading, row.filled)) and not following.after_gap)
    )


def _title_points(row: Row, below: Sequence[Row]) -> int:
    """Score a first row: with 10 it is a title, and with 5 it may be one."""

    def alike(pattern: str) -> float:
        return share(below, lambda other: re.search(pattern, other.text))

    lone, gap = len(row.filled) == 1, below[0].after_gap
    over_table = lone and share(below, lambda other: len(other.filled) > 1) > 0.8
    set_apart = gap and share(below[1:], lambda other: other.after_gap) < 0.3
    signs = [
        (-99, row.listed),
        (10, row.prominent or share(below, lambda other: other.listed) > 0.8),
        (10, is_title(row.filled[0]) and share(below, lambda other: is_title(other.filled[0])) < 0.6),
        (10, lone and re.search(r"\d", row.text) and alike(r"\d") < 0.4 and (gap or row.text[0].isdigit())),
        (5, set_apart),
        (5, over_table),
        (5, over_table and (gap or " " in row.text or not row.cells[0])),
        (5, lone and set_apart and len(below) > 2 and abs(alike(" ") - (" " in row.text)) > 0.9),
    ]
    return sum(points for points, sign in signs if sign)


def _runs_on(rows: Sequence[Row], separator: str) -> bool:
    """Tell whether the names follow each other along the line: "Ada, Bo, Cy"."""
    if len(rows) == 1:
        cells = rows[0].filled
        return len(cells) > 2 or separator.endswith(" ") or all(" " in cell for cell in cells)
    names_only = not any(is_no_name(cell) for row in rows[:50] for cell in row.filled[:60])
    return names_only and separator.endswith(" ") and share(rows, lambda row: len(row.filled) > 2) >= 0.5


def _along(row: Row) -> list[str]:
    *most, last = row.filled
    return [*most, *(_LAST_JOIN.split(last) if most else [last])]


def _names(rows: Sequence[Row], castings: Sequence[Casting], glue: str, notes: list[str]) -> Iterator[str]:
    lists = [
        [
            _ADDRESS.sub("", glue.join(filter(None, (each.cell(row, part) for part in NAME_PARTS))))
            for row in rows
        ]
        for each in castings
    ]
    nameless = [not any(names) for names in zip(*lists, strict=True)]
    for casting, names in zip(castings, lists, strict=True):
        adults = _adults(rows, names, casting)
        for row, name, is_bare, is_adult in zip(rows, names, nameless, adults, strict=True):
            if len(name) > MAX_NAME_LENGTH:
                message = _("Row {row} (“{text}”) is too long for a name. Put one name on each line.")
                raise FileError(row.with_cells([name]).note(message))
            if is_adult:
                notes.append(
                    row.with_cells([name]).note(_("Row {row} (“{text}”) is not a pupil, so it was left out."))
                )
            elif re.search(r"[^\d\s.,:;/?_–—-]", name) and not is_heading(name):
                notes += harm(row.number, name)
                yield name
            elif name or is_bare:
                notes.append(left_out(row))


def _adults(rows: Sequence[Row], names: Sequence[str], casting: Casting) -> Iterator[bool]:
    """Tell of each row whether it is a grown-up: by its role, by its title, or by the heading over it."""
    # In some schools' lists every pupil is "Mme" or "Herr".
    titles_tell = share(names, lambda name: HONORIFIC.match(folded(name))) < 0.6
    roles = casting.cast["role"].cells if "role" in casting.cast else ()
    pupils_are_named = share(roles, lambda role: re.match(PUPIL, folded(role))) >= 0.5
    ticks = [
        column.place
        for column in casting.columns
        if _ADULT.fullmatch(folded(column.heading.replace("_", " ")))
    ]
    headings = [
        (len(row.filled) == 1 and role_of(name) == "whole") for row, name in zip(rows, names, strict=True)
    ]
    last_heading = max((place for place, is_one in enumerate(headings) if is_one), default=-1)
    among_staff = False
    for place, (row, name) in enumerate(zip(rows, map(folded, names), strict=True)):
        role = folded(casting.cell(row, "role"))
        is_plural = name.endswith(("s", "staff", ":", "kraefte", "krafte"))
        opens = len(row.filled) == 1 and _ADULT.fullmatch(name) and (place < last_heading or is_plural)
        among_staff = bool(opens) or (among_staff and not headings[place] and not row.after_gap)
        yield bool(name) and bool(
            among_staff
            or (headings[place] and place and name.endswith("s"))
            or _ADULT.fullmatch(role)
            or (role and pupils_are_named and not re.match(PUPIL, role))
            or any(folded(row[tick]) in ("true", "yes", "y", "1", "x", "oui", "si", "ja") for tick in ticks)
            or (titles_tell and HONORIFIC.match(name))
            or _MARKED_ADULT.fullmatch(name)
        )
