// Ink, type and the small marks that every layout is made of. Sizes are in ems, so all of it scales.

#let ink = rgb("#1f1b17")
#let soft = rgb("#5a544d")
#let rule = 0.6pt + rgb("#6f6860")
#let hair = 0.4pt + rgb("#b9b3ab")
#let colors = (might: rgb("#a8322d"), speed: rgb("#1d6b4f"), intellect: rgb("#3b4aa3"))
#let color-of(stat) = colors.at(stat, default: ink)
#let margin = 36pt
#let pitch = 1.75em // of ruled lines

#let strong-text = text.with(weight: "bold")
#let aside = text.with(size: 0.88em, fill: soft)
#let caps = text.with(features: ("smcp",), tracking: 0.03em)
#let caption = text.with(features: ("smcp",), tracking: 0.03em, size: 0.88em, fill: soft)

// A link here is a form field in the finished file: see widgets.py.
#let field(name, ..look) = link("field:" + name, box(..look))
#let tick(name) = box(baseline: 0.15em, field(
  name,
  width: 0.95em,
  height: 0.95em,
  stroke: rule,
  radius: 0.15em,
))
#let write-in(name, width: 100%, height: pitch) = field(
  name,
  width: width,
  height: height,
  stroke: (bottom: hair),
)
#let write-ins(names) = stack(..names.map(write-in))

// Equal columns that stay on one page. A grid would set each of them twice.
#let abreast(parts, gap) = stack(dir: ltr, spacing: gap, ..parts.map(block.with(
  width: (100% - gap * (parts.len() - 1)) / parts.len(),
  breakable: false,
)))

// A figure, or on the blank sheet a field in its place.
#let figure-or-gap(value, size: 1em, width: 100%, stroke: none, fill: ink) = if type(value) == str {
  strong-text(size: size, fill: fill, value)
} else {
  text(size: size, box(height: 0.66em, width: width, place(horizon, field(
    value.field,
    width: 100%,
    height: 1.15em,
    stroke: stroke,
  ))))
}

// Lines to write on, as one field, down to the foot of the space.
#let ruled(name) = layout(space => {
  let step = pitch.to-absolute()
  let count = calc.floor(space.height / step)
  if count > 0 {
    let strokes = range(1, count + 1).map(n => (
      curve.move((0pt, n * step)),
      curve.line((space.width, n * step)),
    ))
    place(curve(stroke: hair, ..strokes.flatten()))
    if name != none { place(field(name, width: space.width, height: count * step)) }
  }
})

#let outline-of(size, stroke, ..corners) = polygon(stroke: stroke, ..corners
  .pos()
  .map(((x, y)) => (x * size, y * size)))
#let hexagon(size, stroke) = outline-of(
  size,
  stroke,
  (0.5, 0),
  (0.94, 0.25),
  (0.94, 0.75),
  (0.5, 1),
  (0.06, 0.75),
  (0.06, 0.25),
)
#let ring(size, stroke) = circle(width: size, stroke: stroke)
#let shield(size, stroke) = curve(
  stroke: stroke,
  curve.move((0.5 * size, 0pt)),
  curve.quad((0.7 * size, 0.13 * size), (0.94 * size, 0.13 * size)),
  curve.cubic((0.96 * size, 0.6 * size), (0.85 * size, 0.84 * size), (0.5 * size, size)),
  curve.cubic((0.15 * size, 0.84 * size), (0.04 * size, 0.6 * size), (0.06 * size, 0.13 * size)),
  curve.quad((0.3 * size, 0.13 * size), (0.5 * size, 0pt)),
  curve.close(mode: "straight"),
)

// Each stat has a shape as well as a colour, for printers that have no colour.
#let emblem(stat, size: 0.9em) = {
  let pen = 0.9pt + color-of(stat)
  box(width: size, height: size, baseline: 0.17 * size, if stat == "might" {
    place(outline-of(size, pen, (0, 0.9), (0.38, 0.08), (0.6, 0.55), (0.74, 0.36), (1, 0.9)))
  } else if stat == "speed" {
    place(outline-of(
      size,
      pen,
      (0.68, 0),
      (0.14, 0.58),
      (0.46, 0.58),
      (0.32, 1),
      (0.86, 0.42),
      (0.54, 0.42),
    ))
  } else {
    let at(x, y) = (x * size, y * size)
    place(curve(
      stroke: pen,
      curve.move(at(0, 0.5)),
      curve.quad(at(0.5, -0.15), at(1, 0.5)),
      curve.quad(at(0.5, 1.15), at(0, 0.5)),
    ))
    place(center + horizon, circle(radius: 0.12 * size, stroke: pen))
  })
}

#let section(title, remark: none) = block(
  width: 100%,
  above: 1.45em,
  below: 0.55em,
  sticky: true,
  inset: (bottom: 0.36em),
  stroke: (bottom: 0.8pt + ink),
  {
    if remark != none { place(right + bottom, aside(remark)) }
    heading(level: 2, title)
  },
)

#let warning(said) = if said != "" {
  block(width: 100%, inset: 0.5em, stroke: (paint: ink, thickness: 0.6pt, dash: "dashed"), text(
    size: 0.88em,
    said,
  ))
}
