"""What the tests of the release share. They use public entry points alone, so they run on any release."""

import io
import json
import runpy
import shutil
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

SAMPLES = Path(__file__).parent.parent / "samples"


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def released_class(folder):
    """Copy the first release's data folder, since serving it writes to it."""
    return shutil.copytree(SAMPLES / "release-1" / "data", folder)


def tendice(*words):
    """Return what `python -m tendice_edu` prints, without the cost of a process."""
    status = 0
    with patch("sys.argv", ["tendice", *map(str, words)]), redirect_stdout(io.StringIO()) as printed:
        try:
            runpy.run_module("tendice_edu", run_name="__main__")
        except SystemExit as stop:
            status = stop.code
    assert status == 0
    return printed.getvalue()


def lost(then, now, place=""):
    """List what is gone or has changed. A later release may add keys to a mapping, and nothing else."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{place}.{key} is gone" for key in then if key not in now]
        return gone + [
            loss for key in then if key in now for loss in lost(then[key], now[key], f"{place}.{key}")
        ]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [loss for index, pair in pairs for loss in lost(*pair, f"{place}[{index}]")]
    return [] if (type(then), then) == (type(now), now) else [f"{place} was {then!r}, and is {now!r}"]
