"""The key, as data for key.typ. It is made from the very puzzles that are on the sheets."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Any

from tendice_edu.arithmetic.notation import card_text
from tendice_edu.locales import _, pgettext
from tendice_edu.printing.worksheets.gallery import Gallery
from tendice_edu.printing.worksheets.layout import LARGE_PRINT
from tendice_edu.printing.worksheets.style import Style
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.missing import hidden_face
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solutions.solution import listed_answers, solution

_SURELY_ON_A_LINE, _SURELY_IN_A_COLUMN = 26, 40
_GLUE = "\N{NO-BREAK SPACE}"
_SUM = re.compile(r"\(*\d+(?: [+−×·*÷:/=] \(*\d+\)*)+")


def answer_key(
    sheets: Sequence[tuple[str | None, Sequence[Puzzle]]], style: Style, gallery: Gallery
) -> dict[str, Any]:
    """Return the key of these sheets, each given as its heading and its puzzles."""
    worked = style.key == "worked"
    title = _("Worked answers: {title}") if worked else _("Answers: {title}")
    return {
        "title": title.format(title=style.title),
        "short-title": _("Answers"),
        "worked": worked,
        "zoom": LARGE_PRINT if style.large_print else 1,
        "either": pgettext("between two right answers", "or"),
        "others": _("Also right:"),
        "sheets": [_sheet(label, puzzles, style, gallery) for label, puzzles in sheets],
    }


def _sheet(label: str | None, puzzles: Sequence[Puzzle], style: Style, gallery: Gallery) -> dict[str, Any]:
    if style.key == "worked":
        worked = [_worked(puzzle, style, gallery) for puzzle in puzzles]
        return {"label": label, "entries": worked, "in-one-piece": False}
    entries = [_answers(puzzle) for puzzle in puzzles]
    # A child is marked from one column, if their answers are sure to fit in one.
    lines = sum(ceil(len(line) / _SURELY_ON_A_LINE) for entry in entries for line in entry["sums"])
    fits = lines <= _SURELY_IN_A_COLUMN / (LARGE_PRINT if style.large_print else 1)
    return {"label": label, "entries": entries, "in-one-piece": fits and label is not None}


def _answers(puzzle: Puzzle) -> dict[str, Any]:
    kind = KINDS[puzzle.kind]
    lead = [_("Hidden die: {face}").format(face=hidden_face(puzzle))] if kind.hides_a_die else []
    return {"sums": lead + listed_answers(puzzle), "any": kind.any_answer_will_do}


def _worked(puzzle: Puzzle, style: Style, gallery: Gallery) -> dict[str, Any]:
    solved = solution(puzzle)
    explained = {explanation.headline for explanation in solved.explanations}
    reasons = solved.reasons
    return {
        "kind": KINDS[puzzle.kind].title(),
        "task": "; ".join(card_text(card).replace(" ", _GLUE) for card in puzzle.cards),
        "code": puzzle.code if style.codes else None,
        "dice": gallery.strip(puzzle),
        "count": len(puzzle.dice),
        "summary": solved.summary,
        "reasons": reasons
        and {
            "first": reasons.come_first,
            "before": _glued(reasons.before),
            "table": reasons.table,
            "after": _glued(reasons.after),
        },
        "explanations": [
            {
                "lead": _glued(explanation.lead),
                "headline": explanation.headline,
                "strategy": explanation.strategy,
                "picture": gallery.add(explanation.picture(paper=True), explanation.picture_description),
                "size": _printed_size(explanation.picture(paper=True)),
                "steps": [(step.text, _glued(step.written)) for step in explanation.steps],
            }
            for explanation in solved.explanations
        ],
        "others": [line for line in listed_answers(puzzle) if line not in explained],
    }


def _printed_size(svg: str) -> list[float]:
    """Return a picture's width and height in millimetres, at one scale for all, unless it is too large."""
    width, height = map(float, re.findall(r'viewBox="\S+ \S+ (\S+) (\S+?)"', svg)[0])
    scale = min(0.17, 80 / width, 24 / height)
    return [round(width * scale, 1), round(height * scale, 1)]


def _glued(text: str) -> str:
    """Keep each sum in the text on one line, unless it is too long for one."""
    return _SUM.sub(lambda found: found[0].replace(" ", _GLUE) if len(found[0]) < 36 else found[0], text)
