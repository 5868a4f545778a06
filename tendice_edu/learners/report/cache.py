"""Progress files, read once. Each one's ledger is kept, and only what was appended is read next time.

A cache can be deleted at any time. It is used only while the bytes that it was made from are unchanged.
"""

import json
import operator
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from datetime import date
from functools import partial
from itertools import takewhile
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from tendice_edu import storage
from tendice_edu.errors import DAMAGE, FileError
from tendice_edu.learners.coach.mastery import RULES
from tendice_edu.learners.report.ledger import Ledger, parse_records
from tendice_edu.learners.report.span import day_of, last_sunday
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, Progress, collector_paused, read_progress
from tendice_edu.learners.store.records import EARLIEST, Record, latest_believable, lines_of

FORMAT = "tendice-report-cache"
VERSION = 2

Apart = Callable[[Callable[[], Any]], Any]
# A file's caches, by their last day. The one of all dates has None.
_Caches = dict[date | None, bytes]

# The latest records stay unfolded, since a hint, a second try or a corrected mark writes them again.
_UNFOLDED = 40
# Fewer bytes than this are read sooner than a cache is written, or than another process starts.
_WORTH_KEEPING, _WORTH_A_PROCESS = 50_000, 1_000_000
_FILES_AT_ONCE = 40
MOST_PROCESSES = min(4, os.cpu_count() or 1)


class Reading(NamedTuple):
    """A file as far as a report needs it. `progress` has the profile and the damage, but few records."""

    progress: Progress
    ledger: Ledger
    ids: str
    """The records' ids, each after a line end."""
    times: tuple[float, float]
    """The first and the last timestamp that can be believed, or 0."""


def reading_of(progress: Progress, until: date | None) -> Reading:
    return _Fold(progress, Ledger(until)).reading()


class _Fold:
    """`progress` holds the records that `ledger` has not taken yet."""

    def __init__(
        self, progress: Progress, ledger: Ledger, ids: str = "", times: Sequence[float] = ()
    ) -> None:
        self.progress, self.ledger, self.ids = progress, ledger, ids
        self.times = [*times]
        """Of the folded records: the first and the last timestamp that can be believed."""
        self.source: list[Any] = []
        """The file's stamp, the size of what was read, and its checksum."""
        self.expiry = inf
        """When a folded record from a clock that ran ahead comes to be believed."""

    def _settle(self, keep: int) -> None:
        """Fold all but the latest records. One from a wrong clock has its place only among all the others."""
        records, limit = list(self.progress.known.values()), latest_believable()
        cut = len(records)
        while cut > max(0, len(records) - keep) and EARLIEST < records[cut - 1].time < limit:
            cut -= 1
        self.ledger.learn(records[:cut])
        self.ids += "".join([f"\n{record.id}" for record in records[:cut]])
        times = self.times + [one.time.timestamp() for one in records[:cut] if EARLIEST < one.time < limit]
        self.times = times[:1] + times[-1:]
        old = self.progress
        self.progress = Progress(old.file_name, old.profile, damaged=old.damaged, lines=old.lines)
        self.progress.add(records[cut:])

    def reading(self) -> Reading:
        self._settle(0)
        first, last = self.times or (0, 0)
        return Reading(self.progress, self.ledger, self.ids, (first, last))

    def take(self, appended: bytes) -> bool:
        """Read more lines. Return False if they change what has been folded."""
        before = dict(self.progress.known)
        self.progress.read(appended)
        # Each record from a wrong clock stands a microsecond after the one before it.
        limit, folded_to = latest_believable(), max(self.times, default=0) + 1e-6 * self.ids.count("\n")

        def is_later(record: Record) -> bool:
            is_after = EARLIEST < record.time < limit and record.time.timestamp() > folded_to
            return is_after and f"\n{record.id}" not in self.ids

        def is_same(record: Record) -> bool:
            return record.id in before and before[record.id].time == record.time

        return all(is_same(record) or is_later(record) for record in self.progress.known.values())

    def caches(self, until: date) -> _Caches:
        """Dump it. If that folds work from after `until`, first fork a cache that stops at that day."""
        limit, records = latest_believable(), self.progress.known.values()
        if self.ledger.until or not self.ledger.ends_by(until):
            return {self.ledger.until: self._dump()}
        days = [day_of(record.time, limit) for record in records]
        if None not in days:
            later = len(days) - len([*takewhile(lambda day: day and day <= until, days)])
            if later <= _UNFOLDED:
                return {None: self._dump()}
            self._settle(later)
        ledger = Ledger.load(json.loads(json.dumps(self.ledger.dump())), until)
        fork = _Fold(self.progress, ledger, self.ids, self.times)
        fork.source, fork.expiry = self.source, self.expiry
        return {until: fork._dump(), None: self._dump()}

    def _dump(self) -> bytes:
        limit, progress = latest_believable(), self.progress
        times = [record.time for record in progress.known.values()]
        self._settle(_UNFOLDED)
        believed = self.times + [one.timestamp() for one in times if EARLIEST < one < limit]
        self.expiry = min([self.expiry, *(one.timestamp() for one in times if one >= limit)])
        body = {
            "source": self.source,
            # The cache holds while the clock believes the same records.
            "clock": [max(believed, default=0), None if self.expiry == inf else self.expiry],
            "profile": lines_of(progress.profile, []).decode(),
            "lines": [progress.damaged, progress.lines],
            "unfolded": lines_of(None, self.progress.known.values()).decode(),
            "ledger": self.ledger.dump(),
            "folded": [self.ids, self.times],
        }
        content = json.dumps(body, separators=(",", ":")).encode()
        return _header(content, self.ledger.until) + content

    @classmethod
    def load(cls, cache: bytes, file_name: str, until: date | None) -> "_Fold | None":
        header, end, content = cache.partition(b"\n")
        if header + end != _header(content, until):
            return None
        body, progress = json.loads(content), Progress(file_name)
        newest, expiry = body["clock"][0], body["clock"][1] or inf
        if not newest < latest_believable().timestamp() <= expiry:
            return None
        progress.read(body["profile"].encode())
        progress.damaged, progress.lines = body["lines"]
        progress.add(parse_records(body["unfolded"]))
        fold = cls(progress, Ledger.load(body["ledger"], until), *body["folded"])
        fold.source, fold.expiry = body["source"], expiry
        return fold


def _header(content: bytes, until: date | None) -> bytes:
    made_with = {"rules": RULES, "zone": [time.timezone, time.altzone], "until": str(until)}
    return storage.dump_document(FORMAT, VERSION, made_with | {"checksum": zlib.crc32(content)})


def _source(stamp: object, content: bytes) -> list[Any]:
    """More can be read only after a whole line of our own encoding."""
    can_grow = content.endswith(b"\n") and b"\0" not in content[-2:]
    return [str(stamp), len(content), zlib.crc32(content) if can_grow else None]


def _read_whole(path: Path, until: date | None) -> _Fold:
    stamp, content = storage.stamp(path), storage.read_bytes(path, MAX_PROGRESS_BYTES)
    fold = _Fold(read_progress(content, path.name), Ledger(until))
    fold.source = _source(stamp, content)
    return fold


@collector_paused()
def _caches_of(paths: Sequence[Path], until: date) -> dict[Path, _Caches]:
    caches = {}
    for path in paths:
        with suppress(FileError):
            caches[path] = _read_whole(path, None).caches(until)
    return caches


def _shared_out(paths: Sequence[Path], until: date, apart: Apart) -> dict[Path, _Caches]:
    """Make the caches in as many other processes as are worth starting, if there can be any."""
    size = sum(map(_size, paths))
    if apart is operator.call or size < _WORTH_A_PROCESS:
        return _caches_of(paths, until)
    count = min(MOST_PROCESSES, len(paths), 1 + size // (8 * _WORTH_A_PROCESS))
    by_size = sorted(paths, key=_size)
    with ThreadPoolExecutor(count) as threads:
        works = [partial(_caches_of, by_size[start::count], until) for start in range(count)]
        shares = [threads.submit(copy_context().run, apart, work) for work in works]
    return {path: caches for share in shares for path, caches in share.result().items()}


def _size(path: Path) -> int:
    return (storage.stamp(path) or (0, 0))[1]


class Reader:
    """Caches go to the learners' own folders below `home`. Those of any other file stay in memory.

    A cache that is already beside a file is used wherever that is. An `eager` reader keeps any new work.
    """

    def __init__(self, home: Path | None = None, *, eager: bool = False) -> None:
        self._home, self._worth_writing = home, 1 if eager else _WORTH_KEEPING
        self._in_memory: dict[tuple[Path, bool], bytes] = {}

    def read(
        self, paths: Sequence[Path], until: date | None, apart: Apart
    ) -> Iterator[tuple[Path, Reading | FileError]]:
        """Yield each file's reading, in their order. Few are in memory at once."""
        for start in range(0, len(paths), _FILES_AT_ONCE):
            folds = {path: self._fold(path, until) for path in paths[start : start + _FILES_AT_ONCE]}
            cold = [path for path, fold in folds.items() if fold is None and _size(path) >= _WORTH_KEEPING]
            for path, caches in _shared_out(cold, _fork_day(until), apart).items():
                self._keep_all(path, caches)
                folds[path] = self._fold(path, until)
            for path, fold in folds.items():
                try:
                    yield path, (fold or _read_whole(path, until)).reading()
                except FileError as error:
                    yield path, error

    def _fold(self, path: Path, until: date | None) -> _Fold | None:
        """The cache of all dates serves for any last day that it has not yet folded past."""
        fold = self._resumed(path, None, _fork_day(until))
        if fold and until and not fold.ledger.ends_by(until):
            return self._resumed(path, until, until)
        if fold:
            fold.ledger.until = until
        return fold

    def _resumed(self, path: Path, until: date | None, fork_day: date) -> _Fold | None:
        stamp, cache = storage.stamp(path), self._in_memory.get((path, bool(until)))
        try:
            fold = _Fold.load(
                cache or storage.read_bytes(_place(path, until), MAX_PROGRESS_BYTES), path.name, until
            )
            if fold is None or fold.source[0] == str(stamp):
                return fold
            content, (_stamp, size, checksum) = storage.read_bytes(path, MAX_PROGRESS_BYTES), fold.source
            if (
                zlib.crc32(memoryview(content)[:size]) != checksum
                or len(content) - size > _WORTH_A_PROCESS / 4
            ):
                return None
            if not fold.take(content[size:]):
                return None
        except DAMAGE:
            return None
        if len(content) - size >= self._worth_writing:
            fold.source = _source(stamp, content)
            self._keep_all(path, fold.caches(fork_day))
        return fold

    def _keep_all(self, path: Path, caches: _Caches) -> None:
        for until, cache in caches.items():
            self._keep(path, until, cache)

    def _keep(self, path: Path, until: date | None, cache: bytes) -> None:
        self._in_memory[path, bool(until)] = cache
        if self._home and path.is_relative_to(self._home) and path.exists():
            place = _place(path, until)
            with suppress(FileError, OSError):
                # A pupil's folder holds their record, so it is missing only if they have just been erased.
                storage.write_atomically(place, cache, make_folder=not path.is_relative_to(place.parent))
                del self._in_memory[path, bool(until)]
                if not path.exists():
                    place.unlink()


def _fork_day(until: date | None) -> date:
    """Unless other dates are asked for, "Last week" is kept ready."""
    return until or last_sunday(date.today())


def _place(path: Path, until: date | None) -> Path:
    return Learner(path, "").own / ("report-cache-until.json" if until else "report-cache.json")
