"""Find every removal. There are 2 to 6."""

from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, Dice
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.explanations.hints import Hint, towards
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.locales import N_, _, ngettext
from tendice_edu.puzzles.kinds import proofs
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import Draft, Drafter, Shape
from tendice_edu.puzzles.kinds.kind import Kind, Objection, Unfit, no_removal
from tendice_edu.puzzles.kinds.work import hunt, near_misses, scan

MOST_REMOVALS = 6


class Every(Kind):
    name = "every"
    heading = N_("Every way")
    needs_every_answer = True
    asks_facts = True
    instruction = N_("Write every way to make the goal. You can use a die again in another way.")
    in_practice = (1.3, 1.5)
    thresholds = ((58, 100, 200, 400), (58, 100, 180, 290), (58, 100, 165, 245))
    shapes = (
        Shape(dice=(4, 4), length=(2, 2), highest=40),
        Shape(dice=(5, 5), length=(2, 3), highest=48),
        Shape(dice=(6, 7), length=(2, 3), highest=100),
        Shape(dice=(7, 9), length=(3, 4), highest=200),
        Shape(dice=(9, 10), length=(4, 5), highest=720),
        Shape(dice=(10, 12), length=(4, 5), highest=1500),
    )

    def question(self, puzzle: PuzzleData) -> str:
        count = len(puzzle.answer)
        if not count:
            return _("Find every way to make the goal.")
        if count == 2:
            return _("Find both ways to make the goal.")
        return ngettext(
            "Find the {count} way to make the goal.", "Find all {count} ways to make the goal.", count
        ).format(count=count)

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        found = find_removals(pool, *cards[0], most=MOST_REMOVALS + 1)
        if not found:
            raise no_removal(cards[0])
        if len(found) == 1:
            raise Unfit(
                lambda: _("{removal} is the only way, and this puzzle needs 2 to 6. Add a die.").format(
                    removal=written(cards[0], found[0])
                )
            )
        if len(found) > MOST_REMOVALS:
            raise Unfit(
                lambda: _("There are more than 6 ways, and this puzzle needs 2 to 6. Take a die away.")
            )
        return tuple(Answer(0, dice) for dice in found)

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        card, dice = drafter.plant(shape)
        return Draft(
            drafter.hide(card, drafter.with_another_way(card, dice, len(dice)), shape, spare=0), (card,)
        )

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        misses = near_misses(pool, cards[0])
        return scan(pool) + sum(hunt(pool, cards[0], dice, misses) for _place, dice in answers)

    def note(self, puzzle: PuzzleData) -> str:
        return ngettext("{count} way", "{count} ways", len(puzzle.answer)).format(count=len(puzzle.answer))

    def objection(self, puzzle: PuzzleData, found: Answers, removal: Answer) -> Objection | None:
        if removal not in found:
            return None
        message = _(
            "You have found {removal} already. Dice that show the same numbers count as the same way."
        )
        return Objection("repeat", message.format(removal=written(puzzle.cards[0], removal.dice)))

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        answer = next(answer for answer in self.in_teaching_order(puzzle) if answer not in found)
        first = _("Work in order, from big dice to small. For each one, ask what the other dice must make.")
        if 1 in puzzle.dice and puzzle.cards[0].operation in (MULTIPLY, DIVIDE):
            first += " " + _("A 1 changes nothing, so it can give you more ways.")
            first = " ".join([first, *proofs.one_one(pool_of(puzzle.dice), puzzle.cards[0])])
        setting, refused = self.setting(puzzle, answer), (other.dice for other in found)
        return [Hint(first), *towards(puzzle.cards[0], answer.dice, known, setting, refused)]

    def in_teaching_order(self, puzzle: PuzzleData) -> Answers:
        return tuple(sorted(puzzle.answer, key=lambda answer: [-die for die in answer.dice]))

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        pool, ways = pool_of(puzzle.dice), [other.dice for other in self.in_teaching_order(puzzle)]
        earlier = tuple(ways[: ways.index(answer.dice)])
        passed = [die for die in pool if answer.dice[0] < die < (earlier[-1][0] if earlier else pool[0] + 1)]
        lead = "" if earlier else _("Go through the dice from big to small.")
        setting = Setting(pool, "biggest first", earlier, lead, is_planned=bool(earlier))
        return proofs.after_trying(setting, puzzle.cards[0], passed)

    def summary(self, puzzle: PuzzleData) -> str:
        count = len(puzzle.answer)
        return ngettext("There is {count} way in all.", "There are {count} ways in all.", count).format(
            count=count
        )

    def reasons(self, puzzle: PuzzleData) -> proofs.Reasons:
        return proofs.by_biggest_die(_("Why there are no more ways"), pool_of(puzzle.dice), puzzle.cards[0])
