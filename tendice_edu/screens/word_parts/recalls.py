"""A round of 10 Dice, as each player's record and as a row of `results`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from tendice_edu.games.ten_dice.rounds import Guessed, Round, Standing
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.learners.store.records import Ending, Occasion, Recall, result_of

_NO_GUESS = "–"


def record_round(
    sheet: Scoresheet,
    seen: Standing,
    number: int,
    looked_up: Collection[str],
    seconds: float | None,
    help_for: Callable[[int, Round], Sequence[str]],
) -> None:
    """Record a round as far as it has got, for the learners who had its idea or a guess at it."""
    played = seen.rounds[number]
    sheet.catch_up()
    for seat in sheet.learners:
        tries = [one for one in played.tries if seat in one.by]
        has_idea = seat == played.ideafier and not played.by_bot
        is_first_to_guess = not played.tries and seat in seen.people_among(seen.guessers_at(played, 0))
        if not (tries or has_idea or is_first_to_guess or sheet.latest(seat, number)):
            continue
        earlier = sheet.latest(seat, number)
        if isinstance(earlier, Recall) and earlier.ending is not Ending.OPEN:
            sheet.keep(seat, number, replace(earlier, solution=played.idea or ""))
            continue
        unknown = {*looked_up, *dict(earlier.items if isinstance(earlier, Recall) else ())}
        helps = [*(earlier.help if isinstance(earlier, Recall) else ()), *help_for(seat, played)]
        recall = _recall(
            sheet.occasion(seat, number, seconds), seen, played, None if has_idea else tries, unknown, helps
        )
        if recall.ending is not Ending.OPEN or recall.mistakes or recall.hints or recall.help:
            sheet.keep(seat, number, recall)


def _recall(
    occasion: Occasion,
    seen: Standing,
    played: Round,
    tries: Sequence[Guessed] | None,
    looked_up: Collection[str],
    helps: Sequence[str] = (),
) -> Recall:
    """`tries` are a guesser's own. The ideafier has none, and is right if anybody guessed."""
    got = any(one.right is not None for one in (played.tries if tries is None else tries))
    wrong = [", ".join(one.texts) or _NO_GUESS for one in tries or () if one.right is None]
    # An idea that the computer did not know, or that the bell cut short, says nothing of its words.
    is_judged = played.result in ("guessed", "stolen", "missed") and tries != []
    words = [entry.word for entry in played.words]
    unknown = [word for word in words if word in looked_up]
    return recall_of(
        occasion,
        seen.rules.words.language,
        " + ".join(words),
        played.idea or "",
        ((word, got and word not in unknown) for word in (words if is_judged else unknown)),
        Ending.of(is_judged, got),
        wrong,
        len(unknown) + (0 if tries is None else len(played.hints)),
        helps,
    )


def rows(seen: Standing, names: Sequence[str]) -> Iterator[dict[str, object]]:
    """Yield a row for each round that has ended, as the whole table played it."""
    for number, played in enumerate(seen.rounds, 1):
        if played.result:
            row = result_of(_recall(Occasion("", ""), seen, played, played.tries, ()))
            yield {"learner": names[played.ideafier], "round": number, "result": played.result} | row
