"""The only files that the server hands out: our own script, style and fonts."""

import gzip
from functools import cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

from tendice_edu.hosts import page_parts

# Not left to the system, since Windows' registry can give scripts the wrong type.
_TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8", "woff2": "font/woff2"}
_FILES = page_parts.static_files(Path(__file__).parent / "static" / "pages.js")
FOLDER = f"static/{page_parts.fingerprint(_FILES)}/"


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(_FILES[name])


class AssetHandler(RequestHandler):
    def get(self, name: str) -> None:
        if name not in _FILES:
            raise HTTPError(404)
        self.set_header("Content-Type", _TYPES[name.rpartition(".")[2]])
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Connection", "close")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_packed(name))
        else:
            self.write(_FILES[name])
