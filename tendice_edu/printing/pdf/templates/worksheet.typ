// Children's sheets, then the key.

#import "base.typ": *
#import "key.typ": answer-key
#show: printed.with(note: data.note)
// Every sheet would have the same bookmarks.
#set heading(bookmarked: false)

#let lengths(sizes) = sizes.pairs().map(((name, size)) => (name, if name == "zoom" { size } else { size * 1mm })).to-dict()

#let (art, kinds) = data

// Set down what panels.py has drawn. Each element costs memory, so nothing is wrapped in a box that need not be.
#let puzzle-panel(panel, x, y) = for piece in panel.pieces {
  let (side, start) = (left: (left, 0mm), center: (center, body-width / 2), right: (right, body-width)).at(piece.anchor)
  place(top + side, dx: x + piece.x * 1mm - start, dy: y + piece.y * 1mm, if "art" in piece {
    picture(art.at(piece.art), width: piece.width * 1mm)
  } else {
    let words = text(size: piece.size * 1mm, weight: if piece.look == "tag" { "regular" } else { "bold" }, piece.text)
    if piece.look == "tag" { block(fill: white, outset: (x: 1.2mm, y: 0.3mm), words) } else { words }
  })
}

#let first-top(sheet, zoom, height) = {
  place(top, banner(setup.title, size: 20pt * zoom, aside: if sheet.label != none { text(size: 10pt * zoom, sheet.label) }))
  place(top, dy: 13.5mm * zoom, name-and-date(name: sheet.name, zoom: zoom))
  let room = height - 25mm * zoom
  place(top, dy: 26mm * zoom, fitted(sheet.rules, body-width, room - 1mm * zoom, size: 9.4pt * zoom))
}

#let later-top(sheet, zoom, height) = {
  let who = (sheet.name, sheet.label).filter(words => words != none).join(" – ", default: "")
  for (side, words, weight) in ((left, setup.title, "bold"), (right, who, "regular")) {
    place(top + side, fitted(words, body-width / 2 - 2mm, height - 3.5mm, size: 10pt * zoom, weight: weight))
  }
  place(top, dy: height - 2.5mm, line(length: 100%, stroke: hairline))
}

// A kind's instruction, with its example beside it or below it. The row ends at `bottom`.
#let opening(kind, example, bottom, sizes) = {
  let (says, zoom) = (kinds.at(kind), sizes.zoom)
  let (x, y) = (body-width - example.width * 1mm, bottom - example.height * 1mm)
  let beside = x > 1mm
  let (width, height) = if beside { (x - 6mm, example.height * 1mm) } else { (body-width, sizes.heading) }
  place(top, dy: if beside { y } else { y - height - sizes.gap }, block(height: height, align(
    if beside { horizon } else { top },
    stack(
      spacing: 2.6mm * zoom,
      heading(level: 2, text(size: 15pt * zoom, says.title)),
      fitted(says.instruction, width, height - 6.2mm * zoom, size: 11.5pt * zoom),
    ),
  )))
  puzzle-panel(example, x, y)
}

#for sheet in data.sheets {
  let sizes = lengths(sheet.sizes)
  for (number, rows) in sheet.pages.enumerate(start: 1) {
    page(footer: child-footer(data.foot, page-of(number, sheet.count)), {
      let (draw, y) = if number == 1 { (first-top, sizes.first_top) } else { (later-top, sizes.later_top) }
      draw(sheet, sizes.zoom, y)
      for row in rows {
        let height = row.height * 1mm
        y += sizes.gap
        if row.kind != none {
          opening(row.kind, row.panels.first(), y + height, sizes)
        } else {
          for (side, panel) in row.panels.enumerate() { puzzle-panel(panel, side * (body-width - panel.width * 1mm), y) }
        }
        y += height
      }
    })
  }
  if sheet.blank-back { page(footer: none, []) }
}

#if data.key != none { answer-key(data.key) }
