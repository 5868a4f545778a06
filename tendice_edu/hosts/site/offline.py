"""What lets a browser install the site, and play it with no network."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from tendice_edu.art.dice import die
from tendice_edu.hosts.shortcut import png
from tendice_edu.hosts.site import packing, runtime
from tendice_edu.locales import _, voice

MANIFEST = "tendice.webmanifest"
SERVICE_WORKER = "offline.js"
ICON_PIXELS = (192, 512)
_WATER = "#8fd8f0"


def icons() -> dict[str, bytes]:
    # Some systems cut an icon to a circle, and iPads make a clear ground black.
    return {f"icon-{size}.png": png(str(die(5, "neutral")), size, 0.21, _WATER) for size in ICON_PIXELS}


def write_manifest(site: Path, static: str) -> None:
    manifest = {
        "name": _("Dice Pool and 10 Dice"),
        "short_name": _("Dice Pool"),
        "lang": voice().language,
        "start_url": "./",
        "display": "standalone",
        "background_color": _WATER,
        "theme_color": _WATER,
        "icons": [
            {"src": f"{static}icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
            for size in ICON_PIXELS
        ],
    }
    (site / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def stamp(path: Path) -> str:
    return runtime.sha256(path)[:10]


def write_service_worker(site: Path, start: Iterable[str], sets: Mapping[str, list[str]]) -> None:
    """The files of the `start` are kept at the first visit, and each of the `sets` once one of it is used."""
    stamps = {name: stamp(path) for name, path in packing.files_below(site).items() if name != SERVICE_WORKER}
    # The service worker checks this, so as never to keep one build's page with another's Python.
    build = hashlib.sha256(json.dumps(stamps).encode()).hexdigest()[:10]
    with (site / "index.html").open("a", encoding="utf-8") as page:
        page.write(f"<!-- {build} -->")
    listing = {"build": build, "stamps": stamps | {"index.html": build}, "start": sorted(start), "sets": sets}
    script = (Path(__file__).parent / "static" / SERVICE_WORKER).read_text(encoding="utf-8")
    (site / SERVICE_WORKER).write_text(f"const SITE = {json.dumps(listing)};\n{script}", encoding="utf-8")
