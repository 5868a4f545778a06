"""A certificate for a learner who knows the whole of a times table."""

from datetime import date

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import MULTIPLY
from tendice_edu.art.charts import swimmer
from tendice_edu.locales import _
from tendice_edu.locales.dates import day_text
from tendice_edu.printing.pdf.renderer import Rendered, picture, render_pdf


def certificate(name: str, table: int, day: date) -> Rendered:
    data = {
        "name": name,
        "claim": _("knows the whole {table} times table").format(table=table),
        "badge": picture(swimmer(table)),
        "facts": [f"{chain(MULTIPLY, (other, table))} = {other * table}" for other in (1, *TABLES)],
        "day": day_text(day, with_year=True),
        "signed": _("Signed"),
    }
    return render_pdf("certificate", data, title=_("Times-table certificate"))
