// Poker-size cards, eight to a page, sharing their cutting lines.
#import "theme.typ": *

#let face(card, owner) = layout(space => {
  let color = color-of(card.stat)
  let head = {
    box(height: 0.8em)
    caption(card.kind + " " + card.part) + h(1fr)
    if card.stat != "" { emblem(card.stat) + " " }
    strong-text(fill: color, card.cost)
    let size = if card.name.len() > 40 { 1em } else { 1.45em }
    block(width: 100%, above: 0.9em, inset: (bottom: 0.6em), stroke: (bottom: 0.8pt + color), text(
      size: size,
      heading(level: 3, card.name),
    ))
  }
  let foot = block(width: 100%, inset: (top: 0.6em), stroke: (top: hair), {
    if card.about != "" { aside(card.about) + linebreak() }
    aside(size: 0.8em, style: "italic", owner)
  })
  let room = (
    space.height - (head, foot).map(part => measure(part, width: space.width).height).sum() - 16pt
  )
  let size = fitting-size(
    card.text,
    (12pt, 11pt, 10pt, 9pt, 8pt, 7pt, 6pt, 5pt, 4pt),
    space.width,
    room,
  )
  block(width: 100%, height: space.height, {
    stack(head, 8pt, text(size: size, card.text))
    place(bottom, foot)
  })
})

#let cards(c) = {
  place(top, dy: -2.4em, text(
    size: if c.name.len() > 60 { 0.8em } else { 1.2em },
    heading(level: 1, c.name),
  ))
  if c.warning != "" { place(top, dy: -1.1em, text(size: 0.75em, c.warning)) }
  if c.cards == () [There are no abilities, cyphers or artifacts to put on cards yet.]
  align(center, grid(
    columns: (2.5in,) * 4,
    align: left,
    ..c.cards.map(card => block(
      width: 2.5in,
      height: 3.5in,
      breakable: false,
      inset: 6pt,
      stroke: hair,
      block(
        width: 100%,
        height: 100%,
        inset: 9pt,
        radius: 7pt,
        stroke: 0.8pt + color-of(card.stat),
        face(card, c.name),
      ),
    )),
  ))
}
