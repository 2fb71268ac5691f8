// The lists of a sheet. Each flows on to the next column or page.
#import "theme.typ": *

#let rows(columns, align, ..cells) = table(
  columns: columns,
  align: align,
  stroke: (_, _) => (bottom: hair),
  inset: (x, _) => (y: 0.4em, left: if x > 0 { 0.6em } else { 0pt }, right: 0pt),
  ..cells,
)
#let noted(name, note) = if note == "" { name } else { name + h(0.25em) + " " + aside(note) }
#let entry = block.with(width: 100%, above: 0.85em, below: 0.85em)
#let title-line(left, right) = block(sticky: true, above: 0.95em, below: 0.42em, width: 100%, left + h(1fr) + " " + right)
#let spare-lines(names) = block(above: 0pt, write-ins(names))

#let attacks(c, spare: true) = {
  section("Attacks", remark: "range · roll · damage")
  if c.attacks != () {
    block(above: 0pt, below: 0pt, rows(
      (1fr, auto, auto, auto),
      (left, left, left, right),
      ..c.attacks.map(a => (noted(a.name, a.note), aside(a.range), aside(fill: ink, a.steps), strong-text(a.damage))).flatten(),
    ))
  }
  if spare { spare-lines(c.more-attacks) }
  if c.practice != "" { block(above: 0.5em, aside(c.practice)) }
}

#let skills(c, spare: true) = {
  section("Skills", remark: "stat · training · roll")
  let row(s) = (noted(s.name, s.note), aside(fill: color-of(s.stat), s.stat-name), aside(s.rank), aside(fill: ink, s.steps))
  if c.skills != () {
    block(above: 0pt, below: 0pt, rows((1fr, auto, auto, auto), (left, left, left, right), ..c.skills.map(row).flatten()))
  }
  if spare { spare-lines(c.more-skills) }
}

#let level(item) = box(aside("level ") + strong-text(item.level))

#let cyphers(c, in-full: false) = {
  section("Cyphers", remark: [tick when used · limit #figure-or-gap(c.cypher-limit, size: 1.35em, width: 1.2em)])
  for cypher in c.cyphers {
    title-line(tick(cypher.field) + " " + strong-text(cypher.name), level(cypher))
    block(above: 0pt, below: 0.4em, inset: (left: 1.25em), text(size: 0.92em, if cypher.long and not in-full {
      text(fill: soft, "Described after the abilities.")
    } else { cypher.text }))
  }
  block(above: 0pt, grid(
    columns: (1.25em, 1fr, auto, 1.8em),
    align: bottom,
    ..c.slots.map(slot => (tick(slot.field), write-in(slot.name, height: 2em), aside(" level "), write-in(slot.level, height: 2em))).flatten(),
  ))
}

#let cost(ability) = if ability.cost != "" { strong-text(size: 0.92em, fill: color-of(ability.stat), ability.cost) }

#let ability(a) = {
  title-line(strong-text(size: 1.05em, a.name), cost(a))
  block(above: 0pt, breakable: a.text.len() > 400, {
    a.text
    if a.picks != "" { " " + text(style: "italic", "Chosen: " + a.picks + ".") }
    h(0.3em) + " " + aside(a.about.replace(" · ", "\u{a0}· "))
  })
}

#let listed(title, things, each) = if things != () {
  section(title)
  things.map(each).join()
}

#let abilities(c) = {
  listed("Abilities", c.abilities, ability)
  listed("Power shifts", c.shifts, ability)
}

#let at-a-glance(c) = {
  let used = c.abilities.filter(a => a.used)
  if used != () {
    section("Abilities to use", remark: "cost before Edge; in full overleaf")
    let items = used.map(a => a.name + h(1fr) + " " + cost(a))
    let across = if used.len() > 6 { 2 } else { 1 }
    set text(size: if across == 2 { 0.92em } else { 1em })
    block(above: 0pt, grid(columns: (1fr,) * across, column-gutter: 1em, inset: (y: 0.4em), stroke: (bottom: hair), ..items))
  }
}

#let companions(c) = listed("Companions", c.companions, one => {
  let health = box(baseline: 0.4em, field(one.field, width: 3em, height: 1.5em, radius: 0.25em, stroke: rule))
  title-line(strong-text(one.name), box(aside("health ") + health + aside(" of ") + strong-text(one.health)))
  block(above: 0pt, one.figures + ". " + one.text)
})

#let long-cyphers(c) = listed("Cyphers in full", c.cyphers.filter(one => one.long), one => {
  title-line(strong-text(one.name), level(one))
  block(above: 0pt, one.text.replace("\n", " · "))
})

#let artifacts(c) = listed("Artifacts", c.artifacts, one => {
  title-line(strong-text(one.name), level(one))
  block(above: 0pt, one.text + " " + aside(one.about) + h(1fr) + " " + box(tick(one.field) + aside(" depleted")))
})

#let gear(c, spare: true) = {
  section("Gear")
  for item in c.gear {
    block(above: 0.58em, below: 0.58em, par(hanging-indent: 1em, noted(item.name, (item.about, item.text).filter(said => said != "").join(". ", default: ""))))
  }
  let purse = box(baseline: 0.5em, field(c.money, width: 6em, height: 1.7em, radius: 0.25em, stroke: rule))
  block(above: 0pt, breakable: false, {
    if spare { write-ins(c.more-gear) }
    block(above: 0.7em, caption("Money") + h(0.5em) + purse + " " + aside(c.currency))
  })
}

#let story(c) = {
  listed("Story", c.story, part => entry(text(style: "italic", part.name + ". ") + part.text))
  listed("Character arcs", c.arcs, arc => {
    entry(sticky: true, strong-text(arc.name + ". ") + arc.text)
    set par(leading: 0.6em)
    block(above: 0pt, arc.parts.map(part => box(part.fields.map(tick).join(h(0.2em)) + " " + aside(part.name))).join(h(0.7em) + " "))
  })
  listed("To settle with the GM", c.problems, entry)
}

// Fills what is left of a column: with `extra` if that fits, then with lines if they do.
#let leftover(title, name, extra: none) = block(height: 1fr, width: 100%, above: 0pt, layout(space => {
  let gap = 1.45em.to-absolute()
  let needed = if extra == none { 0pt } else { measure(extra, width: space.width).height + gap }
  let shown = extra != none and needed <= space.height
  let rest = space.height - if shown { needed } else { 0pt }
  v(gap)
  if shown { extra }
  if name != none and rest > 3.6 * gap {
    section(title)
    block(above: 0pt, width: 100%, height: rest - 2 * gap, ruled(name))
  }
}))

#let notes(c) = {
  section("Notes")
  if c.notes != "" { entry(c.notes) }
  block(above: 0pt, height: 1fr, width: 100%, ruled(c.more-notes))
}
