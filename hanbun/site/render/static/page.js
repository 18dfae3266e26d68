// Brings our own pages to life. Panels are in the HTML already, and take taps before Python is up.

import { Host } from "../../../widgets/static/host.js";
import { typeset, typesetPage } from "./maths.js";
import { isEmptyApp, readStored } from "../../../widgets/static/storage.js";

const findPlotly = async () => document.querySelector("meta[name=hanbun-plotly]").content;
export const hosts = new Map();
const unconnected = new Set();
const pageStarts = [];
let shown; // aborted when the page on show is left
export const hasStarted = () => !document.querySelector("[data-model]:not([data-ready])");

// "starting", "ready", "lost" (Python stopped answering) or "failed" (it never started).
export function showStatus(status) {
  document.body.dataset.status = status;
}

// Not a `:has()` rule, which on the body would restyle the whole page at every tap.
function watchForWaiting(signal) {
  const { body } = document;
  // Nobody is waiting for a stock widget that they haven't scrolled to.
  const inSight = new Set();
  const isAwaited = () => [...inSight].some((widget) => !("ready" in widget.dataset)) || Boolean(body.querySelector("[data-awaited]"));
  const note = () => body.toggleAttribute("data-waiting", isAwaited());
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](target);
      note();
    },
    { rootMargin: "0px 0px -25% 0px" },
  );
  for (const widget of body.querySelectorAll(".hb-widget")) sight.observe(widget);
  const watcher = new MutationObserver(note);
  watcher.observe(body, { subtree: true, attributeFilter: ["data-awaited", "data-ready"] });
  signal.addEventListener("abort", () => [watcher, sight].forEach((observer) => observer.disconnect()));
  note();
}

function connectPanel(root, model) {
  hosts.get(root).connect(model);
  if (hasStarted()) showStatus("ready");
}

// What a panel's widget calls, where there is a widget manager.
window.hanbun = {
  typeset, // for a widget manager

  connect({ model: { widget_manager: manager } }) {
    for (const root of unconnected) {
      if (!manager.has_model(root.dataset.model)) continue;
      unconnected.delete(root);
      manager.get_model(root.dataset.model).then((model) => connectPanel(root, model));
    }
  },

  // For a panel inside a stock widget. Like the sliders around it, it starts afresh with the page.
  render({ model, el }) {
    el.innerHTML = model.get("page");
    const removed = new AbortController();
    new Host(el.firstElementChild, findPlotly, { signal: removed.signal, name: model.get("instance") }).connect(model);
    return () => removed.abort();
  },
};

// A game that nobody has tapped for this long was left unfinished.
const FOLLOWED_MS = 12 * 3600 * 1000;

function isFollowing(game) {
  const saved = Object.values(readStored([`table:${game}:`])).flatMap((text) => {
    try {
      return JSON.parse(text).state ?? [];
    } catch {
      return []; // the companion tells the reader of a damaged game
    }
  });
  const [newest] = saved.sort((a, b) => b.changed - a.changed);
  return Boolean(newest?.playing) && Date.now() - newest.changed < FOLLOWED_MS;
}

// At the table opens on Ask, unless the companion is following a game.
function leadToTheTable() {
  const links = document.querySelectorAll(':is(.hb-tabs, [data-page="index"] li) > a[href$="-ask.html"]');
  const games = [...links].map((link) => [link, link.getAttribute("href").replace("-ask.html", "")]);
  function point() {
    for (const [link, game] of games) link.href = `${game}-${isFollowing(game) ? "table" : "ask"}.html`;
  }
  // Not at each save, which would read every stored game for every tap.
  for (const [link] of games) {
    for (const type of ["pointerdown", "focus"]) link.addEventListener(type, point);
  }
  point();
}

export function startPage() {
  shown = new AbortController();
  for (const root of document.querySelectorAll(".hb-panel[data-model]")) {
    hosts.set(root, new Host(root, findPlotly, { signal: shown.signal }));
    unconnected.add(root);
  }
  showStatus(hasStarted() ? "ready" : "starting");
  for (const button of document.querySelectorAll(".hb-status button")) {
    button.addEventListener("click", () => location.reload());
  }
  document.querySelector(".hb-restore")?.toggleAttribute("hidden", !isEmptyApp());
  watchForWaiting(shown.signal);
  leadToTheTable();
  typesetPage();
  for (const start of pageStarts) start(shown.signal);
}

export function endPage() {
  shown.abort();
  hosts.clear();
  unconnected.clear();
}

// A published site shows one page after another in the same document. `start` is called for this
// one and for each that follows, with a signal that aborts when it is left.
export function onEachPage(start) {
  pageStarts.push(start);
  start(shown.signal);
}

startPage();
