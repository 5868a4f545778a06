import io
import json
import stat
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest

import tendice_edu as td
from tendice_edu.learners import backup
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.appender import locked
from tendice_edu.learners.store.classes import class_named
from tendice_edu.screens.backup_panel import BackupPanel
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit
from tests.learners.test_classes import Crash, failing_at_rename

SAMPLE = Path(__file__).parents[1] / "samples" / "backup-1.zip"
OLD = {"class/pupils/a/work": b"old", "progress/ada.jsonl": b"older"}
NEW = {"class/pupils/b/work": b"new", "word-packs/farm.json": b"{}"}


def archive(files, /, **manifest):
    usual = {"format": "tendice-backup", "version": 1, "made": "2026-01-02 03:04", "files": len(files)}
    with ZipFile(content := io.BytesIO(), "w") as packed:
        for name, held in {**files, "tendice-backup.json": json.dumps(usual | manifest)}.items():
            packed.writestr(name, held)
    return content.getvalue()


def opened(content):
    return backup.Backup(io.BytesIO(content), "backup.zip")


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def files_in(folder):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in found.items() if not name.startswith("set-aside")}


def test_the_sample_is_restored_and_what_was_there_is_set_aside(home):
    fill(home, OLD)
    sample = opened(SAMPLE.read_bytes())
    assert sample.contents()[1:4] == ["Otters: 2 pupils", "Seals: 1 pupil", "Progress files: 1"]
    assert files_in(backup.restore(sample, home)) == OLD
    seals = Classroom.of(class_named(Workspace.of_user(), "Seals"))
    assert len(seals.learner(seals.members()[0]).journal.attempts) == 1


def test_a_backup_holds_everything_but_locks_and_caches(home, tmp_path):
    kept = OLD | NEW | {"progress/.class/groups/é: 1.json": b"", "classes/x/assignments/a.json": b"1"}
    fill(home, kept | {"class/server.lock": b"", "class/pupils/a/report-cache.json": b"", "errors.log": b""})
    backup.write_backup(home, content := io.BytesIO())
    backup.restore(opened(content.getvalue()), tmp_path / "other")
    assert files_in(tmp_path / "other") == kept


def link():
    entry = ZipInfo("class/link")
    entry.external_attr = stat.S_IFLNK << 16
    return entry


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "damaged"),
        (archive(NEW)[:-30], "damaged"),
        (archive(NEW).replace(b"new", b"now"), "damaged"),
        (archive(NEW, files=3), "damaged"),
        (archive(NEW, made=None), "damaged"),
        (archive({"class/class.json": "{"}), "damaged"),
        (archive(NEW, version=2), "newer version"),
        (archive({"class/class.json": '{"format": "tendice-class", "version": 99}'}), "newer version"),
        *(
            (archive({name: ""}), "no place in a backup")
            for name in ("../x", "/class/x", "class/../../x", "class/..\\..\\x", "other/x", "class", link())
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_backup_is_refused_before_anything_is_unpacked(content, why):
    with pytest.raises(td.FileError, match=why):
        opened(content)


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_UNPACKED_BYTES", "MOST_FILES"])
def test_no_backup_is_made_or_taken_past_a_limit(home, monkeypatch, limit):
    fill(home, NEW)
    monkeypatch.setattr(backup, limit, 1)
    with pytest.raises(td.FileError, match=r"larger than|more than a backup"):
        opened(archive(NEW))
    with pytest.raises(td.FileError, match="too much"):
        backup.write_backup(home, io.BytesIO())


@pytest.mark.parametrize("error", [Crash, OSError])
@pytest.mark.parametrize("step", range(6))
def test_a_restore_that_is_cut_short_ends_as_all_or_nothing(home, step, error):
    fill(home, OLD)
    with failing_at_rename(step, error):
        backup.restore(opened(archive(NEW)), home)
    backup.finish_restoring(home)
    aside = list(map(files_in, backup.set_aside(home).values()))
    assert (files_in(home), aside) == ((NEW, [OLD]) if error is Crash and step else (OLD, []))


def test_the_panel_asks_first_and_keeps_off_a_running_server(home, tmp_path):
    fill(home, OLD)
    (path := tmp_path / "b.zip").write_bytes(archive(NEW))
    visit = Visit(BackupPanel, lambda: None).tap("open_backup", backup=str(path))
    assert ("Word lists and puzzle packs: 1" in visit.text, files_in(home)) == (True, OLD)
    with locked(home / "class" / "server.lock"):
        assert "server is running" in visit.tap("restore_backup").text
    assert "is restored" in visit.tap("restore_backup").text
    (aside,) = backup.set_aside(home)
    for action, files in {"download_backup": NEW, f"download_backup:{aside}": OLD}.items():
        (file,) = visit.session.receive({"action": action, "step": visit.session.page["step"]})
        assert ZipFile(io.BytesIO(file.content)).namelist() == [*files, "tendice-backup.json"]
    assert Visit(BackupPanel, None, workspace=Workspace.of_user().in_class("")).text == ""
