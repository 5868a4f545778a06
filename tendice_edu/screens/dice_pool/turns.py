"""Whose card is on the screen, and the moves that the taps make. `stages` draws it."""

from collections.abc import Iterable

from tendice_edu.errors import IllegalMove
from tendice_edu.games.dice_pool.moves import Choose, Move, Place, Reroll, Sacrifice
from tendice_edu.games.dice_pool.plans import obvious_seat
from tendice_edu.games.dice_pool.state import Game, Turn, values
from tendice_edu.games.dice_pool.view import View
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.locales import _, listing
from tendice_edu.screens.dice_pool import attempts, outcome, scenery
from tendice_edu.screens.dice_pool.workings import Workings
from tendice_edu.screens.game_screen import GameScreen


class Turns(GameScreen[Game, Move, View]):
    """`people` are the seats that no bot plays just now, and `here` those of them at this device."""

    source = "dice-pool"
    type_steps: bool

    def _players(self, seen: View) -> list[str]:
        return [player.name for player in seen.setup.players]

    def _rows(self, sheet: Scoresheet, seen: View) -> Iterable[dict[str, object]]:
        return attempts.rows(sheet, seen)

    def _moment(self, seen: View) -> object:
        """Everyone bids at once, so a bid must not drop another child's tap."""
        return len(seen.turns), seen.pool, seen.unseated, seen.outcome

    def _opened(self) -> None:
        self.review: outcome.Review | None = None
        self.explaining: Turn | None = None
        self.lost_picks = False
        self._new_turn()
        self._follow_seats()

    def _new_turn(self) -> None:
        self._workings: dict[int, Workings] = {}
        self._shared_picks: list[int] = []
        self.taken_up: int | None = None
        """The seat whose card somebody has asked to work with."""
        self.remark = ""
        self.giving_up = False
        self.die_to_take: int | None = None

    def _follow_seats(self) -> None:
        seen = self.seen
        self.people = [seat for seat in self.match.people if seat not in seen.stand_ins]
        self.here = [seat for seat in self.people if seat in self.seats]
        self.secret = len(self.people) > 1 and not seen.setup.open_cards
        """Whether people hide their cards from each other, and so may bid."""
        views = {seat: self.match.view(seat) for seat in self.here}
        self._views = {seat: view for seat, view in views.items() if view.hands[seat]}
        self._workings = {seat: one for seat, one in self._workings.items() if seat in self._views}
        for seat, workings in self._workings.items():
            workings.follow(views[seat])

    def _moved(self, before: View) -> None:
        seen, played = self.seen, range(len(before.turns), len(self.seen.turns))
        for number in played:
            attempts.close_turn(self.sheet, number, seen.turns[number], self.seats)
        if played:
            has_picks = any(workings.picked for workings in self._workings.values())
            self.lost_picks = has_picks and seen.turns[-1].player not in self.here
            self._new_turn()
        elif seen.pool != before.pool:
            self.giving_up, self.die_to_take = False, None
        self.remark = ""
        self._follow_seats()
        for sentence in self._news(before):
            self.ui.announce(sentence)

    def _news(self, before: View) -> Iterable[str]:
        seen = self.seen
        if is_new := len(seen.turns) > len(before.turns):
            yield outcome.turn_summary(seen.turns[-1], seen.setup)
        if seen.treats_left != before.treats_left:
            yield from outcome.prizes(seen.turns[-1], seen.setup, self.here)
        if seen.outcome:
            yield outcome.ending(seen)
        elif seen.cards_left != before.cards_left:
            yield _("The dice show {values}.").format(values=listing(values(seen.pool)))
        elif not is_new:
            for seat in self.people:
                if (bid := seen.bids[seat]) and bid != before.bids[seat]:
                    yield _("{name} bids {bid}.").format(name=self.name(seat), bid=scenery.bid_text(bid))
            if seen.chosen != before.chosen and seen.chosen in self.people and self.people[1:]:
                yield self.choice_text(seen.chosen)

    def name(self, seat: int) -> str:
        return scenery.names(self.seen.setup)[seat]

    def choice_text(self, seat: int) -> str:
        if seat in self.here:
            return _("{name}, the team chose your card.").format(name=self.name(seat))
        return _("The team chose {name}’s card.").format(name=self.name(seat))

    @property
    def must_sacrifice(self) -> bool:
        return self.match.allows(Sacrifice(0, self.seen.pool[0].id))

    @property
    def yet_to_bid(self) -> list[int]:
        return [seat for seat in self.people if self.seen.bids[seat] is None]

    @property
    def is_sacrificing(self) -> bool:
        """Finding that no card works is the children's job, unless they have all had their say."""
        if len(self.seen.pool) == 1:
            return True
        if self.taken_up is not None:
            return False
        has_heard_all = (self.secret or not self.people) and not self.yet_to_bid
        has_hope = any(bid and bid.with_treats for bid in self.seen.bids)
        return self.giving_up or (has_heard_all and not has_hope and self.must_sacrifice)

    def workings(self, seat: int) -> Workings | None:
        """Return the workings of a person here who holds a card. Open cards share the picked dice."""
        if seat not in self._workings and seat in self._views:
            picked = self._shared_picks if self.seen.setup.open_cards else []
            self._workings[seat] = Workings(self.ui, self.sheet, seat, self._views[seat], picked)
        return self._workings.get(seat)

    @property
    def looking(self) -> Workings | None:
        """The workings of the person whose card is on the screen. Somebody alone here always has theirs."""
        seat = self.here[0] if len(self.here) == 1 else self.taken_up
        return None if seat is None else self.workings(seat)

    def _mine(self) -> Workings:
        if (workings := self.looking) is None:
            raise IllegalMove(_("That move is for another player to make."), "wrong_seat")
        return workings

    def _make(self, *moves: Move) -> bool:
        """Make the moves, and return True, unless another device's move has just got in ahead."""
        try:
            self.send(*moves)
        except IllegalMove as error:
            if error.reason != "overtaken":
                raise
            self.ui.notify(_("A teammate moved just before you. You have lost nothing."), "info")
            return False
        return True

    def look(self, seat: int) -> None:
        self.taken_up, self.giving_up, self.remark = seat, False, ""

    def choose_again(self) -> None:
        workings, self.taken_up = self._mine(), None
        if self.secret:
            workings.feedback, workings.to_type = None, []
        else:
            workings.undo_treats()

    def bid(self, count: int) -> None:
        workings = self._mine()
        bid, workings.feedback, self.taken_up = workings.bid(count), None, None
        if not count:
            workings.give_up()
        # Whoever was chosen and finds nothing hands the choice back.
        self._make(bid, *[Choose(None)] * (not count and self.seen.chosen == workings.seat))

    def choose(self, seat: int) -> None:
        turns = len(self.seen.turns)
        if self._make(Choose(seat)) and seat not in self.people and len(self.seen.turns) == turns:
            message = _("{name} could not take any dice after all. Choose again.")
            self.ui.notify(message.format(name=self.name(seat)), "info")

    def check_card(self, seat: int) -> None:
        self.look(seat)
        self.check()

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
            self._make(*self._choice_of(workings.seat), workings.removal())
        except IllegalMove as error:
            # The diagnosis gives the card away, so it goes beside the card and never in a banner.
            workings.say(str(error), "problem")
        self._seat_the_obvious()

    def _choice_of(self, seat: int) -> list[Move]:
        """The team chooses by talking, so playing a card is enough to say that it was chosen."""
        return [] if self.seen.setup.lone_player == seat else [Choose(seat)]

    def reroll(self, die: int) -> None:
        workings = self._mine()
        if self._make(*self._choice_of(workings.seat), Reroll(workings.seat, die)):
            value = next(rolled.value for rolled in workings.view.pool if rolled.id == die)
            workings.say(_("The die now shows {value}.").format(value=value))

    def stuck(self) -> None:
        """Someone says that no card works. They may be wrong."""
        workings = self.looking
        if self.must_sacrifice:
            self.giving_up, self.taken_up = True, None
        elif workings is None:
            self.remark = _("One of the cards can take some dice. Choose a card, and ask for a hint.")
            self.ui.announce(self.remark)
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
        self._make(Sacrifice(seat, pool[0].id if self.die_to_take is None else self.die_to_take))

    def seat(self, colour: str) -> None:
        self._make(Place(self.seen.turns[-1].player, colour))
        self._seat_the_obvious()

    def _seat_the_obvious(self) -> None:
        while (seen := self.seen).unseated and seen.turns[-1].player in self.here:
            colour = obvious_seat(seen.chairs, seen.unseated, seen.pool)
            if colour is None or not self._make(Place(seen.turns[-1].player, colour)):
                return

    def explain(self) -> None:
        """Open or close the last turn's explanation. It stays open while others play on."""
        self.explaining = None if self.explaining else self.seen.turns[-1]
