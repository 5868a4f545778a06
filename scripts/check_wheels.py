"""Check that the pins install from wheels alone on every computer that we name. Nothing is installed."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
PLATFORMS = (
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.12", "3.13")


def problem(platform: str, python: str) -> str:
    command = [
        find_uv_bin(),
        "pip",
        "compile",
        "pyproject.toml",
        "--extra=site",
        "--constraints=constraints.txt",
    ]
    command += ["--only-binary=:all:", f"--python-platform={platform}", f"--python-version={python}"]
    command += ["--system-certs", "--no-python-downloads", f"--python={sys.executable}", "--quiet"]
    settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    done = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)
    return f"{platform}, Python {python}:\n{done.stderr}" if done.returncode else ""


if __name__ == "__main__":
    problems = [found for pair in product(PLATFORMS, PYTHONS) if (found := problem(*pair))]
    print("\n".join(problems) or f"Wheels exist for {len(PLATFORMS)} platforms and {len(PYTHONS)} Pythons.")
    sys.exit(bool(problems))
