"""The worksheet maker: choose, look at the first page, and download the PDF."""

import os
from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import Classroom
from tendice_edu.locales import _
from tendice_edu.printing.pdf.renderer import parse_title
from tendice_edu.printing.worksheets.orders import parse_order, parse_source
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.screens.worksheet_maker.maker import WorksheetMaker
from tendice_edu.ui.session import Screen, Ui


def worksheet_maker(
    ui: Ui,
    *,
    kind: Any = None,
    operation: Any = None,
    level: Any = None,
    faces: Any = None,
    tables: Any = None,
    goal: int | None = None,
    pack: Any = None,
    count: int | None = None,
    title: str | None = None,
    large_print: bool = False,
    kit: str | None = None,
    topics: Any = None,
    translations: str | bool = False,
    seed: int | None = None,
    folder: str | os.PathLike[str] | None = None,
) -> Screen:
    """Make worksheets, class sets and table kits with no code.

    The forms start with any options of `worksheet` that are given. `kit` opens a table kit instead: "pool",
    "words", "worksheet" or "word-puzzles", with the word list `pack`, its `topics` and `translations`.
    `folder` holds the class's progress files. Printed sets are remembered there, so that they can be marked.
    """
    first_seed, title = seed_or_drawn(seed), parse_title(title, "")
    options = {
        "kind": kind,
        "operation": operation,
        "level": level,
        "faces": faces,
        "tables": tables,
        "goal": goal,
    }
    ui.title = _("Worksheet maker")
    classroom = Classroom.of(ui.workspace, folder)
    maker = WorksheetMaker(ui, first_seed, classroom, names_class=classroom.is_served or folder is not None)
    if kit is None:
        _refuse(topics=topics, translations=translations or None)
        order = parse_order(parse_source(pack, **options), count, None, None, False, first_seed)
        maker.puzzles.start_from(order.source, None if count is None else order.count)
        maker.page.typed["title"], maker.page.ticked["large_print"] = title, bool(large_print)
    else:
        _refuse(**options, count=count, large_print=large_print or None)
        maker.kit.start_from(kit, PackChoice(ui, pack, topics, translations), title)
        maker.tab = "kits"
    return maker


def _refuse(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise TenDiceError(_("There is no option “{name}” here. Leave it out.").format(name=name))
