// How tall the parts of the front page can be, in 10-point type on the narrower paper.
// Measuring costs as much as setting, so only a part that these leave in doubt is measured.

// Capitals count twice, and other scripts by their bytes, so that wide letters err on the safe side.
#let capitals = regex("[A-Z]")
#let breadth(said) = said.len() + said.matches(capitals).len()
#let lines(said, letters) = calc.ceil(breadth(said) / letters)
#let wraps(said, letters) = calc.max(0, lines(said, letters) - 1)
#let total(things, each) = things.map(each).sum(default: 0pt)
#let (row, line) = (14.6pt, 11.5pt)

#let head(c) = {
  let pictured = c.portrait != ""
  let who = (
    30pt * wraps(c.name, if pictured { 19 } else { 23 })
      + 15pt * wraps(c.sentence.join(), if pictured { 47 } else { 58 })
  )
  let kept = if c.in-effect == () { 0pt } else {
    5pt + line * lines("Keep in mind " + c.in-effect.join(" · "), 120)
  }
  (
    240pt
      + who
      + if pictured { 10pt } else { 0pt }
      + if c.warning == "" { 0pt } else { 20pt + line * lines(c.warning, 120) }
      + total(c.extra-pools, pool => 38pt + line * wraps(pool.name, 12))
      + kept
      + row * calc.max(0, c.recoveries.len() - 4)
  )
}

#let attacks-and-cyphers(c) = (
  64pt
    + total(c.attacks, a => row + line * wraps(a.name + " " + a.note, 33))
    + line * lines(c.practice, 62)
    + total(c.cyphers, one => (
      19pt
        + line * wraps(one.name, 40)
        + 10.5pt * if one.long { 1 } else { lines(one.text.replace("\n", " · "), 58) }
    ))
    + 20pt * c.slots.len()
)

#let skills(c) = (
  52pt + total(c.skills, s => row + line * wraps(s.name, 27) + 10pt * lines(s.note, 60))
)

#let glance-columns(used) = if used.len() > 6 { 2 } else { 1 }

// The least and the most, in ems, as this list shrinks with the page's type.
#let at-a-glance(c) = {
  let used = c.abilities.filter(a => a.used)
  let across = glance-columns(used)
  let rows = used.chunks(across)
  let more(a) = wraps(a.name + " " + a.cost, if across == 2 { 28 } else { 54 })
  let wrapped = rows.map(row => calc.max(..row.map(more))).sum(default: 0)
  let (each, further) = if across == 2 { (1.35em, 1.05em) } else { (1.46em, 1.15em) }
  let least = 1.6em + (each - 0.01em) * rows.len()
  // The added line allows for one name that wraps unforeseen.
  (least, 1.7em + each * rows.len() + further * (wrapped + 1))
}
