// Half a page of the rules that come up most.
#import "theme.typ": *

#let points = (
  (
    "Tasks",
    [The GM sets a difficulty from 0 to 10. Lower it a step for each thing that eases it, raise it for each that hinders, then roll three times that or more on a d20. At 0 there is no roll.],
  ),
  (
    "Easing",
    [Trained: 1 step. Specialized: 2. Assets: up to 2. Effort: 1 step a level. An inability hinders by 1.],
  ),
  (
    "Effort and Edge",
    [The first level costs 3 points and each further one 2. Add any ability cost, then take off Edge, once an action. On an attack a level can add 3 damage instead (2 in an area).],
  ),
  (
    "Special rolls",
    [A 1 brings a GM intrusion, with no XP. A 17 adds 1 damage and an 18 adds 2. A 19 adds 3 or a minor effect. A 20 adds 4 or a major effect, and the points spent come back.],
  ),
  (
    "Combat",
    [You roll both to attack and to defend. Light weapons deal 2 and are eased, medium 4, heavy 6. Armor comes off each physical hit.],
  ),
  (
    "Damage",
    [It comes from Might unless it names another Pool; past 0 it spills to Might, Speed, Intellect, in that order. While impaired, a 17 or more adds only 1 damage.],
  ),
  (
    "Recovery",
    [Take the day’s rolls in order and share the points among your Pools. Lifting a Pool above 0 moves you a step up the track.],
  ),
  (
    "Distance",
    [Immediate: 10 ft (3 m). Short: 50 ft (15 m). Long: 100 ft (30 m). Very long: 500 ft (150 m). Move an immediate distance and act, or a short one as your action.],
  ),
  (
    "XP",
    [Accept a GM intrusion for 2 XP, and give one to another player. Pay 1 XP to refuse it, to reroll, or for a player intrusion.],
  ),
)

#let reminders(across) = {
  section("Rules reminders")
  let shown = points.map(((name, said)) => block(spacing: 0.8em, strong-text(name + ". ") + said))
  grid(align: top, columns: (1fr,) * across, column-gutter: 1.6em, ..shown
      .chunks(calc.ceil(shown.len() / across))
      .map(array.join))
}
