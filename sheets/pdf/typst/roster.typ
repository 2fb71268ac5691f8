// The party at a glance, for the GM. Players see it too, so it has only what their sheets have.
#import "theme.typ": *
#import "fitting.typ": from-likely, on-first-page
#import "heights.typ"
#import "lists.typ": leftover
#import "vitals.typ": sentence

#let pool(p) = {
  if p.current != p.maximum { p.current + " / " }
  strong-text(size: 1.3em, fill: color-of(p.id), p.maximum)
  "\n" + aside("Edge " + p.edge)
}

#let details(c) = {
  let named(name, things) = if things != () {
    caption(size: 1em, name) + "\u{a0}" + things.join(", ")
  }
  let skills(word) = c
    .skills
    .filter(s => s.steps.starts-with(word))
    .map(s => s.name + s.steps.trim(word))
  let device(one) = one.name + if one.level != "?" { " " + one.level }
  let lines = (
    named("Eased", skills("eased")),
    named("Hindered", skills("hindered")),
    named("Cyphers", c.cyphers.map(device)),
    named("Artifacts", c.artifacts.map(one => device(one) + if one.depleted { " (depleted)" })),
  )
  text(size: 0.88em, lines.filter(line => line != none).join(h(0.6em) + " "))
}

#let widths = (5.4em,) * 3 + (3.2em,) * 4
#let heads = (
  ..colors
    .keys()
    .map(id => text(
      fill: color-of(id),
      emblem(id) + h(0.2em) + caption(fill: color-of(id), upper(id.first()) + id.slice(1)),
    )),
  ..("Tier", "Effort", "Armor", "XP").map(caption),
)
#let figures(c) = (
  ..c.pools.map(pool),
  ..(c.tier, c.effort, c.armor, c.xp-held).map(strong-text.with(size: 1.3em)),
)

#let members(sheets, detailed) = table(
  columns: (1fr, ..widths),
  align: (x, _) => horizon + if x == 0 { left } else { center },
  stroke: none,
  inset: (x: 0pt, y: 0.5em),
  table.header(caption("Character"), ..heads),
  ..sheets
    .map(c => (
      table.hline(stroke: rule),
      strong-text(size: 1.25em, c.name) + if detailed { "\n" } else { " " } + sentence(c),
      figures(c),
      if detailed { table.cell(colspan: 8, inset: (top: 0.1em, bottom: 0.9em), details(c)) } else {
        ()
      },
    ))
    .flatten(),
)

// A large party gets smaller type, and then only its figures, to stay on one page.
#let on-one-page(sheets) = {
  let body = members(sheets, sheets.len() <= 10)
  let sizes = (11.5pt, 10pt, 9pt, 8pt, 7pt)
  context on-first-page(
    from-likely(sizes, size => 3 * size * sheets.len() < heights.of-page()),
    (size, end) => text(size: size, body) + end,
  )
}

// In large print the figures fill the line, so the name stands above them.
#let in-large-print(c) = {
  block(width: 100%, breakable: false, sticky: true, stroke: (top: rule), inset: (top: 0.7em), {
    strong-text(size: 1.25em, c.name) + " " + sentence(c)
    table(
      columns: widths,
      align: center + horizon,
      stroke: none,
      inset: (x: 0pt, y: 0.25em),
      table.header(..heads),
      ..figures(c),
    )
  })
  block(below: 1em, details(c))
}

#let roster(title, sheets, said, large) = {
  text(size: if title.len() > 40 { 1.6em } else { 2.6em }, heading(level: 1, title))
  warning(said)
  v(1em)
  if large { sheets.map(in-large-print).join() } else { on-one-page(sheets) }
  leftover("Notes", none)
}
