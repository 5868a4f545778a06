"""The parts of a report, as HTML. The screen and the saved page are both made of these."""

from collections.abc import Callable, Mapping, Sequence

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.art.charts import trend
from tendice_edu.learners.report import findings, heat_maps
from tendice_edu.learners.report.summary import Summary
from tendice_edu.locales import _


def heat_table(heat_map: heat_maps.HeatMap, name: Callable[[int], h.Node]) -> h.Element:
    """`name` draws the name of the learner at a place, as a link or a button."""
    titles = [_("Learner"), *heat_map.columns]
    rows = (h.tr[h.th(scope="row")[name(place)], map(_cell, row)] for place, row in enumerate(heat_map.rows))
    head = h.tr[(h.th(scope="col")[title] for title in titles)]
    return h.table(".td-r-map", aria_label=heat_map.title)[h.thead[head], h.tbody[rows]]


def _cell(cell: heat_maps.Cell) -> h.Element:
    if not cell.figures:
        return h.td(class_=_shade(cell))[cell.text]
    figures = h.span(".td-r-figures", role="img", aria_label=findings.outcomes(cell.tally))[cell.figures]
    return h.td(class_=_shade(cell))[cell.text, " ", figures]


def _shade(cell: heat_maps.Cell) -> str:
    return "td-r-alarm" if cell.alarm else f"td-r-heat{cell.heat}"


def section(part: findings.Section) -> h.Element:
    items = [h.li[h.strong[title], h.span[joint, detail]] for title, detail, joint in part.findings]
    return h.div(".td-panel.td-r-section")[h.h3[part.title], h.ul[items] if items else h.p[part.otherwise]]


def facts(learners: Sequence[Summary]) -> h.Node:
    if not any(learner.does_numbers for learner in learners):
        return None
    title, drawing, key = heat_maps.facts_grid(learners)
    return h.div(".td-panel.td-r-facts")[drawing, h.div[h.h3[title], h.small(aria_hidden="true")[key]]]


def details(learner: Summary, titles: Mapping[str, str]) -> h.Node:
    """All that is said of one learner."""
    sections = list(map(section, findings.learner_sections(learner, titles)))
    return [
        h.p[findings.activity(learner)],
        sections[0],
        _trends(learner) if learner.mastery.ratings.total else None,
        h.div(".td-columns")[sections[1:]],
        facts([learner]),
    ]


def _trends(learner: Summary) -> h.Element:
    charts = (_trend(learner, operation) for operation in OPERATIONS)
    return h.div(".td-panel.td-r-section")[h.h3[heat_maps.span_text(learner)], h.div(".td-r-trends")[charts]]


def _trend(learner: Summary, operation: Operation) -> h.Element:
    caption, cell = (
        heat_maps.trend_text(learner, operation),
        heat_maps.level_cell(learner, operation),
    )
    return h.div[
        h.p(".td-r-trend-title")[h.strong[operation_name(operation)], h.span(class_=_shade(cell))[cell.text]],
        trend(heat_maps.trend_points(learner, operation), caption),
        h.small(aria_hidden="true")[caption],
        h.br,
        h.small[findings.outcomes(cell.tally)],
    ]


def lines(title: str, said: Sequence[str]) -> h.Node:
    return h.div(".td-panel.td-r-section")[h.h3[title], h.ul[(h.li[line] for line in said)]] if said else None
