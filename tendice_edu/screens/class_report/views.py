"""The parts of a report, as HTML. The screen and the saved page are both made of these."""

from collections.abc import Callable, Sequence

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.art.charts import trend
from tendice_edu.learners.report import heat_maps
from tendice_edu.learners.report.findings import Section
from tendice_edu.learners.report.summary import Summary
from tendice_edu.locales import _


def heat_table(
    heat_map: heat_maps.HeatMap, learners: Sequence[Summary], name: Callable[[int], h.Node]
) -> h.Element:
    """`name` draws the name of the learner at a place, as a link or a button."""
    titles = [_("Learner"), *heat_map.columns]
    rows = (
        h.tr[h.th(scope="row")[name(place)], map(_cell, row), h.td(".td-r-count")[learner.total.tried]]
        for place, (learner, row) in enumerate(zip(learners, heat_map.rows, strict=True))
    )
    head = h.tr[
        (h.th(scope="col")[title] for title in titles), h.th(".td-r-count", scope="col")[_("Puzzles")]
    ]
    return h.table(".td-r-map", aria_label=heat_map.title)[h.thead[head], h.tbody[rows]]


def _cell(cell: heat_maps.Cell) -> h.Element:
    return h.td(class_=_shade(cell))[cell.text]


def _shade(cell: heat_maps.Cell) -> str:
    return "td-r-alarm" if cell.alarm else f"td-r-heat{cell.heat}"


def section(part: Section) -> h.Element:
    items = [h.li[h.strong[title], h.span[joint, detail]] for title, detail, joint in part.findings]
    return h.div(".td-panel.td-r-section")[h.h3[part.title], h.ul[items] if items else h.p[part.otherwise]]


def trends(learner: Summary) -> h.Element:
    charts = (_trend(learner, operation) for operation in OPERATIONS)
    return h.div(".td-panel.td-r-section")[h.h3[heat_maps.span_text(learner)], h.div(".td-r-trends")[charts]]


def _trend(learner: Summary, operation: Operation) -> h.Element:
    caption, cell = (
        heat_maps.trend_text(learner, operation),
        heat_maps.level_cell(learner.skills[operation]),
    )
    return h.div[
        h.p(".td-r-trend-title")[h.strong[operation_name(operation)], h.span(class_=_shade(cell))[cell.text]],
        trend(heat_maps.trend_points(learner, operation), caption),
        h.small(aria_hidden="true")[caption],
    ]


def file_notes(problems: Sequence[str]) -> h.Node:
    if not problems:
        return None
    return h.div(".td-panel.td-r-section")[
        h.h3[_("About the files")], h.ul[(h.li[line] for line in problems)]
    ]
