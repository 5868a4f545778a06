"""Which fact a learner should meet next: one that was missed, a new one, or one that is fading."""

from collections.abc import Sequence
from dataclasses import dataclass

from tendice_edu.arithmetic.facts import BONDS, FACTS, TABLE_FACTS, Fact, facts_of, is_easy
from tendice_edu.arithmetic.operations import MULTIPLY, Operation
from tendice_edu.chance import Chance
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.memory import Trace

FIRST_GAP = 4
"""No fact comes again before the fourth puzzle after it, which is when a missed one is due."""
# In one long sitting no day goes by, so this many puzzles stand for one.
_PUZZLES_A_DAY = 16
# No new fact comes while so many are tricky.
_MOST_AT_ONCE = 12
# A table is passed over for now once so many of its facts have been right, and none missed.
_ENOUGH_TO_SKIP = 3
_SMALL_PRODUCT = 40


@dataclass(frozen=True)
class Syllabus:
    """`order` holds the tables to work on, in teaching order. `now` is a timestamp."""

    mastery: Mastery
    order: Sequence[int]
    now: float
    chance: Chance

    def _facts(self, family: Operation) -> list[Fact]:
        if family is not MULTIPLY:
            return list(BONDS)
        return [fact for fact in TABLE_FACTS if fact.small in self.order or fact.large in self.order]

    def missed(self, family: Operation) -> list[Fact]:
        """Return the tricky facts that are due, the most urgent first."""
        traces = self.mastery.memory.traces
        tricky = [fact for fact in self._facts(family) if fact.key in traces and traces[fact.key].is_tricky]
        return self._due(tricky, 1)

    def coming(self, family: Operation, *, early: bool = False) -> list[Fact]:
        """Return the new facts and those to check again, best first. `early` checks some before time."""
        traces, facts = self.mastery.memory.traces, self._facts(family)
        met = [fact for fact in facts if fact.key in traces]
        sound = [fact for fact in met if not traces[fact.key].is_tricky]
        has_room = len(met) - len(sound) < _MOST_AT_ONCE
        new = [fact for fact in facts if has_room and fact.key not in traces]
        new = self._new_products(new) if family is MULTIPLY else self._new_bonds(new)
        unsure = [fact for fact in sound if not traces[fact.key].is_known]
        unproved = self._due(unsure, 1)
        fading = self._due([fact for fact in sound if traces[fact.key].is_known], 1)
        first = [*new[:2], *unproved] if self.chance.below(4) else [*unproved[:2], *fading[:1], *new]
        return list(
            dict.fromkeys(
                [*first, *new, *fading, *(self._due(unsure if has_room else sound, 0) if early else ())]
            )
        )

    def known(self, family: Operation) -> list[Fact]:
        """Return the known facts, the nearest to fading first."""
        known = self.mastery.known()
        return self._due([fact for fact in self._facts(family) if fact in known], 0)

    def easiest(self) -> list[Fact]:
        """Return every fact of the tables, due or not, the likeliest to go well first."""
        known, tricky = self.mastery.known(), set(self.mastery.tricky())
        return sorted(
            self.chance.shuffled(self._facts(MULTIPLY)),
            key=lambda one: (one not in known, not is_easy(one), one.result > _SMALL_PRODUCT, one in tricky),
        )

    def _due(self, facts: Sequence[Fact], least: float) -> list[Fact]:
        traces = self.mastery.memory.traces
        urgency = {fact.key: self._urgency(traces[fact.key]) for fact in facts}
        return [FACTS[key] for key in sorted(urgency, key=lambda key: -urgency[key]) if urgency[key] >= least]

    def _urgency(self, trace: Trace) -> float:
        """It reaches 1 when the fact is due: after the days that fsrs gives it, or after enough puzzles."""
        days = max(trace.stability, 1.0)
        puzzles = self.mastery.ratings.total - trace.place + 1
        if trace.failing:
            # What one return has not cured needs a night's sleep more than another go.
            gap = min(FIRST_GAP * trace.failing**2, 2 * _PUZZLES_A_DAY)
        elif trace.is_tricky:
            gap = _PUZZLES_A_DAY // 2
        else:
            gap = int(_PUZZLES_A_DAY * days * max(1, trace.score))
        return max(trace.days_until(self.now) / days, puzzles / gap) if puzzles >= FIRST_GAP else 0.0

    def _new_products(self, new: Sequence[Fact]) -> list[Fact]:
        """Take the tables in order, but leave the rest of one that goes well until the others are tried."""
        traces = self.mastery.memory.traces
        stages: dict[Fact, tuple[bool, int]] = {}
        for place, table in enumerate(self.order):
            own = [fact for fact in facts_of(table) if fact not in stages]
            met = [traces[fact.key] for fact in own if fact.key in traces]
            is_skipped = len(met) >= _ENOUGH_TO_SKIP and not any(trace.is_tricky for trace in met)
            stages |= dict.fromkeys(own, (is_skipped, place))
        return sorted(
            self.chance.shuffled(new), key=lambda fact: (stages[fact], is_easy(fact) is self.mastery.is_quick)
        )

    def _new_bonds(self, new: Sequence[Fact]) -> list[Fact]:
        """Within 10 comes first. Whoever is doing well goes straight on to those that cross 10."""
        shuffled = self.chance.shuffled(new)
        if self.mastery.is_quick:
            return sorted(shuffled, key=lambda fact: (is_easy(fact), not fact.large < 10 < fact.result))
        return sorted(shuffled, key=lambda fact: (fact.result - 1) // 5)
