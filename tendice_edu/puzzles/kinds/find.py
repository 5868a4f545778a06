"""Find a removal. At least one exists, and any is accepted."""

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.explanations.hints import Hint, nudge, towards
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.locales import N_, _
from tendice_edu.puzzles.kinds import proofs
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import Draft, Drafter, Shape, makes_pair
from tendice_edu.puzzles.kinds.kind import Kind, no_removal
from tendice_edu.puzzles.kinds.work import hunt, near_misses, scan

_SHORTEST_CONSIDERED = 6


class Find(Kind):
    name = "find"
    heading = N_("Find the dice")
    asks_facts = True
    any_answer_will_do = True
    instruction = N_("Circle dice that make the goal on the card. Then write your number sentence.")
    in_practice = (0, 3)
    thresholds = ((33, 58, 95, 140), (33, 58, 82, 101), (33, 55, 78, 94))
    shapes = (
        Shape(dice=(3, 4), length=(2, 2), highest=20),
        Shape(dice=(5, 6), length=(2, 3), highest=60),
        Shape(dice=(6, 7), length=(3, 3), highest=120),
        Shape(dice=(8, 9), length=(3, 5), highest=360),
        Shape(dice=(9, 11), length=(5, 6), highest=1500),
        Shape(dice=(11, 12), length=(6, 7), highest=3000),
    )

    def question(self, puzzle: PuzzleData) -> str:
        return _("Find two or more dice that make the goal.")

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        answers = tuple(Answer(0, dice) for dice in find_removals(pool, *cards[0]))
        if not answers:
            raise no_removal(cards[0])
        return answers

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        # A long answer is no use if a pair does as well.
        for _try in range(5):
            card, dice = drafter.plant(shape)
            no_pair = len(dice) > 2 and not any(makes_pair(card, dice[n], dice[:n]) for n in range(len(dice)))
            if no_pair or shape.length[0] == 2:
                break
        return Draft(drafter.hide(card, dice, shape, no_pair=no_pair), (card,))

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        return scan(pool) + _easiest(pool, cards[0], answers)

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        card, [answer] = puzzle.cards[0], self.in_teaching_order(puzzle)
        setting = self.setting(puzzle, answer)
        return [nudge(card, answer.dice, known, setting), *towards(card, answer.dice, known, setting)]

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        """A search that starts from a big die names the bigger ones that were tried in vain."""
        pool, card = pool_of(puzzle.dice), puzzle.cards[0]
        bigger = [die for die in pool if die > answer.dice[0]]
        starts_big = card.operation is DIVIDE or (card.operation is SUBTRACT and len(answer.dice) > 2)
        if not starts_big or card.goal <= 1 or any(other.dice[0] in bigger for other in puzzle.answer):
            return Setting(pool)
        return proofs.after_trying(Setting(pool), card, bigger)

    def in_teaching_order(self, puzzle: PuzzleData) -> Answers:
        """Return the one short answer that the hints' own plan would find first."""
        pool, card = pool_of(puzzle.dice), puzzle.cards[0]
        fewest = min(len(answer.dice) for answer in puzzle.answer)
        shortest = [answer for answer in puzzle.answer if len(answer.dice) == fewest]
        if card.operation in (ADD, SUBTRACT) and fewest > 2:
            return (max(shortest),)
        if card.operation in (MULTIPLY, DIVIDE):
            shortest = [answer for answer in shortest if 1 not in answer.dice] or shortest
        return (min(shortest[:_SHORTEST_CONSIDERED], key=lambda answer: hunt(pool, card, answer.dice, 0)),)


def _easiest(pool: Dice, card: Card, answers: Answers) -> int:
    misses = near_misses(pool, card)
    shortest = sorted(answers, key=lambda answer: len(answer.dice))[:_SHORTEST_CONSIDERED]
    return min(hunt(pool, card, answer.dice, misses) for answer in shortest)
