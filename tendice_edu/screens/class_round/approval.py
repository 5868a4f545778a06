"""The teacher's private list of ideas. It is the only page that draws a word which is not approved."""

from tendice_edu import markup as h
from tendice_edu.learners.class_round import ClassRound, Idea, Round, Tally
from tendice_edu.learners.runner import digest
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.class_round.forms import idea_words
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


class Approval:
    """It is covered until the teacher says that the class cannot see it."""

    def __init__(self, ui: Ui, rounds: ClassRound) -> None:
        self._ui, self._rounds = ui, rounds
        self._is_open = False
        # An idea keeps its row while others arrive, so that no tap lands on the wrong one.
        self._rows: dict[str, int] = {}
        self._offered: dict[str, tuple[Round, Idea]] = {}

    def cover(self) -> None:
        self._is_open = False

    def _uncover(self) -> None:
        self._is_open = True

    def _approve(self, mark: str) -> None:
        self._rounds.judge(*self._offered[mark], approved=True)

    def _refuse(self, mark: str) -> None:
        self._rounds.judge(*self._offered[mark], approved=False)

    def draw(self, played: Round, names: dict[str, str]) -> h.Node:
        if not self._is_open:
            return h.div(".td-panel.td-stack.td-centre.td-round-card")[
                parts.prompt(_("The next page shows what pupils typed. Can the class see this screen?")),
                h.p[_("If it is on the projector, freeze or blank that first, or use another device.")],
                self._ui.button(_("Only I can see it"), self._uncover, kind="td-primary td-big"),
            ]
        ideas, self._offered = self._rounds.ideas(played), {}
        keys = sorted(ideas, key=lambda key: self._rows.setdefault(played.question + key, len(self._rows)))
        rows = [self._row(played, key, ideas[key], names) for key in keys]
        return [
            h.div(".td-header")[
                parts.prompt(_("The wall shows only the ideas that you approve.")),
                self._ui.button(_("Cover this list"), self.cover),
            ],
            h.div(".td-round-approval")[
                parts.scroller(_("Ideas"), h.ul[rows]) if rows else h.p(".td-panel")[_("No ideas yet.")]
            ],
        ]

    def _row(self, played: Round, key: str, tally: Tally[Idea], names: dict[str, str]) -> h.Element:
        idea, votes = tally
        # A tap approves the very spelling that was drawn, and no other.
        mark = digest([played.question, repr(idea)])
        self._offered[mark] = played, idea
        verdict = bool(played.judged[key]) if key in played.judged else None
        count = ngettext("{count} answer", "{count} answers", votes).format(count=votes)
        if verdict is False:
            senders = [names[one] for one in self._rounds.senders(played, key) if one in names]
            count = listing(senders) if senders else count
        choices = ((_("Approve"), self._approve, True), (_("Leave out"), self._refuse, False))
        return h.li(".td-row")[
            h.div(".td-grow")[
                h.b(lang=played.language)[idea.text], h.small[idea_words(played, idea), " · ", count]
            ],
            (
                self._ui.button(
                    label,
                    handler,
                    mark,
                    repeatable=True,
                    aria_label=f"{label}: {idea.text}",
                    aria_pressed=str(verdict is meaning).lower(),
                )
                for label, handler, meaning in choices
            ),
        ]
