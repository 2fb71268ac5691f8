// Choosing a size of type. Measuring costs as much as setting, so it starts from an estimate.

// The settings, from largest to smallest, starting at the first that is `likely` to fit.
#let from-likely(settings, likely) = {
  let first = settings.position(likely)
  settings.slice(if first == none { -1 } else { first })
}

// Shows `body(setting, end)` with the first setting that puts `end` on page 1, or else the last.
// Typst lays a document out again until what `query` finds stays the same, five times at most.
// Each time, the mark tells the next which setting was tried and where that ended.
#let on-first-page(settings, body) = context {
  let mark = query(<fitted>).at(0, default: none)
  let tried = if mark == none { 0 } else { mark.value }
  let spilled = mark != none and mark.location().page() > 1
  let step = calc.min(tried + int(spilled), settings.len() - 1)
  body(settings.at(step), [#metadata(step)<fitted>])
}
