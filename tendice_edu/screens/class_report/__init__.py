"""The teacher's report on a class's practice."""

import os
from collections.abc import Iterable

from tendice_edu.chance import seed_or_drawn
from tendice_edu.locales import _
from tendice_edu.ui.session import Screen, Ui


def class_report(
    ui: Ui,
    sources: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    *,
    manage: bool = True,
    seed: int | None = None,
) -> Screen:
    """Show who needs help with what, and print each child a sheet of their own.

    `sources` are progress files or folders of them: by default, the learners of this computer. More can
    be uploaded. `manage=False` takes away deleting learners and setting what they practise.
    """
    # `tendice report` uses this package too, and has no need of the screens.
    from tendice_edu.learners.report.sources import parse_sources
    from tendice_edu.screens.class_report.screen import ClassReport

    paths, luck = parse_sources(sources, ui.workspace), seed_or_drawn(seed)
    ui.title = _("Class report")
    return ClassReport(ui, paths, luck, manage)
