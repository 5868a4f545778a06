"""One player's try: the dice picked, the treats tried out and the hints taken. It is drawn only for them."""

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import ADD, MULTIPLY
from tendice_edu.art.pool import snack
from tendice_edu.errors import IllegalMove
from tendice_edu.explanations.hints import Hint, hints, nudge, towards
from tendice_edu.explanations.steps import Sum, one_at_a_time
from tendice_edu.games.dice_pool.moves import Bid, Remove
from tendice_edu.games.dice_pool.plans import Position, spend_while_gaining
from tendice_edu.games.dice_pool.rules import tweaked
from tendice_edu.games.dice_pool.state import Die, values
from tendice_edu.games.dice_pool.tables import table_removal
from tendice_edu.games.dice_pool.treats import Effect, Tweak
from tendice_edu.games.dice_pool.view import View
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.locales import _
from tendice_edu.screens.dice_pool.attempts import Go
from tendice_edu.screens.dice_pool.scenery import die_button
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler, Ui


class Workings:
    def __init__(self, ui: Ui, sheet: Scoresheet, seat: int, view: View, picked: list[int]) -> None:
        self._ui = ui
        self._sheet = sheet
        self._go = Go(ui, sheet, seat, view)
        self.seat = seat
        self.view = view
        self.picked = picked
        self._tweaks: tuple[Tweak, ...] = ()
        self._hints = 0
        self.armed: Tweak | None = None
        """A treat that waits for its direction or its die."""
        self.to_type: list[Sum] = []
        self._slips = 0
        self.feedback: h.Node = None

    def follow(self, view: View) -> None:
        """Keep all that a move has left standing. A reroll undoes only the pick of its own die."""
        before, self.view = self.view, view
        if (view.pool, view.own_treats) != (before.pool, before.own_treats):
            unchanged = {die.id for die in view.pool if die in before.pool}
            unchanged -= {tweak.die for tweak in self._tweaks}
            self.picked[:] = [die for die in self.picked if die in unchanged]
            self.undo_treats()

    @property
    def position(self) -> Position:
        return Position(
            *tweaked(self.view.pool, self.view.card, self._tweaks, self.view.setup.components.faces)
        )

    @property
    def dice(self) -> list[Die]:
        """The picked dice, in the order in which they are worked."""
        pool = {die.id: die for die in self.position.pool}
        dice = [pool[die] for die in self.picked]
        in_any_order = self.view.card.operation in (ADD, MULTIPLY)
        return dice if in_any_order else sorted(dice, key=lambda die: -die.value)

    def removal(self) -> Remove:
        """A treat on a die that stays in the pool would be wasted, so it is kept."""
        tweaks = tuple(tweak for tweak in self._tweaks if tweak.die is None or tweak.die in self.picked)
        return Remove(self.seat, frozenset(self.picked), tweaks)

    def bid(self, count: int) -> Bid:
        colours = tuple(die.colour for die in sorted(self.dice)) if count == len(self.picked) else ()
        return Bid(self.seat, count, colours, bool(count and self._tweaks))

    def record_try(self) -> None:
        self._go.tried(self.position, self.picked)

    def give_up(self) -> None:
        """A removal that needs a treat is the player's to turn down."""
        self._go.gave_up(Position(self.view.pool, self.view.card))

    def say(self, message: str, tone: str = "info") -> None:
        self.feedback = parts.feedback(parts.hint(message) if isinstance(message, Hint) else message, tone)
        self._ui.announce(message)

    def pick(self, die: int) -> None:
        self.feedback, self.to_type = None, []
        if self.armed:
            self._try(self.armed._replace(die=die))
        elif die in self.picked:
            self.picked.remove(die)
        else:
            self.picked.append(die)

    def arm(self, effect: str, step: int) -> None:
        self.feedback, self.to_type = None, []
        self.armed = Tweak(Effect(effect), None, step)
        if self.armed.effect is Effect.NEW_GOAL and step:
            self._try(self.armed)

    def disarm(self) -> None:
        self.armed = None

    def _try(self, tweak: Tweak) -> None:
        try:
            tweaked(self.view.pool, self.view.card, (*self._tweaks, tweak), self.view.setup.components.faces)
        except IllegalMove as error:
            self.say(str(error), "problem")
            return
        self._tweaks, self._hints, self.armed = (*self._tweaks, tweak), 0, None
        if tweak.die is not None and tweak.die not in self.picked:
            self.picked.append(tweak.die)
        self._ui.announce(self.expression())

    def undo_treats(self) -> None:
        self._tweaks, self._hints, self.to_type, self.armed, self.feedback = (), 0, [], None, None

    def hint(self) -> None:
        position = self.position
        best, self.to_type = position.best(), []
        if not best:
            self.say(Hint(self.why_stuck()))
            return
        card, pool, known = position.card, values(position.pool), self._sheet.known_facts(self.seat)
        # On times tables, the fact matters more than the largest removal.
        fact = table_removal(pool, card, self.view.setup.components.tables)
        answer = fact or best
        steps = [nudge(card, fact), *towards(card, fact, known)] if fact else hints(card, best, known)
        self._go.took_hint(position, is_answer=self._hints >= len(steps))
        if self._hints < len(steps):
            self.say(steps[self._hints])
            self._hints += 1
        else:
            self.picked[:] = [die.id for die in position.plan(answer).dice]
            shown = _("This card can take: {sum}.") if fact else _("The most that this card can take: {sum}.")
            self.say(Hint(shown.format(sum=written(card, answer))))

    def why_stuck(self) -> str:
        effects = self._unused_effects()
        if spend_while_gaining(self.position, effects, self.view.setup.components.faces).best():
            return _("This card cannot take any dice as they are. But one of your treats would help!")
        return _("This card cannot take any dice from this pool.")

    def _unused_effects(self) -> list[Effect]:
        effects = [treat.effect for treat in self.view.own_treats]
        for tweak in self._tweaks:
            effects.remove(tweak.effect)
        return effects

    def ask_for_steps(self) -> None:
        terms = [die.value for die in self.dice]
        self.to_type = list(one_at_a_time(self.view.card.operation, terms)) if terms else []
        self.feedback, self._slips = None, 0

    def take_step(self, typed: str) -> None:
        asked = self.to_type[0]
        question = chain(asked.operation, asked.terms)
        number = int(typed) if typed.strip().isdecimal() and len(typed) < 50 else None
        if number == asked.result:
            self.to_type, self.feedback, self._slips = self.to_type[1:], None, 0
            return
        if number is not None:
            self._go.mistyped(self.position, "too_high" if number > asked.result else "too_low")
        self._slips += 1
        if self._slips < 3:
            self.say(
                _("Not quite. Work out {sum} again, and type the number.").format(sum=question), "problem"
            )
        else:
            self.say(_("{sum} = {value}. Type it in.").format(sum=question, value=asked.result))

    def expression(self) -> str:
        """The picked dice, joined by the card's sign. It never shows a running total."""
        card, terms = self.position.card, [str(die.value) for die in self.dice]
        return f"{chain(card.operation, terms + ['□'] * (2 - len(terms)))} ≟ {card.goal}"

    def draw_expression(self) -> h.Element:
        left, _sign, goal = self.expression().partition(" ≟ ")
        return h.p(".td-maths.td-dp-sum")[left, " ", h.span(".td-dp-query")["="], " ", goal]

    def draw_dice(self, reroll: Handler) -> list[h.Element]:
        ui, armed = self._ui, self.armed
        rerolling = armed is not None and armed.effect is Effect.REROLL
        waiting = bool(armed and not armed.step and armed.effect in (Effect.NUDGE, Effect.NEW_GOAL))
        effects = {tweak.die: tweak.effect for tweak in self._tweaks}
        return [
            die_button(
                die,
                self.view.setup,
                {} if waiting else ui.on(reroll if rerolling else self.pick, die.id, repeatable=not armed),
                die.id in self.picked,
                effects.get(die.id),
            )
            for die in self.position.pool
        ]

    def draw_treats(self) -> h.Node:
        treats = {treat.effect: treat for treat in self.view.own_treats}
        buttons = [
            self._ui.button(
                [h.span(".td-dp-snack")[snack(effect)], treats[effect].action],
                self.arm,
                effect.value,
                0,
                kind="td-dp-treat",
                title=treats[effect].rule,
            )
            for effect in dict.fromkeys(self._unused_effects())
        ]
        undo = self._ui.button(_("Undo treats"), self.undo_treats, kind="td-quiet") if self._tweaks else None
        return [buttons, undo]

    def draw_armed(self, armed: Tweak) -> h.Node:
        ui, effect = self._ui, armed.effect
        needs_way = effect is Effect.NEW_GOAL or (effect is Effect.NUDGE and not armed.step)
        question = {
            Effect.REROLL: _("Tap a die to roll it again. This uses up your treat."),
            Effect.FLIP: _("Tap a die to turn it over."),
            Effect.NUDGE: _("Nudge a die up or down?") if needs_way else _("Tap the die to nudge."),
            Effect.NEW_GOAL: _("Make your goal 1 more, or 1 less?"),
        }[effect]
        ways = [(_("One up"), 1), (_("One down"), -1)] if needs_way else []
        return [
            parts.prompt(question),
            self.draw_expression(),
            self.feedback,
            h.div(".td-row")[
                (ui.button(label, self.arm, effect.value, step, kind="td-primary") for label, step in ways),
                ui.button(_("Cancel"), self.disarm),
            ],
        ]
