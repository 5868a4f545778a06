"""The dates that a report covers."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.learners.store.records import EARLIEST, latest_believable
from tendice_edu.locales import _


class Span(NamedTuple):
    """Both days are included. None leaves that end open."""

    since: date | None = None
    until: date | None = None

    def holds(self, day: date | None) -> bool:
        """Work from a wrong clock has no day, and so belongs only to a report on all dates."""
        if day is None:
            return self == ALL_DATES
        return (self.since or day) <= day <= (self.until or day)

    @property
    def key(self) -> str:
        """What stands for it in a page."""
        return f"{self.since or ''}_{self.until or ''}"

    @classmethod
    def from_key(cls, key: str) -> "Span":
        return parse_span(*key.partition("_")[::2])

    def __str__(self) -> str:
        if self.since and self.until:
            text = _("On {since}") if self.since == self.until else _("From {since} to {until}")
        elif self.since or self.until:
            text = _("From {since} on") if self.since else _("Up to {until}")
        else:
            text = _("All dates")
        return text.format(since=self.since, until=self.until)


ALL_DATES = Span()


def day_of(time: datetime, limit: datetime | None = None) -> date | None:
    """Return the day here, unless the time came from a wrong clock."""
    return date.fromtimestamp(time.timestamp()) if EARLIEST < time < (limit or latest_believable()) else None


def last_sunday(today: date) -> date:
    return today - timedelta(today.weekday() + 1)


def presets(today: date) -> dict[str, Span]:
    sunday, day = last_sunday(today), timedelta(1)
    return {
        _("All dates"): ALL_DATES,
        _("Today"): Span(today, today),
        _("This week"): Span(sunday + day, sunday + 7 * day),
        _("Last week"): Span(sunday - 6 * day, sunday),
        _("The last 30 days"): Span(today - 29 * day, today),
    }


def parse_span(since: object, until: object) -> Span:
    span = Span(_parse_day(since), _parse_day(until))
    if span.since and span.until and span.since > span.until:
        raise TenDiceError(
            _("The first day, {since}, is after the last, {until}. Swap them.").format(**span._asdict())
        )
    return span


def _parse_day(day: object) -> date | None:
    if isinstance(day, date):
        return day.date() if isinstance(day, datetime) else day
    text = "" if day is None else str(day).strip()
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise TenDiceError(
            _("“{value}” is not a date. Write the year, month and day, as in 2026-09-30.").format(
                value=shown(day)
            )
        ) from None
