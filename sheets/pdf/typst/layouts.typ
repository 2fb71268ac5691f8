// The sheets: the same components, arranged four ways.
#import "theme.typ": *
#import "vitals.typ": *
#import "lists.typ": *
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

// Measuring costs as much as setting, so a generous count of lines settles the easy cases.
#let lines-in(things, besides: 0) = (
  things.map(one => besides + calc.ceil(one.at("text", default: "").len() / 50)).sum(default: 0)
)

#let front(c) = {
  let head = top-of-sheet(c, 5.2em)
  let (left, right) = (attacks(c) + cyphers(c), skills(c))
  let side-by-side = pair(
    left + leftover("Notes in play", c.jottings),
    right + leftover(
      "Conditions and effects",
      c.conditions,
      extra: at-a-glance(c),
      between: heights.at-a-glance(c),
    ),
  )
  // Kept whole, the head is not set again when the float below shortens the page.
  block(breakable: type(c.name) == str and heights.head(c) > 400pt, width: 100%, head)
  place(bottom, float: true, clearance: 1.2em, pair(advancement(c), target-numbers))
  if type(c.name) != str { side-by-side } else {
    context {
      let width = page.width - 2 * margin
      let column = (width - gutter.to-absolute()) / 2
      let room = page.height - margin - page.margin.bottom.length - 76pt
      let parts = ((left, heights.attacks-and-cyphers(c)), (right, heights.skills(c)))
      let doubtful = parts.filter(((_, most)) => heights.head(c) + most >= room)
      let fits(size) = doubtful.all(((part, _)) => {
        let spare = room - measure(text(size: size, part), width: column).height
        heights.head(c) < spare or measure(head, width: width).height < spare
      })
      let size = (10pt, 9pt, 8pt).find(fits)
      if size == none { block(above: 1.35em, columns(2, left + right)) } else {
        text(size: size, side-by-side)
      }
    }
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
  let powers = (
    lines-in(c.abilities + c.shifts + c.artifacts + c.cyphers.filter(one => one.long), besides: 2.3)
      + lines-in(c.companions, besides: 5)
  )
  let belongings = (
    lines-in(c.gear, besides: 0.8) + lines-in(c.story, besides: 1) + lines-in(c.arcs, besides: 6)
  )
  if powers < 50 and belongings < 40 and not remind and c.notes == "" and c.problems == () {
    leftover("New abilities", c.more-abilities)
    colbreak()
  }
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
    attacks(c, tight: true)
    skills(c, tight: true)
    cyphers(c, in-full: true)
    abilities(c, tight: true)
    companions(c)
    artifacts(c)
    gear(c, tight: true)
    history(c)
  }
  head
  layout(space => {
    // Columns never fill to the last line, so some room is held back.
    let room = 3 * (space.height - measure(head, width: space.width).height - 65pt)
    set text(size: fitting-size(
      body,
      (10pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt, 6.5pt),
      (space.width - 28pt) / 3,
      room,
    ))
    v(6pt)
    columns(3, gutter: 14pt, body + notes(c))
  })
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
