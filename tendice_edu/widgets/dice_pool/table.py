"""A game in play: who is looking, and the moves that their taps make. `stages` draws it."""

from collections.abc import Callable

from tendice_edu.chance import Chance
from tendice_edu.errors import IllegalMove
from tendice_edu.locales import _, listing
from tendice_edu.pool.moves import Choose, Move, Reroll, Sacrifice, Seat
from tendice_edu.pool.review import Lookback, review
from tendice_edu.pool.rules import apply, must_sacrifice
from tendice_edu.pool.simulation import BOTS, let_play
from tendice_edu.pool.state import Game, values
from tendice_edu.pool.views import View, view
from tendice_edu.ui.session import Ui
from tendice_edu.widgets.dice_pool import outcome
from tendice_edu.widgets.dice_pool.scenery import bid_text
from tendice_edu.widgets.dice_pool.workings import Workings


class Table:
    """Holds the game, and lets only views out."""

    def __init__(self, ui: Ui, game: Game, save: Callable[[Game], None], *, type_steps: bool) -> None:
        self._ui = ui
        self._save = save
        self._type_steps = type_steps
        luck, players = Chance(game.seed, "bots").below(2**32), game.setup.players
        self._bots = {seat: BOTS[player.bot](seat, luck) for seat, player in enumerate(players) if player.bot}
        self.people = [seat for seat in range(len(players)) if seat not in self._bots]
        self.covered = len(self.people) > 1 and not game.setup.open_cards
        """Whether people hide their cards from each other, and so bid."""
        self._game = self._with_bot_bids(game)
        self.showing_turn = bool(game.unseated)
        self._new_turn()

    def _new_turn(self) -> None:
        self._workings: dict[int, Workings] = {}
        self._uncovered: int | None = None
        self.giving_up = False
        self.die_to_take: int | None = None

    @property
    def shared(self) -> View:
        return view(self._game, None)

    @property
    def must_sacrifice(self) -> bool:
        return must_sacrifice(self._game)

    def lookbacks(self) -> list[Lookback]:
        return review(self._game)

    @property
    def bidder(self) -> int | None:
        """The person who must bid next."""
        waiting = (seat for seat in self.people if self._game.bids[seat] is None)
        return next(waiting, None) if self.covered and self._game.chosen is None else None

    @property
    def looking(self) -> Workings | None:
        """The workings of the person whose card is on the screen."""
        if self.covered:
            seat = self._uncovered
        else:
            seat = self.people[0] if len(self.people) == 1 else self._game.chosen
        if seat is None or seat not in self.people:
            return None
        workings = self._workings.setdefault(seat, Workings(self._ui, seat, view(self._game, seat)))
        workings.view = view(self._game, seat)
        return workings

    def _mine(self) -> Workings:
        workings = self.looking
        assert workings, "this action is offered only to someone who is looking"
        return workings

    def name(self, seat: int) -> str:
        return self._game.setup.players[seat].name

    def _with_bot_bids(self, game: Game, *, again: bool = False) -> Game:
        for seat, bot in self._bots.items():
            if not game.outcome and not game.unseated and (again or game.bids[seat] is None):
                game = apply(game, bot.bid(view(game, seat)))
        return game

    def _play(self, *moves: Move) -> None:
        game = self._game
        for move in moves:
            game = apply(game, move)
        self._advance(game)

    def _advance(self, game: Game) -> None:
        before, rerolled = self._game, game.rerolls > self._game.rerolls
        self._game = self._with_bot_bids(game, again=rerolled)
        self._save(self._game)
        if len(game.turns) > len(before.turns):
            self.showing_turn = True
            self._new_turn()
            self._ui.announce(outcome.turn_summary(game.turns[-1], game.setup))
        elif rerolled:
            self.giving_up = False
            for workings in self._workings.values():
                workings.undo_treats()
        if self.showing_turn and game.treat_pile != before.treat_pile:
            self._ui.announce(" ".join(outcome.prizes(game.turns[-1])))

    def look(self, seat: int) -> None:
        self._uncovered = seat

    def bid(self, count: int) -> None:
        bid = self._mine().bid(count)
        self._mine().feedback = None
        self._play(bid)
        self._uncovered = None
        self._ui.announce(_("{name} bids {bid}.").format(name=self.name(bid.player), bid=bid_text(bid)))

    def choose(self, seat: int) -> None:
        if seat in self.people:
            self.giving_up = False
            self._play(Choose(seat))
            return
        self._advance(let_play(self._game, self._bots[seat]))
        if not self.showing_turn:
            message = _("{name} could not take any dice after all. Choose again.")
            self._ui.notify(message.format(name=self.name(seat)), "info")

    def choose_again(self) -> None:
        self._mine().feedback = None
        self._uncovered = None
        self.unchoose()

    def unchoose(self) -> None:
        self._play(Choose(None))

    def check(self) -> None:
        workings = self._mine()
        if self._type_steps:
            workings.ask_for_steps()
        self._remove_once_typed(workings)

    def type_step(self) -> None:
        workings = self._mine()
        workings.take_step(self._ui.fields.get("step", ""))
        self._remove_once_typed(workings)

    def _remove_once_typed(self, workings: Workings) -> None:
        if workings.to_type:
            return
        try:
            self._play(*self._choice_of(workings.seat), workings.removal())
        except IllegalMove as error:
            # The diagnosis gives the card away, so it goes beside the card and never in a banner.
            workings.say(str(error), "problem")

    def _choice_of(self, seat: int) -> list[Move]:
        return [] if self._game.chosen == seat else [Choose(seat)]

    def reroll(self, die: int) -> None:
        workings = self._mine()
        self._play(*self._choice_of(workings.seat), Reroll(workings.seat, die))
        value = next(rolled.value for rolled in self._game.pool if rolled.id == die)
        workings.say(_("The die now shows {value}.").format(value=value))

    def stuck(self) -> None:
        """Someone says that no card works. They may be wrong."""
        workings = self.looking
        if self.must_sacrifice:
            self.giving_up = True
        elif workings is None:
            self._ui.notify(
                _("One of the cards can take some dice. Choose a card, and ask for a hint."), "info"
            )
        elif workings.position.best():
            workings.say(_("Your card can take some dice. Look again, or ask for a hint."))
        else:
            workings.say(f"{workings.why_stuck()} {_('A teammate’s card can.')}")

    def take(self, die: int) -> None:
        self.die_to_take = die

    def give_up(self, seat: int) -> None:
        pool = self._game.pool
        if self.die_to_take is None and len(pool) > 1:
            raise IllegalMove(_("First tap the die that you want to take."))
        self._play(Sacrifice(seat, pool[0].id if self.die_to_take is None else self.die_to_take))

    def seat(self, colour: str) -> None:
        self._play(Seat(self._game.turns[-1].player, colour))

    def carry_on(self) -> None:
        self.showing_turn = False
        if self._game.outcome:
            self._ui.announce(outcome.ending(self.shared))
        else:
            self._ui.announce(_("The dice show {values}.").format(values=listing(values(self._game.pool))))
