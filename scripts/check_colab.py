"""Install beside the versions that Colab pins, in a scratch folder, and run the notebook's tests there."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
PINS = ["ipykernel==6.17.1", "ipywidgets==7.7.1", "jupyter-client==7.4.9"]
TESTS = ["tests/hosts/test_notebook.py", "tests/test_notebook_kernel.py", "notebooks"]
TESTS += ["tests/browser/test_dice_pool.py::test_a_lesson_in_jupyterlab_survives_a_restart"]

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        python = str(Path(scratch, "bin", "python"))
        subprocess.run([find_uv_bin(), "venv", "--quiet", f"--python={sys.executable}", scratch], check=True)
        install = [find_uv_bin(), "pip", "install", "--quiet", "--system-certs", f"--python={python}"]
        subprocess.run([*install, *PINS, "-e", ".[dev]"], cwd=ROOT, check=True)
        sys.exit(subprocess.call([python, "-m", "pytest", "-q", *(sys.argv[1:] or TESTS)], cwd=ROOT))
