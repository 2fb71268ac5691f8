// The sheets: the same components, arranged four ways.
#import "theme.typ": *
#import "vitals.typ": *
#import "lists.typ": *
#import "reminders.typ": reminders

#let gutter = 1.9em
#let pair(left, right) = block(above: 1.35em, grid(columns: (1fr, 1fr), column-gutter: gutter, left, right))

#let top-of-sheet(c, tall) = {
  masthead(c)
  pools(c, tall: tall)
  in-effect(c)
  pair(recovery(c), damage-track(c))
}

#let front(c) = {
  top-of-sheet(c, 5.2em)
  place(bottom, float: true, clearance: 1.2em, pair(advancement(c), target-numbers))
  pair(
    attacks(c) + cyphers(c) + leftover("Notes in play", c.jottings),
    skills(c) + leftover("Conditions and effects", c.conditions, extra: at-a-glance(c)),
  )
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
  gear(c)
  story(c)
  notes(c)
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

#let one-page(c, remind) = {
  let head = text(size: 9pt, top-of-sheet(c, 3.4em))
  let body = {
    attacks(c, spare: false)
    skills(c, spare: false)
    cyphers(c, in-full: true)
    abilities(c)
    companions(c)
    artifacts(c)
    gear(c, spare: false)
    story(c)
  }
  head
  layout(space => {
    // Columns never fill to the last line, so some room is held back.
    let room = 3 * (space.height - measure(head, width: space.width).height - 45pt)
    set text(size: fitting-size(body, (9.5pt, 8.5pt, 8pt, 7.5pt, 7pt, 6.5pt), (space.width - 28pt) / 3, room))
    v(8pt)
    columns(3, gutter: 14pt, body + if c.notes == "" { leftover("Notes", c.more-notes) } else { notes(c) })
  })
  if remind { block(breakable: false, reminders(2)) }
}

#let large(c, remind) = {
  masthead(c, stacked: true)
  pools(c, across: 1, tall: 3.2em)
  in-effect(c)
  for part in (recovery, damage-track, advancement) { block(breakable: false, above: 1.45em, part(c)) }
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
