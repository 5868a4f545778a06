"""The script, the style and the fonts with which a browser shows screens."""

import base64
import re
from pathlib import Path

_STATIC = Path(__file__).parent / "static"
_PACKAGE = _STATIC.parent.parent
STYLE = _STATIC / "screen.css"
SCRIPT = _STATIC / "screen.js"
FONTS = {path.name: path for path in _STATIC.glob("*.woff2")}


def stylesheet() -> str:
    """Return the style of all screens. It looks for the fonts beside itself."""
    own = [*_PACKAGE.glob("screens/*/*.css"), *_PACKAGE.glob("explanations/*.css")]
    sheets = [STYLE, *sorted(own, key=lambda path: path.stem)]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


def stylesheet_with_fonts() -> str:
    """Return the style for a notebook, where it has no address, and so must hold the fonts."""

    def embedded(font: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{base64.b64encode(FONTS[font[1]].read_bytes()).decode()}")'

    # JupyterLab has a stronger rule of its own for the corners of every button.
    style = re.sub(r"border-radius:[^;}]+", r"\g<0> !important", stylesheet())
    return re.sub(r'url\("([^"]+\.woff2)"\)', embedded, style)
