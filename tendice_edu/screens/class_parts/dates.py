"""An assignment's date, in words."""

from datetime import date

from tendice_edu.locales import _


def day_text(day: date) -> str:
    months = _("January February March April May June July August September October November December")
    text = _("{day} {month}").format(day=day.day, month=months.split()[day.month - 1])
    return text if day.year == date.today().year else f"{text} {day.year}"


def due_text(day: date) -> str:
    left = (day - date.today()).days
    if left < 0:
        return _("Was due {date}").format(date=day_text(day))
    return {0: _("Due today"), 1: _("Due tomorrow")}.get(left) or _("Due {date}").format(date=day_text(day))
