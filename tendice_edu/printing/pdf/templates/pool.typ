// The kit for Dice Pool.

#import "parts.typ": *
#show: printed.with(note: data.note)

#let says = data.says

#let removal(shown) = {
  let sample(sample) = grid(
    columns: 2, column-gutter: 2mm, align: horizon,
    picture(sample.card, width: 13mm), text(size: 10.5pt, strong(sample.sum)),
  )
  let colour(dice) = grid(
    columns: dice.count + 1, column-gutter: 1mm, align: horizon,
    ..(picture(dice.picture, width: calc.min(8mm, 100mm / data.dice.len())),) * dice.count, pad(left: 1mm, dice.name),
  )
  panel(above: 4mm, {
    heading(level: 2, shown.title)
    par(shown.text)
    block(stack(dir: ltr, spacing: 1fr, ..shown.samples.map(sample)))
  })
  block(above: 4mm, width: 100%, inset: (x: 3.5mm), stack(dir: ltr, spacing: 1fr, ..shown.dice.map(colour)))
}

#let water = block(width: 100%, height: 100%, radius: 14mm, stroke: 2.4pt, inset: 3.5mm, {
  block(width: 100%, height: 100%, radius: 10.5mm, stroke: outline-stroke, layout(room => {
    for (x, y) in ((8, 16), (44, 12), (24, 44), (66, 38), (7, 76), (46, 68), (76, 82), (26, 90)) {
      place(top + left, dx: room.width * x / 100, dy: room.height * y / 100, waves(24mm, height: 1.6mm, weight: 0.7pt))
    }
  }))
  // The ladder.
  place(top + right, dx: -18mm, dy: -6mm, pdf.artifact(box(width: 13mm, height: 22mm, {
    for y in (8mm, 12.5mm, 17mm) { place(dy: y, line(length: 13mm, stroke: 1.6pt)) }
    for x in (0mm, 11mm) { place(dx: x, rect(width: 2mm, height: 22mm, radius: 1mm, fill: white, stroke: 1.2pt)) }
  })))
})

#let mat(mat) = {
  let hour(shown) = stack(
    spacing: 1.8mm, picture(shown.clock, width: 20mm), text(size: 13pt, strong(shown.time)), text(size: 9pt, shown.note),
  )
  let longest = calc.max(1, ..mat.groups.map(group => group.size))
  let seat = calc.min(20mm, 104mm / longest - 2mm)
  let row(group) = (
    text(size: 12pt, strong(group.name)),
    stack(dir: ltr, spacing: 2mm, ..(picture(group.chair, width: seat),) * group.size),
  )
  let coloured = if mat.groups.len() > 0 {
    panel(width: auto, height: 100%, stack(
      spacing: 3mm,
      grid(columns: 2, gutter: 2mm, align: horizon, ..mat.groups.map(row).flatten()),
      align(right, text(size: 10pt, mat.reward)),
    ))
  }
  let grey = panel(height: 100%, align(center, {
    heading(level: 2, mat.grey)
    text(size: 10pt, mat.grey-lead)
    v(1fr)
    grid(columns: 2, gutter: 2mm, ..(picture(mat.grey-chair, width: calc.min(20mm, seat + 3mm)),) * 4)
    v(1fr)
  }))
  part(mat.title, mat.lead, grid(
    columns: 100%, rows: (auto, 1fr, 94mm), row-gutter: 6mm,
    pad(top: 1mm, grid(columns: (1fr,) * mat.breaks.len(), align: center, ..mat.breaks.map(hour))),
    water,
    grid(columns: (auto, 1fr), rows: 100%, column-gutter: 4mm, coloured, grey),
  ))
}

#let (card-width, card-height) = (45mm, 56.8mm)

#let treat(shown) = box(width: 39mm, height: 52.5mm, radius: 4.4mm, stroke: 1mm, inset: 2.5mm, grid(
  columns: 100%, rows: (6mm, 1fr, 5mm, 11mm), row-gutter: 1mm, align: center + horizon,
  block(width: 100%, height: 100%, radius: 2mm, fill: black, text(fill: white, strong(says.treat))),
  stack(spacing: 1mm, picture(shown.picture, width: 17mm), fitted(shown.snack, 34mm, 4mm, size: 9pt)),
  fitted(shown.action, 34mm, 5mm, size: 13pt, weight: "bold"),
  fitted(shown.rule, 34mm, 11mm, size: 9.5pt),
))

#for name in data.parts {
  if name == "rules" { rules-page(setup.title, data.rules, (3fr, 2fr), top: removal(data.removal)) }
  if name == "mat" { mat(data.mat) }
  if name == "cards" {
    let cards = data.cards.map(card => picture(card, width: 40mm)) + data.treats.map(treat)
    card-pages(says.cards, says.cards-lead, cards, card-width, card-height)
  }
  if name == "nets" {
    net-pages(says.nets, says.nets-lead, data.dice.map(
      die => net(die.faces.map(face => picture(face, width: face-side - 2.5mm)), label: strong(die.colour)),
    ))
  }
}
