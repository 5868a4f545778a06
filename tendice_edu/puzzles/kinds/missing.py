"""All the dice reach the goal, and one is hidden. Exactly one face works."""

from collections.abc import Hashable

from tendice_edu.arithmetic.operations import DIVIDE, SUBTRACT, Dice, descending, value
from tendice_edu.explanations.explanation import Explanation, hidden_explained
from tendice_edu.explanations.hints import Hint, towards_face
from tendice_edu.explanations.steps import Known
from tendice_edu.locales import N_, _
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import Draft, Drafter, Shape, completing_faces
from tendice_edu.puzzles.kinds.kind import Kind, Unfit
from tendice_edu.puzzles.kinds.work import scan, sums


class Missing(Kind):
    name = "missing"
    heading = N_("Hidden die")
    hides_a_die = True
    asks_facts = True
    instruction = N_(
        "All the dice together make the goal. Fill in the hidden die, then write your number sentence."
    )
    in_practice = (0, 2)
    thresholds = ((32, 54, 82, 135), (34, 54, 76, 100), (32, 45, 58, 65))
    shapes = (
        Shape(dice=(2, 2), length=(2, 2), highest=20),
        Shape(dice=(3, 3), length=(2, 3), highest=60),
        Shape(dice=(4, 4), length=(3, 4), highest=144),
        Shape(dice=(5, 6), length=(4, 6), highest=400),
        Shape(dice=(7, 9), length=(6, 9), highest=1500),
        Shape(dice=(9, 11), length=(8, 11), highest=4000),
    )

    def question(self, puzzle: PuzzleData) -> str:
        operation = puzzle.cards[0].operation
        if operation in (SUBTRACT, DIVIDE):
            text = _(
                "All the dice make the goal. You may have to start from the hidden die. What does it show?"
            )
        else:
            text = _("All these dice together make the goal. What does the hidden die show?")
        # Where a second 1 would make the goal too, the rule against it must be known.
        seen = tuple(die for die in pool_of(puzzle.dice) if die > 1)
        if operation is DIVIDE and 1 in puzzle.dice and seen and value(DIVIDE, seen) == puzzle.cards[0].goal:
            text += " " + _("Only one 1 may be used.")
        return text

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        working = [face for face in completing_faces(pool, cards[0]) if face in faces]
        if not working:
            raise Unfit(lambda: _("No face of the hidden die makes the goal. Change a die or the goal."))
        if len(working) > 1:
            raise Unfit(
                lambda: _(
                    "The hidden die could show {first} or {second}, but only one number may work. "
                    "Change a die or the goal."
                ).format(first=working[0], second=working[1])
            )
        return (Answer(0, descending((*pool, *working))),)

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        card, dice = drafter.plant(shape)
        hidden = drafter.chance.below(len(dice))
        return Draft(dice[:hidden] + dice[hidden + 1 :], (card,))

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        operation, dice = cards[0].operation, answers[0].dice
        # Working back to the start of a subtraction or a division is the harder question for children.
        backwards = operation in (SUBTRACT, DIVIDE) and dice[0] > pool[0]
        return scan(dice) + sums(operation, dice) * (4 if backwards else 3)

    def tricks(self, puzzle: PuzzleData) -> list[Hashable]:
        return [f"guess {hidden_face(puzzle)}"] * 2

    def note(self, puzzle: PuzzleData) -> str:
        # Only one face works, but a number that is not a face may work too.
        low, high = puzzle.faces[0], puzzle.faces[-1]
        for other in completing_faces(pool_of(puzzle.dice), puzzle.cards[0]):
            if low < other < high and other not in puzzle.faces:
                return _("Dice from {low} to {high}, but no {other}").format(low=low, high=high, other=other)
        return _("Dice from {low} to {high}").format(low=low, high=high)

    def explanation(self, puzzle: PuzzleData, answer: Answer, known: Known = ()) -> Explanation:
        return hidden_explained(pool_of(puzzle.dice), puzzle.cards[0], hidden_face(puzzle), known)

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        return towards_face(pool_of(puzzle.dice), puzzle.cards[0], hidden_face(puzzle), known)

    def summary(self, puzzle: PuzzleData) -> str:
        return _("The hidden die shows {face}.").format(face=hidden_face(puzzle))


def hidden_face(puzzle: PuzzleData) -> int:
    return sum(puzzle.answer[0].dice) - sum(pool_of(puzzle.dice))
