// The kit for 10 Dice.

#import "parts.typ": *
#show: printed.with(note: if data.credit == none { data.note } else { data.credit + "\n" + data.note })

#let says = data.says
#let list-name = fitted(data.list, 70mm, 7mm, size: 11pt)
#let card-side = 36mm

#let lettering(face, width, height, size) = {
  set text(lang: data.language)
  let rest = if face.meaning == none { 0mm } else { 0.3 * height }
  // Arabic and the scripts of India have small letters with fine marks.
  let share = if face.meaning != none and face.meaning.contains(regex("[\u{590}-\u{1cff}]")) { 0.8 } else { 0.6 }
  stack(
    spacing: 0.12 * height,
    fitted(face.word, width, height - 1.4 * rest, size: size, weight: "bold"),
    ..if face.meaning != none { (fitted(face.meaning, width, rest, size: share * size, smallest: 5pt),) },
  )
}

// The picture stands above the word, or beside it on a flat tile.
#let word-face(face, width, height, size) = if face.picture == none { lettering(face, width, height, size) } else {
  let drawn(side) = picture(data.pictures.at(face.picture), height: side)
  if width > 2 * height {
    let side = 0.85 * height
    grid(columns: 2, align: center + horizon, drawn(side), lettering(face, width - side, height, size))
  } else {
    let side = height * if face.meaning == none { 0.6 } else { 0.48 }
    stack(spacing: 0.06 * height, drawn(side), lettering(face, width, height - side, 0.9 * size))
  }
}

#let framed(body, side: card-side - 3mm, ..style) = box(
  width: side, height: side, radius: 4.5mm, stroke: 1.2pt, ..style, align(center + horizon, body),
)

#let grid-board(board) = {
  let side = 41mm
  let arrow(x, y) = text(size: 20pt, if x == 3 [←] else [↑])
  let space(x, y) = if x < 3 and y < 3 {
    framed(side: side, stroke: 2.2pt, if (x, y) == (1, 1) { text(size: 14pt, weight: "bold", board.start) })
  } else if x != y {
    let dashes = (thickness: 1.4pt, dash: (5pt, 4pt))
    framed(side: side, radius: side / 2, stroke: dashes, stack(spacing: 3mm, arrow(x, y), board.last))
  }
  part(board.title, board.lead, aside: list-name, {
    v(1fr)
    align(center, grid(
      columns: (side, side, side, side), gutter: (3mm, 3mm, 8mm),
      ..range(16).map(place => space(calc.rem(place, 4), calc.quo(place, 4))),
    ))
    v(1.5fr)
    panel(inset: 5mm, grid(
      columns: (1fr, ..(auto,) * board.mistakes), column-gutter: 3.5mm, align: horizon,
      [#heading(level: 2, board.mistakes-title) #board.mistakes-lead],
      ..range(1, board.mistakes + 1).map(number => {
        let last = number == board.mistakes
        framed(
          side: 21mm, radius: 50%, fill: if last { black },
          text(size: 22pt, weight: "bold", fill: if last { white } else { black }, str(number)),
        )
      }),
    ))
    v(1fr)
  })
}

#let race-board(track) = part(track.title, track.lead, aside: list-name, {
  let step(number, need) = block(width: 100%, height: 100%, radius: 4mm, stroke: 1.6pt, inset: 3mm, grid(
    columns: (auto, 1fr), rows: 100%, align: (left + horizon, center + horizon),
    badge(number, size: 8mm),
    stack(
      spacing: 2.2mm,
      stack(dir: ltr, spacing: 2mm, ..(picture(track.die, width: 10mm),) * need.dice),
      strong(need.label),
    ),
  ))
  let squares = pdf.artifact(grid(
    columns: (1fr,) * 12, rows: (4.5mm,) * 3, stroke: hairline,
    fill: (x, y) => if calc.even(x + y) { black }, ..(none,) * 36,
  ))
  let team(team) = stack(dir: ltr, spacing: 3mm, picture(team.pawn, height: 11mm), text(size: 16pt, strong(team.name)))
  grid(
    columns: (1fr, 1fr), rows: (20mm, ..(1fr,) * track.steps.len(), 12mm),
    column-gutter: 8mm, row-gutter: 2.5mm, align: center + horizon,
    grid.cell(colspan: 2, grid(
      columns: (1fr, auto, 1fr), column-gutter: 6mm, squares, text(size: 24pt, strong(track.finish)), squares,
    )),
    ..track.steps.enumerate(start: 1).rev().map(((number, need)) => (step(number, need),) * 2).flatten(),
    ..track.teams.map(team),
  )
})

#let cards() = {
  let words = data.dice.flatten().map(face => framed(word-face(face, 29mm, 27mm, 16pt)))
  let pawns = data.track.teams.map(team => stack(spacing: 2mm, picture(team.pawn, height: 22mm), team.name))
  card-pages(says.cards, says.cards-lead, words + pawns, card-side, card-side, aside: list-name)
}

#let nets() = net-pages(says.nets, says.nets-lead, aside: list-name, data.dice.enumerate(start: 1).map(
  ((number, faces)) => net(
    range(6).map(place => word-face(faces.at(calc.rem(place, faces.len())), 23mm, 21mm, 13pt)),
    label: badge(number),
  ),
))

#let roll(number, faces) = panel(height: 100%, inset: (x: 4mm, top: 5mm, bottom: 4mm), {
  place(top + left, dx: -5.5mm, dy: -7.5mm, badge(number))
  let tile(face) = box(
    width: 100%, height: 12mm, radius: 2.5mm, stroke: outline-stroke,
    align(center + horizon, word-face(face, 29mm, 10mm, 12pt)),
  )
  let blank = block(width: 100%, height: 100%, stroke: (bottom: hairline))
  grid(
    columns: (auto, 1fr), rows: (auto, 1fr, 1fr, 1fr), column-gutter: 2mm, align: bottom,
    grid.cell(colspan: 2, grid(columns: (1fr,) * 5, gutter: 3mm, ..faces.map(tile))),
    says.idea, blank, says.sentence, blank, grid.cell(colspan: 2, blank),
  )
})

#let worksheet() = for some in data.rolls.enumerate(start: 1).chunks(3) {
  page(footer: context footer((says.sheet-foot, data.credit).filter(said => said != none).join(" · "), page-of(counter(page).get().first(), counter(page).final().first())), grid(
    columns: 100%, rows: (auto, 1fr, 1fr, 1fr), row-gutter: 6mm,
    {
      banner(if data.parts.len() == 1 { setup.title } else { says.sheet }, aside: list-name)
      name-and-date()
      par(says.sheet-lead)
    },
    ..some.map(numbered => roll(..numbered)),
  ))
}

#for name in data.parts {
  if name == "rules" { rules-page(setup.title, data.rules, (1fr, 1fr), aside: list-name) }
  if name == "boards" { grid-board(data.grid); race-board(data.track) }
  if name == "cards" { cards() }
  if name == "nets" { nets() }
  if name == "worksheet" { worksheet() }
}
