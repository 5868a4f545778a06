// The look that every printed page shares. It is pure black on white, so that it survives a photocopier.

#let (setup, data) = json(bytes(sys.inputs.data))

#let margin = setup.margins.pairs().map(((side, length)) => (side, length * 1mm)).to-dict()
#let paper = (width: setup.size.first() * 1mm, height: setup.size.last() * 1mm)
#let body-width = paper.width - 2 * margin.x
#let body-height = paper.height - margin.top - margin.bottom

#let hairline = 0.6pt + black
#let outline-stroke = 1pt + black
#let cut-stroke = (paint: black, thickness: 0.6pt, dash: (4pt, 3pt))

// Put values in a translated sentence's {placeholders}.
#let filled(sentence, ..values) = sentence.replace(
  regex("\\{(\\w+)\\}"),
  found => str(values.named().at(found.captures.first())),
)

// Draw what render.picture() returned.
#let picture(art, ..size) = {
  let drawn = image(bytes(art.svg), format: "svg", alt: art.alt, ..size)
  if art.alt == none { pdf.artifact(drawn) } else { drawn }
}

// Measuring is slow. It can be skipped for text that would fit even if each of its bytes were a W.
#let _surely-fits(words, width, size) = words.len() * 1.1 * size <= width

#let _right-to-left = regex("^\\P{L}*[\u{590}-\u{8ff}]")

#let _shrunk(words, width, height, size, smallest, style) = context {
  let set-in(size, body) = text(size: size, ..style, body)
  let parts = words.split(" ")
  let long = parts.filter(part => not _surely-fits(part, width, size))
  let widest = calc.max(1pt, ..long.map(part => measure(set-in(size, part)).width))
  let whole-words = size * calc.min(1, 0.99 * (width / widest))
  let body = if whole-words >= smallest { words } else {
    parts.map(part => part.clusters().map(box).join()).join(" ")
  }
  let size = if whole-words >= smallest { whole-words } else { size }
  let wrapped(size) = block(width: width, {
    set par(leading: 0.42 * size)
    set-in(size, body)
  })
  while size > 3pt and measure(wrapped(size)).height > height { size *= 0.92 }
  wrapped(size)
}

// Set a string in a box of this size. It wraps and shrinks until it fits, and breaks a word only at last.
// Letters that run from right to left are joined up, so such a word only shrinks.
#let fitted(words, width, height, size: 11pt, smallest: 6pt, ..style) = {
  let is-rtl = words.contains(_right-to-left)
  let smallest = if is-rtl { 0pt } else { smallest }
  set text(dir: rtl) if is-rtl
  if _surely-fits(words, width, size) and 0.75 * size <= height { block(width: width, text(size: size, ..style, words)) }
  else { _shrunk(words, width, height, size, smallest, style) }
}

// Its bookmark and its tag keep the plain words.
#let fitted-heading(words, width, height, level: 1, ..style) = {
  show heading: _ => fitted(words, width, height, ..style)
  heading(level: level, words)
}

#let waves(width, height: 1.5mm, weight: 1.2pt) = {
  let count = calc.round(width / (5 * height))
  let step = width / count
  pdf.artifact(curve(
    stroke: (thickness: weight, cap: "round", join: "round"),
    ..range(int(count)).map(place => curve.quad((step * (place + 0.5), 2 * height), (step * (place + 1), 0mm))),
  ))
}

// A number in a black disc.
#let badge(number, size: 6mm, ..options) = box(
  ..options,
  width: size * calc.max(1, 0.4 * str(number).len()),
  height: size,
  radius: size / 2,
  fill: black,
  align(center + horizon, text(fill: white, weight: "bold", size: 0.62 * size, str(number))),
)

#let panel(body, ..options) = block(
  width: 100%, inset: 3.5mm, radius: 3mm, stroke: outline-stroke, breakable: false, ..options, body,
)

// The three that follow are on every page of a class set, so they do without grids, which cost memory.

// "Name ______  Date ____", with the name written in if there is one.
#let name-and-date(name: none, width: body-width, zoom: 1) = {
  let (height, size, date-width) = (9mm * zoom, 10.5pt * zoom, 40mm)
  let after(label) = label.clusters().len() * 0.66 * size + 1.5mm
  let date-start = width - date-width - after(setup.date)
  let name-width = date-start - 5mm - after(setup.name)
  let at(x, lift, body) = place(bottom + left, dx: x, dy: -lift, body)
  block(width: width, height: height, {
    at(0mm, 0.6mm, text(size: size, setup.name))
    if name != none {
      let written = fitted(name, name-width - 1mm, height - 2.8mm, size: 14pt * zoom, smallest: 9pt, weight: "bold")
      at(after(setup.name) + 1mm, 1.4mm, written)
    }
    at(date-start, 0.6mm, text(size: size, setup.date))
    at(after(setup.name), 0mm, line(length: name-width, stroke: hairline))
    at(width - date-width, 0mm, line(length: date-width, stroke: hairline))
  })
}

// The top of a page: a title, anything beside it, and a line of waves.
#let banner(title, aside: none, size: 22pt, width: body-width) = context {
  let room = width - if aside == none { 0mm } else { measure(aside).width + 5mm }
  let (height, foot) = (size * 1.3, 4.1mm)
  block(width: width, height: height + foot, below: 4mm, {
    place(left + horizon, dy: -foot / 2, fitted-heading(title, room, height, size: size, smallest: 10pt))
    if aside != none { place(right + horizon, dy: -foot / 2, aside) }
    place(top + left, dy: height + 2.6mm, waves(width))
  })
}

#let footer(note, page-number, width: body-width) = {
  place(top + left, fitted(note, width - 26mm, 6mm, size: 7pt, smallest: 5pt))
  place(top + right, text(size: 7pt, page-number))
}

// The foot of a child's page. A QR code reaches up by `foot.room`, which the page must leave free.
#let child-footer(foot, page-number) = {
  let side = 12mm
  let start = if foot.qr == none { 0mm } else { side + 3mm }
  let width = body-width - 26mm - start
  if foot.qr != none {
    place(top + left, dy: -3.2mm - foot.room * 1mm, picture(foot.qr, width: side))
    place(top + left, dx: start, dy: 0mm, fitted(foot.address, width, 4.5mm, size: 10pt, smallest: 5pt, weight: "bold"))
  }
  place(top + left, dx: start, dy: if foot.qr == none { 0mm } else { -4.5mm }, fitted(foot.words, width, 4mm, size: 8.5pt))
  place(top + right, text(size: 7pt, page-number))
}

#let page-of(page, pages) = filled(setup.page, page: page, pages: pages)

// Begin a template with `#show: printed`, or `#show: printed.with(note: "…", landscape: true)`.
#let printed(body, note: "tendice_edu", landscape: false) = {
  set document(title: setup.title, date: none)
  set text(font: json(bytes(sys.inputs.fonts)), size: 11pt, lang: setup.language, hyphenate: false, ligatures: false)
  set par(leading: 0.6em, spacing: 1em)
  set page(
    width: if landscape { paper.height } else { paper.width },
    height: if landscape { paper.width } else { paper.height },
    margin: margin,
    footer-descent: 5mm,
    footer: context footer(
      note, page-of(counter(page).get().first(), counter(page).final().first()), width: page.width - 2 * margin.x,
    ),
  )
  set table(stroke: (x: none, y: hairline), inset: (x: 2mm, y: 2.2mm))
  show table.cell.where(y: 0): set text(weight: "bold")
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 3): set text(size: 11pt)
  body
}
