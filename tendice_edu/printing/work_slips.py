"""Slips to cut out, for work that has no sheet: each pupil's name, and the way to the work."""

from collections.abc import Sequence

from tendice_edu.art.qr import LONGEST_LINK, qr_svg
from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.pdf.renderer import picture, render_pdf, render_png

_TEMPLATE = "work_slips"
_ON_A_PAGE = 10
# Nobody types a longer link.
_LONGEST_TYPED = 120


def work_slips(title: str, names: Sequence[str], link: str | None, due: str | None) -> Printout:
    """With no names, there is a page of slips for anyone."""
    has_code = link is not None and len(link) <= LONGEST_LINK
    data = {
        "names": list(names) or [""] * _ON_A_PAGE,
        "due": _("Due {date}").format(date=due) if due else "",
        "advice": _("Scan the code to open your work.") if has_code else _("Find it on your home page."),
        "link": link if link and len(link) <= _LONGEST_TYPED else "",
        "qr": picture(qr_svg(link, border=0), _("QR code of the link")) if link and has_code else None,
    }
    printed = render_pdf(_TEMPLATE, data, title=title)
    return Printout(
        printed.content, title, lambda: render_png(_TEMPLATE, data, title=title).content, printed.notes
    )
