// About how tall the parts of a sheet are: in 10-point type on the narrower paper, unless it says.
// A low estimate costs time, as the page is set again. A high one gives needlessly small type.
#import "theme.typ": margin

#let of-page() = page.height - margin - page.margin.bottom.length
#let advancement = 56pt

// In Latin letters. The more bytes a letter takes, the wider its script tends to be.
#let length(said) = (said.len() + said.codepoints().len()) / 2
#let capitals = regex("[A-Z]")
#let breadth(said) = length(said) + said.matches(capitals).len()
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
    232pt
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

#let glance-columns(used) = if used.len() > 6 { used.chunks(calc.ceil(used.len() / 2)) } else {
  (used,)
}

// The least and the most, in ems, as this list shrinks with the page's type. Unlike the estimates
// above, the most must never be too low.
#let at-a-glance(c) = {
  let columns = glance-columns(c.abilities.filter(a => a.used))
  let (letters, each, further) = if columns.len() == 2 { (28, 1.35em, 1.05em) } else {
    (54, 1.46em, 1.15em)
  }
  let wrapped(column) = column.map(a => wraps(a.name + " " + a.cost, letters)).sum(default: 0)
  let rows = columns.first().len()
  // The added line allows for one name that wraps unforeseen.
  let most = 1.7em + each * rows + further * (calc.max(..columns.map(wrapped)) + 1)
  (1.6em + (each - 0.01em) * rows, most)
}

// Whether powers fit in one column of the back page, and belongings in the other.
#let one-column-each(c) = {
  let lines-in(things, besides) = things
    .map(one => besides + calc.ceil(one.text.len() / 50))
    .sum(default: 0)
  let described = c.abilities + c.shifts + c.artifacts + c.cyphers.filter(one => one.long)
  let powers = lines-in(described, 2.3) + lines-in(c.companions, 5)
  let belongings = lines-in(c.gear, 0.8) + lines-in(c.story, 1) + lines-in(c.arcs, 6)
  powers < 50 and belongings < 40 and c.notes == "" and c.problems == ()
}

// The one-page layout's lists, end to end in a column of this width, for any size of type.
#let three-columns(c, width) = {
  let entries = c.abilities + c.shifts + c.story
  let titled = c.cyphers + c.artifacts + c.companions
  let texts = (entries + titled + c.gear).map(one => one.name + one.text)
  let words = texts.join() + c.skills.map(s => s.note).join() + c.notes
  let ems = (
    35
      + 1.6 * (c.attacks + c.skills).len()
      + 2 * (titled + c.slots).len()
      + 0.9 * (entries.len() + words.matches("\n").len())
  )
  let letters = length(words)
  size => size * (ems + 0.51 * letters * (size / width))
}
