// The lists of a sheet. Each flows on to the next column or page.
#import "theme.typ": *
#import "heights.typ"

#let rows(columns, align, ..cells) = table(
  columns: columns,
  align: align,
  stroke: (_, _) => (bottom: hair),
  inset: (x, _) => (y: 0.4em, left: if x > 0 { 0.6em } else { 0pt }, right: 0pt),
  ..cells,
)
#let noted(name, note) = if note == "" { name } else { name + h(0.25em) + " " + aside(note) }
#let entry = block.with(width: 100%, above: 0.85em, below: 0.85em)
#let title-line(left, right) = block(
  sticky: true,
  above: 0.95em,
  below: 0.42em,
  width: 100%,
  left + h(1fr) + " " + right,
)
#let spare-lines(names) = block(above: 0pt, write-ins(names))

// `tight` lists are for narrow columns, and leave no spare lines.
#let tight-row(name, notes, figure) = (
  noted(name, notes.filter(note => note != "").join(", ", default: "")),
  figure,
)
#let table-of(things, row, columns, align) = if things != () {
  block(above: 0pt, below: 0pt, rows(columns, align, ..things.map(row).flatten()))
}

#let attacks(c, tight: false) = {
  if tight {
    section("Attacks", remark: "damage")
    table-of(
      c.attacks,
      a => tight-row(a.name, (a.range, a.steps, a.note), strong-text(a.damage)),
      (1fr, 2em),
      (left, right),
    )
  } else {
    section("Attacks", remark: "range · roll · damage")
    let row(a) = (
      noted(a.name, a.note),
      aside(a.range),
      aside(fill: ink, a.steps),
      strong-text(a.damage),
    )
    table-of(c.attacks, row, (1fr, 4.9em, 4.9em, 1.9em), (left, left, left, right))
    spare-lines(c.more-attacks)
  }
  if c.practice != "" { block(above: 0.5em, aside(c.practice)) }
}

#let skills(c, tight: false) = if tight {
  section("Skills", remark: "roll")
  table-of(
    c.skills,
    s => tight-row(s.name, (s.rank, s.note), aside(fill: ink, s.steps)),
    (1fr, 4.7em),
    (left, right),
  )
} else {
  section("Skills", remark: "stat · training · roll")
  let row(s) = {
    let cells = (
      s.name,
      aside(fill: color-of(s.stat), s.stat-name),
      aside(s.rank),
      aside(fill: ink, s.steps),
    )
    if s.note == "" { return cells }
    cells.map(table.cell.with(stroke: (bottom: none)))
    (table.cell(colspan: 4, inset: (top: 0pt, left: 0.8em), aside(s.note)),)
  }
  table-of(c.skills, row, (1fr, 3.9em, 4.8em, 4.7em), (left, left, left, right))
  spare-lines(c.more-skills)
}

#let level(item) = box(aside("level ") + strong-text(item.level))

#let cyphers(c, in-full: false) = {
  section(
    "Cyphers",
    remark: [tick when used · limit #figure-or-gap(c.cypher-limit, size: 1.35em, width: 1.2em)],
  )
  for cypher in c.cyphers {
    title-line(tick(cypher.field) + h(0.4em) + strong-text(cypher.name), level(cypher))
    block(above: 0pt, below: 0.4em, inset: (left: 1.35em), text(size: 0.92em, if cypher.long
      and not in-full {
      text(fill: soft, "Described after the abilities.")
    } else { cypher.text.replace("\n", " · ") }))
  }
  block(above: 0pt, grid(
    columns: (1.35em, 1fr, 2.4em, 1.8em),
    rows: 2em,
    align: bottom,
    ..c
      .slots
      .map(slot => (
        tick(slot.field),
        write-in(slot.name, height: 2em),
        aside(" level "),
        write-in(slot.level, height: 2em),
      ))
      .flatten(),
  ))
}

#let cost(ability) = if ability.cost != "" {
  strong-text(size: 0.92em, fill: color-of(ability.stat), ability.cost.replace(
    " ",
    "\u{a0}",
    count: 1,
  ))
}

#let described(a) = {
  a.text
  if a.picks != "" { " " + text(style: "italic", "Chosen: " + a.picks + ".") }
}

#let ability(a) = {
  title-line(strong-text(size: 1.05em, a.name), cost(a))
  block(
    above: 0pt,
    breakable: a.text.len() > 400,
    described(a) + h(0.3em) + " " + aside(a.about.replace(" · ", "\u{a0}· ")),
  )
}

#let run-in-ability(a) = block(spacing: 0.7em, {
  strong-text(a.name) + if a.cost != "" { " (" + cost(a) + ")" } + ". " + described(a)
  if a.action not in ("", "Enabler") { " " + aside(a.action) }
})

#let listed(title, things, each) = if things != () {
  section(title)
  things.map(each).join()
}

#let abilities(c, tight: false) = {
  let each = if tight { run-in-ability } else { ability }
  listed("Abilities", c.abilities, each)
  listed("Power shifts", c.shifts, each)
}

#let at-a-glance(c) = {
  let used = c.abilities.filter(a => a.used)
  if used != () {
    section("Abilities to use", remark: "cost before Edge; in full overleaf")
    let columns = heights.glance-columns(used)
    let row(a) = block(
      width: 100%,
      spacing: 0pt,
      inset: (y: 0.4em),
      stroke: (bottom: hair),
      a.name + h(1fr) + " " + cost(a),
    )
    set text(size: if columns.len() == 2 { 0.92em } else { 1em })
    block(above: 0pt, abreast(columns.map(column => column.map(row).join()), 1em))
  }
}

#let companions(c) = listed("Companions", c.companions, one => {
  let health = box(baseline: 0.4em, field(
    one.field,
    width: 3em,
    height: 1.5em,
    radius: 0.25em,
    stroke: rule,
  ))
  title-line(strong-text(one.name), box(
    aside("health ") + health + aside(" of ") + strong-text(one.health),
  ))
  block(above: 0pt, one.figures + ". " + one.text)
})

#let long-cyphers(c) = listed("Cyphers in full", c.cyphers.filter(one => one.long), one => {
  title-line(strong-text(one.name), level(one))
  block(above: 0pt, one.text.replace("\n", " · "))
})

#let artifacts(c) = listed("Artifacts", c.artifacts, one => {
  title-line(strong-text(one.name), level(one))
  block(
    above: 0pt,
    one.text + " " + aside(one.about) + h(1fr) + " " + box(tick(one.field) + aside(" depleted")),
  )
})

#let gear(c, tight: false) = {
  section("Gear")
  let items = c.gear.map(item => noted(item.name, item.text))
  if tight { block(below: 0.6em, items.join(" · ")) } else {
    // The spare lines never start a column alone: a short list goes with them whole, heading and
    // all, and a long one sends its last few items.
    let kept = if items.len() <= 12 { items.len() } else { 3 }
    for (n, item) in items.enumerate() {
      block(spacing: 0.58em, sticky: n >= items.len() - kept, par(hanging-indent: 1em, item))
    }
  }
  let purse = box(baseline: 0.5em, field(
    c.money,
    width: 6em,
    height: 1.7em,
    radius: 0.25em,
    stroke: rule,
  ))
  block(
    above: if tight { 0.6em } else { 0pt },
    breakable: false,
    {
      if not tight { write-ins(c.more-gear) }
      block(above: 0.7em, caption("Money") + h(0.5em) + purse + " " + aside(c.currency))
    },
  )
}

#let history(c) = listed("Story", c.story, part => entry(
  text(style: "italic", part.name + ". ") + part.text,
))

#let story(c) = {
  history(c)
  listed("Character arcs", c.arcs, arc => {
    entry(sticky: true, strong-text(arc.name + ". ") + arc.text)
    set par(leading: 0.6em)
    block(
      above: 0pt,
      arc
        .parts
        .map(part => box(part.fields.map(tick).join(h(0.2em)) + " " + aside(part.name)))
        .join(h(0.7em) + " "),
    )
  })
  listed("To settle with the GM", c.problems, entry)
}

// Fills what is left of a column: with `extra` if that fits, then with lines if they do.
// `between` is the least and the most that the extra's height can be, which may save measuring it.
#let leftover(title, name, extra: none, between: (0pt, 0pt)) = block(
  height: 1fr,
  width: 100%,
  above: 0pt,
  layout(space => {
    let gap = 1.45em.to-absolute()
    let room = space.height - gap
    let (least, most) = between.map(height => height.to-absolute())
    v(gap)
    if (
      extra != none
        and least <= room
        and (most <= room or measure(extra, width: space.width).height <= room)
    ) {
      extra
      leftover(title, name)
    } else if space.height > 3.6 * gap {
      section(title)
      block(above: 0pt, width: 100%, height: space.height - 2 * gap, ruled(name))
    }
  }),
)

#let notes(c, end: none) = {
  section("Notes")
  if c.notes != "" { entry(c.notes) }
  // Moves on to the next column unless there is room for a few lines here.
  block(spacing: 0pt, breakable: false, height: 2.1 * pitch, end)
  v(-2.1 * pitch)
  block(above: 0pt, height: 1fr, width: 100%, ruled(c.more-notes))
}
