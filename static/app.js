// Every request goes through one queue, and every reply is the whole page, morphed into place.
//
// A request is { url, verb, values, form, link, push, autosave }. With no `url`, it is a quiet
// refresh of whatever is showing. A form that saves itself is `editing` while its fields must not
// follow the server, and `unsaved` while they hold something that was not yet sent.
import { bookmark, morph } from "./morph.js";

const DOUBLE_TAP = 500, POLL = 650, TYPING_PAUSE = 700, SEARCH_PAUSE = 150, LARGEST_BEACON = 60_000;
const $ = (selector) => document.querySelector(selector);
const here = () => location.pathname + location.search;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function address(url) {
  const parsed = new URL(url || here(), location.href);
  return parsed.pathname + parsed.search;
}

// Focus and panels

// How to put the focus back: in the panel, and on the page, which is kept while a panel is open.
const refocus = { panel: null, page: null };
let byKeyboard = false;

function markFocus() {
  const control = document.activeElement;
  byKeyboard = control.matches(":focus-visible");
  // From an alert, the keyboard goes back to where it was before.
  if (control.closest("[data-alerts]") && byKeyboard) return;
  const placed = control.closest("#page") && !control.closest("[data-alerts]");
  refocus[$("dialog:modal") ? "panel" : "page"] = placed ? bookmark(control) : null;
}

function showPanel() {
  const panel = $("dialog.panel");
  if (panel && !panel.matches(":modal")) {
    // It comes with `open`, for browsers without JavaScript.
    panel.removeAttribute("open");
    panel.showModal();
    markFocus();
  } else refocus[panel ? "panel" : "page"]?.({ preventScroll: !byKeyboard });
}

function remove(element) {
  markFocus();
  element.remove();
  showPanel();
}

// Alerts

const alerts = () => $("dialog[open] [data-alerts]") || $("#alerts");
let lastNews = +$("#news")?.dataset.event || 0;

// News from the table outlasts a save that nobody asked for.
function clearAlerts({ autosave }) {
  const kept = autosave ? ".unsent, .news" : ".unsent";
  for (const alert of document.querySelectorAll(`[data-alerts] > :not(${kept})`)) alert.remove();
}

function announce({ verb, form }) {
  const news = $("#news"), toast = $("#toast .toast");
  if (news && news.dataset.event > lastNews) {
    lastNews = +news.dataset.event;
    alerts().append(make("p", { className: "toast news", textContent: news.textContent }));
  }
  if (toast && verb === "POST" && !form.editing) alerts().append(toast.cloneNode(true));
}

function offerRetry(request) {
  const box = make("div", { className: "toast bad unsent", role: "alert", request });
  const retry = () => { remove(box); send(request); };
  const told = request.xhr?.getResponseHeader("Effortless-Alert") && new DOMParser().parseFromString(request.xhr.responseText, "text/html");
  box.append(
    make("span", { textContent: told ? told.querySelector("span").textContent : "That did not reach the server." }),
    make("button", { type: "button", textContent: "Try again", onclick: retry }),
  );
  alerts().append(box);
}

// A later request does the work of a link or search that failed, or of the same form's last save.
function withdrawRetries({ form, autosave }) {
  for (const box of document.querySelectorAll(".unsent")) {
    const earlier = box.request;
    if (earlier.verb !== "POST" || (autosave && earlier.autosave && earlier.form === form)) box.remove();
  }
}

// The queue

let queue = Promise.resolve(), waiting = 0, current = {};
// The request that closes the panel, while it waits: replies ahead of it must not reopen the panel.
let closing = null;

function send(request) {
  waiting++;
  if (request.url) document.body.setAttribute("aria-busy", "true");
  queue = queue.then(() => exchange(request)).catch(console.error).finally(() => {
    if (!--waiting) document.body.removeAttribute("aria-busy");
  });
}

async function exchange(request) {
  current = Object.assign(request, { xhr: null });
  if (closing === request) closing = null;
  // Read only now, so that it holds whatever was typed while it waited.
  if (request.autosave) { request.values = new FormData(request.form); request.form.unsaved = false; }
  const options = { source: document.body, target: "#page", swap: "morph", values: request.values };
  // It rejects when there is no reply, which `xhr` tells as well.
  await htmx.ajax(request.verb || "GET", request.url || here(), options).catch(() => {});
  const { xhr } = request;
  if (xhr?.getResponseHeader("HX-Redirect")) return;
  if (request.url) withdrawRetries(request);
  if (xhr?.status === 200) arrived(request);
  else failed(request);
}

addEventListener("htmx:beforeOnLoad", (event) => { current.xhr = event.detail.xhr; });

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    const fresh = fragment.querySelector("#page");
    if (closing) fragment.querySelector("dialog.panel")?.remove();
    markFocus();
    if (fresh) morph(target, fresh, (old) => old.matches("[data-alerts]") || (old.editing && old !== current.form));
    return true;
  },
});

function arrived(request) {
  const { form, verb, xhr } = request;
  // After a redirect, the address to keep is the one that answered.
  const url = request.url && !closing ? address(xhr.responseURL) : here();
  const elsewhere = url.split("?")[0] !== location.pathname;
  if (url !== here()) history[elsewhere || request.push ? "pushState" : "replaceState"](null, "", url);
  if (request.url) clearAlerts(request);
  if (elsewhere) { scrollTo(0, 0); $("#main h1")?.focus({ preventScroll: true }); markFocus(); }
  showPanel();
  if (verb === "POST" && !form.contains(document.activeElement.closest("[data-autosave] *"))) settle(form);
  // A link may set a live form's fields, which would otherwise stay as they were last touched.
  if (request.link) document.querySelectorAll("[data-live]:not(:has(input:focus))").forEach(settle);
  announce(request);
}

function failed(request) {
  const { form, autosave, xhr } = request;
  markFocus();
  if (autosave) form.unsaved = true;
  if (!request.url) {
    if (xhr?.status === 404) location.reload();
  } else if (xhr?.status < 500 && xhr.getResponseHeader("Effortless-Alert")) {
    clearAlerts(request);
    alerts().insertAdjacentHTML("beforeend", xhr.responseText);
    // A refused number goes back to what it was. Refused words stay, to be mended.
    if (autosave && form.querySelector("[type=number]")) { form.unsaved = false; settle(form); }
  } else offerRetry(request);
}

// Forms

let timer, lastTouch = {};

// Lets the fields follow the server again.
function settle(form) {
  if (form.unsaved) return;
  form.editing = false;
  HTMLFormElement.prototype.reset.call(form); // a field named "reset" would hide form.reset
}

function preview(form) {
  const values = new FormData(form);
  for (const name of ["csrfmiddlewaretoken", "key", "op", "die"]) values.delete(name);
  send({ url: location.pathname + "?" + new URLSearchParams([...values].filter(([, value]) => value)) });
}

function autosave(form) {
  if (form.unsaved) send({ verb: "POST", url: address(form.getAttribute("action")), form, autosave: true });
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
  timer = setTimeout(act, !typed ? 0 : act === preview ? SEARCH_PAUSE : TYPING_PAUSE, form);
});

addEventListener("focusout", ({ target, relatedTarget }) => {
  const form = target.form;
  if (!form?.editing || form.contains(relatedTarget)) return;
  if (form.unsaved) { clearTimeout(timer); autosave(form); } else queue.then(() => settle(form));
});

// Links and history

// The old way, since a table's plain HTTP has no clipboard API.
function copy(button) {
  button.parentNode.querySelector("input").select();
  const textContent = document.execCommand("copy") ? "Copied" : "Selected. Copy it by hand.";
  button.focus();
  clearAlerts({ autosave: true });
  alerts().append(make("p", { className: "toast", textContent }));
}

addEventListener("click", (event) => {
  const { target } = event, link = target.closest("a[data-swap]");
  // The second half of a double tap may land on what the first one brought up.
  if (event.detail === 2 && (target.matches("dialog") || target.closest("a, button:not([data-repeat])"))) return event.preventDefault();
  if (target.closest("[data-dismiss]")) remove(target.closest("[data-dismiss]").parentNode);
  if (target.matches("[data-select]")) target.select();
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("dialog.panel") && event.offsetY < 0) $("[data-close]").click();
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!link) {
    // Leaving must wait for what is still being saved.
    const plain = waiting && target.closest("a[href]:not([href^='#'])");
    if (plain) { event.preventDefault(); queue.then(() => location.assign(plain.href)); }
    return;
  }
  event.preventDefault();
  const request = { url: address(link.href), link, push: !$("dialog.panel") };
  if (link.matches("[data-close]")) {
    remove($("dialog.panel"));
    history.replaceState(null, "", link.href);
    closing = request;
  }
  send(request);
});

addEventListener("cancel", (event) => {
  if (event.target.matches("dialog.panel")) { event.preventDefault(); $("[data-close]").click(); }
}, true);
addEventListener("popstate", () => send({}));
addEventListener("pageshow", (event) => event.persisted && send({}));
// Words typed just before the page goes away are sent as it goes, unless they are too many for that.
const unsaved = () => [...document.forms].filter((form) => form.unsaved);
const encoded = (form) => new URLSearchParams(new FormData(form));
addEventListener("beforeunload", (event) => {
  if ($(".unsent") || unsaved().some((form) => `${encoded(form)}`.length > LARGEST_BEACON)) event.preventDefault();
});
addEventListener("pagehide", () => {
  for (const form of unsaved()) navigator.sendBeacon(address(form.getAttribute("action")), encoded(form));
});

// Changes made elsewhere

async function watch() {
  const url = $("#page").dataset.watch;
  if (url && !document.hidden && !waiting) {
    const reply = await fetch(url, { signal: AbortSignal.timeout(5000) }).catch(() => null);
    document.body.classList.toggle("offline", !reply?.ok);
    if (reply?.status === 200 && url === $("#page").dataset.watch) send({});
  }
  setTimeout(watch, POLL);
}

// The page must be whole by the time it has loaded, or a reload would lose its place.
for (const firstFrame of document.body.getAnimations()) firstFrame.finish();
showPanel();
setTimeout(watch, POLL);
