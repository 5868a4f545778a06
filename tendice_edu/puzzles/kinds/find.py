"""Find a removal. At least one exists, and any is accepted."""

from tendice_edu.arithmetic.operations import DIVIDE, Card, Dice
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
        return scan(pool) + _easiest(pool, cards[0], answers)[0]

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        card, [answer] = puzzle.cards[0], self.worth_explaining(puzzle)
        setting = self.setting(puzzle, answer)
        return [nudge(card, answer.dice, known, setting), *towards(card, answer.dice, known, setting)]

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        """Few dice can start a division, so those that were tried in vain are named."""
        pool, card = pool_of(puzzle.dice), puzzle.cards[0]
        starts = {other.dice[0] for other in puzzle.answer}
        bigger = [die for die in pool if die > answer.dice[0]]
        if card.operation is not DIVIDE or card.goal == 1 or starts.intersection(bigger):
            return Setting(pool)
        return proofs.after_trying(Setting(pool), card, proofs.dead_ends(bigger, card))

    def worth_explaining(self, puzzle: PuzzleData) -> Answers:
        """Return the one answer that a person is likeliest to find."""
        return (_easiest(pool_of(puzzle.dice), puzzle.cards[0], puzzle.answer)[1],)


def _easiest(pool: Dice, card: Card, answers: Answers) -> tuple[int, Answer]:
    misses = near_misses(pool, card)
    shortest = sorted(answers, key=lambda answer: len(answer.dice))[:_SHORTEST_CONSIDERED]
    return min((hunt(pool, card, answer.dice, misses), answer) for answer in shortest)
