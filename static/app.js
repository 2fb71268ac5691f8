// Every request goes through one queue, and every reply is the whole page, morphed into place.
"use strict";

const DOUBLE_TAP = 500, POLL = 650, TYPING_PAUSE = 700;
const $ = (selector) => document.querySelector(selector);
const here = () => location.pathname + location.search;
const alerts = () => $("dialog[open] [data-alerts]") || $("#alerts");
// News from the table outlasts a save that nobody asked for.
const clearAlerts = () => document.querySelectorAll(`[data-alerts] > :not(.unsent${current.late ? ", .news" : ""})`).forEach((alert) => alert.remove());
let queue = Promise.resolve(), waiting = 0, current = {}, lastTouch = {}, timer, opener, lastNews = +$("#news")?.dataset.event || 0;

// Changes only what differs, so that scroll, focus, open panels and typed text all stay.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue !== fresh.nodeValue && (old.nodeValue = fresh.nodeValue));
  if (old.matches("[data-alerts]") || (old.editing && old !== current.form) || old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || old.getAttribute(name) === value) continue;
    value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
  }
  const idOf = (node) => node.getAttribute?.("id") || "";
  const kept = new Set([...fresh.children].map(idOf));
  for (const child of [...old.children]) if (idOf(child) && !kept.has(idOf(child))) child.remove();
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const same = (node) => node.nodeName === child.nodeName && idOf(node) === idOf(child);
    let match = place;
    while (match && !same(match) && child.nodeType === Node.ELEMENT_NODE && (idOf(child) || !idOf(match))) match = match.nextSibling;
    if (!match || !same(match)) { old.insertBefore(child, place); continue; }
    while (place !== match) {
      const passed = place;
      place = place.nextSibling;
      idOf(passed) ? old.append(passed) : passed.remove();
    }
    morph(match, child);
    place = match.nextSibling;
  }
  while (place) { const extra = place; place = place.nextSibling; extra.remove(); }
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    const fresh = fragment.querySelector("#page");
    if (fresh) morph(target, fresh);
    return [];
  },
});

function showPanel() {
  const panel = $("dialog.panel");
  if (panel && !panel.matches(":modal")) { panel.removeAttribute("open"); panel.showModal(); }
  if (!panel && opener?.isConnected) { opener.focus({ preventScroll: true }); opener = null; }
}

function arrived(request) {
  const { form, url, verb } = request;
  if (url && url !== here()) {
    const elsewhere = url.split("?")[0] !== location.pathname;
    history[elsewhere || request.push ? "pushState" : "replaceState"](null, "", url);
    if (elsewhere) { scrollTo(0, 0); $("#main h1")?.focus({ preventScroll: true }); }
  }
  if (verb === "POST" && !form.contains(document.activeElement.closest("[data-autosave] *"))) settle(form);
  showPanel();
  if (url) clearAlerts();
  const news = $("#news");
  if (news && news.dataset.event > lastNews) {
    lastNews = +news.dataset.event;
    alerts().append(Object.assign(document.createElement("p"), { className: "toast news", textContent: news.textContent }));
  }
  const toast = $("#toast .toast");
  if (toast && verb === "POST" && !form.editing) alerts().append(toast.cloneNode(true));
}

// Lets the fields follow the server again.
function settle(form) {
  if (form.unsaved) return;
  form.editing = false;
  HTMLFormElement.prototype.reset.call(form);
}

function unsent(request) {
  const box = Object.assign(document.createElement("div"), { className: "toast bad unsent", role: "alert" });
  const text = Object.assign(document.createElement("span"), { textContent: "That did not reach the server." });
  const retry = Object.assign(document.createElement("button"), { type: "button", textContent: "Try again" });
  retry.onclick = () => { box.remove(); send(request); };
  box.append(text, retry);
  alerts().append(box);
}

// A request with no `url` is a quiet refresh of whatever is showing.
function send(request) {
  waiting++;
  queue = queue.then(async () => {
    current = request;
    request.xhr = null;
    if (request.late) { request.values = new FormData(request.form); request.form.unsaved = false; }
    const options = { source: document.body, target: "#page", swap: "morph", values: request.values };
    await htmx.ajax(request.verb || "GET", request.url || here(), options).catch(() => {});
    const { xhr } = request;
    if (xhr?.getResponseHeader("HX-Redirect")) return;
    // After a redirect, the address to keep is the one that answered.
    if (xhr?.status === 200) return arrived({ ...request, url: request.url && address(xhr.responseURL) });
    if (request.late) request.form.unsaved = true;
    if (!request.url) return void (xhr?.status === 404 && location.reload());
    if (xhr?.status >= 400 && xhr.status < 500 && xhr.getResponseHeader("Effortless-Alert")) {
      clearAlerts();
      alerts().insertAdjacentHTML("beforeend", xhr.responseText);
      if (request.late && request.form.querySelector("[type=number]")) { request.form.unsaved = false; settle(request.form); }
    } else unsent(request);
  }).catch(console.error).finally(() => { if (!--waiting) document.body.removeAttribute("aria-busy"); });
  if (request.url) document.body.setAttribute("aria-busy", "true");
}
addEventListener("htmx:beforeOnLoad", (event) => { current.xhr = event.detail.xhr; });

function address(url) {
  const parsed = new URL(url || here(), location.href);
  return parsed.pathname + parsed.search;
}

function preview(form) {
  const values = new FormData(form);
  for (const name of ["csrfmiddlewaretoken", "key", "op", "die"]) values.delete(name);
  send({ url: location.pathname + "?" + new URLSearchParams([...values].filter(([, value]) => value)) });
}

function autosave(form) {
  if (form.unsaved) send({ verb: "POST", url: address(form.getAttribute("action")), form, late: true });
}

addEventListener("submit", (event) => {
  const form = event.target, button = event.submitter;
  if (form.matches("[data-plain]") || (form.getAttribute("method") !== "post" && !form.matches("[data-live]"))) return;
  event.preventDefault();
  clearTimeout(timer);
  if (form.getAttribute("method") !== "post") return preview(form);
  if (form.matches("[data-autosave]") && !button?.name) return autosave(form);
  const values = new FormData(form);
  if (button?.name) values.append(button.name, button.value);
  // Each touch of a stepper counts. Any other button, touched twice at once, counts once.
  if (button?.matches("[data-repeat]")) values.append("touch", Math.random());
  else if (lastTouch.button === button && lastTouch.value === button?.value && event.timeStamp - lastTouch.at < DOUBLE_TAP) return;
  lastTouch = { button, value: button?.value, at: event.timeStamp };
  send({ verb: "POST", url: address(button?.getAttribute("formaction") || form.getAttribute("action")), values, form });
});

addEventListener("input", ({ target }) => {
  const form = target.form, typed = target.matches("textarea, input:not([type=radio], [type=checkbox])");
  const act = form?.matches("[data-autosave]") ? autosave : form?.matches("[data-live]") && target.name !== "die" ? preview : null;
  if (!act) return;
  if (act === autosave) form.editing = form.unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(act, !typed ? 0 : act === preview ? 150 : TYPING_PAUSE, form);
});

addEventListener("focusout", ({ target, relatedTarget }) => {
  const form = target.form;
  if (!form?.editing || form.contains(relatedTarget)) return;
  if (form.unsaved) { clearTimeout(timer); autosave(form); } else queue.then(() => settle(form));
});

addEventListener("click", (event) => {
  const { target } = event, link = target.closest("a[data-swap]");
  target.closest("[data-dismiss]")?.parentNode.remove();
  if (target.matches("[data-select]")) target.select();
  if (target.matches("dialog.panel") && event.offsetY < 0) $("[data-close]").click();
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!link) {
    // Leaving must wait for what is still being saved.
    const plain = waiting && target.closest("a[href]:not([href^='#'])");
    if (plain) { event.preventDefault(); queue.then(() => location.assign(plain.href)); }
    return;
  }
  event.preventDefault();
  const push = !$("dialog.panel");
  if (push) opener = link;
  if (link.matches("[data-close]")) { $("dialog.panel").remove(); history.replaceState(null, "", link.href); }
  send({ url: address(link.href), push });
});

addEventListener("cancel", (event) => {
  if (event.target.matches("dialog.panel")) { event.preventDefault(); $("[data-close]").click(); }
}, true);
addEventListener("popstate", () => send({}));
addEventListener("pageshow", (event) => event.persisted && send({}));
addEventListener("beforeunload", (event) => $(".unsent") && event.preventDefault());
// Words typed just before the page goes away are sent as it goes.
addEventListener("pagehide", () => {
  for (const form of [...document.forms].filter((form) => form.unsaved)) {
    navigator.sendBeacon(address(form.getAttribute("action")), new URLSearchParams(new FormData(form)));
  }
});

async function watch() {
  const url = $("#page").dataset.watch;
  if (url && !document.hidden && !waiting) {
    const reply = await fetch(url, { signal: AbortSignal.timeout(5000) }).catch(() => null);
    document.body.classList.toggle("offline", !reply?.ok);
    if (reply?.status === 200 && url === $("#page").dataset.watch) send({});
  }
  setTimeout(watch, POLL);
}

showPanel();
setTimeout(watch, POLL);
