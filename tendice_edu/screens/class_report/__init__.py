"""The teacher's report on a class's practice."""

import os
from collections.abc import Iterable
from datetime import date

from tendice_edu.chance import seed_or_drawn
from tendice_edu.locales import _
from tendice_edu.ui.session import Screen, Ui


def class_report(
    ui: Ui,
    sources: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    *,
    folder: str | os.PathLike[str] | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    manage: bool = True,
    seed: int | None = None,
) -> Screen:
    """Show what to do tomorrow and who needs help with what, and set or print each child's work.

    `folder` holds the class: by default, the learners of this computer. Files that are handed in, and work
    that is set, are kept there. `sources` are other progress files, or folders of them, to read instead,
    or as well as a `folder` that is given. `since` and `until` are the first and the last day to count.
    `manage=False` takes away everything that changes a learner's record or their work.
    """
    # `tendice report` uses this package too, and has no need of the screens.
    from tendice_edu.learners.classroom import Classroom
    from tendice_edu.learners.report.sources import parse_sources
    from tendice_edu.learners.report.span import parse_span
    from tendice_edu.screens.class_report.screen import ClassReport

    classroom = Classroom.of(ui.workspace, folder)
    paths = [] if sources is None else parse_sources(sources)
    paths += [classroom.folder] if sources is None or folder is not None else []
    ui.title = _("Class report")
    return ClassReport(ui, classroom, paths, parse_span(since, until), seed_or_drawn(seed), manage)
