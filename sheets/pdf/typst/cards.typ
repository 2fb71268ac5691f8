// Poker-size cards, eight to a page, sharing their cutting lines.
#import "theme.typ": *
#import "fitting.typ": from-likely
#import "heights.typ": length

#let sizes = (12pt, 11pt, 10pt, 9pt, 8pt, 7pt, 6pt, 5pt, 4pt)

#let in-largest-type(said, space) = {
  let likely(size) = length(said) * 0.47 * size * (size / space.width) < space.height
  let fits(size) = measure(text(size: size, said), width: space.width).height <= space.height
  let size = from-likely(sizes, likely).find(fits)
  text(size: if size == none { sizes.last() } else { size }, said)
}

#let face(card, owner) = {
  let color = color-of(card.stat)
  block({
    box(height: 0.8em)
    caption(card.kind + " " + card.part) + h(1fr)
    if card.stat != "" { emblem(card.stat) + " " }
    strong-text(fill: color, card.cost)
  })
  block(
    width: 100%,
    above: 0.9em,
    below: 8pt,
    inset: (bottom: 0.6em),
    stroke: (bottom: 0.8pt + color),
    text(size: if card.name.len() > 40 { 1em } else { 1.45em }, heading(level: 3, card.name)),
  )
  block(height: 1fr, width: 100%, spacing: 8pt, layout(in-largest-type.with(card.text)))
  block(width: 100%, above: 8pt, inset: (top: 0.6em), stroke: (top: hair), {
    if card.about != "" { aside(card.about) + linebreak() }
    aside(size: 0.8em, style: "italic", owner)
  })
}

#let card(owner, one) = block(
  width: 100%,
  height: 100%,
  breakable: false,
  inset: 9pt,
  radius: 7pt,
  stroke: 0.8pt + color-of(one.stat),
  face(one, owner),
)

#let cards(c) = {
  set page(flipped: true, margin: (x: 30pt, top: 42pt, bottom: 64pt), footer-descent: 4pt)
  place(top, dy: -2.4em, text(
    size: if c.name.len() > 60 { 0.8em } else { 1.2em },
    heading(level: 1, c.name),
  ))
  if c.warning != "" { place(top, dy: -1.1em, text(size: 0.75em, c.warning)) }
  if c.cards == () [There are no abilities, cyphers or artifacts to put on cards yet.]
  // Typst sets what lies between page breaks side by side, on several cores.
  let page-of(eight) = align(center, grid(
    columns: (2.5in,) * 4,
    rows: 3.5in,
    align: left,
    inset: 6pt,
    stroke: (x, y) => if 4 * y + x < eight.len() { hair },
    ..eight.map(card.with(c.name)),
  ))
  c.cards.chunks(8).map(page-of).join(pagebreak())
}
