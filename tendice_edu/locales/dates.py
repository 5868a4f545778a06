"""A date, in words."""

from datetime import date

from tendice_edu.locales import _


def day_text(day: date, *, with_year: bool = False) -> str:
    """This year goes without saying, unless it is asked for."""
    months = _("January February March April May June July August September October November December")
    text = _("{day} {month}").format(day=day.day, month=months.split()[day.month - 1])
    return f"{text} {day.year}" if with_year or day.year != date.today().year else text
