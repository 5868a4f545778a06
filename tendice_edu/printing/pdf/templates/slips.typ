// Ten slips a page, or six with pictures, with lines to cut along.

#import "base.typ": *
#show: printed.with(note: setup.title)

#let (columns, rows) = (2, if data.slips.first().pictures == () { 5 } else { 3 })
#let inset = 4.5mm
#let width = body-width / columns - 2 * inset
#let height = (body-height - 1mm) / rows
#let qr-size = 27mm
#let room = width - qr-size - 4mm

#let entry(label, value, size) = stack(
  spacing: 1.2mm,
  fitted(label, room, 3.5mm, size: 8pt),
  fitted(value, room, size * 1.1, size: size, weight: "bold"),
)

#let secret(pictures) = stack(
  spacing: 1.5mm,
  fitted(data.secret, width, 3.5mm, size: 8pt),
  grid(
    columns: (1fr, 5mm, 1fr, 5mm, 1fr), align: center + horizon,
    ..pictures.map(((art, name)) => stack(
      spacing: 1.5mm, picture(art, width: 18mm), text(size: 9pt, name),
    )).intersperse(text(size: 14pt, "›")),
  ),
)

#let codes(pupil) = grid(
  columns: (room, 1fr), rows: (6.5mm, 3.5mm, auto), align: (left, right),
  grid.cell(colspan: 2, align: left, fitted(pupil.name, width, 6mm, size: 15pt, smallest: 9pt, weight: "bold")),
  grid.cell(colspan: 2, waves(width, height: 1mm, weight: 0.9pt)),
  stack(
    spacing: 2.8mm,
    ..data.shared.map(((label, value)) => entry(label, value, 10.5pt)),
    entry(data.personal, pupil.code, 19pt),
  ),
  stack(
    spacing: 2.2mm,
    picture(pupil.qr, width: qr-size),
    align(right, box(width: qr-size, align(center, fitted(data.advice, qr-size, 4mm, size: 6.5pt, smallest: 5pt)))),
  ),
)

#let slip(pupil) = stack(spacing: 5mm, codes(pupil), if pupil.pictures != () { secret(pupil.pictures) })

#for (place, sheet) in data.slips.chunks(columns * rows).enumerate() {
  if place > 0 { pagebreak() }
  grid(columns: (1fr,) * columns, rows: height, inset: (x: inset, y: 3.5mm), stroke: cut-stroke, ..sheet.map(slip))
}
