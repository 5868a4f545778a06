"""JupyterLite, with the lessons as its files and nothing that reaches another host."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import lab, lessons
from tendice_edu.hosts.site.runtime import ToolFailed, run_tool
from tendice_edu.locales import _

PYODIDE_FOLDER = "static/pyodide"

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_SETTINGS = {
    "jupyter-lite-schema-version": 0,
    "jupyter-config-data": {
        "appName": "tendice",
        # Browsers allow no service worker over plain HTTP, so the site behaves alike everywhere without.
        "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
        "settingsOverrides": {
            "@jupyterlab/notebook-extension:tracker": {
                "autoStartDefaultKernel": True,
                "windowingMode": "none",
            }
        },
        "litePluginSettings": {
            f"{_KERNEL}:kernel": {
                "pyodideUrl": f"./{PYODIDE_FOLDER}/kernel.mjs",
                "disablePyPIFallback": True,
                "loadPyodideOptions": {"packages": ["micropip", "ipython", "jedi", "comm", "tendice-edu"]},
            }
        },
    },
}


def notebooks_page() -> str:
    return f"lab/index.html?path={lab.start_page()}"


def kernel_extension() -> Path:
    """Return the folder of JupyterLite's kernel, or say how to install the site's tools."""
    from jupyter_core.paths import jupyter_path

    folders = (Path(path) / _KERNEL for path in jupyter_path("labextensions"))
    found = next((folder for folder in folders if folder.is_dir()), None)
    if found is None or not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel"))):
        raise TenDiceError(
            _(
                "The tools that build a site are not installed. "
                'In the project’s folder, run: pip install ".[site]"'
            )
        )
    return found


def build_lite(site: Path, scratch: Path, runtime: list[Path]) -> None:
    scratch.mkdir()
    lab.copy_notebooks(scratch / "files")
    # Links to a site are out in the world, so the notes' released names lead on to their new ones.
    for name in lessons.moved_notes():
        lessons.write_copy(scratch / "files", name)
    # An extension from the very wheel that Python gets cannot be of another version.
    widgets = [path for path in runtime if path.name.startswith(("anywidget-", "jupyterlab_widgets-"))]
    options = {
        "output_dir": str(site),
        "apps": ["lab"],
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(path) for path in (kernel_extension(), lab.EXTENSION, *widgets)],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    files = {"jupyter-lite.json": _SETTINGS, "jupyter_lite_config.json": {"LiteBuildConfig": options}}
    for name, content in files.items():
        (scratch / name).write_text(json.dumps(content), encoding="utf-8")
    try:
        run_tool([sys.executable, "-m", "jupyterlite_core", "build"], scratch)
    except ToolFailed as failure:
        message = _("JupyterLite could not build the site. Check that the disk has room, and try again.")
        raise TenDiceError(f"{message}\n\n{failure}") from failure
    (site / PYODIDE_FOLDER).mkdir(parents=True, exist_ok=True)
    for name in ("kernel.mjs", "store.js", "wheels.js"):
        shutil.copyfile(Path(__file__).parent / "static" / name, site / PYODIDE_FOLDER / name)
