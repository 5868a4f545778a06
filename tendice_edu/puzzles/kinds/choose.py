"""Which card removes the most? One card beats the others, with exactly one largest removal."""

from collections.abc import Hashable

from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, Operation
from tendice_edu.arithmetic.solver import best_dice, find_removals
from tendice_edu.explanations.hints import Hint, towards
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.locales import N_, _, ngettext
from tendice_edu.puzzles.kinds import proofs
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import DeadEnd, Draft, Drafter, Shape
from tendice_edu.puzzles.kinds.kind import Kind, Objection, Unfit, require_different, small_dice_tricks
from tendice_edu.puzzles.kinds.most import from_its_start, not_most, require_one_largest
from tendice_edu.puzzles.kinds.work import hunt, near_misses, scan

_MOST_WAYS_SHOWN = 3
_ANY_PLAN = N_("Take the cards one at a time. For each, count the most dice that it can remove.")
_PLANS: dict[Operation, str] = {
    ADD: N_("For each card, make its goal with as many dice as you can. Small dice let you use more."),
    SUBTRACT: N_(
        "For each card, start from a big die. Reach the goal by taking away as many dice as you can."
    ),
    MULTIPLY: N_("For each card, find dice that multiply to make its goal. Use as many as you can."),
    DIVIDE: N_("For each card, start from a big die. Reach the goal by dividing by as many dice as you can."),
}


class BestCard(Kind):
    name = "choose"
    heading = N_("Best card")
    several_cards = True
    instruction = N_(
        "Which card can remove the most dice? Circle the card and its dice, then write your number sentence."
    )
    in_practice = (1.3, 1.5)
    thresholds = ((85, 145, 255, 420), (85, 145, 250, 380), (85, 140, 210, 290))
    shapes = (
        Shape(dice=(4, 5), length=(3, 3), highest=30, cards=(2, 2)),
        Shape(dice=(5, 6), length=(3, 3), highest=48, cards=(2, 2)),
        Shape(dice=(6, 7), length=(3, 4), highest=100, cards=(3, 3)),
        Shape(dice=(8, 9), length=(4, 5), highest=200, cards=(3, 3)),
        Shape(dice=(9, 10), length=(4, 6), highest=500, cards=(4, 4)),
        Shape(dice=(10, 11), length=(5, 7), highest=1000, cards=(4, 4)),
    )

    def question(self, puzzle: PuzzleData) -> str:
        return _("Which card can remove the most dice? Find the card and its dice.")

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        require_different(cards)
        sizes = [len(best_dice(pool, *card)) for card in cards]
        most = max(sizes)
        if not most:
            raise Unfit(lambda: _("No dice fit any of the cards. Change a die or a goal."))
        winner = sizes.index(most)
        if sizes.count(most) > 1:
            raise Unfit(
                lambda: _(
                    "“{first}” and “{second}” remove the same number of dice, but one card must beat "
                    "the others. Change a die or a goal."
                ).format(
                    first=card_text(cards[winner]), second=card_text(cards[sizes.index(most, winner + 1)])
                )
            )
        best = find_removals(pool, *cards[winner], most=2)
        require_one_largest(cards[winner], best)
        return (Answer(winner, best[0]),)

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        count = drafter.chance.between(*shape.cards)
        # With one operation, the best-looking goal should win no more than its share.
        # Lures are harder to find in the larger pools that go with more cards, so more drafts ask for one.
        needs_lure = len(drafter.operations) == 1 and drafter.chance.below(4 * count - 6) > 0
        for _try in range(8):
            card, dice = drafter.plant(shape)
            pool = drafter.hide(card, dice, shape)
            sizes = [len(removal) for removal in find_removals(pool, *card, most=2)]
            drafter.effort += 2 * len(pool)
            if not sizes or sizes[1:] == sizes[:1] or sizes[0] == 2 < shape.length[0]:
                continue
            cards = [card, *_lure(drafter, pool, card, sizes[0])] if needs_lure else [card]
            if len(cards) > needs_lure:
                return _with_rivals(drafter, Draft(pool, tuple(cards)), count, sizes[0], shape.highest)
        raise DeadEnd

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        points = scan(pool) * len(cards)
        for place, card in enumerate(cards):
            if dice := best_dice(pool, *card):
                points += hunt(pool, card, dice, near_misses(pool, card) if place == answers[0].card else 0)
        return points

    def tricks(self, puzzle: PuzzleData) -> list[Hashable]:
        winner, goals = puzzle.cards[puzzle.answer[0].card], [card.goal for card in puzzle.cards]
        holds = {
            "the highest goal": winner.goal == max(goals),
            "the lowest goal": winner.goal == min(goals),
            f"the card that says {winner.operation}": len({card.operation for card in puzzle.cards}) > 1,
        }
        return [*small_dice_tricks(puzzle), *[trick for trick, works in holds.items() if works] * 2]

    def objection(self, puzzle: PuzzleData, found: Answers, removal: Answer) -> Objection | None:
        if removal in puzzle.answer:
            return None
        if removal.card == puzzle.answer[0].card:
            return not_most(puzzle, removal)
        message = _("{removal} works, but there is a bigger one with another card.")
        return Objection(
            "wrong_card", message.format(removal=written(puzzle.cards[removal.card], removal.dice))
        )

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        [(place, dice)] = puzzle.answer
        card = puzzle.cards[place]
        picture, last = towards(card, dice, known, self.setting(puzzle, puzzle.answer[0]))
        return [
            Hint(_plan(puzzle.cards)),
            picture.after(_("Try the card “{card}”.").format(card=card_text(card))),
            last,
        ]

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        pool = pool_of(puzzle.dice)
        if puzzle.cards[answer.card].operation in (SUBTRACT, DIVIDE):
            return from_its_start(pool, answer)
        return Setting(pool, "most", lead=_("Here is how to find the winning way."))

    def summary(self, puzzle: PuzzleData) -> str:
        [(place, dice)] = puzzle.answer
        return ngettext(
            "“{card}” wins, with {count} die.", "“{card}” wins, with {count} dice.", len(dice)
        ).format(card=card_text(puzzle.cards[place]), count=len(dice))

    def reasons(self, puzzle: PuzzleData) -> proofs.Reasons:
        pool, most = pool_of(puzzle.dice), len(puzzle.answer[0].dice)
        table = [[_("Card"), _("Ways, longest first"), _("Most dice")]]
        for card in puzzle.cards:
            ways = find_removals(pool, *card)
            cell = proofs.ways_cell(card, ways, _MOST_WAYS_SHOWN)
            table.append([card_text(card), cell, str(len(ways[0])) if ways else "0"])
        after = _("Only “{card}” can take {count} dice.")
        after = after.format(card=card_text(puzzle.cards[puzzle.answer[0].card]), count=most)
        rule = max(proofs.one_one(pool, card) for card in puzzle.cards)
        before = " ".join([_plan(puzzle.cards), *rule])
        return proofs.Reasons(_("Compare the cards"), before, table, after, come_first=True)


def _plan(cards: Cards) -> str:
    operations = {card.operation for card in cards}
    return _(_PLANS[operations.pop()] if len(operations) == 1 else _ANY_PLAN)


def _most(drafter: Drafter, pool: Dice, card: Card) -> int:
    drafter.effort += len(pool)
    return len(best_dice(pool, *card))


def _lure(drafter: Drafter, pool: Dice, winner: Card, most: int) -> list[Card]:
    """Return a losing card whose goal looks better than the winner's, if there is one near it."""
    operation, goal = winner
    higher = operation in (ADD, MULTIPLY)
    tempting = range(goal + 1, sum(pool) if operation is ADD else 3 * goal) if higher else range(1, goal)
    for step in range(1, 7):
        card: Card | None = Card(operation, goal + step if higher else goal - step)
        if operation is MULTIPLY or drafter.tables:
            card = drafter.card_from(pool, (), most - 1, fresh=False)
        if card and card.goal in tempting and _most(drafter, pool, card) < most:
            return [card]
    return []


def _with_rivals(drafter: Drafter, draft: Draft, count: int, most: int, highest: int) -> Draft:
    """Add cards that remove some dice, but fewer than `most`."""
    pool, cards = draft
    for turn in range(12 * count):
        if len(cards) == count:
            break
        rival = drafter.card_from(pool, cards, most - 1, fresh=turn < 3 * count)
        in_keeping = rival and rival not in cards and rival.goal <= max(highest, 2 * cards[0].goal)
        if rival and in_keeping and _most(drafter, pool, rival) < most:
            cards += (rival,)
    if len(cards) == 1:
        raise DeadEnd
    return Draft(pool, cards)
