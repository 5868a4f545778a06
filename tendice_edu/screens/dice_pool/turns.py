"""Whose card is on the screen, and the moves that the taps make. `stages` draws it."""

from collections.abc import Iterable

from tendice_edu.errors import IllegalMove
from tendice_edu.games.dice_pool.moves import Choose, Move, Place, Reroll, Sacrifice
from tendice_edu.games.dice_pool.state import Game, values
from tendice_edu.games.dice_pool.view import View
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.locales import _, listing
from tendice_edu.screens.dice_pool import attempts, outcome
from tendice_edu.screens.dice_pool.scenery import bid_text
from tendice_edu.screens.dice_pool.workings import Workings
from tendice_edu.screens.game_screen import GameScreen


class Turns(GameScreen[Game, Move, View]):
    source = "dice-pool"
    type_steps: bool

    def _players(self, seen: View) -> list[str]:
        return [player.name for player in seen.setup.players]

    def _rows(self, sheet: Scoresheet, seen: View) -> Iterable[dict[str, object]]:
        return attempts.rows(sheet, seen)

    def _opened(self) -> None:
        self.people = self.match.people
        self.secret = len(self.people) > 1 and not self.seen.setup.open_cards
        """Whether people hide their cards from each other, and so bid."""
        self.showing_turn = bool(self.seen.unseated)
        self.review: outcome.Review | None = None
        self._new_turn()

    def _new_turn(self) -> None:
        self._workings: dict[int, Workings] = {}
        self._uncovered: int | None = None
        self.giving_up = False
        self.die_to_take: int | None = None

    def _moved(self, before: View) -> None:
        seen = self.seen
        if len(seen.turns) > len(before.turns):
            attempts.close_turn(self.sheet, len(before.turns), seen.turns[len(before.turns)], self.seats)
            self.showing_turn = bool(self.seats) or not seen.outcome
            self._new_turn()
            self.ui.announce(outcome.turn_summary(seen.turns[-1], seen.setup))
        elif seen.treats != before.treats:
            self.giving_up = False
            for workings in self._workings.values():
                workings.undo_treats()
        if self.showing_turn and seen.treats_left != before.treats_left:
            self.ui.announce(" ".join(outcome.prizes(seen.turns[-1])))
        # Nobody taps a projector, so it shows a turn until the players move on.
        if not self.seats and seen.turns == before.turns:
            self.showing_turn = False
        if self._uncovered not in (self.bidder, seen.chosen):
            self._uncovered = None

    @property
    def must_sacrifice(self) -> bool:
        return self.match.allows(Sacrifice(0, self.seen.pool[0].id))

    @property
    def bidder(self) -> int | None:
        """The person who must bid next. Those at this device come first."""
        waiting = (seat for seat in (*self.seats, *self.people) if self.seen.bids[seat] is None)
        return next(waiting, None) if self.secret and self.seen.chosen is None else None

    @property
    def looking(self) -> Workings | None:
        """The workings of the person whose card is on the screen."""
        seat = self.seen.chosen if self.bidder is None else self.bidder
        if len(self.people) == 1:
            seat = self.people[0]
        elif self.secret and len(self.seats) > 1:
            seat = self._uncovered
        if seat is None or seat not in self.people or seat not in self.seats:
            return None
        # While another device's move is on its way here, the last view stays.
        own = self.match.view(seat)
        if (own.turns, own.treats) == (self.seen.turns, self.seen.treats):
            self._workings.setdefault(seat, Workings(self.ui, self.sheet, seat, own)).view = own
        return self._workings.get(seat)

    def _mine(self) -> Workings:
        if (workings := self.looking) is None:
            raise IllegalMove(_("That move is for another player to make."), "wrong_seat")
        return workings

    def name(self, seat: int) -> str:
        return self.seen.setup.players[seat].name

    def look(self, seat: int) -> None:
        self._uncovered = seat

    def bid(self, count: int) -> None:
        workings = self._mine()
        bid, workings.feedback = workings.bid(count), None
        if not count:
            workings.give_up()
        self.send(bid)
        self.ui.announce(_("{name} bids {bid}.").format(name=self.name(bid.player), bid=bid_text(bid)))

    def choose(self, seat: int) -> None:
        self.giving_up &= seat not in self.people
        self.send(Choose(seat))
        if seat not in self.people and not self.showing_turn:
            message = _("{name} could not take any dice after all. Choose again.")
            self.ui.notify(message.format(name=self.name(seat)), "info")

    def choose_again(self) -> None:
        self._mine().feedback = None
        self._uncovered = None
        self.unchoose()

    def unchoose(self) -> None:
        self.send(Choose(None))

    def check(self) -> None:
        workings = self._mine()
        if self.type_steps:
            workings.ask_for_steps()
        self._remove_once_typed(workings)

    def type_step(self) -> None:
        workings = self._mine()
        workings.take_step(self.ui.fields.get("step", ""))
        self._remove_once_typed(workings)

    def _remove_once_typed(self, workings: Workings) -> None:
        if workings.to_type:
            return
        workings.record_try()
        try:
            self.send(*self._choice_of(workings.seat), workings.removal())
        except IllegalMove as error:
            # The diagnosis gives the card away, so it goes beside the card and never in a banner.
            workings.say(str(error), "problem")

    def _choice_of(self, seat: int) -> list[Move]:
        return [] if self.seen.chosen == seat else [Choose(seat)]

    def reroll(self, die: int) -> None:
        workings = self._mine()
        self.send(*self._choice_of(workings.seat), Reroll(workings.seat, die))
        value = next(rolled.value for rolled in self.seen.pool if rolled.id == die)
        workings.say(_("The die now shows {value}.").format(value=value))

    def stuck(self) -> None:
        """Someone says that no card works. They may be wrong."""
        workings = self.looking
        if self.must_sacrifice:
            self.giving_up = True
        elif workings is None:
            self.ui.notify(
                _("One of the cards can take some dice. Choose a card, and ask for a hint."), "info"
            )
        elif workings.position.best():
            workings.give_up()
            workings.say(_("Your card can take some dice. Look again, or ask for a hint."))
        else:
            workings.say(f"{workings.why_stuck()} {_('A teammate’s card can.')}")

    def take(self, die: int) -> None:
        self.die_to_take = die

    def give_up(self, seat: int) -> None:
        pool = self.seen.pool
        if self.die_to_take is None and len(pool) > 1:
            raise IllegalMove(_("First tap the die that you want to take."))
        self.send(Sacrifice(seat, pool[0].id if self.die_to_take is None else self.die_to_take))

    def seat(self, colour: str) -> None:
        self.send(Place(self.seen.turns[-1].player, colour))

    def carry_on(self) -> None:
        self.showing_turn = False
        if self.seen.outcome:
            self.ui.announce(outcome.ending(self.seen))
        else:
            self.ui.announce(_("The dice show {values}.").format(values=listing(values(self.seen.pool))))
