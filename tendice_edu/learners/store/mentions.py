"""Where groups, assignments and game tables name a learner, so that erasing leaves nothing there."""

import json
import shutil
import threading
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import DAMAGE

GROUPS, ASSIGNMENTS, TABLES = "groups", "assignments", "tables"
TABLE_FILE = "table.json"
# Held while one of those files is read, changed and written again.
EDITING = threading.RLock()


def forget_member(own: Path) -> None:
    """`own` is the learner's own folder. What was for them alone goes, since its title may name them."""
    files, key = own.parent.parent, own.name
    if own.parent.name.startswith("."):
        files /= ".class"
    with EDITING:
        for path in [*(files / GROUPS).glob("*.json"), *(files / ASSIGNMENTS).glob("*.json")]:
            content = storage.read_bytes(path)
            if json.dumps(key).encode() in content:
                _forget_in(path, content, key)
    # A server lets a deleted pupil go from their tables by itself, but none may be running.
    for path in (files / TABLES).glob(f"*/{TABLE_FILE}"):
        if json.dumps(key).encode() in storage.read_bytes(path):
            shutil.rmtree(path.parent, ignore_errors=True)


def _forget_in(path: Path, content: bytes, key: str) -> None:
    try:
        body = json.loads(content)
        body.get("own_codes", {}).pop(key, None)
        if body["pupils"] is not None:
            body["pupils"] = [other for other in body["pupils"] if other != key]
    except DAMAGE:
        return storage.write_atomically(path, content.replace(key.encode(), b""))
    if body["pupils"] == []:
        return storage.remove(path)
    return storage.write_atomically(path, storage.dump_document(body["format"], body["version"], body))
