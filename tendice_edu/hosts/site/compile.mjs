// Run by Node.js for bytecode.py. It compiles SCRATCH/packages, and what they use of the standard library.

import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, scratch] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// The same files give the same bytecode, with no columns for tracebacks: those are a sixth of it.
const pyodide = await loadPyodide({ indexURL: folder + sep, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/scratch", scratch);
pyodide.runPython(`
import marshal, shutil, site, sys, zipfile
from importlib import import_module, invalidate_caches, util
from pathlib import Path

def write(target, source, place, optimize):
    code = compile(source, place, "exec", dont_inherit=True, optimize=optimize)
    target.parent.mkdir(parents=True, exist_ok=True)
    # The flag 1 says that there is no source to compare with.
    target.write_bytes(util.MAGIC_NUMBER + bytes([1, 0, 0, 0]) + util.source_hash(source) + marshal.dumps(code))

packages, compiled = Path("/scratch/packages"), Path("/scratch/compiled")
installed = Path(site.getsitepackages()[0])
for path in sorted(packages.rglob("*.py")):
    name = path.relative_to(packages)
    write(compiled / "packages" / f"{name}c", path.read_bytes(), str(installed / name), 0)
shutil.copytree(packages, installed, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.py"))
shutil.copytree(compiled / "packages", installed, dirs_exist_ok=True)
invalidate_caches()

import tendice_edu.hosts.site.bridge
from tendice_edu.screens.catalogue import TILES
for module in ["polib", "tomllib", "encodings.utf_8_sig", "lzma", "zipfile"]:
    import_module(module)
for activity in TILES.values():
    activity.opener()

archive = next(path for path in sys.path if path.endswith(".zip"))
places = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
with zipfile.ZipFile(archive) as library:
    for name in library.namelist():
        if name.endswith(".py") and f"{archive}/{name}" in places:
            # Pyodide's own modules read their docstrings.
            write(compiled / "library" / f"{name}c", library.read(name), f"{archive}/{name}", 0 if "pyodide" in name else 2)
`);
