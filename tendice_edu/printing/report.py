"""The report on a class or on one learner as a PDF, and each child's own worksheet."""

from collections.abc import Callable, Sequence
from datetime import date

from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.art.charts import trend
from tendice_edu.learners.report import findings, heat_maps
from tendice_edu.learners.report.sheets import class_set
from tendice_edu.learners.report.summary import Summary
from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.pdf.renderer import Rendered, picture, render_pdf
from tendice_edu.printing.worksheets.orders import check_size
from tendice_edu.printing.worksheets.style import Style, parse_style
from tendice_edu.printing.worksheets.worksheet import personal_sheets


def report_pdf(learners: Sequence[Summary], problems: Sequence[str], paper: str | None = None) -> Rendered:
    """Return the class's pages, then a page a learner. One learner alone gets only their own."""
    title = findings.report_title(learners)
    whole_class = {
        "overview": findings.overview(learners),
        "names": [learner.name for learner in learners],
        "learner": _("Learner"),
        "levels": _heat_map(heat_maps.operations_map(learners)),
        "tables": _heat_map(heat_maps.tables_map(learners)),
        "sections": _sections(findings.class_sections(learners)),
    }
    data = {
        "class": whole_class if len(learners) > 1 else None,
        "day": date.today().isoformat(),
        "learners": [_learner(learner) for learner in learners],
        "problems": {"title": _("About the files"), "lines": list(problems)},
    }
    return render_pdf("report", data, title=title, paper=paper)


def _heat_map(heat_map: heat_maps.HeatMap) -> dict[str, object]:
    return heat_map._asdict() | {"rows": [[cell._asdict() for cell in row] for row in heat_map.rows]}


def _sections(sections: Sequence[findings.Section]) -> list[dict[str, object]]:
    return [section._asdict() for section in sections]


def _learner(learner: Summary) -> dict[str, object]:
    trends = []
    for operation in OPERATIONS:
        caption = heat_maps.trend_text(learner, operation)
        chart = trend(heat_maps.trend_points(learner, operation), caption, paper=True)
        trends.append(
            {"title": operation_name(operation), "caption": caption, "art": picture(chart, caption)}
        )
    return {
        "name": learner.name,
        "activity": findings.activity(learner.total, learner.last_day),
        "span": heat_maps.span_text(learner),
        "trends": trends,
        "sections": _sections(findings.learner_sections(learner)),
    }


def sheets_style(
    paper: object,
    key: object = "answers",
    codes: bool = True,
    large_print: bool = False,
    one_sided: bool = False,
) -> Style:
    return parse_style(_("My practice sheet"), paper, key, codes, large_print, one_sided)


def sheets_pdf(
    learners: Sequence[Summary],
    count: int,
    seed: int,
    style: Style,
    on_sheet: Callable[[int], None] = lambda _done: None,
) -> Printout:
    """Return a class set in which each sheet suits its child. No page shows a level."""
    check_size(count * len(learners))
    sheets = []
    for sheet in class_set(learners, count, seed):
        sheets.append(sheet)
        on_sheet(len(sheets))
    return personal_sheets(sheets, style, f"tendice report --sheets sheets.pdf --count {count} --seed {seed}")
