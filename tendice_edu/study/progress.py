"""Reading a progress file. A line that cannot be understood is noted, and costs only itself."""

import codecs
import gc
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePath

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import person_name
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.study.records import (
    FORMAT,
    VERSION,
    Attempt,
    Focus,
    Profile,
    attempt_from,
    new_id,
    profile_from,
)

MAX_PROGRESS_BYTES = 64 * 2**20
MEDIA_TYPE = "application/jsonl"


@contextmanager
def collector_paused() -> Iterator[None]:
    """Attempts hold no cycles, and searching them for some again and again takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass
class Progress:
    """What has been read of one file. `damaged` holds line numbers, and `known` the attempts' ids."""

    file_name: str
    profile: Profile | None = None
    attempts: list[Attempt] = field(default_factory=list)
    damaged: list[int] = field(default_factory=list)
    known: set[str] = field(default_factory=set)
    lines: int = 0

    @collector_paused()
    def read(self, content: bytes) -> None:
        """Take in more lines. A line from a newer version raises NewerFormat."""
        records = []
        for line in content.splitlines():
            self.lines += 1
            if is_blank(line):
                continue
            if record := parse_line(line, self.file_name):
                records.append(record)
            else:
                self.damaged.append(self.lines)
        self.add(records)

    def add(self, records: Iterable[Profile | Attempt]) -> None:
        """Keep each attempt once, in the order of time."""
        in_order = True
        for record in records:
            if isinstance(record, Profile):
                self.profile = record
            elif record.id not in self.known:
                self.known.add(record.id)
                in_order = in_order and not (self.attempts and _order(record) < _order(self.attempts[-1]))
                self.attempts.append(record)
        if not in_order:
            self.attempts.sort(key=_order)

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


def _order(attempt: Attempt) -> tuple[object, str]:
    return attempt.time, attempt.id


def is_blank(line: bytes) -> bool:
    # A lone zero byte is half of a line end in UTF-16.
    return line.strip() in (b"", b"\0", codecs.BOM_UTF8)


def parse_line(line: bytes, file_name: str) -> Profile | Attempt | None:
    """Return the line's record, or None when it is damaged."""
    if b"\0" in line:
        # Left by a power cut, or by an editor that saved our ASCII as UTF-16.
        line = line.replace(b"\0", b"").removeprefix(codecs.BOM_UTF16_LE).removeprefix(codecs.BOM_UTF16_BE)
    try:
        fields = json.loads(line.decode() if line.isascii() else storage.decode_text(line))
        if "format" not in fields:
            return attempt_from(fields)
        return profile_from(storage.check_format(fields, file_name, FORMAT, VERSION))
    except storage.NewerFormat:
        raise
    except (ValueError, TypeError, LookupError, RecursionError, TenDiceError):
        return None


def read_progress(content: bytes, file_name: str) -> Progress:
    """Read a file that was handed in or brought from another device."""
    progress = Progress(file_name)
    # A file in UTF-16 to its very end is decoded whole. One that we have added to since is read by the line.
    progress.read(storage.decode_text(content).encode() if b"\0" in content[-2:] else content)
    if progress.profile is None and not progress.attempts:
        raise FileError(
            _("“{name}” is not a progress file. Choose the .jsonl file that Practice downloads.").format(
                name=file_name
            )
        )
    return progress
