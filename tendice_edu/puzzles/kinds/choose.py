"""Which card removes the most? One card beats the others, with exactly one largest removal."""

from itertools import islice

from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import Dice
from tendice_edu.arithmetic.solver import search
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles import proofs
from tendice_edu.puzzles.drafting import Draft, Drafter, Shape
from tendice_edu.puzzles.kinds.kind import Kind, Objection, Unfit, require_different
from tendice_edu.puzzles.kinds.most import not_most, require_one_largest
from tendice_edu.puzzles.nudges import towards_most
from tendice_edu.puzzles.puzzle import Answer, Answers, Cards, Puzzle, pool_of
from tendice_edu.puzzles.work import hunt, near_misses, scan


class Choose(Kind):
    name = "choose"
    several_cards = True
    shapes = (
        Shape(dice=(4, 4), length=(2, 3), highest=20, cards=(2, 2)),
        Shape(dice=(5, 6), length=(3, 3), highest=48, cards=(2, 2)),
        Shape(dice=(6, 7), length=(3, 4), highest=100, cards=(3, 3)),
        Shape(dice=(8, 9), length=(4, 5), highest=200, cards=(3, 3)),
        Shape(dice=(9, 10), length=(4, 6), highest=500, cards=(4, 4)),
        Shape(dice=(10, 11), length=(5, 7), highest=1000, cards=(4, 4)),
    )

    def title(self) -> str:
        return _("Best card")

    def instruction(self) -> str:
        return _("Which card can remove the most dice? Find the card and its dice.")

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        require_different(cards)
        sizes = [len(next(search(pool, *card), ())) for card in cards]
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
        best = list(islice(search(pool, *cards[winner]), 2))
        require_one_largest(cards[winner], best)
        return (Answer(winner, best[0]),)

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        [(card, dice)] = drafter.plant(shape._replace(cards=(1, 1)))
        pool = drafter.hide(card, dice, shape)
        return Draft(pool, drafter.with_rivals(card, len(dice), pool, shape))

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        points = scan(pool) * len(cards)
        for place, card in enumerate(cards):
            if dice := next(search(pool, *card), None):
                points += hunt(pool, card, dice, near_misses(pool, card) if place == answers[0].card else 0)
        return points

    def objection(self, puzzle: Puzzle, found: Answers, removal: Answer) -> Objection | None:
        if removal in puzzle.answer:
            return None
        if removal.card == puzzle.answer[0].card:
            return not_most(puzzle, removal)
        message = _("{removal} works, but there is a bigger one with another card.")
        return Objection(
            "wrong_card", message.format(removal=written(puzzle.cards[removal.card], removal.dice))
        )

    def hints(self, puzzle: Puzzle, found: Answers) -> list[str]:
        [(place, dice)] = puzzle.answer
        card = puzzle.cards[place]
        _nudge, size, die = towards_most(pool_of(puzzle.dice), card, dice)
        return [
            _("Take the cards one at a time. For each, count the most dice that it can remove."),
            size,
            _("Look at the card “{card}”.").format(card=card_text(card)),
            die,
        ]

    def summary(self, puzzle: Puzzle) -> str:
        [(place, dice)] = puzzle.answer
        return ngettext(
            "“{card}” wins, with {count} die.", "“{card}” wins, with {count} dice.", len(dice)
        ).format(card=card_text(puzzle.cards[place]), count=len(dice))

    def reasons(self, puzzle: Puzzle) -> list[str]:
        pool, winner = pool_of(puzzle.dice), puzzle.answer[0].card
        lines = []
        for place in sorted(range(len(puzzle.cards)), key=lambda place: place == winner):
            card = puzzle.cards[place]
            if best := next(search(pool, *card), None):
                opening = ngettext(
                    "“{card}” removes at most {count} die: {removal}.",
                    "“{card}” removes at most {count} dice: {removal}.",
                    len(best),
                ).format(card=card_text(card), count=len(best), removal=written(card, best))
                lines.append(" ".join([opening, *proofs.no_larger(pool, card, len(best))]))
            else:
                lines.append(_("No dice fit the card “{card}”.").format(card=card_text(card)))
        return lines
