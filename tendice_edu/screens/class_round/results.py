"""What the class answered, as the wall shows it: counts and no names."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.art.svg import dot, drawing, shape
from tendice_edu.learners.class_round import ClassRound, Goes, Round, Score
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answer
from tendice_edu.puzzles.solutions.working import Try
from tendice_edu.screens.class_round.forms import idea_words
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.screens.puzzle_parts.solution import WorkedSolution
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

# More than these would be too small to read from the back.
_IDEAS_A_PAGE, _SHORT_WAYS_A_PAGE, _LONG_WAYS_A_PAGE = 12, 6, 4
_SHORT_WAY = 18
# A bare count beside a sum would be read as part of it.
_PERSON = drawing(
    16, 20, dot(8, 5, 4.5, "currentColor"), shape("path", d="M0 20a8 9 0 0 1 16 0Z", fill="currentColor")
)


def place_text(played: Round) -> str:
    return _("Question {number} of {total}").format(number=played.place + 1, total=played.total)


def score_text(score: Score) -> str:
    return _("Score: class {pupils}, pool {pool}").format(pupils=score.pupils, pool=score.pool)


def found_texts(played: Round, goes: Goes) -> list[str]:
    return [_way_text(played, way) for working in played.workings(goes) for way in working.found]


def _way_text(played: Round, way: Answer) -> str:
    return KINDS[played.puzzle.kind].written(played.puzzle, way)


def _miss_text(miss: Try) -> str:
    """A false equation should not stand on the wall."""
    return miss.written.rpartition(" = ")[0]


def _votes(count: int) -> h.Element:
    said = ngettext("{count} answer", "{count} answers", count).format(count=count)
    return h.span(".td-round-votes", role="img", aria_label=said)[_PERSON, count]


class Results:
    """The answers to one question. `explained` is what fills the wall in their place, after a tap on one."""

    def __init__(self, ui: Ui, rounds: ClassRound) -> None:
        self._ui, self._rounds = ui, rounds
        self._pages: dict[str, int] = {}
        self._miss: Try | None = None
        self.explained: WorkedSolution | None = None

    def _explain(self, place: int) -> None:
        puzzle = self._played.puzzle
        self.explained = WorkedSolution(self._ui, puzzle, (puzzle.answer[place],))
        self._ui.announce(self.explained.written()[0])

    def _explain_miss(self, place: int) -> None:
        miss = self._misses[place].answer
        self._miss = None if miss == self._miss else miss
        self._ui.announce(miss.message)

    def all_answers(self) -> None:
        self.explained = None

    def _turn(self, group: str) -> None:
        self._pages[group] = self._pages.get(group, 0) + 1

    def _page(self, group: str, items: Sequence[h.Node], size: int) -> h.Node:
        pages = -(-len(items) // size)
        page = self._pages.get(group, 0) % (pages or 1)
        more = _("More ({page} of {pages})").format(page=page + 1, pages=pages)
        return [
            h.ul[(h.li[item] for item in items[page * size :][:size])],
            pages > 1 and self._ui.button(more, self._turn, group, kind="td-quiet", repeatable=True),
        ]

    def _group(self, group: str, title: str, items: Sequence[h.Node]) -> h.Node:
        is_short = all(len(_way_text(self._played, way)) <= _SHORT_WAY for way in self._played.puzzle.answer)
        page = self._page(group, items, _SHORT_WAYS_A_PAGE if is_short else _LONG_WAYS_A_PAGE)
        return bool(items) and h.section(class_=f"td-round-{group}")[h.h3[title], page]

    def draw_ways(self, played: Round) -> h.Node:
        self._played, self._misses = played, self._rounds.misses(played)
        puzzle, button, ways = played.puzzle, self._ui.button, self._rounds.ways(played)
        places = {way: place for place, way in enumerate(puzzle.answer)}

        def way_button(way: Answer, votes: int) -> h.Element:
            face = [h.span[_way_text(played, way)], bool(votes) and _votes(votes)]
            return button(face, self._explain, places[way])

        misses = [
            button(
                [h.span[_miss_text(miss)], _votes(votes)],
                self._explain_miss,
                place,
                repeatable=True,
                aria_pressed=str(miss == self._miss).lower(),
            )
            for place, (miss, votes) in enumerate(self._misses)
        ]
        found = [way_button(*way) for way in ways if way.votes]
        dice = (pieces.still_die(value, numerals=puzzle.numerals) for value in puzzle.dice)
        tally = ngettext(
            "The class found {found} of {count} way.", "The class found {found} of {count} ways.", len(ways)
        )
        return [
            pieces.table(puzzle, map(pieces.still_card, puzzle.cards), dice, small=True),
            parts.feedback(pieces.unbroken(self._miss.message))
            if self._miss
            else parts.prompt(tally.format(found=len(found), count=len(ways))),
            h.div(".td-round-answers")[
                self._group("found", _("Found"), found),
                self._group(
                    "unfound", _("Nobody found"), [way_button(*way) for way in ways if not way.votes]
                ),
                self._group("misses", _("Not quite"), misses),
            ],
        ]

    def draw_ideas(self, played: Round) -> h.Node:
        ideas = [
            [h.span[h.b(lang=played.language)[idea.text], idea_words(played, idea)], _votes(votes)]
            for idea, votes in self._rounds.approved(played)
        ]
        joined = self._rounds.points(played).pupils
        tally = _("The class joined {joined} of {count} words.").format(joined=joined, count=len(played.tray))
        return [
            parts.prompt(tally if ideas else _("Ideas appear here once your teacher has approved them.")),
            h.div(".td-round-ideas")[self._page("ideas", ideas, _IDEAS_A_PAGE)],
        ]
