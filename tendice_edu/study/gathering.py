"""Collecting a class's progress from folders and files handed in. A bad file is named and skipped."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.inputs import short_list
from tendice_edu.locales import _
from tendice_edu.study.progress import MAX_PROGRESS_BYTES, Progress, collector_paused, read_progress
from tendice_edu.study.records import Profile
from tendice_edu.study.roster import Listed, is_progress_name, name_key, numbered, parse_path, progress_folder
from tendice_edu.study.summary import Learner, summarise

MAX_FILES = 5000


@dataclass
class _Pupil:
    """The files of one learner, merged. `profile` comes from the one with the latest attempt."""

    profile: Profile
    progress: Progress
    paths: list[Path] = field(default_factory=list)


@dataclass(frozen=True)
class Gathered:
    learners: list[Learner]
    deleted: list[Listed]
    problems: list[str]


def parse_sources(sources: object) -> list[Path]:
    """Return the files and folders to read. None is this computer's own folder."""
    if sources is None:
        return [progress_folder()]
    several = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | os.PathLike)
    return [
        parse_path(one) for one in (short_list(sources, _("The files"), MAX_FILES) if several else [sources])
    ]


@collector_paused()
def gather(sources: Iterable[Path], handed_in: Iterable[Progress] = ()) -> Gathered:
    """Read every progress file in the sources, and sum up each learner once."""
    problems: list[str] = []
    deleted: list[Listed] = []
    merger = _Merger()
    for path in _files_in(sources, problems):
        try:
            progress = read_progress(storage.read_bytes(path, MAX_PROGRESS_BYTES), path.name)
        except FileError as error:
            problems.append(str(error))
            continue
        if progress.profile and progress.profile.deleted:
            deleted.append(Listed(path, progress.profile))
        else:
            problems += progress.damage()
            merger.take(progress, path)
    for progress in handed_in:
        problems += progress.damage()
        merger.take(progress, None)
    return Gathered(list(merger.learners(problems)), deleted, list(dict.fromkeys(problems)))


def _files_in(sources: Iterable[Path], problems: list[str]) -> list[Path]:
    def complain(error: OSError) -> None:
        problems.append(str(storage.file_problem(error, Path(error.filename))))

    found: dict[str, Path] = {}
    for source in sources:
        if source == progress_folder() and not os.path.lexists(source):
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
        self._pupils: list[_Pupil] = []
        self._by_id: dict[str, _Pupil] = {}
        self._by_name: dict[str, list[_Pupil]] = {}

    def take(self, progress: Progress, path: Path | None) -> None:
        profile = progress.owner()
        namesakes = self._by_name.setdefault(name_key(profile.name), [])
        sharing = (one for one in namesakes if not one.progress.known.isdisjoint(progress.known))
        pupil = self._by_id.get(profile.id) or next(sharing, None)
        if pupil is None:
            pupil = _Pupil(profile, Progress(progress.file_name))
            self._pupils.append(pupil)
            namesakes.append(pupil)
        pupil.progress.add(progress.attempts)
        if progress.attempts and progress.attempts[-1].id == pupil.progress.attempts[-1].id:
            pupil.profile = profile
        pupil.paths += [path] if path else []
        self._by_id[profile.id] = pupil

    def learners(self, problems: list[str]) -> Iterator[Learner]:
        """Yield them by name. Of two children called Sam, the one who began later is "Sam 2"."""

        def order(pupil: _Pupil) -> tuple[str, float]:
            first = pupil.progress.attempts[:1]
            return name_key(pupil.profile.name), first[0].time.timestamp() if first else float("inf")

        taken, seen = {name_key(pupil.profile.name) for pupil in self._pupils}, set()
        for pupil in sorted(self._pupils, key=order):
            name = pupil.profile.name
            if name_key(name) in seen:
                name = numbered(name, taken)
                taken.add(name_key(name))
                problems.append(
                    _(
                        "More than one learner is called “{name}”. The one in “{file}” is shown as “{shown}”."
                    ).format(name=pupil.profile.name, file=pupil.progress.file_name, shown=name)
                )
            seen.add(name_key(name))
            yield summarise(name, pupil.progress.attempts, pupil.profile.focus, tuple(pupil.paths))
