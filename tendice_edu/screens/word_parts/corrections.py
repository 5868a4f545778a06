"""The question that a doubted spelling gets before it is played: "le soleil?"."""

from collections.abc import Callable
from dataclasses import dataclass

from tendice_edu import markup as h
from tendice_edu.locales import _
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.referee.spelling import Spelling

# More masked boxes than this are a puzzle of their own.
_MOST_MASKED = 2


@dataclass(frozen=True, slots=True)
class Query:
    """`play` takes the text that the child settles on. A `masked` one is a secret from those beside them."""

    typed: str
    spelling: Spelling
    play: Callable[[str], None]
    masked: bool

    @property
    def question(self) -> str:
        """It never quotes the text, since it may be read aloud."""
        if self.spelling.verdict == "correction":
            return _("Check the spelling. Did you mean this?")
        if self.spelling.offers:
            return _("That looks like another language. Did you mean this?")
        return _("That looks like another language.")


def draw_query(
    ui: Ui, query: Query, language: str, settle: Callable[[int | None], None], retype: Callable[[], None]
) -> h.Node:
    """`settle` takes the place of an offer, or None for the text as it was typed."""

    def masked(place: int, offer: str) -> h.Element:
        label, name = _("Or this?") if place else _("Correction"), f"offer-{place}"
        return h.div(".td-row.td-bottom.td-w-form")[
            parts.text_field(label, name, offer, class_="td-masked", lang=language, readonly=True),
            parts.peek_button(_("Hold to peek"), name),
            ui.button(_("Use this"), settle, place, kind="" if place else "td-primary"),
        ]

    def plain(place: int, offer: str) -> h.Element:
        kind = "td-big" if place else "td-big td-primary"
        return ui.button([h.span[h.span(lang=language)[offer], "?"]], settle, place, kind=kind)

    offers = query.spelling.offers
    typed = h.p(".td-soft")[_("You typed:"), " ", h.span(lang=language)[query.typed]]
    return [
        # A button with the focus would be pressed by a second Enter, before the child has looked.
        h.p(".td-prompt", tabindex="-1", data_focus=True)[query.question],
        [masked(*each) for each in enumerate(offers[:_MOST_MASKED])]
        if query.masked
        else [typed, h.div(".td-row")[(plain(*each) for each in enumerate(offers))]],
        h.div(".td-row")[ui.button(_("Type it again"), retype), ui.button(_("Keep my word"), settle, None)],
    ]
