// The class report. Every shade is also written as a number, so a photocopy loses nothing.

#import "base.typ": *
#show: printed.with(note: "tendice_edu · " + data.day + " · " + data.dates)

// They are pale, so that in black and white the eye goes to the boxed alarms.
#let shades = (white, rgb("#f6fbfe"), rgb("#e2f2fb"), rgb("#c9e7f7"), rgb("#aad8f2"), rgb("#88c6ea"))
// Users' words may be longer than a line, so a long one may break anywhere.
#show regex("\\S{22,}"): word => word.text.clusters().map(box).join()

#let shaded(cell) = {
  let figures = if cell.figures != "" { linebreak() + text(size: 0.8em, cell.figures) }
  if cell.alarm {
    table.cell(fill: rgb("#ffd9b8"), stroke: 1.8pt + black, strong(cell.text) + figures)
  } else {
    table.cell(fill: shades.at(cell.heat), cell.text + figures)
  }
}

#let heat-map(map, name-width, size) = {
  heading(level: 2, map.title)
  block(sticky: true, text(size: 8.5pt, map.key))
  set text(size: size)
  set par(leading: 0.4em)
  let title-size = if map.columns.any(title => title.clusters().len() > 9) { 0.76em } else { 1em }
  table(
    columns: (name-width, ..map.columns.map(_ => 1fr)),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 0.6mm, y: 1.2mm),
    stroke: (x: none, y: 0.3pt),
    table.header(data.class.learner, ..map.columns.map(title => text(size: title-size, title))),
    ..data.class.names.zip(map.rows).map(((name, row)) => (name, ..row.map(shaded))).flatten(),
  )
}

#let section(part, level: 2) = {
  heading(level: level, part.title)
  if part.findings.len() == 0 { par(part.otherwise) }
  for (title, detail, joint) in part.findings {
    block(breakable: detail.len() > 300, above: 3.2mm, below: 3.2mm, strong(title) + joint + detail)
  }
}

#let trend(chart) = {
  block(below: 1.5mm, strong(chart.title))
  block(below: 1.5mm, picture(chart.art, width: 100%))
  text(size: 8pt, chart.caption + linebreak() + chart.outcomes)
}

#let facts(part) = block(breakable: false, {
  heading(level: 2, part.title)
  picture(part.art, width: 100%)
  text(size: 8.5pt, part.key)
})

#if data.class != none {
  banner(setup.title, aside: data.class.overview)
  par(data.class.totals)
  heading(level: 2, data.class.tomorrow)
  set text(size: 9.5pt)
  grid(
    columns: data.class.groups.map(_ => 1fr), column-gutter: 3mm, inset: 2.5mm, stroke: outline-stroke,
    ..data.class.groups.map(group => section(group, level: 3)),
  )
  v(3mm)
  let sections = data.class.sections.map(section).join()
  if data.class.facts == none { sections } else {
    grid(columns: (1fr, 78mm), column-gutter: 8mm, sections, facts(data.class.facts))
  }
  for map in data.class.maps {
    if data.class.names.len() > 8 { pagebreak(weak: true) }
    heat-map(map, 42mm, 8.5pt)
  }
}

// A page each, so that one can be shown without another child's results on it.
#for learner in data.learners {
  pagebreak(weak: true)
  banner(learner.name, aside: data.dates)
  set text(size: 10pt)
  par(learner.activity)
  let sections = learner.sections.map(section).join()
  if learner.facts == none { sections } else {
    heading(level: 2, learner.span)
    v(2mm)
    grid(columns: (1fr,) * 4, gutter: 3mm, ..learner.trends.map(trend))
    v(4mm)
    grid(columns: (1fr, 78mm), column-gutter: 8mm, sections, facts(learner.facts))
  }
}

#if data.problems.lines.len() > 0 {
  pagebreak(weak: true)
  heading(level: 2, data.problems.title)
  list(..data.problems.lines)
}
