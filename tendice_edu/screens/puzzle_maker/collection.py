"""One of the teacher's packs, as it is being put together."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import told_apart
from tendice_edu.locales import _
from tendice_edu.puzzles.packs.pack import Pack
from tendice_edu.puzzles.puzzle import MAX_PUZZLES, Puzzle
from tendice_edu.screens.puzzle_parts.own_packs import own_name, own_pack, own_packs, pack_content
from tendice_edu.words.lists.packs import pack_file_name
from tendice_edu.workspace import Workspace

_changing = threading.Lock()


class Collection:
    """Each change is made to the file as it is now, so two open pages lose nothing of each other's.

    A pack has a file only while it has a puzzle. The file keeps its name, on which links rest.
    """

    def __init__(self, workspace: Workspace, path: Path | None = None, like: Pack | None = None) -> None:
        self._workspace, self.path = workspace, path
        like = like or Pack("", _("My puzzles"), None, (), ())
        titles = [title for title, other in own_packs(workspace).values() if other != path]
        self._empty = replace(like, title=told_apart([*titles, like.title])[-1], puzzles=())

    @property
    def name(self) -> str:
        """Its name in links and assignments, or nothing while it has no file."""
        return own_name(self.path) if self.path and self.path.exists() else ""

    def pack(self) -> Pack:
        return own_pack(self.path) if self.path and self.name else self._empty

    def _change(self, change: Callable[[Pack], Pack]) -> None:
        with _changing:
            pack = change(self.pack())
            if pack.puzzles:
                self.path = self.path or self._free_path(pack.title)
                storage.write_atomically(self.path, pack_content(pack), make_folder=True)
            elif self.path:
                storage.remove(self.path)
            self._empty = replace(pack, puzzles=())

    def _free_path(self, title: str) -> Path:
        taken, stem = own_packs(self._workspace), pack_file_name(title, "")
        # The page for links keeps an uploaded pack under this suffix too, so that one name is one file.
        names = (
            f"{stem}-{number}.txt" if number > 1 else f"{stem}.txt" for number in range(1, len(taken) + 2)
        )
        return next(
            path for name in names if own_name(path := self._workspace.puzzle_packs / name) not in taken
        )

    def rename(self, title: str) -> None:
        self._change(lambda pack: replace(pack, title=title))

    def add(self, puzzles: Iterable[Puzzle], place: int = MAX_PUZZLES) -> int:
        """Put in those that it lacks, at the end or at a place. Return how many that was."""
        new: dict[object, Puzzle] = {}

        def added(pack: Pack) -> Pack:
            known = {one.identity for one in pack.puzzles}
            for puzzle in puzzles:
                if puzzle.identity not in known:
                    new.setdefault(puzzle.identity, puzzle)
            if len(pack.puzzles) + len(new) > MAX_PUZZLES:
                full = _("A pack holds at most {most} puzzles. Start a new pack.")
                raise TenDiceError(full.format(most=MAX_PUZZLES))
            return replace(pack, puzzles=(*pack.puzzles[:place], *new.values(), *pack.puzzles[place:]))

        self._change(added)
        return len(new)

    def remove(self, puzzles: Iterable[Puzzle]) -> None:
        gone = set(puzzles)
        self._change(
            lambda pack: replace(pack, puzzles=tuple(one for one in pack.puzzles if one not in gone))
        )

    def move(self, puzzle: Puzzle, by: int) -> None:
        def moved(pack: Pack) -> Pack:
            order = list(pack.puzzles)
            if puzzle in order:
                place = order.index(puzzle)
                order.insert(max(0, place + by), order.pop(place))
            return replace(pack, puzzles=tuple(order))

        self._change(moved)
