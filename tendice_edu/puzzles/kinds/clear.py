"""Use each card once to empty the pool. There is exactly one way, and the cards differ."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import (
    ADD,
    DIVIDE,
    MULTIPLY,
    SUBTRACT,
    Card,
    Dice,
    descending,
    is_removal,
)
from tendice_edu.arithmetic.solver import best_dice, find_removals
from tendice_edu.explanations.hints import Hint, nudge, towards
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.locales import N_, _, listing
from tendice_edu.puzzles.kinds import proofs
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of, without
from tendice_edu.puzzles.kinds.drafter import DeadEnd, Draft, Drafter, Shape
from tendice_edu.puzzles.kinds.kind import Kind, Objection, Unfit, no_removal, require_different
from tendice_edu.puzzles.kinds.work import hunt, scan, sums

_MOST_FALSE_STARTS = 3
_SCARCEST_FIRST = (MULTIPLY, DIVIDE, SUBTRACT, ADD)
_MOST_RULED_OUT = 3


class Clear(Kind):
    name = "clear"
    heading = N_("Clear the pool")
    several_cards = True
    needs_every_answer = True
    uses_up_dice = True
    instruction = N_(
        "Use every die once, so that each card makes its goal. Write a number sentence for each card."
    )
    in_practice = (1.8, 1.5)
    thresholds = ((52, 95, 175, 280), (52, 95, 160, 220), (50, 90, 140, 190))
    shapes = (
        Shape(dice=(4, 4), length=(2, 2), highest=20, cards=(2, 2)),
        Shape(dice=(4, 6), length=(2, 3), highest=48, cards=(2, 2)),
        Shape(dice=(6, 7), length=(2, 3), highest=60, cards=(3, 3)),
        Shape(dice=(7, 9), length=(2, 3), highest=100, cards=(3, 4)),
        Shape(dice=(9, 10), length=(2, 4), highest=150, cards=(4, 4)),
        Shape(dice=(10, 11), length=(2, 4), highest=240, cards=(4, 4)),
    )

    def question(self, puzzle: PuzzleData) -> str:
        return _("Use each card once, so that no dice are left.")

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        require_different(cards)
        ways = _two_ways(pool, cards)
        if len(ways) == 1:
            return tuple(Answer(place, dice) for place, dice in enumerate(ways[0]))
        if ways:
            raise Unfit(
                lambda: _(
                    "The pool can be emptied with {first}, and also with {second}. "
                    "There must be exactly one way, so change a die or a goal."
                ).format(first=_written_way(cards, ways[0]), second=_written_way(cards, ways[1]))
            )
        for card in cards:
            if not best_dice(pool, *card):
                raise no_removal(card)
        raise Unfit(lambda: _("These cards cannot empty the pool. Change a die or a goal."))

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        """Add one card at a time. A pool that can be emptied in two ways stays so, whatever is added."""
        count = drafter.chance.between(*shape.cards)
        first, pool = drafter.plant(
            shape._replace(length=(2, min(shape.length[1], shape.dice[1] - 2 * count + 2)))
        )
        cards: Cards = (first,)
        for _try in range(3 * count):
            room = shape.dice[1] - len(pool) - 2 * (count - len(cards) - 1)
            card, dice = drafter.plant_beside(cards, shape, room)
            if card in cards:
                continue
            larger = Draft(descending(pool + dice), (*cards, card))
            if count > 2:
                drafter.effort += len(larger.pool) * len(larger.cards)
                if _two_ways(*larger)[1:]:
                    continue
            pool, cards = larger
            if len(cards) == count:
                return larger
        raise DeadEnd

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        points = scan(pool)
        for place, dice in answers:
            card = cards[place]
            others = (other for other in find_removals(pool, *card) if other != dice)
            false_starts = sum(sums(card.operation, other) for other in islice(others, _MOST_FALSE_STARTS))
            points += hunt(pool, card, dice, 0) + false_starts
        return points

    def objection(self, puzzle: PuzzleData, found: Answers, removal: Answer) -> Objection | None:
        if removal in puzzle.answer:
            return None
        pool, waiting = _left(puzzle, (*found, removal))
        tried = written(puzzle.cards[removal.card], removal.dice)
        if stuck := next((card for card in waiting if not best_dice(pool, *card)), None):
            message = _("{removal} works, but then no dice are left that fit “{card}”. Try other dice.")
            return Objection("dice_left", message.format(removal=tried, card=card_text(stuck)))
        message = _("{removal} works, but then the pool cannot be emptied. Try other dice.")
        return Objection("dice_left", message.format(removal=tried))

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        pool, waiting = _left(puzzle, found)
        place, dice = _most_forced(puzzle, found)
        card = puzzle.cards[place]
        counts = [len(find_removals(pool, *other)) for other in waiting]
        if len(waiting) == 1:
            first = _("This is the last card, so it must use all the dice that are left.")
        elif max(counts) == 1:
            first = _("Take one card at a time. Start with “{card}”.").format(card=card_text(card))
            first += " " + nudge(card, dice, known, Setting(pool))
        elif min(counts) == 1:
            first = _("Look for a card that has only one way to make its goal. Do that one first.")
        elif _needs_it(puzzle, found, Answer(place, dice)):
            first = _("Every die must go. Look for a die that only one card can take.")
        else:
            first = _("Look for a card that has few ways. Try each, and see which dice it leaves.")
        refused = (way for way in find_removals(pool, *card) if way != dice)
        picture, last = towards(card, dice, known, Setting(pool), refused)
        return [Hint(first), picture.after(_("Try the card “{card}”.").format(card=card_text(card))), last]

    def in_teaching_order(self, puzzle: PuzzleData) -> Answers:
        found: Answers = ()
        while len(found) < len(puzzle.cards):
            found += (_most_forced(puzzle, found),)
        return found

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        order = self.in_teaching_order(puzzle)
        found, card = order[: order.index(answer)], puzzle.cards[answer.card]
        pool, waiting = _left(puzzle, found)
        divided = tuple(dice for place, dice in found if puzzle.cards[place].operation is DIVIDE)
        if len(waiting) == 1:
            lead = _("That leaves {dice} for “{card}”. Check that they make {goal}.")
            lead = lead.format(dice=listing(pool), card=card_text(card), goal=card.goal)
            return Setting(pool, "given", lead=lead, divided=divided)
        lines = [_("That leaves {dice}.").format(dice=listing(pool))] if found else []
        others = [Answer(answer.card, way) for way in find_removals(pool, *card) if way != answer.dice]
        if not others and len(find_removals(pool_of(puzzle.dice), *card)) == 1 and found:
            lines.append(_("Next, do “{card}”.").format(card=card_text(card)))
        elif not others and found:
            lines.append(_("With these, “{card}” has only one way.").format(card=card_text(card)))
        elif not others:
            line = _("Start with “{card}”, which has only one way. Here is how to find it.")
            lines.append(line.format(card=card_text(card)))
        elif die := _needs_it(puzzle, found, answer):
            line = _("The {die} must go too, and just one way uses it. That way is for “{card}”.")
            lines += [_("No card has just one way."), line.format(die=die, card=card_text(card))]
        else:
            line = _("No card has just one way. “{card}” has {count} ways.")
            lines.append(line.format(card=card_text(card), count=len(others) + 1))
            lines += [_ruled_out(puzzle, found, other) for other in others[:_MOST_RULED_OUT]]
            lines.append(_("So try another way."))
        return Setting(pool, lead=" ".join(lines), divided=divided)

    def summary(self, puzzle: PuzzleData) -> str:
        return _("There is one way to empty the pool.")

    def reasons(self, puzzle: PuzzleData) -> proofs.Reasons:
        pool = pool_of(puzzle.dice)
        ways = {card: sorted(find_removals(pool, *card), key=len) for card in puzzle.cards}
        rows = [[card_text(card), proofs.ways_cell(card, ways[card])] for card in puzzle.cards]
        before = _("List the ways to make each card. A card with only one way must take those dice.")
        table = [[_("Card"), _("Ways")], *rows]
        after = _("Here every card has just one way, so any order will do.")
        after *= all(len(own) == 1 for own in ways.values())
        return proofs.Reasons(_("Which card comes first?"), before, table, after, come_first=True)


def _ruled_out(puzzle: PuzzleData, found: Answers, false_start: Answer) -> str:
    pool, waiting = _left(puzzle, (*found, false_start))
    ways = {card: find_removals(pool, *card) for card in waiting}
    stuck = next((card for card in waiting if not ways[card]), None)
    unwanted = set(pool) - {die for removals in ways.values() for dice in removals for die in dice}
    if stuck:
        text = _("You could take {way}, but then {dice} would give no way for “{card}”.")
    elif unwanted and waiting[1:]:
        text = _("You could take {way}, but then no card can take the {die}.")
    elif pool.count(1) > len(waiting) and all(card.operation in (MULTIPLY, DIVIDE) for card in waiting):
        text = _("You could take {way}, but that leaves too many 1s. Each card can take only one.")
    elif len(waiting) == 1:
        text, stuck = _("You could take {way}, but “{card}” cannot use all of {dice}."), waiting[0]
    else:
        text = _("You could take {way}, but that leaves {dice}, which the other cards cannot clear.")
    way, card = written(puzzle.cards[false_start.card], false_start.dice), card_text(stuck) if stuck else ""
    return text.format(way=way, card=card, die=max(unwanted, default=0), dice=listing(pool))


@lru_cache(maxsize=4)
def _two_ways(pool: Dice, cards: Cards) -> list[tuple[Dice, ...]]:
    """Return up to two ways. The cards that tend to have the fewest removals are tried first."""
    order = tuple(sorted(cards, key=lambda card: _SCARCEST_FIRST.index(card.operation)))
    return [tuple(way[order.index(card)] for card in cards) for way in islice(_ways(pool, order, set()), 2)]


def _ways(left: Dice, cards: Cards, hopeless: set[tuple[Dice, int]]) -> Iterator[tuple[Dice, ...]]:
    """Yield each way to share all the dice among the cards."""
    later = cards[1:]
    if not later:
        if is_removal(left, cards[0]):
            yield (left,)
    elif (state := (left, len(later))) not in hopeless:
        hopeless.add(state)
        for dice in find_removals(left, *cards[0]):
            if len(left) - len(dice) >= 2 * len(later):
                for rest in _ways(without(left, dice), later, hopeless):
                    hopeless.discard(state)
                    yield (dice, *rest)


def _left(puzzle: PuzzleData, found: Answers) -> tuple[Dice, list[Card]]:
    """Return the dice and the cards that have not been used."""
    pool = without(pool_of(puzzle.dice), tuple(die for answer in found for die in answer.dice))
    used = [answer.card for answer in found]
    return pool, [card for place, card in enumerate(puzzle.cards) if place not in used]


def _most_forced(puzzle: PuzzleData, found: Answers) -> Answer:
    """Return a card's only way, or else a die's only way, or else the answer of the card with fewest ways."""
    pool, _waiting = _left(puzzle, found)

    def doubt(answer: Answer) -> tuple[bool, bool, int, int]:
        ways = len(find_removals(pool, *puzzle.cards[answer.card]))
        return ways > 1, ways > 1 and not _needs_it(puzzle, found, answer), ways, len(answer.dice)

    return min((answer for answer in puzzle.answer if answer not in found), key=doubt)


def _needs_it(puzzle: PuzzleData, found: Answers, answer: Answer) -> int:
    """Return a die that no way but this answer can remove, or 0."""
    pool, waiting = _left(puzzle, found)
    ways = [way for card in waiting for way in find_removals(pool, *card)]
    return next((die for die in answer.dice if sum(die in way for way in ways) == 1), 0)


def _written_way(cards: Cards, way: tuple[Dice, ...]) -> str:
    return listing([written(card, dice) for card, dice in zip(cards, way, strict=True)])
