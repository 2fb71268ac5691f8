// The top of a sheet: who this is, Pools, recovery, the damage track and advancement.
#import "theme.typ": *

#let badge(shape, value, name) = stack(
  spacing: 0.35em,
  box(width: 3.5em, height: 3.5em, {
    place(top + left, shape(3.5em, 0.9pt + ink))
    place(center + horizon, figure-or-gap(value, size: 2em, width: 1.2em))
  }),
  caption(name),
)

#let badges(c) = grid(
  columns: (3.5em, 3.5em, 3.5em, 5em),
  rows: 4.5em,
  column-gutter: 0.7em,
  align: center,
  badge(hexagon, c.tier, "Tier"),
  badge(ring, c.effort, "Effort"),
  badge(shield, c.armor, "Armor"),
  stack(
    spacing: 0.35em,
    field(c.xp, width: 5em, height: 3.5em, radius: 0.45em, stroke: 0.9pt + ink),
    caption("XP"),
  ),
)

// Only text can be passed in, so the picture comes wrapped in an SVG.
#let portrait(jpeg, size) = box(
  width: size,
  height: size,
  radius: 0.45em,
  clip: true,
  stroke: rule,
  image(
    bytes(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><image width='1' height='1' preserveAspectRatio='xMidYMin slice' href='data:image/jpeg;base64,"
        + jpeg
        + "'/></svg>",
    ),
    format: "svg",
    width: 100%,
    alt: "Portrait",
  ),
)

#let sentence(c) = (
  c
    .sentence
    .enumerate()
    .map(((n, words)) => if calc.even(n) { text(style: "italic", fill: soft, words) } else {
      words
    })
    .join()
)

#let identity(c) = if type(c.name) == str {
  let letters = c.name.clusters().len()
  text(
    size: if letters > 60 { 1.4em } else if letters > 22 { 1.9em } else { 2.9em },
    heading(level: 1, c.name),
  )
  block(above: 1.05em, text(size: 1.3em, sentence(c)))
} else {
  let gap(n, share) = box(width: share, baseline: 0.25em, write-in(
    c.sentence.at(n).field,
    height: 1.3em,
  ))
  set text(size: 1.2em, style: "italic", fill: soft)
  block[Name #box(width: 1fr, baseline: 0.25em, write-in(c.name.field, height: 2em))]
  block(above: 0.6em)[is a #gap(0, 1fr) #gap(1, 0.8fr) who #gap(2, 1.5fr)]
}

#let masthead(c, stacked: false) = {
  let who = if c.at("portrait", default: "") == "" { identity(c) } else {
    grid(
      columns: (auto, 1fr),
      column-gutter: 1em,
      align: horizon,
      portrait(c.portrait, 5.4em), identity(c),
    )
  }
  if stacked { who + block(above: 1.1em, badges(c)) } else {
    grid(
      columns: (1fr, 17.6em),
      column-gutter: 1.2em,
      align: horizon,
      who, badges(c),
    )
  }
  warning(c.at("warning", default: ""))
}

// Levels beyond the character's Effort are left for pencil.
#let prices(pool) = grid(
  columns: (3.4em,) + (1fr,) * 6,
  rows: 1.25em,
  align: (x, _) => if x == 0 { left + horizon } else { center + horizon },
  stroke: (x, _) => if x > 0 { (left: hair) },
  caption("Effort"), ..range(1, 7).map(n => aside(str(n))),
  caption("Cost"), ..pool.prices.map(figure-or-gap.with(size: 1.15em)),
)

#let stat(pool, tall) = {
  let color = color-of(pool.id)
  let number(value, name) = stack(
    spacing: 0.4em,
    if type(value) == str { strong-text(size: 2em, value) } else {
      write-in(value.field, height: 3em)
    },
    caption(name),
  )
  block(
    width: 100%,
    breakable: false,
    inset: (x: 0.75em, top: 0.75em, bottom: 0.55em),
    radius: 0.6em,
    stroke: 1pt + color,
    {
      set block(spacing: 0.6em)
      block({
        text(
          size: 1.3em,
          fill: color,
          emblem(pool.id) + h(0.35em) + caps(weight: "bold", pool.name),
        )
        h(1fr)
        if type(pool.defense) != str {
          aside("defense ") + figure-or-gap(pool.defense, width: 3.5em, stroke: (bottom: hair))
        } else if pool.defense != "" { aside("defense " + pool.defense.trim(" steps", at: end)) }
      })
      grid(
        columns: (2.9em, 2.6em, 1fr),
        rows: tall,
        column-gutter: 0.45em,
        align: center + horizon,
        number(pool.maximum, "Pool"),
        number(pool.edge, "Edge"),
        box({
          place(bottom + right, dx: -0.35em, dy: -0.35em, caption("now"))
          field(pool.field, width: 100%, height: tall, radius: 0.35em, stroke: rule)
        }),
      )
      prices(pool)
    },
  )
}

#let extra-pool(pool) = block(
  width: 100%,
  breakable: false,
  inset: (x: 0.75em, y: 0.4em),
  radius: 0.6em,
  stroke: rule,
  grid(
    columns: (1fr, auto, auto),
    column-gutter: 0.6em,
    align: horizon,
    caps(weight: "bold", pool.name),
    strong-text(size: 1.4em, pool.maximum),
    field(pool.field, width: 5em, height: 2em, radius: 0.35em, stroke: rule),
  ),
)

#let pools(c, across: 3, tall: 5.2em) = block(above: 1.1em, {
  set block(spacing: 0.9em)
  for stats in c.pools.chunks(across) { abreast(stats.map(pool => stat(pool, tall)), 0.9em) }
  if c.extra-pools != () {
    grid(columns: (1fr,) * across, gutter: 0.9em, ..c.extra-pools.map(extra-pool))
  }
})

#let ticked(one) = tick(one.field) + h(0.4em) + one.name

#let recovery(c) = {
  section("Recovery", remark: if type(c.recovery) == str {
    [each roll restores #figure-or-gap(c.recovery, size: 1.35em)]
  } else {
    [each roll restores 1d6 + #figure-or-gap(c.recovery, size: 1.2em, width: 1.6em)]
  })
  grid(columns: (1fr, 1fr), row-gutter: 0.55em, ..c.recoveries.map(ticked))
}

#let damage-track(c) = {
  section("Damage track", remark: "one step for each Pool at 0")
  set par(leading: 0.55em)
  c.track.map(step => ticked(step) + h(0.5em) + aside(step.text)).join(linebreak())
}

#let in-effect(c) = if c.in-effect != () {
  block(above: 0.9em, text(
    size: 0.92em,
    caption(size: 1em, "Keep in mind") + h(0.6em) + c.in-effect.join(" · "),
  ))
}

#let advancement(c) = {
  section("Advancement", remark: "4 XP a step; four make a tier")
  grid(columns: (1fr, 1fr, 1fr), row-gutter: 0.55em, ..c.steps.map(ticked))
}

#let target-numbers = {
  section("Difficulty", remark: "each step eased lowers it by 1")
  grid(
    columns: (3em,) + (1fr,) * 10,
    rows: 1.25em,
    align: (x, _) => if x == 0 { left + horizon } else { center + horizon },
    stroke: (x, _) => if x > 0 { (left: hair) },
    caption("Level"), ..range(1, 11).map(n => aside(str(n))),
    caption("Roll"), ..range(1, 11).map(n => strong-text(str(3 * n))),
  )
}
