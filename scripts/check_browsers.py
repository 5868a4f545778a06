"""Check our CSS and JavaScript against the oldest browsers that we name, with doiuse and ESLint."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tendice_edu.hosts import lab, page_parts

BROWSERS = ["ios_saf 15.4", "safari 15.4", "chrome 105", "firefox 128"]
# The site's Python needs these.
SITE_BROWSERS = ["ios_saf 16.4", "safari 16.4", "chrome 112", "firefox 128"]
TOOLS = ["doiuse@6.0.6", "eslint@10.17.0", "eslint-plugin-compat@7.0.1"]
# What doiuse finds lacking in one of them, and why that does no harm.
HARMLESS = {
    "css-scrollbar": "A scroll bar keeps its usual width.",
    "multicolumn": "The lack is in breaking columns over printed pages.",
    "css-overflow": "The lack is the value `clip`, which we do not use.",
    "css3-cursors": "A touch screen has no cursor.",
    "css-masks": "The one mask has its prefix.",
    "css-display-contents": "The lack is on buttons, where we do not use it.",
    "css-touch-action": "Safari on a Mac has no touch screen.",
    "css-clip-path": "The lack is in shapes from SVG files.",
}

HOSTS = Path(page_parts.__file__).parent
FOLDER = Path(sys.prefix, "browser-check")


def run(tool: str, *words: str) -> subprocess.CompletedProcess:
    return subprocess.run([shutil.which(tool) or tool, *words], cwd=FOLDER, capture_output=True, text=True)


def style_problems(style: str) -> list[str]:
    # doiuse takes an apostrophe in a comment for a quote, and then stops.
    (FOLDER / "style.css").write_text(re.sub(r"(?s)/\*.*?\*/", "", style), encoding="utf-8")
    done = run("npx", "doiuse", f"--browsers={', '.join(BROWSERS)}", "style.css")
    found = {name: line for line, name in re.findall(r"(?m)^(.* \(([\w-]+)\))$", done.stdout)}
    unused = [f"{name} is excused, and was not found" for name in HARMLESS.keys() - found.keys()]
    return [found[name] for name in found.keys() - HARMLESS.keys()] + unused


def script_problems(scripts: dict[str, bytes], browsers: list[str]) -> list[str]:
    for name, content in scripts.items():
        (FOLDER / name).write_bytes(content)
    settings = {
        "rules": {"compat/compat": "error"},
        "languageOptions": {"ecmaVersion": 2021},
        "settings": {"browsers": browsers, "lintAllEsApis": True},
        "linterOptions": {"reportUnusedDisableDirectives": "off"},
    }
    config = f"export default [{{plugins: {{compat}}, ...{json.dumps(settings)}}}]"
    (FOLDER / "eslint.config.mjs").write_text(f'import compat from "eslint-plugin-compat"; {config}')
    done = run("npx", "eslint", *scripts)
    return [done.stdout + done.stderr] if done.returncode else []


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "package.json").write_text("{}")
    run("npm", "install", "--no-audit", "--no-fund", "--no-package-lock", *TOOLS).check_returncode()
    site = HOSTS / "site" / "static"
    served = page_parts.static_files(HOSTS / "server" / "static" / "pages.js", site / "site.css")
    scripts = {name: content for name, content in served.items() if name.endswith(".js")}
    scripts["lab.js"] = (lab.EXTENSION / "static" / "remoteEntry.js").read_bytes()
    problems = [
        *style_problems(served["old.css"].decode()),
        *script_problems(scripts, BROWSERS),
        *script_problems({path.name: path.read_bytes() for path in site.glob("*js")}, SITE_BROWSERS),
    ]
    print("\n".join(problems) or f"The style and the scripts suit {', '.join(BROWSERS)}.")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
