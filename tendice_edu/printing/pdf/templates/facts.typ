// The facts of times tables, with boxes to fill in, then the same pages filled in as the key.

#import "base.typ": *
#show: printed.with(note: data.note)
// Every sheet would have the same bookmarks.
#set heading(bookmarked: false)

#let zoom = data.zoom
#let (gap, inset, first-top) = (2.5mm * zoom, 2mm * zoom, 31mm * zoom)
#let width = (body-width + gap) / data.across - gap

#let equation(pieces, height, answered, ..style) = {
  set text(..style)
  let cell(body, ..look) = box(height: height, ..look, align(center + horizon, body))
  stack(dir: ltr, spacing: 1.1mm * zoom, ..pieces.map(((piece, blank)) => if blank {
    cell(if answered { strong(piece) }, width: 10.5mm * zoom, radius: 1mm, stroke: hairline)
  } else { cell(piece) }))
}

#let card(fact, height, answered) = block(width: width, height: height, radius: 3mm, stroke: outline-stroke, inset: inset, {
  let (room, side) = (height - 2 * inset, 0.44 * width)
  let pitch = calc.min(8.5mm * zoom, room / (fact.lines.len() + 1))
  place(top, equation(fact.fact, pitch - 0.7mm, answered, size: 14pt * zoom, weight: "bold"))
  place(top + right, align(right, fitted(fact.strategy, side, 3.5mm * zoom, size: 8.5pt * zoom)))
  place(bottom + right, picture(fact.picture, width: side, height: room - 4mm * zoom, fit: "contain"))
  for (row, pieces) in fact.lines.enumerate(start: 1) {
    place(top, dy: row * pitch + 0.4mm, equation(pieces, pitch - 0.9mm, answered, size: 11.5pt * zoom))
  }
})

// A row is as deep as its longest derivation needs, and never too shallow for a picture.
#let cards(facts, answered) = {
  let rows = facts.chunks(data.across)
  let shares = rows.map(row => 1.6 + calc.max(2, ..row.map(fact => fact.lines.len())))
  let (y, unit) = (first-top, (body-height - data.foot.room * 1mm - first-top - rows.len() * gap) / shares.sum())
  for (row, share) in rows.zip(shares) {
    for (column, fact) in row.enumerate() {
      place(top, dx: column * (width + gap), dy: y + gap, card(fact, share * unit, answered))
    }
    y += share * unit + gap
  }
}

#for child in data.children {
  for (number, facts) in data.pages.enumerate(start: 1) {
    page(footer: child-footer(data.foot, page-of(number, data.count)), {
      place(top, banner(setup.title, size: 20pt * zoom))
      place(top, dy: 13.5mm * zoom, name-and-date(name: child.name, zoom: zoom))
      place(top, dy: 26mm * zoom, fitted(data.instruction, body-width, 5.5mm * zoom, size: 11pt * zoom))
      cards(facts, false)
    })
  }
  if child.blank-back { page(footer: none, []) }
}

#if data.key != none {
  for facts in data.pages {
    page(footer: footer(data.note, data.key.short-title), {
      place(top, banner(data.key.title, size: 18pt))
      cards(facts, true)
    })
  }
}
