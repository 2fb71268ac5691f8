// Choosing a size of type. Measuring costs as much as setting, so sizes start from an estimate.

// Sets `body(size)` at the first of `sizes` with which it ends on the first page, or else the last.
// Typst lays a document out again until what `query` finds stays the same, five times at most.
// Each time, the mark tells the next which size was tried and where that ended.
#let on-first-page(sizes, body) = context {
  let mark = query(<fitted>).at(0, default: none)
  let tried = if mark == none { 0 } else { mark.value }
  let spilled = mark != none and mark.location().page() > 1
  let step = calc.min(tried + int(spilled), sizes.len() - 1)
  body(sizes.at(step), [#metadata(step)<fitted>])
}

// The sizes from the first that is `likely` to fit, or else only the last.
#let from-likely(sizes, likely) = {
  let first = sizes.position(likely)
  sizes.slice(if first == none { -1 } else { first })
}
