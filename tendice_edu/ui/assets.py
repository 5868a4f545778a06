"""The script, the style and the fonts with which a browser shows screens."""

import base64
import re
from pathlib import Path

_STATIC = Path(__file__).parent / "static"
_PACKAGE = _STATIC.parent.parent
STYLE = _STATIC / "screen.css"
SCRIPT = _STATIC / "screen.js"
FONTS = {path.name: path for path in _STATIC.glob("*.woff2")}
_MARGINS = 44
# A hundredth of the usual size of each container that is much smaller than the window.
_SMALL_CONTAINERS = """
.td-w-die, .td-w-wall { --td-cqw: clamp(0.54px, 0.073vw, 0.9px); min-width: 0; }
.td-pool, .td-dp-pool { --td-cqw: 3.4px; --td-cqh: 1.5px; }
"""


def stylesheet() -> str:
    """Return the style of all screens. It looks for the fonts beside itself."""
    own = [*_PACKAGE.glob("screens/*/*.css"), *_PACKAGE.glob("explanations/*.css")]
    sheets = [STYLE, *sorted(own, key=lambda path: path.stem)]
    return with_fallbacks("\n".join(path.read_text(encoding="utf-8") for path in sheets))


def with_fallbacks(style: str) -> str:
    """Safari needs its own prefix for two properties. Before 17.4 it drops a mark that has a spoken text."""
    style = re.sub(r"(?<=[ {])(?:user-select|hyphens):[^;}]+;", r"-webkit-\g<0> \g<0>", style)
    return re.sub(r'(?<=[ {])(content: (?:"[^"]+"|attr\([\w-]+\))) / "";', r"\1; \g<0>", style)


def without_containers(style: str) -> str:
    """Return the style for iPadOS 15. A served screen fills the window, so that stands in for its width."""
    style = re.sub(r"\bcontainer(-type)?:[^;}]+;", "", style)
    style = re.sub(
        r"@container \w+ (\S+) (\d+)px",
        lambda query: f"@media {query[1]} {int(query[2]) + _MARGINS}px",
        style,
    )
    return re.sub(r"([\d.]+)cq([wh])", r"calc(\1 * var(--td-cq\2, 1v\2))", style) + _SMALL_CONTAINERS


def stylesheet_with_fonts() -> str:
    """Return the style for a notebook, where it has no address, and so must hold the fonts."""

    def embedded(font: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{base64.b64encode(FONTS[font[1]].read_bytes()).decode()}")'

    # JupyterLab has a stronger rule of its own for the corners of every button.
    style = re.sub(r"border-radius:[^;}]+", r"\g<0> !important", stylesheet())
    return re.sub(r'url\("([^"]+\.woff2)"\)', embedded, style)
