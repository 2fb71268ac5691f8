#import "theme.typ": *
#import "layouts.typ"
#import "cards.typ": cards
#import "roster.typ": roster

#let foot(notice, name) = {
  set text(size: 6.5pt, fill: soft)
  grid(
    columns: (3fr, 1fr),
    column-gutter: 2em,
    notice,
    align(
      right,
      text(size: 8pt, if type(name) == str and name.len() < 60 { name + " · " })
        + text(size: 8pt, context here().page()),
    ),
  )
}

#let main(inputs) = {
  let data = json(bytes(inputs.data))
  let size = if data.layout == "large" { 16pt } else { 10pt }

  set document(title: data.title)
  set page(
    paper: if data.paper == "a4" { "a4" } else { "us-letter" },
    // A host's notice gets the lines that it needs.
    margin: (x: margin, top: margin, bottom: 34pt + 7.5pt * calc.ceil(data.notice.len() / 115)),
    footer-descent: 13pt,
  )
  set text(font: "Libertinus Serif", size: size, fill: ink, lang: "en")
  set par(leading: 0.48em, spacing: 0.7em, linebreaks: "simple")
  set columns(gutter: layouts.gutter)
  show heading: it => block(it.body)
  show heading: set text(size: 1em)
  show heading.where(level: 1): set text(size: 1em / 1.4, weight: "regular")
  show heading.where(level: 2): set text(size: 1.12em / 1.2, features: ("smcp",), tracking: 0.04em)

  if data.roster {
    page(footer: foot(data.notice, data.title), roster(data.title, data.sheets, data.warning, size))
  }
  for c in data.sheets {
    set page(footer: foot(data.notice, c.name))
    pagebreak(weak: true)
    if data.layout == "cards" {
      page(flipped: true, margin: (x: 30pt, top: 42pt, bottom: 48pt), footer-descent: 4pt, cards(c))
    } else {
      dictionary(layouts).at(data.layout)(c, data.reminders)
    }
  }
}
