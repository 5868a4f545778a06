"""The few shapes that every drawing is made of. Text and attributes are always escaped."""

from functools import cache, lru_cache

from markupsafe import Markup

from tendice_edu.markup import escaped, render

INK = "#12304a"
FONT = "'Tendice Screen', system-ui, sans-serif"


@cache
def _name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def shape(tag: str, *children: str, **attributes: str | float | None) -> Markup:
    """Return an element. `stroke_width` is written `stroke-width`, and `class_` is written `class`."""
    start = tag
    for keyword, value in attributes.items():
        if isinstance(value, float):
            start += f' {_name(keyword)}="{value:.5g}"'
        elif value is not None:
            start += f' {_name(keyword)}="{value if isinstance(value, int) else escaped(value)}"'
    return Markup(f"<{start}>{render(children) if children else ''}</{tag}>")


def drawing(width: float, height: float, *children: str, label: str | None = None, kind: str = "") -> Markup:
    """Return a whole SVG. One without a label is hidden from screen readers."""
    return shape(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        class_=f"td-art {kind}".strip(),
        role="img" if label else None,
        aria_label=label,
        aria_hidden=None if label else "true",
    )


@lru_cache(maxsize=1024, typed=True)
def text(
    words: object, x: float, y: float, size: float, *, fill: str = INK, room: float | None = None
) -> Markup:
    """Return bold text centred on a point, made smaller if it would be wider than `room`."""
    if room is not None:
        size = min(size, room / (0.62 * max(1, len(str(words)))))
    return shape(
        "text",
        str(words),
        x=x,
        y=y + 0.36 * size,
        font_size=size,
        font_family=FONT,
        font_weight=700,
        text_anchor="middle",
        fill=fill,
    )


def line(path: str, width: float, colour: str = INK) -> Markup:
    return shape(
        "path",
        d=path,
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


@lru_cache(maxsize=1024, typed=True)
def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    """Return the path of a rectangle with round corners."""
    r, across, down = f"{radius:.4g}", f"{width - 2 * radius:.5g}", f"{height - 2 * radius:.5g}"
    turn = f"a{r} {r} 0 0 1"
    return (
        f"M{x + radius:.5g} {y:.5g}h{across}{turn} {r} {r}v{down}{turn} -{r} {r}"
        f"h-{across}{turn} -{r} -{r}v-{down}{turn} {r} -{r}z"
    )


def dot(x: float, y: float, radius: float, fill: str = INK) -> Markup:
    return shape("circle", cx=x, cy=y, r=radius, fill=fill)


@lru_cache(maxsize=1024, typed=True)
def box(
    x: float,
    y: float,
    width: float,
    height: float,
    radius: float,
    fill: str,
    stroke: str | None = None,
    weight: float = 3,
) -> Markup:
    return shape(
        "rect",
        x=x,
        y=y,
        width=width,
        height=height,
        rx=radius,
        fill=fill,
        stroke=stroke,
        stroke_width=weight if stroke else None,
    )
