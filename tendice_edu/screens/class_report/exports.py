"""The report as a file: a PDF, a spreadsheet, or one HTML page with no script and nothing to fetch."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.learners.report import figures, findings, heat_maps
from tendice_edu.learners.report.sources import Gathered
from tendice_edu.learners.report.summary import Summary
from tendice_edu.locales import _, voice
from tendice_edu.printing.pdf import renderer
from tendice_edu.printing.report import report_pdf
from tendice_edu.screens.class_report import views
from tendice_edu.spreadsheets import export
from tendice_edu.ui import assets

_STYLES = [assets.STYLE, Path(__file__).with_name("class_report.css")]
MEDIA_TYPES = {"pdf": renderer.MEDIA_TYPE, "html": "text/html", "csv": export.MEDIA_TYPE}


def report_file(form: str, report: Gathered, paper: str | None = None) -> renderer.Rendered:
    if form == "pdf":
        return report_pdf(report, paper)
    if form == "csv":
        return renderer.Rendered(export.csv_bytes(figures.spreadsheet(report)))
    return renderer.Rendered(_page(report))


def _page(report: Gathered) -> bytes:
    learners = report.learners
    title, titles = findings.report_title(learners), findings.work_titles(learners)
    style = "\n".join(path.read_text(encoding="utf-8") for path in _STYLES)
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta(http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'"),
        h.title[title],
        h.style[Markup(re.sub(r"@font-face \{.*?\}", "", style))],
    ]
    body = h.main(".td.td-r-page")[
        h.div(".td-body")[
            h.div(".td-header")[
                h.h1[title],
                h.p[findings.overview(report), h.br, h.small[_("Made on {day}").format(day=date.today())]],
            ],
            _whole_class(learners) if len(learners) > 1 else None,
            views.lines(_("About the files"), report.problems),
            (_learner(place, learner, titles) for place, learner in enumerate(learners)),
        ]
    ]
    return str(h.html(lang=voice().language)[head, h.body[body]]).encode(errors="replace")


def _whole_class(learners: Sequence[Summary]) -> h.Node:
    def link(place: int) -> h.Node:
        return h.a(href=f"#learner-{place}")[learners[place].name]

    def panel(heat_map: heat_maps.HeatMap) -> h.Element:
        table = views.heat_table(heat_map, link)
        return h.div(".td-panel.td-r-section")[
            h.h3[heat_map.title],
            h.small[heat_map.key],
            h.div(".td-scroll", tabindex="0", role="group", aria_label=heat_map.title)[table],
        ]

    first, *others = heat_maps.maps_of(learners)
    return [
        h.p[findings.totals(learners)],
        h.h2[_("What to do tomorrow")],
        h.div(".td-columns")[map(views.section, findings.tomorrow(learners))],
        h.h2[_("The class")],
        h.div(".td-r-overview")[
            h.div(".td-stack")[panel(first), views.facts(learners)],
            h.div(".td-stack")[map(views.section, findings.class_sections(learners))],
        ],
        map(panel, others),
    ]


def _learner(place: int, learner: Summary, titles: Mapping[str, str]) -> h.Element:
    return h.section(".td-stack.td-r-learner", id=f"learner-{place}")[
        h.h2[learner.name], views.details(learner, titles)
    ]
