"""Who is stuck now, and why."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from tendice_edu.learners.store.records import Ending, Outcome, Record, now
from tendice_edu.learners.task_records import PAPER
from tendice_edu.locales import ngettext

# Wrong tries and hints on one question, taken together.
PILE = 3
MISSES_IN_A_ROW = 3
LONG_MINUTES = 3
# Without a screen that the server can see, a pupil counts as here for so long after their last record.
_STILL_HERE = timedelta(minutes=5)


class Here(NamedTuple):
    """A pupil at their screen: the place of the open question, if there is one, and the time on it."""

    place: int | None
    seconds: float


class Stuck(NamedTuple):
    place: int
    reason: str


def stuck(places: Mapping[int, Record], total: int, here: Here | None) -> Stuck | None:
    """`places` are one pupil's records, as `by_place` gives them."""
    if total and sum(record.ending is not Ending.OPEN for record in places.values()) >= total:
        return None
    on_screen = (place for place in places if places[place].source != PAPER)
    done = sorted(on_screen, key=lambda place: places[place].time)
    last = places[done[-1]] if done else None
    if not here and not (last and now() - last.time < _STILL_HERE + timedelta(seconds=last.seconds or 0)):
        return None
    place = here.place if here and total else done[-1] if last and not last.skipped else None
    if place is not None and place in places and (reason := _pile(places[place])):
        return Stuck(place, reason)
    misses = 0
    for at in done:
        if places[at].outcome is not Outcome.OPEN:
            misses = misses + 1 if places[at].outcome is Outcome.WRONG else 0
    if misses >= MISSES_IN_A_ROW:
        in_a_row = ngettext("{count} miss in a row", "{count} misses in a row", misses)
        return Stuck(done[-1], in_a_row.format(count=misses))
    if here and here.place is not None and (minutes := int(here.seconds // 60)) >= LONG_MINUTES:
        long = ngettext("{count} minute on one question", "{count} minutes on one question", minutes)
        return Stuck(here.place, long.format(count=minutes))
    return None


def _pile(record: Record) -> str:
    if record.ending is not Ending.OPEN or len(record.mistakes) + record.hints < PILE:
        return ""
    return help_needed(record)


def help_needed(record: Record) -> str:
    """Say how many wrong tries and hints a question has taken."""
    tries, hints = len(record.mistakes), record.hints
    counts = [
        (tries, ngettext("{count} wrong try", "{count} wrong tries", tries)),
        (hints, ngettext("{count} hint", "{count} hints", hints)),
    ]
    return ", ".join(text.format(count=count) for count, text in counts if count)
