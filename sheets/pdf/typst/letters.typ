// One letter a page, from which lettering.py reads the ones that no font has.
#let main(inputs) = {
  set page(width: 4em, height: 4em, margin: 0pt)
  inputs.letters.codepoints().map(text).join(pagebreak())
}
