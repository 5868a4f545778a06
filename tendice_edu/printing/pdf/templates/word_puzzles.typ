// A worksheet of word puzzles, and its key.

#import "base.typ": *
#show: printed.with(note: data.note)

#let says = data.says
#let list-name = fitted(data.list, 70mm, 7mm, size: 11pt)
#let on-a-page = if data.choices { 7 } else { 10 }
#let foreign(body) = text(lang: data.language, body)

#let tile(face) = box(
  width: 27.5mm, height: 18mm, radius: 2.5mm, stroke: outline-stroke,
  align(center + horizon, stack(
    spacing: 1.1mm,
    ..if face.picture != none { (picture(face.picture, height: if face.meaning == none { 9.5mm } else { 7.5mm }),) },
    foreign(fitted(
      face.word, 25mm, if face.picture != none { 5mm } else if face.meaning == none { 14mm } else { 10mm },
      size: 12pt, weight: "bold",
    )),
    ..if face.meaning != none { (fitted(face.meaning, 25mm, 3mm, size: 8pt, smallest: 5pt),) },
  )),
)

// A meaning or some letters, in place of dice.
#let cue(face) = box(
  width: 90.5mm, height: 16mm, radius: 2.5mm, stroke: outline-stroke, inset: (x: 2mm),
  grid(
    columns: (15mm, 1fr), rows: 100%, align: left + horizon,
    if face.picture != none { picture(face.picture, height: 13mm) },
    fitted(face.word, 70mm, 13mm, size: 13pt),
  ),
)

// One dot for easy, three for hard.
#let level-dots(level) = pdf.artifact(stack(dir: ltr, spacing: 0.7mm, ..(circle(radius: 0.6mm, fill: black),) * level))

#let choice(word) = grid(
  columns: (6.5mm, auto), align: left + horizon,
  rect(width: 4.5mm, height: 4.5mm, radius: 0.8mm, stroke: outline-stroke),
  foreign(fitted(word, 35mm, 8mm, size: 11.5pt)),
)

#let question(number, puzzle) = {
  let dice = puzzle.shown.map(if puzzle.has_dice { tile } else { cue }).intersperse(box(width: 4mm, align(center, strong[+])))
  let arrow = box(width: 7mm, align(center, text(size: 14pt, sym.arrow.r)))
  let blank = stack(spacing: 1.2mm, v(9mm), line(length: 100%, stroke: hairline), text(size: 8pt, puzzle.length))
  let ends = if data.choices { () } else { (arrow, blank) }
  grid(
    columns: (9mm, 1fr), row-gutter: 2mm, align: left + horizon,
    box(width: 6mm, align(center, stack(spacing: 1.2mm, badge(number), level-dots(puzzle.level)))),
    grid(columns: (auto,) * (dice.len() + 1) + (1fr,), align: horizon, ..dice, ..ends),
    ..if data.choices { (none, grid(columns: (1fr,) * 4, ..puzzle.choices.map(choice))) },
  )
}

#let clues(some) = {
  let listed = some.map(((number, puzzle)) => box[#strong(str(number)) #foreign(puzzle.clue)])
  text(size: 8.5pt, stack(
    spacing: 2mm,
    says.clues,
    rotate(180deg, reflow: true, block(width: body-width, listed.join(h(4mm, weak: true) + " "))),
  ))
}

// The pages share the puzzles evenly, so that the last is not nearly empty.
#let sheet(name, numbered) = for some in numbered.chunks(calc.ceil(numbered.len() / calc.ceil(numbered.len() / on-a-page))) {
  let rows = calc.max(some.len(), 5)
  page(footer: context footer((setup.title, data.credit).filter(part => part != "").join(" · "), page-of(counter(page).get().first(), counter(page).final().first())), grid(
    columns: 100%, rows: (auto, ..(1fr,) * rows, auto), align: horizon,
    {
      banner(setup.title, aside: list-name)
      name-and-date(name: name)
      par(says.lead)
      v(1mm)
    },
    ..some.map(pair => question(..pair)),
    ..(none,) * (rows - some.len()),
    clues(some),
  ))
}

#for (name, place) in data.sheets { sheet(name, data.sets.at(place).enumerate(start: 1)) }

#if data.keys.len() > 0 {
  banner(says.key, aside: list-name)
  par(says.key-lead)
}
#for (names, puzzles) in data.keys.zip(data.sets) {
  let numbered = puzzles.enumerate(start: 1)
  let with-meaning(face) = [#foreign(strong(face.word))#if face.meaning != none [ (#face.meaning)]]
  if names != "" { block(sticky: true, above: 6mm, strong(names)) }
  set text(size: 10pt)
  table(
    columns: (9mm, 5fr, 3fr) + if data.choices { () } else { (4fr,) },
    table.header(none, says.words, says.idea, ..if not data.choices { (says.others,) }),
    ..numbered.map(((number, puzzle)) => (
      str(number),
      (if puzzle.has_dice { foreign } else { text })(puzzle.shown.map(face => face.word).join(" + ")),
      with-meaning(puzzle.answer),
      ..if not data.choices { (foreign(puzzle.others.join(", ", default: "")),) },
    ).map(cell => table.cell(breakable: false, cell))).flatten(),
  )
}
