"""Sharing pupils out among tables."""

from collections.abc import Callable, Iterable, Sequence
from statistics import mean, median

from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.chance import Chance
from tendice_edu.learners.classroom import Member
from tendice_edu.learners.coach.mastery import mastery_of
from tendice_edu.learners.game_tables.games import TableGame
from tendice_edu.learners.groups import Group
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Outcome, Recall

Seated = list[list[Member]]

_RECENT_WORDS = 30


def number_level(learner: Learner) -> float | None:
    ratings = mastery_of(learner.journal).ratings
    return ratings.mean(OPERATIONS) if ratings.total else None


def word_level(learner: Learner) -> float | None:
    """Return the share of their latest questions on words that were right with no help."""
    outcomes = [
        one.outcome is Outcome.UNAIDED
        for one in learner.journal.records
        if isinstance(one, Recall) and one.topic != "facts" and one.outcome is not Outcome.OPEN
    ]
    return mean(outcomes[-_RECENT_WORDS:]) if outcomes else None


class Deal:
    """Tables are as near to `size` as they can be, and differ by one pupil at most."""

    def __init__(self, game: TableGame, size: int, chance: Chance) -> None:
        self._game, self._size, self._chance = game, size, chance

    def _table_count(self, pupils: int) -> int:
        count = -(-pupils // self._size)
        # A larger table is better than a child alone, or than a game that needs a bot.
        while pupils < count * max(2, self._game.fewest) and pupils <= (count - 1) * self._game.most:
            count -= 1
        return count

    def _in_runs(self, pupils: Sequence[Member]) -> Seated:
        total, count = len(pupils), self._table_count(len(pupils)) if pupils else 0
        return [list(pupils[total * at // count : total * (at + 1) // count]) for at in range(count)]

    def at_random(self, pupils: Iterable[Member]) -> Seated:
        return self._in_runs(self._chance.shuffled(pupils))

    def by_groups(self, pupils: Sequence[Member], groups: Iterable[Group]) -> Seated:
        """A group stays whole if it fits a table. A pupil in two goes with the first. The rest mix."""
        seated: Seated = []
        for group in groups:
            together = [pupil for pupil in pupils if pupil.key in group.pupils]
            pupils = [pupil for pupil in pupils if pupil not in together]
            seated += [together] if 0 < len(together) <= self._game.most else self.at_random(together)
        return seated + self.at_random(pupils)

    def by_level(
        self, pupils: Sequence[Member], level: Callable[[Member], float | None], *, mixed: bool
    ) -> Seated:
        """A pupil with no level yet counts as middling. Neither a table's number nor a seat shows a rank."""
        known = {pupil: found for pupil in pupils if (found := level(pupil)) is not None}
        middle = median(known.values() or [0])
        ranked = sorted(self._chance.shuffled(pupils), key=lambda pupil: -known.get(pupil, middle))
        seated = _to_and_fro(ranked, self._table_count(len(ranked))) if mixed else self._in_runs(ranked)
        return self._chance.shuffled(map(self._in_fair_teams, seated))

    def _in_fair_teams(self, ranked: list[Member]) -> list[Member]:
        teams = _to_and_fro(ranked, len(self._game.teams(len(ranked))))
        return [one for team in sorted(teams, key=len, reverse=True) for one in self._chance.shuffled(team)]


def _to_and_fro(ranked: Sequence[Member], count: int) -> Seated:
    """Deal along the piles and back again, so that no pile always has the first pick."""
    piles: Seated = [[] for _pile in range(count)]
    for rank, pupil in enumerate(ranked):
        lap, place = divmod(rank, count)
        piles[~place if lap % 2 else place].append(pupil)
    return piles
