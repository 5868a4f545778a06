"""A learner's facts as squares that fill up: the times tables, and the number bonds."""

from collections.abc import Callable, Iterable, Mapping

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import BONDS, FACTS, LARGEST_BOND, TABLE_FACTS, TABLES, Fact
from tendice_edu.arithmetic.notation import chain, sign
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Operation
from tendice_edu.art.fact_grid import fact_grid
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.memory import KNOWN, LEARNING, State
from tendice_edu.locales import N_, _
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

States = Mapping[str, State]

_MEANINGS = {KNOWN: N_("I know it"), LEARNING: N_("I am learning it"), None: N_("Not met yet")}


def depth_of(fact: Fact, mastery: Mastery) -> float:
    """Return how full a square is, from 0 to 1. It follows the score, which is from -2, and known at 2."""
    trace = mastery.memory.traces.get(fact.key)
    return min(1.0, max(0.1, (trace.score + 3) ** 2 / 25)) if trace else 0.0


def _count_known(states: States, facts: Iterable[Fact]) -> int:
    return sum(states.get(fact.key) == KNOWN for fact in facts)


def known_text(states: States, operation: Operation) -> str:
    if operation is MULTIPLY:
        facts, sentence = TABLE_FACTS, _("Times-table facts that you know: {count} of {total}")
    else:
        facts, sentence = BONDS, _("Number bonds that you know: {count} of {total}")
    return sentence.format(count=_count_known(states, facts), total=len(facts))


def small_grid(mastery: Mastery) -> h.Node:
    filled = {fact.key: depth_of(fact, mastery) for fact in TABLE_FACTS}
    return h.span(aria_hidden="true")[fact_grid(filled, "", texts={})]


def state_chip(state: State | None) -> h.Element:
    swatch = h.span(class_=["td-c-square", state and f"td-c-{state}"], aria_hidden="true")
    return h.span(".td-c-state")[swatch, _(_MEANINGS[state])]


class Squares:
    """One square takes the Tab key, and the arrow keys move on from it. It is the `latest` one tapped.

    `news` says what came of its lesson.
    """

    def __init__(
        self,
        ui: Ui,
        on_chosen: Callable[[Operation, int, int], None],
        on_back: Callable[[], None],
        operation: Operation = MULTIPLY,
        latest: tuple[int, int] | None = None,
        news: str = "",
    ) -> None:
        self._ui, self._on_chosen, self._on_back = ui, on_chosen, on_back
        self._operation, self._latest, self._news = operation, latest, news
        if news:
            ui.announce(news)

    def _back(self) -> None:
        self._on_back()

    def _show(self, operation: str) -> None:
        self._operation, self._latest, self._news = Operation(operation), None, ""

    def _learn(self, row: int, column: int) -> None:
        self._on_chosen(self._operation, row, column)

    def draw(self, mastery: Mastery) -> h.Node:
        ui, operation = self._ui, self._operation
        names = {MULTIPLY: _("Times tables"), ADD: _("Number bonds")}
        tabs = (
            ui.button(name, self._show, one.value, aria_pressed=str(one is operation).lower())
            for one, name in names.items()
        )
        return h.div(class_=f"td-c-facts td-c-of-{operation}")[
            parts.header(_("My facts"), tabs, ui.button(_("Back"), self._back)),
            h.div(".td-c-news")[parts.feedback(self._news, "good")] if self._news else None,
            h.p(".td-c-narrow")[_("Slide the squares sideways to see the rest.")],
            parts.scroller(names[operation], self._table(mastery)),
            h.div(".td-c-key")[
                parts.prompt(_("Tap a square to learn it.")),
                h.p[known_text(mastery.facts, operation)],
                h.div(".td-row")[map(state_chip, _MEANINGS)],
            ],
        ]

    def _table(self, mastery: Mastery) -> h.Element:
        states = mastery.facts
        if self._operation is MULTIPLY:
            # The 1s need no learning, and are the headings too.
            corner, rows, columns = "1", TABLES, TABLES
        else:
            corner, rows, columns = sign(ADD), tuple(range(1, 11)), tuple(range(1, LARGEST_BOND))
        cursor = self._latest or (rows[0], columns[0])
        return h.table(".td-c-squares", data_arrows=True)[
            h.tr[(h.th(scope="col")[number] for number in (corner, *map(str, columns)))],
            (
                h.tr[
                    h.th(scope="row")[row],
                    (h.td[self._square(mastery, states, (row, column), cursor)] for column in columns),
                ]
                for row in rows
            ),
        ]

    def _square(
        self, mastery: Mastery, states: States, place: tuple[int, int], cursor: tuple[int, int]
    ) -> h.Node:
        fact = Fact(self._operation, min(place), max(place))
        if fact.key not in FACTS:
            return None
        state = states.get(fact.key)
        return h.button(
            self._ui.on(self._learn, *place),
            type="button",
            class_=["td-c-square", state and f"td-c-{state}"],
            style=f"--td-depth: {depth_of(fact, mastery):.0%}" if state == LEARNING else None,
            aria_label=f"{chain(self._operation, place)} = {fact.result}. {_(_MEANINGS[state])}",
            tabindex=0 if place == cursor else -1,
            data_focus=place == self._latest,
        )[fact.result]
