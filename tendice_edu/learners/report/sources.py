"""Collecting a class's progress from folders and files handed in. A bad file is named and skipped."""

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.inputs import short_list
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.report.cache import Apart, Reader, Reading, reading_of
from tendice_edu.learners.report.ledger import Ledger
from tendice_edu.learners.report.span import ALL_DATES, Span, day_of, last_sunday
from tendice_edu.learners.report.summary import Summary, Work, summary_of
from tendice_edu.learners.store.class_file import class_beside, pupil_folder
from tendice_edu.learners.store.learner import Learner, Listed
from tendice_edu.learners.store.names import SUFFIX, is_progress_name, name_key, numbered, parse_path
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, Progress, collector_paused, read_progress
from tendice_edu.learners.store.records import Focus, Profile, Record
from tendice_edu.learners.task_records import task_records
from tendice_edu.locales import _

MAX_FILES = 5000


@dataclass(frozen=True)
class Gathered:
    """A report: its learners by name, and the dates that it covers."""

    learners: list[Summary]
    deleted: list[Listed] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    span: Span = ALL_DATES

    def about(self, learners: Sequence[Summary]) -> "Gathered":
        """Return the report on some of the learners. The notes on files may name others, and are left out."""
        return Gathered(list(learners), span=self.span)


def parse_sources(sources: object) -> list[Path]:
    several = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | os.PathLike)
    return [
        parse_path(one) for one in (short_list(sources, _("The files"), MAX_FILES) if several else [sources])
    ]


def gather(sources: Sequence[Path], span: Span = ALL_DATES) -> Gathered:
    """Sum up the learners of the sources, and write nothing."""
    return Gatherer(sources).gather(span)


def warm(pupils: Path, apart: Apart = operator.call) -> None:
    """Bring a class's caches up to date, so that its report opens at once."""
    with suppress(FileError, RuntimeError, OSError):
        paths = _walk([pupils], pupils, [])[0]
        for until in (None, last_sunday(date.today())):
            for _reading in Reader(pupils, eager=True).read(paths, until, apart):
                pass


class Gatherer:
    """Reads the sources, as often as it is asked. It writes nothing but caches, and those in `classroom`.

    It is no fault if the classroom's folder is missing: nobody has practised there yet.
    """

    def __init__(self, sources: Sequence[Path], classroom: Classroom | None = None) -> None:
        self.sources = [*sources]
        self.uploads: list[Progress] = []
        """Files that count, and are kept nowhere."""
        self._home = classroom.folder if classroom else None
        self._reader = Reader(self._home)

    @collector_paused()
    def gather(self, span: Span = ALL_DATES, apart: Apart = operator.call) -> Gathered:
        problems: list[str] = []
        paths, classes = _walk(self.sources, self._home, problems)
        homes: dict[Path, list[_File]] = {
            folder / pupil.id: []
            for folder in classes
            if (listed := class_beside(folder))
            for pupil in listed.pupils
        }
        for path, reading in self._reader.read(paths, span.until, apart):
            files = homes.setdefault(pupil_folder(path.parent) or path, [])
            if isinstance(reading, FileError):
                problems.append(str(reading))
            else:
                files.append(_File.of(path, reading, span))
        merger, deleted = _Merger(span, problems), []
        for home, files in homes.items():
            profile = _owner(home, files)
            if profile and profile.deleted:
                deleted.append(Listed(next(iter(_paths(files)), home / "progress" / SUFFIX), profile))
            elif profile:
                merger.take(home, profile, files)
        for upload in self.uploads:
            merger.take(None, upload.owner(), [_File.of(upload, reading_of(upload, span.until), span)])
        learners = list(merger.learners(self._home))
        return Gathered(learners, deleted, list(dict.fromkeys(problems)), span)

    def records_for(self, task_id: str, learner: Summary) -> list[Record]:
        """Return what the learner did for one assignment."""
        progress = Progress("")
        for path in learner.paths:
            folder, key = _place_of(pupil_folder(path.parent) or path)
            progress.add(task_records(Classroom(folder), task_id, [Member(key, "")])[key])
        for upload in learner.uploads:
            progress.add(one for one in upload.known.values() if one.task and one.task.id == task_id)
        return list(progress.known.values())


def _place_of(home: Path) -> tuple[Path, str]:
    """Return the classroom's folder and the member's key, for a pupil's folder or for a progress file."""
    return home.parent, home.stem if is_progress_name(home.name) else home.name


def _own(home: Path | None) -> Path | None:
    return Learner(home, "").own if home and is_progress_name(home.name) else home


@dataclass(frozen=True)
class _File:
    """All that is held of a file while the others are read."""

    source: Path | Progress
    name: str
    profile: Profile
    damage: list[str]
    ids: str
    times: tuple[float, float]
    summary: Summary

    @classmethod
    def of(cls, source: Path | Progress, reading: Reading, span: Span) -> "_File":
        progress, profile = reading.progress, reading.progress.owner()
        summary = summary_of(profile.name, reading.ledger, profile.focus, span)
        return cls(
            source, progress.file_name, profile, progress.damage(), reading.ids, reading.times, summary
        )


def _paths(files: Iterable[_File]) -> tuple[Path, ...]:
    return tuple(file.source for file in files if isinstance(file.source, Path))


def _owner(home: Path, files: Sequence[_File]) -> Profile | None:
    """The class list decides a pupil's name, and whether they are deleted."""
    profile = min((file.profile for file in files), key=lambda one: one.deleted, default=None)
    listed = None if is_progress_name(home.name) else class_beside(home.parent)
    if entry := listed and listed.by_id.get(home.name):
        return replace(profile or Profile(entry.id, "", Focus()), name=entry.name, deleted=entry.deleted)
    return profile


def _walk(sources: Sequence[Path], unmade: Path | None, problems: list[str]) -> tuple[list[Path], list[Path]]:
    """Return the progress files, and the folders that may hold the pupils of a class."""

    def complain(error: OSError) -> None:
        problems.append(str(storage.file_problem(error, Path(error.filename))))

    found: dict[str, Path] = {}
    classes = {os.path.realpath(source): source for source in sources if source.name == "pupils"}
    for source in sources:
        if source == unmade and not os.path.lexists(source):
            continue
        paths = [] if os.path.isdir(source) else [source]  # noqa: PTH112  (pathlib's raises for a locked folder)
        for folder, subfolders, names in () if paths else os.walk(source, onerror=complain):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            if "pupils" in subfolders:
                classes[os.path.realpath(Path(folder, "pupils"))] = Path(folder, "pupils")
            paths += [Path(folder, name) for name in sorted(names) if is_progress_name(name)]
            if len(found) + len(paths) > MAX_FILES:
                raise FileError(
                    _("There are more than {most} progress files. Report on fewer folders at a time.").format(
                        most=MAX_FILES
                    )
                )
        found |= {os.path.realpath(path): path for path in paths}
    return list(found.values()), list(classes.values())


@dataclass
class _Merged:
    """The files of one learner. `profile` is a listed pupil's, or else that of the latest file."""

    profile: Profile
    files: list[_File] = field(default_factory=list)
    homes: list[Path] = field(default_factory=list)
    is_pupil: bool = False

    def shares_a_record(self, files: Iterable[_File]) -> bool:
        ids = {one for file in files for one in file.ids.split("\n")[1:]}
        return any(not ids.isdisjoint(file.ids.split("\n")) for file in self.files)


class _Merger:
    """Files are one learner's when they have the same id, or the same name and a record in common."""

    def __init__(self, span: Span, problems: list[str]) -> None:
        self._span, self._problems = span, problems
        self._all: list[_Merged] = []
        self._by_id: dict[str, _Merged] = {}
        self._by_name: dict[str, list[_Merged]] = {}
        self._assignments: dict[Path, list[Assignment]] = {}

    def take(self, home: Path | None, profile: Profile, files: Sequence[_File]) -> None:
        is_pupil = home is not None and not is_progress_name(home.name)
        namesakes = self._by_name.setdefault(name_key(profile.name), [])
        merged = self._by_id.get(profile.id) or next(
            (one for one in namesakes if one.shares_a_record(files)), None
        )
        if merged is None or (is_pupil and merged.is_pupil):
            merged = _Merged(profile)
            self._all.append(merged)
            namesakes.append(merged)
        if is_pupil or (not merged.is_pupil and _last_time(files) > _last_time(merged.files)):
            merged.profile = profile
        merged.files += files
        merged.homes += [home] if home else []
        merged.is_pupil |= is_pupil
        self._by_id[profile.id] = merged
        self._problems += [line for file in files for line in file.damage]

    def learners(self, own_folder: Path | None) -> Iterator[Summary]:
        """Yield them by name. Of two children called Sam, the one who began later is "Sam 2"."""

        def order(merged: _Merged) -> tuple[str, bool, bool, float]:
            began = min((file.times[0] for file in merged.files if file.ids), default=None)
            return name_key(merged.profile.name), not merged.is_pupil, began is None, began or 0

        taken, seen = {name_key(merged.profile.name) for merged in self._all}, set()
        for merged in sorted(self._all, key=order):
            name = merged.profile.name
            if name_key(name) in seen:
                name = numbered(name, taken)
                taken.add(name_key(name))
                self._problems += [
                    _(
                        "More than one learner is called “{name}”. The one in “{file}” is shown as “{shown}”."
                    ).format(name=merged.profile.name, file=file.name, shown=name)
                    for file in merged.files[:1]
                ]
            seen.add(name_key(name))
            places, summary = list(map(_place_of, merged.homes)), self._summary(merged.files)
            yield replace(
                summary,
                name=name,
                focus=merged.profile.focus,
                work=self._work(summary, places),
                paths=_paths(merged.files),
                uploads=tuple(file.source for file in merged.files if isinstance(file.source, Progress)),
                own=_own(min(merged.homes, key=lambda home: home.parent != own_folder, default=None)),
                key=next((key for folder, key in places if folder == own_folder), None),
            )

    def _summary(self, files: Sequence[_File]) -> Summary:
        if len(files) == 1:
            return files[0].summary
        together = Progress("")
        for source in (file.source for file in files):
            try:
                together.add((_read(source) if isinstance(source, Path) else source).known.values())
            except FileError as error:
                self._problems.append(str(error))
        return summary_of("", Ledger(self._span.until).learn(together.known.values()), Focus(), self._span)

    def _work(self, summary: Summary, places: Iterable[tuple[Path, str]]) -> dict[str, Work]:
        """Add what was set or due on these dates, whether or not it was begun."""
        work, worked_on = {}, summary.work
        for folder, key in places:
            if folder not in self._assignments:
                store = Assignments(Classroom(folder))
                self._assignments[folder] = store.all()
                self._problems += store.problems
            for one in self._assignments[folder]:
                is_current = self._span.holds(day_of(one.made)) or self._span.holds(one.due)
                # A sheet with no name on it is nobody's until it is marked.
                is_theirs = one.is_for(key) and (not one.on_paper or bool(one.codes_for(key)))
                if (is_current and is_theirs) or one.id in worked_on:
                    work[one.id] = summary.begun.get(one.id, Work(one.task))._replace(task=one.task_for(key))
        return work | {task_id: one for task_id, one in worked_on.items() if task_id not in work}


def _last_time(files: Iterable[_File]) -> float:
    return max((file.times[1] for file in files), default=0)


def _read(path: Path) -> Progress:
    return read_progress(storage.read_bytes(path, MAX_PROGRESS_BYTES), path.name)
