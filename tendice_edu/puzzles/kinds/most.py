"""Remove as many dice as you can. Exactly one removal is the largest; from level 2 a smaller one exists."""

from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import DIVIDE, SUBTRACT, Card, Dice
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.explanations.hints import Hint, hints
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.locales import N_, _, ngettext
from tendice_edu.puzzles.kinds import proofs
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import Draft, Drafter, Shape
from tendice_edu.puzzles.kinds.kind import Kind, Objection, Unfit, no_removal
from tendice_edu.puzzles.kinds.work import hunt, near_misses, scan, sums


class Most(Kind):
    name = "most"
    heading = N_("Most dice")
    # Only from level 2 is there a smaller removal to pass over.
    example_level = 2
    instruction = N_(
        "Make the goal with as many dice as you can. Circle them, then write your number sentence."
    )
    in_practice = (0.8, 2)
    thresholds = ((52, 100, 165, 260), (52, 95, 145, 205), (52, 85, 118, 150))
    shapes = (
        Shape(dice=(3, 4), length=(2, 3), highest=20),
        Shape(dice=(5, 6), length=(3, 3), highest=48),
        Shape(dice=(6, 8), length=(3, 4), highest=120),
        Shape(dice=(8, 9), length=(4, 5), highest=360),
        Shape(dice=(10, 11), length=(5, 7), highest=1000),
        Shape(dice=(11, 12), length=(6, 8), highest=2000),
    )

    def question(self, puzzle: PuzzleData) -> str:
        return _("Make the goal with as many dice as you can.")

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        best = find_removals(pool, *cards[0], most=2)
        if not best:
            raise no_removal(cards[0])
        require_one_largest(cards[0], best)
        if level > 1 and len(best) == 1:
            raise Unfit(
                lambda: _(
                    "{removal} is the only removal, but from level 2 there must be a smaller one too. "
                    "Add a die, or leave out the level."
                ).format(removal=written(cards[0], best[0]))
            )
        return (Answer(0, best[0]),)

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        card, dice = drafter.plant(shape)
        if 2 < len(dice) < shape.dice[1] - 1 and drafter.chance.below(2):
            dice = drafter.with_another_way(card, dice, len(dice) - 1)
        return Draft(drafter.hide(card, dice, shape, spare=len(dice) < shape.dice[1]), (card,))

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        [card], [(_place, dice)] = cards, answers
        smaller = find_removals(pool, *card, most=4)[1:]
        distractions = sum(sums(card.operation, other) for other in smaller)
        return scan(pool) + hunt(pool, card, dice, near_misses(pool, card)) + distractions

    def objection(self, puzzle: PuzzleData, found: Answers, removal: Answer) -> Objection | None:
        return None if removal in puzzle.answer else not_most(puzzle, removal)

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        return hints(puzzle.cards[0], puzzle.answer[0].dice, known, pool_of(puzzle.dice))

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        pool = pool_of(puzzle.dice)
        follows_a_table = puzzle.cards[0].operation in (SUBTRACT, DIVIDE) and answer.dice != pool
        return from_its_start(pool, answer) if follows_a_table else Setting(pool, "most")

    def summary(self, puzzle: PuzzleData) -> str:
        count = len(puzzle.answer[0].dice)
        return ngettext("The most is {count} die.", "The most is {count} dice.", count).format(count=count)

    def reasons(self, puzzle: PuzzleData) -> proofs.Reasons:
        pool, card, dice = pool_of(puzzle.dice), puzzle.cards[0], puzzle.answer[0].dice
        heading = _("Why that is the most")
        if dice == pool:
            return proofs.Reasons(heading, _("That uses all the dice."))
        if why := proofs.too_many(pool, card, len(dice) + 1):
            said = [_("There is no room for one more die."), *proofs.one_one(pool, card), why]
            return proofs.Reasons(heading, " ".join(said))
        # Which die to start from is the first thing to settle.
        come_first = card.operation in (SUBTRACT, DIVIDE)
        heading = _("Which die comes first?") if come_first else heading
        return proofs.by_biggest_die(heading, pool, card, counting=True)._replace(come_first=come_first)


def from_its_start(pool: Dice, answer: Answer) -> Setting:
    """Follow a table of tries, which has settled the first die."""
    lead = _("The longest way starts from {die}. Here is how to find it.").format(die=answer.dice[0])
    return Setting(pool, "most", lead=lead, is_planned=True)


def require_one_largest(card: Card, best: list[Dice]) -> None:
    """Refuse a tie between a card's two best removals."""
    if len(best) > 1 and len(best[0]) == len(best[1]):
        raise Unfit(
            lambda: _(
                "{first} and {second} use the same number of dice. One way must use more dice than any "
                "other. Change a die or the goal."
            ).format(first=written(card, best[0]), second=written(card, best[1]))
        )


def not_most(puzzle: PuzzleData, removal: Answer) -> Objection:
    message = _("{removal} works, but there is a bigger one. Can you use more dice?")
    return Objection("not_most", message.format(removal=written(puzzle.cards[removal.card], removal.dice)))
