// Ten slips a page for one assignment, with lines to cut along.

#import "base.typ": *
#show: printed.with(note: "")

#let (columns, rows) = (2, 5)
#let inset = 4mm
#let width = body-width / columns - 2 * inset
#let qr-size = if data.qr == none { 0mm } else { 34mm }
#let room = width - qr-size - 4mm

#let slip(name) = grid(
  columns: (room, 1fr), align: (left + horizon, right + horizon),
  stack(
    spacing: 2mm,
    fitted(name, room, 6mm, size: 14pt, smallest: 7pt, weight: "bold"),
    waves(room, height: 1mm, weight: 0.9pt),
    fitted(setup.title, room, 10mm, size: 11pt, weight: "bold"),
    fitted(data.due, room, 4mm, size: 9pt),
    fitted(data.advice, room, 4mm, size: 8pt, smallest: 5pt),
    text(size: 6.5pt, data.link.clusters().map(box).join()),
  ),
  if data.qr != none { picture(data.qr, width: qr-size) },
)

#for (place, sheet) in data.names.chunks(columns * rows).enumerate() {
  if place > 0 { pagebreak() }
  grid(
    columns: (1fr,) * columns, rows: (body-height - 1mm) / rows, align: horizon, inset: (x: inset, y: 2mm),
    stroke: cut-stroke, ..sheet.map(slip),
  )
}
