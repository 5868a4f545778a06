// The key: every sheet's answers, or its worked solutions.

#import "base.typ": *

#let _sheet-heading(sheet, width) = if sheet.label != none {
  block(sticky: true, above: 5mm, below: 2mm, width: 100%, inset: (bottom: 1.4mm), stroke: (bottom: outline-stroke), {
    fitted-heading(sheet.label, width, 12mm, level: 2, size: 10.5pt)
  })
}

// A line breaks between two sums, and inside one only if it is longer than the line.
#let _any-of(sums, says) = {
  box(sums.first())
  for sum in sums.slice(1) { "\u{2002}" + box(says.either + "\u{2002}" + sum) }
}

// Plain paragraphs, since a table would need several times the memory. Every digit is 0.6 em wide.
#let _answers(sheet, says) = {
  let digits = str(sheet.entries.len()).len()
  set par(hanging-indent: digits * 0.6em + 0.9em, leading: 0.5em, spacing: 0.72em)
  for (number, entry) in sheet.entries.enumerate(start: 1) {
    par({
      h((digits - str(number).len()) * 0.6em)
      text(weight: "bold", str(number) + ".")
      h(0.6em)
      if entry.any and entry.sums.len() > 1 { _any-of(entry.sums, says) } else { entry.sums.join("\n") }
    })
  }
}

#let _steps(explanation) = par({
  if explanation.lead != "" { explanation.lead + "\n" }
  text(weight: "bold", size: 1.1em, explanation.headline)
  "\u{2003}" + explanation.strategy
  // The empty box and the joiner take the stretch along when a sum goes to the next line.
  for (words, sum) in explanation.steps { "\n" + words + "\u{2003}"; box(); h(1fr); "\u{2060}" + sum }
})

#let _reasons(reasons) = {
  block(sticky: reasons.table.len() > 0, par(reasons.before))
  if reasons.table.len() > 0 {
    let (head, ..rows) = reasons.table
    block(above: 1.5mm, breakable: false, table(
      columns: head.len(),
      inset: (left: 0mm, right: 3mm, y: 1.1mm),
      stroke: (_, _) => (bottom: 0.25pt),
      table.header(..head.map(name => text(weight: "bold", size: 0.9em, name))),
      // A way that is too long for its column is indented where it carries on.
      ..rows.flatten().map(cell => for line in cell.split("\n") { par(hanging-indent: 1em, spacing: 0.65em, line) }),
    ))
  }
  if reasons.after != "" { par(reasons.after) }
}

#let _worked(sheet, says) = for (number, entry) in sheet.entries.enumerate(start: 1) {
  block(sticky: true, breakable: false, above: 5mm, below: 2.5mm, width: 100%, {
    set par(spacing: 1.8mm)
    par({
      badge(number, size: 5mm, baseline: 0.1em)
      text(weight: "bold", " " + entry.kind)
      if entry.code != none { h(1fr); text(size: 7pt, entry.code) }
    })
    par({
      box(baseline: 28%, picture(data.art.at(entry.dice), width: calc.min(entry.count * 6.3mm, 85mm)))
      " " + entry.task
    })
  })
  if entry.summary != "" { par(entry.summary) }
  if entry.reasons != none and entry.reasons.first { _reasons(entry.reasons) }
  for explanation in entry.explanations {
    block(sticky: true, width: 100%, _steps(explanation))
    let (width, height) = explanation.size
    block(above: 1.5mm, picture(data.art.at(explanation.picture), width: width * 1mm, height: height * 1mm))
  }
  if entry.others.len() > 0 { par(says.others + " " + _any-of(entry.others, says)) }
  if entry.reasons != none and not entry.reasons.first { _reasons(entry.reasons) }
}

#let answer-key(key) = {
  let across = if key.worked or key.sheets.len() == 1 or key.zoom > 1 { 2 } else { 3 }
  let gutter = 7mm
  set page(columns: across)
  // Page numbers make typst lay the whole document out twice. A short key, or one in parts, has its
  // sheets' numbers instead.
  set page(footer: footer(data.note, key.short-title)) if not (key.worked and key.whole)
  set columns(gutter: gutter)
  set text(size: if across == 3 or key.worked { 9pt } else { 11pt } * calc.min(key.zoom, 1.25))
  set par(spacing: 1.15em)
  counter(page).update(1)
  place(top, float: true, scope: "parent", clearance: 6mm, banner(key.title, size: 18pt))
  let says = (either: key.either, others: key.others)
  for sheet in key.sheets {
    let whole = {
      _sheet-heading(sheet, (body-width - (across - 1) * gutter) / across)
      if key.worked { _worked(sheet, says) } else { _answers(sheet, says) }
    }
    if sheet.in-one-piece { block(breakable: false, above: 4.5mm, whole) } else { whole }
  }
}
