// What the kits of both games are made of.

#import "base.typ": *

#let _top-height = 23mm
#let part-height = body-height - _top-height

// One page of a kit: its name, one line of help, and a body that is `part-height` high.
#let part(title, lead, body, aside: none) = page({
  block(height: _top-height, below: 0mm, {
    banner(title, aside: aside, size: 18pt)
    v(-0.5mm)
    fitted(lead, body-width, 6.5mm, size: 10pt)
  })
  block(width: 100%, height: part-height, above: 0mm, body)
})

// Pages of cards that share their cutting lines.
#let card-pages(title, lead, cards, width, height, aside: none) = {
  let (across, down) = (calc.floor(body-width / width), calc.floor(part-height / height))
  for some in cards.chunks(across * down) {
    part(title, lead, aside: aside, align(center, grid(
      columns: (width,) * across, rows: height, align: center + horizon,
      ..some.map(card => grid.cell(stroke: cut-stroke, card)),
    )))
  }
}

#let face-side = 26mm

// A cube, unfolded into a cross. Faces 1 and 6, 2 and 5, 3 and 4 end up opposite each other.
#let net(faces, label: none) = {
  let (side, tab) = (face-side, 5.5mm)
  let t = tab / side
  let at(x, y) = (tab + x * side, tab + y * side)
  // Seven tabs: three on each arm, and one at the head.
  let left-half = (
    (1 + t, -t), (1, 0), (1, 1), (1 - t, 1 - t), (t, 1 - t), (0, 1), (-t, 1 + t), (-t, 2 - t), (0, 2),
    (t, 2 + t), (1 - t, 2 + t), (1, 2), (1, 4),
  )
  let edge = left-half + left-half.rev().map(((x, y)) => (3 - x, y))
  let folds = (
    (1, 0, 2, 0), (0, 1, 3, 1), (0, 2, 3, 2), (1, 3, 2, 3), (0, 1, 0, 2), (1, 1, 1, 2), (2, 1, 2, 2), (3, 1, 3, 2),
  )
  box(width: 3 * side + 2 * tab, height: 4 * side + tab, {
    place(top + left, pdf.artifact(polygon(stroke: outline-stroke, ..edge.map(corner => at(..corner)))))
    for (x, y, to-x, to-y) in folds {
      let dots = (thickness: 0.9pt, dash: (0pt, 2.6pt), cap: "round")
      place(top + left, line(start: at(x, y), end: at(to-x, to-y), stroke: dots))
    }
    for (face, spot) in faces.zip(((1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (1, 3))) {
      let (x, y) = at(..spot)
      place(top + left, dx: x, dy: y, box(width: side, height: side, align(center + horizon, face)))
    }
    place(top + left, dx: tab, dy: tab, label)
  })
}

#let net-pages(title, lead, nets, aside: none) = for four in nets.chunks(4) {
  part(title, lead, aside: aside, grid(columns: (1fr, 1fr), rows: (1fr, 1fr), align: center + horizon, ..four))
}

#let _rule-section(section) = block(breakable: false, above: 1.5em, {
  heading(level: 2, section.title)
  if section.points.len() == 1 { par(section.points.first()) }
  else if section.numbered { enum(..section.points) }
  else { list(..section.points) }
})

// The rules on one page: the type gets smaller for a language that needs more room.
// The first column has two sections and the second has the rest. `top` stands above both.
#let rules-page(title, rules, columns, top: none, aside: none) = page(context {
  let whole(size) = block(width: body-width, {
    set text(size: size)
    set list(spacing: 0.95em)
    set enum(spacing: 0.95em, numbering: number => strong(str(number)))
    show heading.where(level: 2): set text(size: 1.2 * size)
    banner(title, aside: aside)
    block(above: 5mm, text(size: 1.1em, rules.lead))
    top
    let column(sections) = sections.map(_rule-section).join()
    block(above: 1.8em, grid(
      columns: columns, column-gutter: 8mm,
      column(rules.sections.slice(0, 2)), column(rules.sections.slice(2)),
    ))
    block(above: 2em, text(size: 8pt, rules.credit))
  })
  let size = 12pt
  while size > 6pt and measure(whole(size)).height > body-height { size -= 0.5pt }
  whole(size)
})
