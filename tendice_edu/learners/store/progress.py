"""Reading a progress file. A line that cannot be understood is noted, and costs only itself."""

import codecs
import gc
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import PurePath
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import DAMAGE, FileError
from tendice_edu.inputs import person_name
from tendice_edu.learners.store.records import (
    EARLIEST,
    FORMAT,
    VERSION,
    Attempt,
    Focus,
    Outcome,
    Profile,
    Record,
    latest_believable,
    new_id,
    now,
    profile_from,
    record_from,
)
from tendice_edu.locales import _, listing, ngettext

MAX_PROGRESS_BYTES = 64 * 2**20
MEDIA_TYPE = "application/jsonl"
_DAWN, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_decode = json.JSONDecoder().raw_decode


@contextmanager
def collector_paused() -> Iterator[None]:
    """Attempts hold no cycles, and searching them for some again and again takes a third of the time."""
    # Only the thread that found it on may turn it off, or two threads could leave it off for good.
    if was_on := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass
class Progress:
    """What has been read of one file. `damaged` holds line numbers.

    `known` has the latest revision of every record by its id, `counted` those that have an outcome, and
    `attempts` the dice puzzles among these. All are in the order of time. The two lists become new ones when
    their past changes, and else only grow.
    """

    file_name: str
    profile: Profile | None = None
    attempts: list[Attempt] = field(default_factory=list)
    counted: list[Record] = field(default_factory=list)
    damaged: list[int] = field(default_factory=list)
    known: dict[str, Record] = field(default_factory=dict)
    lines: int = 0
    _stand_ins: dict[str, datetime] = field(default_factory=dict)

    @collector_paused()
    def read(self, content: bytes) -> None:
        """Take in more lines. A line from a newer version raises NewerFormat."""
        records = []
        for line in content.splitlines():
            self.lines += 1
            if record := parse_line(line, self.file_name):
                records.append(record)
            elif not is_blank(line):
                self.damaged.append(self.lines)
        self.add(records)

    def is_news(self, record: Record) -> bool:
        earlier = self.known.get(record.id)
        return earlier is None or record.revision > earlier.revision

    def add(self, records: Iterable[Profile | Record]) -> None:
        """Keep each record once, in the order of time. One from a wrong clock stays where it was written."""
        in_order, only_grown, limit, last = True, True, latest_believable(), self._last()
        for record in records:
            if isinstance(record, Profile):
                self.profile = record
            elif last[0] < record.time < limit and record.time > EARLIEST and record.id not in self.known:
                # Nearly every record is simply the next one.
                self._count(record, None, is_last=True)
                self.known[record.id], last = record, (record.time, record.id)
            elif self.is_news(record):
                earlier = self.known.get(record.id)
                if earlier is None and not EARLIEST < record.time < limit:
                    self._stand_ins[record.id] = last[0] + _TICK
                place = self._order(record)
                in_order &= place == self._order(earlier) if earlier else place > last
                only_grown &= self._count(record, earlier, is_last=place >= last)
                self.known[record.id], last = record, max(place, last)
        if not in_order:
            self.known = {one.id: one for one in sorted(self.known.values(), key=self._order)}
        if not (in_order and only_grown):
            self.counted = list(filter(_counts, self.known.values()))
            self.attempts = [record for record in self.counted if isinstance(record, Attempt)]

    def _count(self, record: Record, earlier: Record | None, is_last: bool) -> bool:
        """Put the record among those that count, if it does. Return False if that changes the past."""
        if earlier is None or not _counts(earlier):
            if _counts(record):
                self.counted.append(record)
                if isinstance(record, Attempt):
                    self.attempts.append(record)
            return is_last or not _counts(record)
        is_alike = (record.outcome, type(record)) == (earlier.outcome, type(earlier))
        if is_alike and self.counted[-1:] == [earlier]:
            self.counted[-1] = record
            if isinstance(record, Attempt):
                self.attempts[-1] = record
            return True
        return False

    def _order(self, record: Record) -> tuple[datetime, str]:
        return self._stand_ins.get(record.id, record.time), record.id

    def _last(self) -> tuple[datetime, str]:
        return self._order(next(reversed(self.known.values()))) if self.known else (_DAWN, "")

    def next_time(self) -> datetime:
        """Return the time for a new record. A clock that was put back must not shuffle the history."""
        moment = now()
        if not self.known or moment < EARLIEST:
            return moment
        if self._last()[0] >= latest_believable():
            # The clock has been put right since these were read.
            records, self.known, self._stand_ins = self.known, {}, {}
            self.attempts, self.counted = [], []
            self.add(records.values())
        return max(moment, self._last()[0] + _TICK)

    def damage(self, *, torn: bool = False) -> list[str]:
        """Return a sentence about the damaged lines, if there are any. `torn` counts an unread last one."""
        lines = self.damaged + [self.lines + 1] * torn
        if not lines:
            return []
        message = ngettext(
            "“{name}” has {count} damaged line (line {lines}). It is kept, and all the rest counts.",
            "“{name}” has {count} damaged lines (such as {lines}). They are kept, and all the rest counts.",
            len(lines),
        )
        return [message.format(name=self.file_name, count=len(lines), lines=listing(lines[:5]))]

    def owner(self) -> Profile:
        """Return the profile. When its line is lost, the learner takes the file's name."""
        if self.profile:
            return self.profile
        words = re.sub(r"-[0-9a-f]{8}(-\d+)?$", "", PurePath(self.file_name).stem[:60]).replace("-", " ")
        return Profile(new_id(), person_name(words.title() if any(map(str.isalnum, words)) else "?"), Focus())


def _counts(record: Record) -> bool:
    return record.correct or record.outcome is not Outcome.OPEN


def last_time(attempts: Sequence[Record]) -> datetime | None:
    """Return the latest time that can be believed."""
    limit = latest_believable()
    return next((one.time for one in reversed(attempts) if EARLIEST < one.time < limit), None)


def is_blank(line: bytes) -> bool:
    # A lone zero byte is half of a line end in UTF-16.
    return line.strip() in (b"", b"\0", codecs.BOM_UTF8)


def _json_in(line: str) -> Any:
    """Do as json.loads does, without its searches for white space."""
    line = line.strip(" \t\r\n")
    value, end = _decode(line)
    if end < len(line):
        raise ValueError(line)
    return value


def parse_line(line: bytes, file_name: str) -> Profile | Record | None:
    """Return the line's record, or None when it is damaged."""
    if 0 in line:
        # Left by a power cut, or by an editor that saved our ASCII as UTF-16.
        line = line.replace(b"\0", b"").removeprefix(codecs.BOM_UTF16_LE).removeprefix(codecs.BOM_UTF16_BE)
    try:
        fields = _json_in(line.decode() if line.isascii() else storage.decode_text(line))
        if "format" not in fields:
            return record_from(fields)
        return profile_from(storage.check_format(fields, file_name, FORMAT, VERSION))
    except storage.NewerFormat:
        raise
    except DAMAGE:
        return None


def read_progress(content: bytes, file_name: str) -> Progress:
    """Read a file that was handed in or brought from another device."""
    progress = Progress(file_name)
    # A file in UTF-16 to its very end is decoded whole. One that we have added to since is read by the line.
    progress.read(storage.decode_text(content).encode() if b"\0" in content[-2:] else content)
    if progress.profile is None and not progress.known:
        raise FileError(
            _("“{name}” is not a progress file. Choose the .jsonl file that Practice downloads.").format(
                name=file_name
            )
        )
    return progress
