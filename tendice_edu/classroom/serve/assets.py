"""The only files that the server hands out: Voilà's front end, its widget manager, and our own style."""

import gzip
import hashlib
import logging
import mimetypes
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler

from tendice_edu.classroom import views
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _
from tendice_edu.widgets import home_art

EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
_OURS = Path(__file__).parent / "static"
_SCREENS = Path(home_art.__file__).parent / "static"
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


@dataclass(frozen=True)
class Assets:
    """`files` maps each address below `prefix` to the files that are joined to answer it."""

    prefix: str
    files: dict[str, tuple[Path, ...]]
    page_config: dict[str, Any]


def _front_end_files() -> Iterator[tuple[str, Path]]:
    from jupyterlab_server.config import get_federated_extensions
    from voila.paths import collect_static_paths
    from voila.utils import get_voila_labextensions_path

    folders = [("voila", Path(path)) for path in collect_static_paths(["voila"], "base", prune=True)]
    found = get_federated_extensions(get_voila_labextensions_path())
    for name in EXTENSIONS:
        if name not in found:
            raise TenDiceError(
                _("Jupyter’s extension “{name}” is missing. Install tendice-edu again.").format(name=name)
            )
        folders.append((f"extensions/{name}/static", Path(found[name]["ext_path"]) / "static"))
    # The first folder that has a file wins, as it does for Voilà.
    for address, folder in reversed(folders):
        for path in sorted(folder.iterdir()):
            if path.suffix in (*_TYPES, ".woff", ".woff2", ".ttf", ".svg"):
                yield f"{address}/{path.name}", path


def find_assets(base_url: str) -> Assets:
    # Voilà imports jsonschema, which takes seconds to load this optional grammar. Nothing here needs it.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from voila.configuration import VoilaConfiguration
    from voila.utils import get_page_config

    files: dict[str, tuple[Path, ...]] = {address: (path,) for address, path in _front_end_files()}
    files["pages.css"] = (_SCREENS / "screen.css", _SCREENS / "home.css", views.STYLE)
    files |= {name: (_OURS / name,) for name in ("pages.js", "no-mathjax.js")}
    # The address changes whenever a file does, so browsers may keep the files for good.
    stamps = [(name, path.stat().st_mtime_ns) for name, paths in files.items() for path in paths]
    prefix = f"{base_url}static/{hashlib.sha256(repr(stamps).encode()).hexdigest()[:10]}/"
    configuration = VoilaConfiguration(extension_allowlist=EXTENSIONS)
    offline = {"mathjax_config": "", "mathjax_url": f"{prefix}no-mathjax.js"}
    page_config = get_page_config(base_url, offline, logging.getLogger(__name__), configuration) | {
        "fullStaticUrl": f"{prefix}voila",
        "fullLabextensionsUrl": f"{prefix}extensions",
    }
    return Assets(prefix, files, page_config)


@cache
def _packed(paths: tuple[Path, ...]) -> bytes:
    return gzip.compress(b"\n".join(path.read_bytes() for path in paths), compresslevel=5)


class AssetHandler(RequestHandler):
    def initialize(self, assets: Assets) -> None:
        self._assets = assets

    def get(self, name: str) -> None:
        if (paths := self._assets.files.get(name)) is None:
            raise HTTPError(404)
        media_type = _TYPES.get(paths[0].suffix) or mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", media_type or "application/octet-stream")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_packed(paths))
        else:
            self.write(gzip.decompress(_packed(paths)))

    def compute_etag(self) -> None:
        return None
