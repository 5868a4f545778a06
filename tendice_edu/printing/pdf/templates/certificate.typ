// One page to put on the wall.

#import "base.typ": *
#show: printed

#let room = body-width - 30mm
#let to-fill(label, written) = stack(
  spacing: 2mm, box(height: 6mm, align(bottom, text(size: 14pt, written))), line(length: 60mm, stroke: hairline), label,
)

#block(width: 100%, height: 100%, stroke: 3pt + black, radius: 8mm, inset: 2.5mm, block(
  width: 100%, height: 100%, stroke: outline-stroke, radius: 6mm, inset: 12mm,
  align(center, stack(
    spacing: 1fr,
    stack(spacing: 6mm, fitted-heading(setup.title, room, 26mm, size: 32pt), waves(room, height: 2.5mm)),
    picture(data.badge, width: 62mm),
    stack(
      spacing: 8mm,
      fitted(data.name, room, 30mm, size: 44pt, smallest: 12pt, weight: "bold"),
      fitted(data.claim, room, 20mm, size: 22pt),
    ),
    grid(columns: (1fr,) * 4, row-gutter: 6mm, ..data.facts.map(fact => text(size: 14pt, fact))),
    grid(columns: (1fr, 1fr), to-fill(setup.date, data.day), to-fill(data.signed, "")),
  )),
))
