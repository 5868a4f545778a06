import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
FROM_THE_WHEEL = """
import pathlib, tendice_edu as td
from tendice_edu.hosts.lab import copy_notebooks
from tendice_edu.puzzles.packs.pack import builtin_packs
assert "elsewhere" in td.__file__
copy_notebooks(pathlib.Path("mine"))
td.dice_pool(language="fr"), td.word_grid(pack="de-a1"), td.referee("dancer", ["dance"]), td.guess(["sun"])
td.worksheet("sheet.pdf", count=2)
print(len(builtin_packs()))
"""


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "elsewhere")
    settings = os.environ | {"PYTHONPATH": str(tmp_path / "elsewhere")}
    done = subprocess.run(
        [sys.executable, "-c", FROM_THE_WHEEL], cwd=tmp_path, env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 12
    copy, original = (
        json.loads((place / "start.ipynb").read_bytes()) for place in (tmp_path / "mine", ROOT / "notebooks")
    )
    assert [cell for cell in copy["cells"] if cell["id"] != "languages"] == original["cells"]
    [licences] = (tmp_path / "elsewhere").glob("*.dist-info/licenses")
    texts = " ".join(path.read_text(encoding="utf-8") for path in licences.rglob("*") if path.is_file())
    for name in ("For Linguistic Resources", "Open Database License", "Mozilla Public", "Kevin Atkinson"):
        assert name in texts
    assert list(
        (tmp_path / "elsewhere").glob("*.data/data/share/jupyter/labextensions/*/static/remoteEntry.js")
    )
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
