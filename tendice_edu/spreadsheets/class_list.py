"""Reading the names in a class list, as teachers and school systems save it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tendice_edu.errors import FileError
from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.locales import _
from tendice_edu.spreadsheets import files
from tendice_edu.spreadsheets.budget import MAX_COLUMNS, Budget
from tendice_edu.spreadsheets.cells import cleaned, doubts, unmarked
from tendice_edu.spreadsheets.delimited import Dialect
from tendice_edu.spreadsheets.name_labels import (
    NAME_ROLES,
    is_header,
    is_heading,
    is_title,
    role_of,
    says_name,
)
from tendice_edu.spreadsheets.sheet import (
    Row,
    Spreadsheet,
    filled_columns,
    left_out,
    limited,
    quoted,
    read_as_title,
    share,
    unused_column,
)
from tendice_edu.text import folded

_DIALECT = Dialect(is_header)
_NOT_A_NAME = re.compile(r".*[\d@].*|[mfwdhx]|male|female|boy|girl|yes|no|oui|non|si|ja|nein|true|false|\W*")
_ADDRESS = re.compile(r" <[\w.+-]+@[\w.-]+>$")
_LAST_JOIN = re.compile(r" (?:and|&|et|und) ")


@dataclass(frozen=True, slots=True)
class ClassList:
    """`notes` has a sentence for each row that was left out, and each choice that was made."""

    names: tuple[str, ...]
    notes: tuple[str, ...] = ()


def read_class_list(source: files.Source, *, name: str = "") -> ClassList:
    """Read a path, or the bytes of an upload called `name`."""
    content, name = files.content_of(source, name)
    budget = Budget(name)
    sheets = [cleaned(sheet, _DIALECT, budget) for sheet in files.read_sheets(content, _DIALECT, budget)]

    def read(sheet: Spreadsheet) -> tuple[Spreadsheet, ClassList] | None:
        return (sheet, pupils) if sheet.rows and (pupils := _read(sheet, budget)).names else None

    message = _("There are no names in “{name}”. Put one name on each line.")
    found = files.read_each(sheets, read, FileError(message.format(name=name)))
    found = [each for each in found if _header_place(each[0].rows) is not None] or found
    longest = max(len(pupils.names) for _sheet, pupils in found)
    sheet, pupils = next(each for each in found if len(each[1].names) > longest / 2)
    return ClassList(pupils.names, limited([*files.sheet_note(sheets, sheet), *sheet.notes, *pupils.notes]))


def parse_class_list(text: str) -> ClassList:
    """Read pasted text."""
    return read_class_list(files.pasted(text))


def _header_place(rows: Sequence[Row]) -> int | None:
    """Return the place of the row that names the most columns, near the top."""
    places = [place for place, row in enumerate(rows[:50]) if _is_header_row(row, rows[:place])]
    return max(places, key=lambda place: len(_roles(rows[place])), default=None)


def _roles(row: Row) -> set[str | None]:
    return {role_of(cell) for cell in row.filled[:60]} - {None}


def _is_header_row(row: Row, above: Sequence[Row]) -> bool:
    if not _name_columns(row):
        return False
    if len(_roles(row)) > 1 or says_name(row.text):
        return True
    # "Child" and "Kind" are surnames too.
    after_titles = all(is_title(other.text) for other in above) or (row.after_gap and len(above) < 3)
    return after_titles and role_of(row.filled[0]) is not None


def _sorted_down(header: Row, above: Sequence[Row]) -> bool:
    """Tell whether the rows above the header are names, as after sorting a sheet."""
    alike = [row for row in above if len(row.filled) == len(header.filled) and not is_title(row.text)]
    return len(alike) > 3 and not header.after_gap


def _read(sheet: Spreadsheet, budget: Budget) -> ClassList:
    rows, notes = list(sheet.rows), list[str]()
    glue = " "
    if (place := _header_place(rows)) is not None:
        header, above, rows = rows[place], rows[:place], rows[place + 1 :]
        if _sorted_down(header, above):
            above, rows = [], _below_titles(above + rows, notes)
        notes += map(read_as_title, above)
        groups = _name_columns(header)
        if len(header.filled) == 1 and sheet.separator.startswith(","):
            groups, glue = [list(filled_columns(rows))], ", "
        elif len(header.filled) == 1 and share(rows, lambda row: len(row.filled) > 1) > 0.5:
            groups = _guess_columns(rows, notes, sheet.separator)
        rows = [row for row in rows if row.cells != header.cells]
    else:
        rows = _below_titles(rows, notes)
        if _runs_on(rows, sheet.separator):
            budget.spend("rows", sum(len(row.filled) - 1 for row in rows))
            rows, groups = _one_a_row(rows), [[0]]
        else:
            groups = _guess_columns(rows, notes, sheet.separator)
            glue = sheet.separator if sheet.separator.endswith(" ") else " "
    budget.spend("rows", (len(groups) - 1) * len(rows))
    bare = [not any(row[column] for group in groups for column in group) for row in rows]
    names = [
        name
        for group in groups
        for row, is_bare in zip(rows, bare, strict=True)
        if (name := _name(row, group, glue, notes, is_bare))
    ]
    return ClassList(tuple(names), tuple(notes))


def _name(row: Row, group: list[int], glue: str, notes: list[str], is_bare: bool) -> str | None:
    name = _ADDRESS.sub("", glue.join(filter(None, (row[column] for column in group))))
    if len(name) > MAX_NAME_LENGTH:
        raise FileError(
            _("Row {row} (“{text}”) is too long for a name. Put one name on each line.").format(
                row=row.number, text=quoted(name)
            )
        )
    if name and not is_heading(name) and re.search(r"[^\d\s.,:;/?_–—-]", name):
        notes += doubts(row.number, name)
        return name
    if name or is_bare:
        notes.append(left_out(row))
    return None


def _name_columns(header: Row) -> list[list[int]]:
    """Return the columns that make up a name, in the order to join them: one group a list, side by side."""
    blocks: list[dict[str, int]] = [{}]
    labels: set[str] = set()
    for column, cell in enumerate(header.cells[:MAX_COLUMNS]):
        if (role := role_of(cell) if cell else None) in NAME_ROLES:
            if folded(cell) in labels:
                blocks.append({})
                labels.clear()
            labels.add(folded(cell))
            blocks[-1].setdefault(role, column)
    return [_in_order(block) for block in blocks if block]


def _in_order(roles: dict[str, int]) -> list[int]:
    first = roles.get("first", roles.get("preferred"))
    last = roles.get("last")
    # "Name" is the surname beside "Vorname", and the first name beside "Surname".
    if first is not None and last is None and "first" in roles:
        last = roles.get("name")
    elif first is None and last is not None:
        first = roles.get("name")
    if (first is None or last is None) and (whole := roles.get("name", roles.get("full"))) is not None:
        return [whole]
    parts = [column for column in (first, last, roles.get("second last")) if column is not None]
    return parts or list(roles.values())


def _below_titles(rows: list[Row], notes: list[str]) -> list[Row]:
    start = 0
    while start < min(len(rows) - 1, 10) and _is_title_row(rows[start], rows[start + 1 :]):
        if _heads_other_columns(rows[start], rows[start + 1]):
            raise _which_columns(rows[start])
        notes.append(read_as_title(rows[start]))
        start += 1
    rows = rows[start:]
    if len(rows) > 3 and _stands_out(rows[0], rows[1:]):
        notes.append(
            rows[0].note(_("Row {row} (“{text}”) was read as a name. If it is a title, take it out."))
        )
    return rows


def _stands_out(row: Row, below: Sequence[Row]) -> bool:
    if below[0].after_gap and not any(other.after_gap for other in below[1:]):
        return True
    return len(row.filled) == 1 and share(below, lambda other: len(other.filled) > 1) > 0.8


def _heads_other_columns(row: Row, following: Row) -> bool:
    """Tell whether a row is a header in which no column is called a name."""
    if role_of(row.text) == "other" and len(following.filled) == 1:
        return bool(_NOT_A_NAME.fullmatch(folded(following.text)))
    return is_header(row.cells) or (
        len(row.filled) > 1 and all(map(is_heading, row.filled)) and not following.after_gap
    )


def _is_title_row(row: Row, below: Sequence[Row]) -> bool:
    def alike(test: str) -> float:
        return share(below, lambda other: re.search(test, other.text))

    if row.listed:
        return False
    if row.prominent or is_header(row.cells) or share(below, lambda other: other.listed) > 0.8:
        return True
    if is_title(row.filled[0]) and share(below, lambda other: is_title(other.filled[0])) < 0.6:
        return True
    if len(row.filled) > 1:
        return False
    if re.search(r"\d", row.text) and alike(r"\d") < 0.4 and (below[0].after_gap or row.text[0].isdigit()):
        return True
    if share(below, lambda other: len(other.filled) > 1) > 0.8:
        return below[0].after_gap or " " in row.text or not row.cells[0]
    set_apart = below[0].after_gap and share(below[1:], lambda other: other.after_gap) < 0.3
    return set_apart and len(below) > 2 and abs(alike(" ") - (" " in row.text)) > 0.9


def _runs_on(rows: Sequence[Row], separator: str) -> bool:
    """Tell whether the names follow each other along the line: "Ada, Bo, Cy"."""
    if len(rows) == 1:
        cells = rows[0].filled
        return len(cells) > 2 or separator.endswith(" ") or all(" " in cell for cell in cells)
    names_only = all(not _NOT_A_NAME.fullmatch(folded(cell)) for row in rows[:50] for cell in row.filled)
    return names_only and separator.endswith(" ") and share(rows, lambda row: len(row.filled) > 2) >= 0.5


def _one_a_row(rows: Sequence[Row]) -> list[Row]:
    def names(row: Row) -> list[str]:
        *most, last = row.filled
        return [*most, *(_LAST_JOIN.split(last) if most else [last])]

    return unmarked([row.with_cells([name]) for row in rows for name in names(row)])


def _guess_columns(rows: Sequence[Row], notes: list[str], separator: str) -> list[list[int]]:
    """Return the columns that hold the names in a list with no header."""
    columns = filled_columns(rows)
    if len(columns) < 2:
        return [list(columns)]
    wordy = {
        column: cells
        for column, cells in columns.items()
        if share(cells, lambda cell: _NOT_A_NAME.fullmatch(folded(cell))) < 0.7
    }
    varied = [column for column, cells in wordy.items() if len(cells) < 5 or len(set(cells)) > len(cells) / 3]
    chosen = varied or list(wordy)[:1]
    if not chosen:
        raise _which_columns(rows[0])
    full = [column for column in chosen if len(columns[column]) > 0.7 * len(rows)]
    whole_names = [column for column in full if share(columns[column], lambda cell: " " in cell) > 0.8]
    if len(full) > 2 or (len(whole_names) > 1 and separator != ", "):
        raise _which_columns(next(row for row in rows if len(row.filled) > 1))
    if whole_names == full == chosen[:1] and separator != ", ":
        chosen = full
    notes += [unused_column(column, cells[0]) for column, cells in columns.items() if column not in chosen]
    return [chosen]


def _which_columns(row: Row) -> FileError:
    return FileError(
        row.note(
            _(
                "It is not clear which columns of row {row} (“{text}”) hold a child’s name. "
                "Add a first row with the heading “Name”, or “First name” and “Last name”."
            )
        )
    )
