// The look that every printed page shares. It is pure black on white, so that it survives a photocopier.

#let (setup, data) = json(bytes(sys.inputs.data))

#let margin = (x: 13mm, top: 12mm, bottom: 18mm)
#let paper = if setup.paper == "a4" { (width: 210mm, height: 297mm) } else { (width: 8.5in, height: 11in) }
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

// Set a string in a box of this size. It wraps and shrinks until it fits, and breaks a word only at last.
#let fitted(words, width, height, size: 11pt, smallest: 6pt, ..style) = context {
  let set-in(size, body) = text(size: size, ..style, body)
  let parts = words.split(" ")
  let widest(size) = calc.max(..parts.map(part => measure(set-in(size, part)).width))
  let whole-words = size * calc.min(1, 0.99 * (width / calc.max(widest(size), 1pt)))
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

#let waves(width, height: 1.5mm, weight: 1.2pt) = {
  let count = calc.round(width / (5 * height))
  let step = width / count
  pdf.artifact(curve(
    stroke: (thickness: weight, cap: "round", join: "round"),
    ..range(int(count)).map(place => curve.quad((step * (place + 0.5), 2 * height), (step * (place + 1), 0mm))),
  ))
}

// A number in a black disc.
#let badge(number, size: 6mm) = box(
  width: size * calc.max(1, 0.4 * str(number).len()),
  height: size,
  radius: size / 2,
  fill: black,
  align(center + horizon, text(fill: white, weight: "bold", size: 0.62 * size, str(number))),
)

#let panel(body, ..options) = block(
  width: 100%, inset: 3.5mm, radius: 3mm, stroke: outline-stroke, breakable: false, ..options, body,
)

// Lines to write on.
#let write-lines(count, gap: 9mm) = block(stack(
  ..range(count).map(_ => block(width: 100%, height: gap, stroke: (bottom: hairline))),
))

// "Name ______  Date ____", with the name written in if there is one.
#let name-and-date(name: none, width: body-width, zoom: 1) = {
  let height = 9mm * zoom
  let label(words) = pad(bottom: 0.6mm, text(size: 10.5pt * zoom, words))
  let blank(body) = block(width: 100%, height: height, inset: (bottom: 1.4mm, left: 1mm), stroke: (bottom: hairline), body)
  let written = if name != none {
    layout(room => fitted(name, room.width, height - 1.6mm, size: 14pt * zoom, smallest: 9pt, weight: "bold"))
  }
  block(width: width, grid(
    columns: (auto, 1fr, 3mm, auto, 40mm), column-gutter: 2mm, align: bottom,
    label(setup.name), blank(written), none, label(setup.date), blank(none),
  ))
}

// The top of a page: a title, anything beside it, and a line of waves.
#let banner(title, aside: none, size: 22pt, width: body-width) = context {
  let room = width - if aside == none { 0mm } else { measure(aside).width + 5mm }
  let height = size * 1.3
  block(width: width, below: 4mm, stack(
    spacing: 2.6mm,
    grid(
      columns: (room, 1fr), rows: height, align: (left + horizon, right + horizon),
      heading(fitted(title, room, height, size: size, smallest: 10pt)), aside,
    ),
    waves(width),
  ))
}

#let footer(note, place) = context {
  set text(size: 7pt)
  let room = page.width - 2 * margin.x - measure(place).width - 6mm
  grid(columns: (room, 1fr), align: (left, right), fitted(note, room, 6mm, size: 7pt, smallest: 5pt), place)
}

#let page-of(page, pages) = filled(setup.page, page: page, pages: pages)

// Begin a template with `#show: printed`, or `#show: printed.with(note: "…", landscape: true)`.
#let printed(body, note: "tendice_edu", landscape: false) = {
  set document(title: setup.title, date: none)
  set text(font: setup.fonts, size: 11pt, lang: setup.language, hyphenate: false, ligatures: false)
  set par(leading: 0.6em, spacing: 1em)
  set page(
    width: if landscape { paper.height } else { paper.width },
    height: if landscape { paper.width } else { paper.height },
    margin: margin,
    footer-descent: 4.5mm,
    footer: context footer(note, page-of(here().page(), counter(page).final().first())),
  )
  set table(stroke: (x: none, y: hairline), inset: (x: 2mm, y: 2.2mm))
  show table.cell.where(y: 0): set text(weight: "bold")
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 3): set text(size: 11pt)
  body
}
