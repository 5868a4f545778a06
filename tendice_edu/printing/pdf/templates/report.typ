// The class report. Every shade is also written as a number, so a photocopy loses nothing.

#import "base.typ": *
#show: printed.with(note: "tendice_edu · " + data.day)

// They are pale, so that in black and white the eye goes to the boxed alarms.
#let shades = (white, rgb("#f6fbfe"), rgb("#e2f2fb"), rgb("#c9e7f7"), rgb("#aad8f2"), rgb("#88c6ea"))
// Users' words may be longer than a line, so a long one may break anywhere.
#show regex("\\S{22,}"): word => word.text.clusters().map(box).join()

#let shaded(cell) = if cell.alarm {
  table.cell(fill: rgb("#ffd9b8"), stroke: 1.8pt + black, text(weight: "bold", cell.text))
} else {
  table.cell(fill: shades.at(cell.heat), cell.text)
}

#let heat-map(map, name-width, size) = {
  heading(level: 2, map.title)
  block(sticky: true, text(size: 8.5pt, map.key))
  set text(size: size)
  let title-size = if map.columns.any(title => title.clusters().len() > 9) { 0.76em } else { 1em }
  table(
    columns: (name-width, ..map.columns.map(_ => 1fr)),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 0.6mm, y: 1.9mm),
    stroke: (x: none, y: 0.3pt),
    table.header(data.class.learner, ..map.columns.map(title => text(size: title-size, title))),
    ..data.class.names.zip(map.rows).map(((name, row)) => (name, ..row.map(shaded))).flatten(),
  )
}

#let section(part) = {
  heading(level: 2, part.title)
  if part.findings.len() == 0 { par(part.otherwise) }
  for (title, detail, joint) in part.findings {
    block(breakable: detail.len() > 300, above: 3.2mm, below: 3.2mm, strong(title) + joint + detail)
  }
}

#let trend(chart) = {
  block(below: 1.5mm, strong(chart.title))
  block(below: 1.5mm, picture(chart.art, width: 100%))
  text(size: 9pt, chart.caption)
}

#if data.class != none {
  banner(setup.title, aside: data.class.overview)
  grid(
    columns: (102mm, 1fr), column-gutter: 8mm,
    heat-map(data.class.levels, 1.9fr, 9pt),
    text(size: 9.5pt, data.class.sections.map(section).join()),
  )
  if data.class.names.len() > 8 { pagebreak() }
  heat-map(data.class.tables, 42mm, 8.5pt)
}

// A page each, so that one can go home without another child's results on it.
#for learner in data.learners {
  pagebreak(weak: true)
  banner(learner.name)
  par(learner.activity)
  heading(level: 2, learner.span)
  v(2mm)
  grid(columns: (1fr, 1fr), gutter: 5mm, ..learner.trends.map(trend))
  section(learner.sections.first())
  v(4mm)
  grid(columns: (1fr, 1fr), gutter: 5mm, ..learner.sections.slice(1).map(section))
}

#if data.problems.lines.len() > 0 {
  pagebreak(weak: true)
  heading(level: 2, data.problems.title)
  list(..data.problems.lines)
}
