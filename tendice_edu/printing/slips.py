"""Slips to cut out: each pupil's name, codes and QR code for a served class."""

from collections.abc import Sequence
from typing import NamedTuple

from tendice_edu.art.qr import qr_svg
from tendice_edu.art.secret_pictures import picture_name, secret_picture
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _
from tendice_edu.printing.pdf.renderer import Rendered, picture, render_pdf


class Slip(NamedTuple):
    name: str
    code: str
    link: str
    pictures: Sequence[str] = ()


def slips(pupils: Sequence[Slip], address: str, class_code: str | None, paper: str | None = None) -> Rendered:
    if not pupils:
        raise TenDiceError(_("There are no pupils to print slips for. Add some first."))
    shared = [[_("Address"), address], *([[_("Class code"), class_code]] if class_code else [])]
    data = {
        "shared": shared,
        "personal": _("Your personal code"),
        "secret": _("Your pictures"),
        "advice": _("Keep this slip to yourself."),
        "slips": [
            {
                "name": slip.name,
                "code": slip.code,
                "qr": picture(qr_svg(slip.link, border=0), _("QR code of the link")),
                "pictures": [[picture(secret_picture(one)), picture_name(one)] for one in slip.pictures],
            }
            for slip in pupils
        ],
    }
    return render_pdf("slips", data, title=_("Personal codes"), paper=paper)
