// A page for each family, in its own language. No page is numbered, since each goes home alone.

#import "base.typ": *
#show: printed
#set page(footer: none)
#set text(size: 12.5pt)
#show heading.where(level: 2): set text(size: 15pt)
#show heading.where(level: 2): set block(above: 7mm, below: 4mm)
#set list(spacing: 3.2mm)
#set enum(spacing: 3.2mm)
// Users' words may be longer than a line, so a long one may break anywhere.
#show regex("\\S{22,}"): word => word.text.clusters().map(box).join()

#for sheet in data.pages {
  pagebreak(weak: true)
  set text(lang: sheet.language)
  banner(sheet.title, aside: text(size: 9pt, sheet.dates))
  par(sheet.lead)
  for (title, lines) in sheet.sections {
    heading(level: 2, title)
    list(..lines)
  }
  v(5mm)
  panel(inset: 5mm, {
    heading(level: 2, sheet.game.title)
    enum(..sheet.game.steps)
    v(2mm)
    for die in sheet.dice { box(baseline: 35%, picture(die, width: 13mm)); h(2mm) }
    h(3mm)
    sheet.game.example.map(part => box(strong(part))).join(h(7mm, weak: true) + " ")
  })
  v(3mm)
  par(sheet.closing)
}
