// Changes the page into a fresh copy of itself, touching only what differs, so that scroll, open
// folds and typed text all stay. An element is matched by its key, or else by its place.

const idOf = (node) => node.getAttribute?.("id") || "";
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

// Its id or, for a choice, its value: matched by place, a tick could pass to another character.
function keyOf(node) {
  const first = node.nodeName === "LABEL" && node.firstElementChild;
  if (first?.type === "checkbox" || first?.type === "radio") return `${first.name}=${first.value}`;
  return node.nodeName === "OPTION" ? `=${node.value}` : idOf(node);
}

// `leave` tells of an old element whether it must stay as it is.
export function morph(old, fresh, leave) {
  if (!isElement(old)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!leave(old) && !old.isEqualNode(fresh)) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh, leave);
  }
}

function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a fold is open is up to the reader.
    if (name === "open" || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, leave) {
  const keys = new Set([...fresh.children].map(keyOf));
  for (const child of [...old.children]) if (keyOf(child) && !keys.has(keyOf(child))) child.remove();
  let place = old.firstChild; // everything before it is done
  for (const child of [...fresh.childNodes]) {
    const match = findMatch(child, place);
    // A copy, since the first option of a fresh menu is selected, and would take the selection here.
    if (!match) { old.insertBefore(child.nodeName === "OPTION" ? child.cloneNode(true) : child, place); continue; }
    // What has a key is wanted further on, so it waits at the end.
    while (place !== match) {
      const passed = place;
      place = place.nextSibling;
      if (keyOf(passed)) old.append(passed);
      else passed.remove();
    }
    morph(match, child, leave);
    place = match.nextSibling;
  }
  while (place) { const extra = place; place = place.nextSibling; extra.remove(); }
}

// Text matches only where it stands, and an element with no key never looks past one that has one.
function findMatch(child, from) {
  for (let node = from; node; node = node.nextSibling) {
    if (node.nodeName === child.nodeName && keyOf(node) === keyOf(child)) return node;
    if (!isElement(child) || (!keyOf(child) && keyOf(node))) return null;
  }
  return null;
}

// Not text fields, where the focus would bring up a phone's keyboard.
const CONTROLS = "a[href], button:enabled, summary";
const purpose = (control) => control.matches("button") ? control.value : control.getAttribute("href");

// A morph may remove the focused control, or make another of it. This returns a function that
// puts the focus back: on the control that does the same thing, or else on what took its place.
export function bookmark(control) {
  const area = control.closest("dialog, main, #page"), wanted = purpose(control);
  const controls = () => [...area.querySelectorAll(CONTROLS)];
  const earlier = controls().filter((other) => other.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING);
  const ancestors = [];
  for (let node = control.parentElement; node; node = node.parentElement) ancestors.push(node);

  function successor() {
    if (control.isConnected && purpose(control) === wanted && !control.disabled) return control;
    const now = controls().filter((other) => other.checkVisibility());
    // Its card may have moved to another list, which makes it anew under the same id.
    const around = ancestors.map((node) => node.isConnected ? node : document.getElementById(idOf(node))).find(Boolean);
    const twin = wanted && now.find((other) => purpose(other) === wanted && around.contains(other));
    if (twin || now.includes(control)) return twin || control;
    const before = earlier.findLast((other) => now.includes(other)), after = now[now.indexOf(before) + 1];
    return [after, before, ...now].find((other) => other && around.contains(other)) || after || before;
  }
  return (options) => {
    const next = successor();
    if (next !== document.activeElement) next?.focus(options);
  };
}
