"""Slips to cut out: each pupil's name, codes and QR code for a served class."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import segno

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _
from tendice_edu.printing.pdf.renderer import Rendered, picture, render_pdf


class Slip(NamedTuple):
    name: str
    code: str
    link: str


def _qr_code(link: str) -> str:
    drawn = io.BytesIO()
    segno.make(link, error="m", micro=False).save(drawn, kind="svg", border=0, omitsize=True, xmldecl=False)
    return drawn.getvalue().decode()


def slips(pupils: Sequence[Slip], address: str, class_code: str | None, paper: str | None = None) -> Rendered:
    if not pupils:
        raise TenDiceError(_("There are no pupils to print slips for. Add some first."))
    shared = [[_("Address"), address], *([[_("Class code"), class_code]] if class_code else [])]
    data = {
        "shared": shared,
        "personal": _("Your personal code"),
        "advice": _("Keep this slip to yourself."),
        "slips": [
            {
                "name": slip.name,
                "code": slip.code,
                "qr": picture(_qr_code(slip.link), _("QR code of the link")),
            }
            for slip in pupils
        ],
    }
    return render_pdf("slips", data, title=_("Personal codes"), paper=paper)
