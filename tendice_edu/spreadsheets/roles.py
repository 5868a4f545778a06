"""Giving each column a role. A reader scores the columns for one role after another, and the best gets it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.spreadsheets.budget import MAX_COLUMNS
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, filled_columns, quoted

Roles = Mapping[int, str]
"""The role of each column that is used, by its place. Places count from 0. A user can give "" for none."""

# Two columns whose scores differ by less than this are a close reading.
CLOSE = 0.7
_MOST_COLUMNS = 60
_ROWS_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Column:
    """`cells` are the filled ones, and `fill` compares their number with that of the fullest column."""

    place: int
    heading: str
    cells: Sequence[str]
    fill: float

    @property
    def example(self) -> str:
        return quoted(self.cells[0] if self.cells else self.heading)

    @property
    def repeats(self) -> bool:
        """Tell whether a few values fill it, as topics and houses do."""
        sample = self.cells[:SAMPLE]
        return len(sample) > 2 and len(set(sample)) <= len(sample) / 3

    def unused(self) -> str:
        return _("Column {column} (“{text}”) was not used.").format(column=self.place + 1, text=self.example)


def columns_of(header: Row | None, rows: Sequence[Row]) -> list[Column]:
    cells, headings = filled_columns(rows), dict(enumerate(header.cells if header else ()))
    most = max(map(len, cells.values()), default=1)
    places = sorted({*cells, *(place for place, heading in headings.items() if heading)})[:MAX_COLUMNS]
    return [
        Column(at, headings.get(at, ""), cells.get(at, ()), len(cells.get(at, ())) / most) for at in places
    ]


def side_by_side(columns: Sequence[Column], starts: Sequence[Column]) -> list[Sequence[Column]]:
    """Return the columns of each list, where a new list begins at each of `starts`."""
    edges = [0, *(columns.index(start) for start in starts[1:]), len(columns)]
    return [columns[start:end][:_MOST_COLUMNS] for start, end in pairwise(edges)]


class Casting:
    """The roles of one list's columns. `rivals` has the runner-up for each role that was close."""

    def __init__(self, columns: Sequence[Column], chosen: Roles | None = None) -> None:
        self.columns, self.chosen = columns, chosen or {}
        self.cast = {self.chosen[each.place]: each for each in columns if self.chosen.get(each.place)}
        self.rivals: dict[str, Column] = {}
        filled = [column.place for column in columns if column.cells]
        for place in set(self.chosen).difference(filled):
            message = _("Column {column} is empty. Choose from: {columns}.")
            raise FileError(message.format(column=place + 1, columns=", ".join(str(at + 1) for at in filled)))

    @property
    def roles(self) -> dict[int, str]:
        return {column.place: role for role, column in self.cast.items()}

    @property
    def free(self) -> list[Column]:
        roles = {**self.roles, **self.chosen}
        return [column for column in self.columns if column.place not in roles]

    def give(self, role: str, score: Callable[[Column], float]) -> Column | None:
        """Give the role to the free column with the best score above 0, unless the user has given it."""
        if role not in self.cast:
            scored = [(points, column) for column in self.free if (points := score(column)) > 0]
            scored.sort(key=lambda each: -each[0])
            if scored:
                self.cast[role] = scored[0][1]
            if len(scored) > 1 and scored[0][0] - scored[1][0] < CLOSE:
                self.rivals[role] = scored[1][1]
        return self.cast.get(role)

    def cell(self, row: Row, role: str) -> str:
        return row[self.cast[role].place] if role in self.cast else ""


@dataclass(frozen=True, slots=True)
class Doubt:
    """A close reading. `columns` is the other one, as the user would type it: "2,1"."""

    text: str
    columns: str

    def settled_by(self, option: str) -> str:
        """Say it, with how to ask for the other reading. `option` has {} where the columns go."""
        cure = _("For the other reading, give {option}.").format(option=option.format(self.columns))
        return f"{self.text} {cure}"


@dataclass(frozen=True, slots=True)
class Preview:
    """The top of a table as it was read, for a screen on which the user can give other roles."""

    headings: Mapping[int, str]
    rows: Sequence[Row]
    roles: Roles
    doubts: Sequence[Doubt] = ()

    @classmethod
    def of(cls, castings: Sequence[Casting], rows: Sequence[Row], doubts: Sequence[Doubt]) -> "Preview":
        columns = [column for casting in castings for column in casting.columns if column.cells]
        roles = {place: role for casting in castings for place, role in casting.roles.items()}
        return cls(
            {each.place: each.heading for each in columns[:_MOST_COLUMNS]}, rows[:_ROWS_SHOWN], roles, doubts
        )
