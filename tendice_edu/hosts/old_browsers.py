"""What a browser that is too old gets, in place of a page that stays blank."""

from pathlib import Path

from tendice_edu import markup as h
from tendice_edu.locales import _

FILES = {"check.js": (Path(__file__).parent / "static" / "old" / "check.js").read_bytes()}
_STYLE = (
    "display: none; margin: 8px 0; padding: 12px; background: #ffe9d6; color: #000; font: 18px sans-serif"
)


def warning(static: str) -> h.Node:
    """It needs neither our style nor our other scripts, which such a browser may fail to read."""
    said = _("This browser is too old for the activities. Update it, or try another browser.")
    return h.p("#too-old", role="alert", style=_STYLE)[said], h.script(src=f"{static}check.js")
