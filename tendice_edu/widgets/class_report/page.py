"""The report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import htpy as h
from markupsafe import Markup

from tendice_edu.locales import _, voice
from tendice_edu.study import findings, tabulation
from tendice_edu.study.summary import Learner
from tendice_edu.widgets.class_report import views

MEDIA_TYPE = "text/html"
_STYLES = [Path(__file__).parent.parent / "static" / name for name in ("screen.css", "class_report.css")]


def report_page(learners: Sequence[Learner], problems: Sequence[str]) -> bytes:
    title = findings.report_title(learners)
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta(http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'"),
        h.title[title],
        h.style[Markup("\n".join(path.read_text(encoding="utf-8") for path in _STYLES))],
    ]
    body = h.main(".td.td-r-page")[
        h.div(".td-body")[
            h.div(".td-header")[
                h.h1[title], h.p[findings.overview(learners), " · ", date.today().isoformat()]
            ],
            _whole_class(learners) if len(learners) > 1 else None,
            views.file_notes(problems),
            (_learner(place, learner) for place, learner in enumerate(learners)),
        ]
    ]
    return str(h.html(lang=voice().language)[head, h.body[body]]).encode(errors="replace")


def _whole_class(learners: Sequence[Learner]) -> h.Node:
    def link(place: int) -> h.Node:
        return h.a(href=f"#learner-{place}")[learners[place].name]

    def panel(heat_map: tabulation.HeatMap) -> h.Element:
        table = views.heat_table(heat_map, learners, link)
        return h.div(".td-panel.td-r-section")[
            h.h3[heat_map.title],
            h.small[heat_map.key],
            h.div(".td-scroll", tabindex="0", role="group", aria_label=heat_map.title)[table],
        ]

    return [
        h.h2(".td-hidden")[_("The class")],
        h.div(".td-r-overview")[
            panel(tabulation.operations_map(learners)),
            h.div(".td-stack")[map(views.section, findings.class_sections(learners))],
        ],
        panel(tabulation.tables_map(learners)),
    ]


def _learner(place: int, learner: Learner) -> h.Element:
    return h.section(".td-stack.td-r-learner", id=f"learner-{place}")[
        h.div(".td-header")[h.h2[learner.name], h.p[findings.activity(learner.total, learner.last_day)]],
        views.trends(learner),
        h.div(".td-columns")[map(views.section, findings.learner_sections(learner))],
    ]
