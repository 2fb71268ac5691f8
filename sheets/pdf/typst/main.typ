#import "theme.typ": *
#import "layouts.typ"
#import "cards.typ": cards
#import "roster.typ": roster

#let foot(notice, name, pages-before) = {
  set text(size: 6.5pt, fill: soft)
  grid(
    columns: (3fr, 1fr),
    column-gutter: 2em,
    notice,
    align(
      right,
      text(size: 8pt, if type(name) == str and name.len() < 60 { name + " · " })
        + text(size: 8pt, context pages-before + here().page()),
    ),
  )
}

// One part of a PDF: a roster, or one character. document.py joins the parts.
#let main(inputs) = {
  let data = json(bytes(inputs.data))
  let large = data.layout == "large"
  let name = if "sheet" in data { data.sheet.name } else { data.title }
  let notice = data.notice.split().join(" ")
  // Cards cannot give up room, so under them a very long notice gets smaller type.
  let scale = if data.layout == "cards" { calc.min(1, calc.sqrt(900 / notice.len())) } else { 1 }

  set document(title: data.title)
  set page(
    paper: if data.paper == "a4" { "a4" } else { "us-letter" },
    // A host's notice gets the lines that it needs.
    margin: (x: margin, top: margin, bottom: 34pt + 7.5pt * calc.ceil(notice.len() / 115)),
    footer: foot(text(size: scale * 1em, notice), name, data.pages-before),
    footer-descent: 13pt,
  )
  set text(font: "Libertinus Serif", size: if large { 16pt } else { 10pt }, fill: ink, lang: "en")
  set par(leading: 0.48em, spacing: 0.7em, linebreaks: "simple")
  set columns(gutter: layouts.gutter)
  show heading: it => block(it.body)
  show heading: set text(size: 1em)
  show heading.where(level: 1): set text(size: 1em / 1.4, weight: "regular")
  show heading.where(level: 2): set text(size: 1.12em / 1.2, features: ("smcp",), tracking: 0.04em)

  if "members" in data {
    roster(data.title, data.members, data.warning, large)
  } else if data.layout == "cards" {
    cards(data.sheet)
  } else {
    dictionary(layouts).at(data.layout)(data.sheet, data.reminders)
  }
}
