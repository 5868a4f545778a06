"""A worked example, shown after a few misses in a row."""

import htpy as h

from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die
from tendice_edu.locales import _
from tendice_edu.puzzles.display import layout_text
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solution import solution
from tendice_edu.widgets import parts


def worked_example(puzzle: Puzzle, onwards: h.Node) -> h.Node:
    """Draw a `find` puzzle with its shortest removal already picked, and the steps that lead to it."""
    explanation = solution(puzzle).explanations[0]
    unplaced = list(explanation.dice)
    dice = []
    for value in puzzle.dice:
        if picked := value in unplaced:
            unplaced.remove(value)
        dice.append(
            h.span(class_="td-die td-c-picked" if picked else "td-die")[die(value, numerals=puzzle.numerals)]
        )
    return [
        parts.prompt(_("Those were tricky. Let’s look at one together, and then try an easier one.")),
        h.div(".td-c-example", role="img", aria_label=layout_text(puzzle))[
            h.div(".td-card")[card_face(puzzle.cards[0])], h.div(".td-pool.td-grow")[dice]
        ],
        h.div(".td-panel.td-c-steps")[parts.scroller(_("Worked example"), explanation.html())],
        h.div(".td-row.td-centre")[onwards],
    ]
