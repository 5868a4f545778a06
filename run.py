"""Sets the project up in .venv, then opens the notebooks or runs the tests. It needs nothing but Python.

python run.py           open the notebooks
python run.py test      run all the tests (further words go to pytest)
python run.py setup     only install, with the tools for development
python run.py solve …   run any other `tendice` command
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def advice(platform: str, folder: str) -> str:
    """Return the likeliest cure for an installation that failed."""
    if platform == "win-arm64":
        return "The PDF library has no build for this Python. Install the 64-bit (x64) one, and delete .venv."
    # Windows allows a path 260 characters, and JupyterLab's files take most of them.
    if platform.startswith("win") and len(folder) > 97:
        return "This folder's path is too long for Windows. Move the folder to C:\\tendice, and try again."
    return "Check the network and try again."


def install(extra: str) -> None:
    """Install once. Later runs need no network, until the requirements change."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name or 'base'}" for name in (extra, "dev")]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == fingerprint for stamp in stamps):
        return
    print("Installing into .venv. The first time takes a few minutes and needs the internet.", flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode:
        try:
            # What a removed Python left behind would stop a new one being linked in.
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError):
            sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    project = f".[{extra}]" if extra else "."
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = [["-e", project]]
    if extra == "dev":
        # In .venv itself, nbgrader would add its menus to JupyterLab. Only its test looks in this folder.
        wanted.append(["--no-deps", "--upgrade", "--target", str(VENV / "nbgrader"), "nbgrader"])
    if any(subprocess.call([*command, "-c", "constraints.txt", *each], cwd=ROOT) for each in wanted):
        sys.exit(f"The installation failed. {advice(sysconfig.get_platform(), str(ROOT))}")
    stamps[0].write_text(fingerprint)


def call(module: str, *words: str, cwd: Path | None = None) -> int:
    with subprocess.Popen([PYTHON, "-m", module, *words], cwd=cwd) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                # The child got the Ctrl+C too, and Jupyter asks before it stops.
                continue


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tendice_edu needs Python 3.11 or later. Install a newer Python and try again.")
    command = words[0] if words else "lab"
    install({"test": "dev", "setup": "dev", "site": "site"}.get(command, ""))
    if command == "setup":
        return 0
    if command == "test":
        # -ra gives the reason for each skip, which says what to install.
        # Browser tests are long and often wait: they keep their early place, and get a spare worker.
        workers = min(4, (os.cpu_count() or 1) + 1)
        options = ["-ra", f"--numprocesses={workers}", "--dist=loadfile", "--no-loadscope-reorder"]
        return call("pytest", *options, *words[1:], cwd=ROOT)
    if os.name != "nt":
        # Replacing this process lets a signal that is sent to it stop the server.
        os.execv(PYTHON, [PYTHON, "-m", "tendice_edu", *words])
    return call("tendice_edu", *words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
