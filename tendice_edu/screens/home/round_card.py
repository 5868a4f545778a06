"""The card on a pupil's home page that leads to a running round."""

from tendice_edu import markup as h
from tendice_edu.learners.class_round import ClassRound
from tendice_edu.learners.classroom import Classroom
from tendice_edu.locales import _
from tendice_edu.screens import tile_art


def round_card(classroom: Classroom, control: h.Element) -> h.Element | None:
    """`control` is the link or the button that opens the activity "answer"."""
    if (played := ClassRound.of(classroom).current) is None:
        return None
    tile, art = ("word-grid", tile_art.word_grid) if played.words else ("puzzles", tile_art.puzzles)
    return control[
        h.span(".td-home-art", data_tile=tile, aria_hidden="true")[art()],
        h.span(".td-home-words")[h.strong[_("The whole class")], " ", h.span[_("Join in now")]],
    ]
