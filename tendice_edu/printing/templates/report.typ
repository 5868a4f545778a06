// The class report. Every shade is also written as a number, so a photocopy loses nothing.

#import "base.typ": *
#show: printed.with(note: "tendice_edu · " + data.day)

#let shades = (white, rgb("#eef8fd"), rgb("#c9e9f8"), rgb("#8fd0ef"), rgb("#4aa9dc"), rgb("#0a5c91"))
// Users' words may be longer than a line, so a long one may break anywhere.
#show regex("\\S{25,}"): word => word.text.clusters().map(box).join()

#let shaded(cell) = table.cell(
  fill: if cell.alarm { rgb("#ffd9b8") } else { shades.at(cell.heat) },
  text(
    fill: if cell.heat == 5 and not cell.alarm { white } else { black },
    weight: if cell.alarm { "bold" } else { "regular" },
    cell.text,
  ),
)

#let heat-map(map, name-width, size) = {
  heading(level: 2, map.title)
  block(sticky: true, text(size: 8.5pt, map.key))
  set text(size: size)
  table(
    columns: (name-width, ..map.columns.map(_ => 1fr)),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 0.6mm, y: 1.9mm),
    table.header(data.class.learner, ..map.columns),
    ..data.class.names.zip(map.rows).map(((name, row)) => (name, ..row.map(shaded))).flatten(),
  )
}

#let section(part) = {
  heading(level: 2, part.title)
  if part.findings.len() == 0 { par(part.otherwise) }
  for (title, detail) in part.findings {
    block(breakable: false, above: 3mm, below: 3mm)[#strong(title) – #detail]
  }
}

#let trend(chart) = {
  block(below: 1.5mm, strong(chart.title))
  block(below: 1.5mm, picture(chart.art, width: 100%))
  text(size: 9pt, chart.caption)
}

#if data.class != none {
  banner(setup.title, aside: data.class.overview)
  heat-map(data.class.levels, 70mm, 10pt)
  for part in data.class.sections { section(part) }
  heat-map(data.class.tables, 42mm, 8.5pt)
}

// A page each, so that one can go home without another child's results on it.
#for learner in data.learners {
  pagebreak(weak: true)
  banner(learner.name)
  par(learner.activity)
  heading(level: 2, learner.span)
  grid(columns: (1fr, 1fr), gutter: 5mm, ..learner.trends.map(trend))
  section(learner.sections.first())
  grid(columns: (1fr, 1fr), gutter: 5mm, ..learner.sections.slice(1).map(section))
}

#if data.problems.lines.len() > 0 {
  pagebreak(weak: true)
  heading(level: 2, data.problems.title)
  list(..data.problems.lines)
}
