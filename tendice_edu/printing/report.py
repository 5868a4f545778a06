"""The report on a class or on one learner as a PDF, each child's own worksheet, and the pages for home."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.art.charts import trend
from tendice_edu.art.dice import die
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.paper import Printed, remember
from tendice_edu.learners.report import findings, heat_maps
from tendice_edu.learners.report.home import family_language, home_page
from tendice_edu.learners.report.sheets import class_set
from tendice_edu.learners.report.sources import Gathered
from tendice_edu.learners.report.summary import Summary
from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Printout
from tendice_edu.printing.pdf.renderer import Rendered, picture, render_pdf
from tendice_edu.printing.worksheets.orders import check_size
from tendice_edu.printing.worksheets.style import Style, parse_style
from tendice_edu.printing.worksheets.worksheet import personal_sheets


def report_pdf(report: Gathered, paper: str | None = None) -> Rendered:
    """Return the class's pages, then a page a learner. One learner alone gets only their own."""
    titles = findings.work_titles(report.learners)
    data = {
        "class": _whole_class(report) if len(report.learners) > 1 else None,
        "day": date.today().isoformat(),
        "dates": str(report.span),
        "learners": [_learner(learner, titles) for learner in report.learners],
        "problems": {"title": _("About the files"), "lines": report.problems},
    }
    return render_pdf("report", data, title=findings.report_title(report.learners), paper=paper)


def _whole_class(report: Gathered) -> dict[str, object]:
    learners = report.learners
    return {
        "overview": findings.overview(report),
        "totals": findings.totals(learners),
        "tomorrow": _("What to do tomorrow"),
        "groups": _sections(findings.tomorrow(learners)),
        "names": [learner.name for learner in learners],
        "learner": _("Learner"),
        "maps": list(map(_heat_map, heat_maps.maps_of(learners))),
        "facts": _facts(learners),
        "sections": _sections(findings.class_sections(learners)),
    }


def _heat_map(heat_map: heat_maps.HeatMap) -> dict[str, object]:
    rows = [[cell._asdict() | {"figures": cell.figures} for cell in row] for row in heat_map.rows]
    return heat_map._asdict() | {"rows": rows}


def _facts(learners: Sequence[Summary]) -> dict[str, object] | None:
    if not any(learner.does_numbers for learner in learners):
        return None
    title, drawing, key = heat_maps.facts_grid(learners)
    return {"title": title, "art": picture(drawing, key), "key": key}


def _sections(sections: Sequence[findings.Section]) -> list[dict[str, object]]:
    return [section._asdict() for section in sections]


def _learner(learner: Summary, titles: Mapping[str, str]) -> dict[str, object]:
    trends = []
    for operation in OPERATIONS:
        caption = heat_maps.trend_text(learner, operation)
        chart = trend(heat_maps.trend_points(learner, operation), caption, paper=True)
        said = {"caption": caption, "outcomes": findings.outcomes(learner.skills[operation].total)}
        trends.append({"title": operation_name(operation), "art": picture(chart, caption), **said})
    return {
        "name": learner.name,
        "activity": findings.activity(learner),
        "span": heat_maps.span_text(learner),
        "trends": trends,
        "facts": _facts([learner]),
        "sections": _sections(findings.learner_sections(learner, titles)),
    }


def home_pdf(report: Gathered, paper: str | None, languages: Mapping[str, str]) -> Rendered:
    """Return a page a child, in their family's language unless `languages` has one for their name."""
    notes: list[str] = []
    pages = []
    for learner in report.learners:
        page = home_page(learner, report.span, languages.get(learner.name) or family_language(learner, notes))
        dice = [picture(die(face, paper=True), str(face)) for face in page.game.dice]
        pages.append(page._asdict() | {"game": page.game._asdict(), "dice": dice})
    made = render_pdf("home", {"pages": pages}, title=_("Pages for home"), paper=paper)
    return Rendered(made.content, (*notes, *made.notes))


def sheets_style(
    paper: object,
    key: object = "answers",
    codes: bool = True,
    large_print: bool = False,
    one_sided: bool = False,
    address: str | None = None,
) -> Style:
    return parse_style(_("My practice sheet"), paper, key, codes, large_print, one_sided, address)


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


def remember_sheets(classroom: Classroom, learners: Sequence[Summary], printout: Printout) -> bool:
    """Keep the sheets of the classroom's own learners, to be marked. Return whether there were any."""
    pairs = zip(learners, printout.sheets, strict=True)
    if sheets := [Printed(learner.key, sheet.codes) for learner, sheet in pairs if learner.key]:
        remember(classroom, f"{printout.title} · {date.today()}", sheets)
    return bool(sheets)
