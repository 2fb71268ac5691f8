// The sheets: the same components, arranged four ways.
#import "theme.typ": *
#import "vitals.typ": *
#import "lists.typ": *
#import "fitting.typ": from-likely, on-first-page
#import "heights.typ"
#import "reminders.typ": reminders

#let gutter = 1.9em
#let pair(left, right) = block(above: 1.35em, columns(2, left + colbreak() + right))

#let top-of-sheet(c, tall) = {
  masthead(c)
  pools(c, tall: tall)
  in-effect(c)
  pair(recovery(c), damage-track(c))
}

// Lists too long to stand side by side flow from one column into the next, and on if they must.
#let middle-of-front(c, (size, flowing), end) = text(size: size, {
  let (left, right) = (attacks(c) + cyphers(c), skills(c) + end)
  if flowing { block(above: 1.35em, columns(2, left + right)) } else {
    pair(
      left + leftover("Notes in play", c.jottings),
      right + leftover(
        "Conditions and effects",
        c.conditions,
        extra: at-a-glance(c),
        between: heights.at-a-glance(c),
      ),
    )
  }
})

#let settings-for-front(c, head) = {
  let room = heights.of-page() - head - heights.advancement
  let both = (heights.attacks-and-cyphers(c), heights.skills(c))
  let likely((size, flowing)) = {
    let height = if flowing { both.sum() / 2 } else { calc.max(..both) }
    // Smaller type has fewer lines, as well as lower ones.
    height * calc.pow(size / 10pt, 1.5) < room
  }
  let sizes = (10pt, 9pt, 8pt)
  from-likely(sizes.map(size => (size, false)) + sizes.map(size => (size, true)), likely)
}

#let front(c) = {
  let blank = type(c.name) != str
  let head = if blank { none } else { heights.head(c) }
  // Kept whole, the head is not set again when the float below shortens the page.
  block(breakable: not blank and head > 400pt, width: 100%, top-of-sheet(c, 5.2em))
  place(bottom, float: true, clearance: 1.2em, pair(advancement(c), target-numbers))
  if blank { middle-of-front(c, (10pt, false), none) } else {
    context on-first-page(settings-for-front(c, head), middle-of-front.with(c))
  }
}

#let half-page-of-reminders = place(bottom, float: true, scope: "parent", reminders(2))

#let full(c, remind) = {
  front(c)
  set page(columns: 2)
  if remind { half-page-of-reminders }
  abilities(c)
  companions(c)
  long-cyphers(c)
  artifacts(c)
  // A young character gets a column to grow into, if the rest fits beside it.
  if not remind and heights.one-column-each(c) {
    leftover("New abilities", c.more-abilities)
    colbreak()
  }
  gear(c)
  story(c)
  // Empty lines are not worth a page of their own.
  if c.notes == "" { leftover("Notes", c.more-notes) } else { notes(c) }
}

#let blank(c, remind) = {
  front(c)
  set page(columns: 2)
  if remind { half-page-of-reminders }
  section("Abilities", remark: "name · cost · effect")
  block(above: 0pt, height: 1fr, width: 100%, ruled(c.more-abilities))
  colbreak()
  gear(c)
  section("Story")
  spare-lines(c.more-story)
  notes(c)
}

#let three-columns(c, size, end) = {
  set text(size: size)
  v(6pt)
  columns(3, gutter: 14pt, {
    attacks(c, tight: true)
    skills(c, tight: true)
    cyphers(c, in-full: true)
    abilities(c, tight: true)
    companions(c)
    artifacts(c)
    gear(c, tight: true)
    history(c)
    notes(c, end: end)
  })
}

#let sizes-for-one-page(c) = {
  let room = 3 * (heights.of-page() - 0.85 * heights.head(c))
  let height = heights.three-columns(c, (page.width - 2 * margin - 28pt) / 3)
  from-likely((10pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt, 6.5pt), size => height(size) < room)
}

#let one-page(c, remind) = {
  text(size: 9pt, top-of-sheet(c, 3.4em))
  context on-first-page(sizes-for-one-page(c), three-columns.with(c))
  if remind { block(breakable: false, reminders(2)) }
}

#let large(c, remind) = {
  masthead(c, stacked: true)
  pools(c, across: 1, tall: 3.2em)
  in-effect(c)
  for part in (recovery, damage-track, advancement) {
    block(breakable: false, above: 1.45em, part(c))
  }
  attacks(c)
  skills(c)
  cyphers(c, in-full: true)
  abilities(c)
  companions(c)
  artifacts(c)
  gear(c)
  story(c)
  if remind { reminders(1) }
  notes(c)
}
