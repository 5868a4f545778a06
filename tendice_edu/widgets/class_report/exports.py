"""The forms in which a report can be saved, by their file endings."""

from collections.abc import Sequence

from tendice_edu.printing import render
from tendice_edu.printing.report import report_pdf
from tendice_edu.study.summary import Learner
from tendice_edu.study.tabulation import spreadsheet
from tendice_edu.tables import export
from tendice_edu.widgets.class_report import page

MEDIA_TYPES = {"pdf": render.MEDIA_TYPE, "html": page.MEDIA_TYPE, "csv": export.MEDIA_TYPE}


def report_file(
    form: str, learners: Sequence[Learner], problems: Sequence[str], paper: str | None = None
) -> render.Rendered:
    if form == "pdf":
        return report_pdf(learners, problems, paper)
    if form == "csv":
        return render.Rendered(export.csv_bytes(spreadsheet(learners)))
    return render.Rendered(page.report_page(learners, problems))
