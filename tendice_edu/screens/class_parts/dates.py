"""When an assignment is due, in words."""

from datetime import date

from tendice_edu.locales import _
from tendice_edu.locales.dates import day_text


def due_text(day: date) -> str:
    left = (day - date.today()).days
    if left < 0:
        return _("Was due {date}").format(date=day_text(day))
    return {0: _("Due today"), 1: _("Due tomorrow")}.get(left) or _("Due {date}").format(date=day_text(day))
