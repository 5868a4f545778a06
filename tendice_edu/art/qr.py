"""QR codes, for screens and for paper."""

import io

from markupsafe import Markup

# A longer link makes a code too fine for a tablet's camera.
LONGEST_LINK = 1200


def qr_svg(link: str, border: int = 4) -> Markup:
    """Draw black on white in any theme. `border` is the quiet margin, in the code's own squares."""
    # Imported here, so that the site fetches it only for a screen that shows a code.
    import segno

    drawn = io.BytesIO()
    segno.make(link, error="m", micro=False).save(
        drawn, kind="svg", border=border, light="#fff", omitsize=True, xmldecl=False, svgclass="td-art"
    )
    return Markup(drawn.getvalue().decode())
