"""Puzzles in words, and as pictures in a notebook. Neither gives the answer away."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die
from tendice_edu.art.figures import framed, pool, sized
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import PuzzleData

_MOST_FIGURES = 12


def faces_text(faces: Sequence[int]) -> str:
    """Write faces shortly: "1–12", "2, 4, 10–12"."""
    runs: list[list[int]] = []
    for face in faces:
        if runs and runs[-1][-1] == face - 1:
            runs[-1].append(face)
        else:
            runs.append([face])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def layout_text(puzzle: PuzzleData) -> str:
    """Say what lies on the table."""
    dice = ", ".join("?" if value is None else str(value) for value in puzzle.dice)
    cards = ", ".join(map(card_text, puzzle.cards))
    line = ngettext("Dice: {dice}. Card: {cards}.", "Dice: {dice}. Cards: {cards}.", len(puzzle.cards))
    return " ".join(filter(None, [line.format(dice=dice, cards=cards), faces_note(puzzle)]))


def faces_note(puzzle: PuzzleData) -> str:
    """Name a hidden die's faces, since a number outside them might work too."""
    if None not in puzzle.dice:
        return ""
    return _("The faces are {faces}.").format(faces=faces_text(puzzle.faces))


def description(puzzle: PuzzleData) -> str:
    return f"{KINDS[puzzle.kind].question(puzzle)} {layout_text(puzzle)}"


def small_print(puzzle: PuzzleData) -> str:
    return _("{kind}, level {level}. Code: {code}").format(
        kind=KINDS[puzzle.kind].title(), level=puzzle.level, code=puzzle.code
    )


def figures(puzzles: Sequence[PuzzleData], seed: int) -> str:
    caption = ngettext(
        "{count} puzzle, from seed {seed}.", "{count} puzzles, from seed {seed}.", len(puzzles)
    )
    lines = [caption.format(count=len(puzzles), seed=seed)]
    if len(puzzles) > _MOST_FIGURES:
        lines.append(_("Here are the first {count}.").format(count=_MOST_FIGURES))
    grid = "display:grid;grid-template-columns:repeat(auto-fill,minmax(min(380px,100%),1fr));gap:8px"
    return str(h.div[h.p[" ".join(lines)], h.div(style=grid)[map(figure, puzzles[:_MOST_FIGURES])]])


def figure(puzzle: PuzzleData) -> h.Element:
    cards = [sized(card_face(card), 72) for card in puzzle.cards]
    dice = pool(die(value, numerals=puzzle.numerals) for value in puzzle.dice)
    return framed(
        KINDS[puzzle.kind].question(puzzle), [cards, dice], layout_text(puzzle), small_print(puzzle)
    )
