"""The frame in which a puzzle or a game shows itself in a notebook.

A notebook's output has no stylesheet of ours, so the styles go on the elements. The frame has its own
paper and ink, and looks the same in a light theme and a dark one.
"""

from collections.abc import Iterable

from tendice_edu import markup as h
from tendice_edu.locales import voice

_FRAME = (
    "box-sizing:border-box;max-width:640px;margin:0;padding:10px 12px;border-radius:16px;background:#fdf3dc;"
    "color:#12304a;font:16px/1.3 ui-rounded,'Segoe UI',system-ui,'Noto Sans',sans-serif;display:grid;gap:8px;"
    "overflow-wrap:anywhere"
)
ROW = "display:flex;flex-wrap:wrap;align-items:center;gap:8px"
_POOL = (
    f"{ROW};flex:1 1 200px;justify-content:center;box-sizing:border-box;min-height:96px;padding:12px;"
    "border:4px solid #f4fbff;border-radius:20px;background:linear-gradient(#6fd3ee,#2aa9dc)"
)


def framed(title: str, picture: h.Node, *caption: str) -> h.Element:
    """The caption says in words what the picture shows, for a screen reader or an untrusted notebook."""
    # The classes keep MathJax from reading a "$" in a name as the start of a formula.
    return h.figure(".tex2jax_ignore.mathjax_ignore", style=_FRAME, lang=voice().language)[
        h.div(style="font-weight:700")[title],
        h.div(style=ROW, aria_hidden="true")[picture],
        h.figcaption(style="font-size:14px")[(h.div[line] for line in caption)],
    ]


def sized(drawing: h.Node, width: int) -> h.Element:
    return h.div(style=f"width:{width}px;flex:none;line-height:0")[drawing]


def pool(dice: Iterable[h.Node]) -> h.Element:
    return h.div(style=_POOL)[(sized(die, 48) for die in dice)]
