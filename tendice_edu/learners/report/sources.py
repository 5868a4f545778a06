"""Collecting a class's progress from folders and files handed in. A bad file is named and skipped."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import attrgetter
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.inputs import short_list
from tendice_edu.learners.report.summary import Summary, summarise
from tendice_edu.learners.store.class_file import class_beside, pupil_folder
from tendice_edu.learners.store.learner import Listed
from tendice_edu.learners.store.names import SUFFIX, is_progress_name, name_key, numbered, parse_path
from tendice_edu.learners.store.progress import (
    MAX_PROGRESS_BYTES,
    Progress,
    collector_paused,
    last_time,
    read_progress,
)
from tendice_edu.learners.store.records import EARLIEST, Focus, Profile
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

MAX_FILES = 5000


@dataclass
class _Merged:
    """The files of one learner, merged. `profile` comes from the one with the latest attempt."""

    profile: Profile
    progress: Progress
    paths: list[Path] = field(default_factory=list)


@dataclass(frozen=True)
class Gathered:
    learners: list[Summary]
    deleted: list[Listed]
    problems: list[str]


def parse_sources(sources: object, workspace: Workspace) -> list[Path]:
    """Return the files and folders to read. None is the workspace's own folder."""
    if sources is None:
        return [workspace.learners]
    several = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | os.PathLike)
    return [
        parse_path(one) for one in (short_list(sources, _("The files"), MAX_FILES) if several else [sources])
    ]


@collector_paused()
def gather(
    sources: Sequence[Path], handed_in: Iterable[Progress] = (), unmade: Path | None = None
) -> Gathered:
    """Read every progress file in the sources, and sum up each learner once.

    It is no fault if the source `unmade` is missing: nobody has practised there yet.
    """
    problems: list[str] = []
    deleted: dict[Path, Listed] = {}
    merger = _Merger()
    for home, paths in _homes(sources, unmade, problems).items():
        records = []
        for path in paths:
            try:
                records.append((path, read_progress(storage.read_bytes(path, MAX_PROGRESS_BYTES), path.name)))
            except FileError as error:
                problems.append(str(error))
        listed = None if home in paths else class_beside(home.parent)
        entry = listed.by_id.get(home.name) if listed else None
        profile = min((one.owner() for _path, one in records), key=attrgetter("deleted"), default=None)
        if entry:
            profile = replace(
                profile or Profile(entry.id, "", Focus()), name=entry.name, deleted=entry.deleted
            )
        if profile and profile.deleted:
            deleted[home] = Listed(paths[0] if paths else home / "progress" / SUFFIX, profile)
            continue
        for path, progress in records:
            problems += progress.damage()
            progress.profile = profile
            merger.take(progress, path)
    for progress in handed_in:
        problems += progress.damage()
        merger.take(progress, None)
    return Gathered(list(merger.learners(problems)), list(deleted.values()), list(dict.fromkeys(problems)))


def _homes(sources: Sequence[Path], unmade: Path | None, problems: list[str]) -> dict[Path, list[Path]]:
    """Group the files by pupil's folder. Any other file stands alone. A deleted pupil may have none."""
    homes: dict[Path, list[Path]] = {}
    for path in _files_in(sources, unmade, problems):
        homes.setdefault(pupil_folder(path.parent) or path, []).append(path)
    for source in sources:
        if source.name == "pupils" and (listed := class_beside(source)):
            homes = {source / pupil.id: [] for pupil in listed.pupils if pupil.deleted} | homes
    return homes


def _files_in(sources: Iterable[Path], unmade: Path | None, problems: list[str]) -> list[Path]:
    def complain(error: OSError) -> None:
        problems.append(str(storage.file_problem(error, Path(error.filename))))

    found: dict[str, Path] = {}
    for source in sources:
        if source == unmade and not os.path.lexists(source):
            continue
        paths = [] if os.path.isdir(source) else [source]  # noqa: PTH112  (pathlib's raises for a locked folder)
        for folder, subfolders, names in () if paths else os.walk(source, onerror=complain):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            paths += [Path(folder, name) for name in sorted(names) if is_progress_name(name)]
            if len(found) + len(paths) > MAX_FILES:
                raise FileError(
                    _("There are more than {most} progress files. Report on fewer folders at a time.").format(
                        most=MAX_FILES
                    )
                )
        found |= {os.path.realpath(path): path for path in paths}
    return list(found.values())


class _Merger:
    """Files are one learner's when they have the same id, or the same name and an attempt in common."""

    def __init__(self) -> None:
        self._all: list[_Merged] = []
        self._by_id: dict[str, _Merged] = {}
        self._by_name: dict[str, list[_Merged]] = {}

    def take(self, progress: Progress, path: Path | None) -> None:
        profile = progress.owner()
        namesakes = self._by_name.setdefault(name_key(profile.name), [])
        sharing = (one for one in namesakes if not one.progress.known.keys().isdisjoint(progress.known))
        merged = self._by_id.get(profile.id) or next(sharing, None)
        if merged is None:
            merged = _Merged(profile, Progress(progress.file_name))
            self._all.append(merged)
            namesakes.append(merged)
        merged.progress.add(progress.known.values())
        if progress.attempts and last_time(progress.attempts) == last_time(merged.progress.attempts):
            merged.profile = profile
        merged.paths += [path] if path else []
        self._by_id[profile.id] = merged

    def learners(self, problems: list[str]) -> Iterator[Summary]:
        """Yield them by name. Of two children called Sam, the one who began later is "Sam 2"."""

        def order(merged: _Merged) -> tuple[str, bool, datetime]:
            attempts = merged.progress.attempts
            return name_key(merged.profile.name), not attempts, last_time(attempts[::-1]) or EARLIEST

        taken, seen = {name_key(merged.profile.name) for merged in self._all}, set()
        for merged in sorted(self._all, key=order):
            name = merged.profile.name
            if name_key(name) in seen:
                name = numbered(name, taken)
                taken.add(name_key(name))
                problems.append(
                    _(
                        "More than one learner is called “{name}”. The one in “{file}” is shown as “{shown}”."
                    ).format(name=merged.profile.name, file=merged.progress.file_name, shown=name)
                )
            seen.add(name_key(name))
            yield summarise(name, merged.progress.attempts, merged.profile.focus, tuple(merged.paths))
