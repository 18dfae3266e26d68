// Shows the site's next page in this document, so that Python carries on. The Navigation API sees
// to history, focus and announcements. A browser without it loads each page in full.

import { holdWakeLock } from "../../../widgets/static/awake.js";
import { endPage, startPage } from "../../render/static/page.js";

// After this, the browser is left to load the page, and to show that it is doing so.
const NEXT_PAGE_MS = 4000;
const RESTORING_MS = 500;
const siteRoot = new URL("..", location).href;

// What a page runs and is styled by, or nothing if it must have a document of its own.
function makeUp(page) {
  const apart = "base, main script:not([type='application/json']), link[href*='/rich.']";
  if (!page.querySelector("meta[name=hanbun-stamp]") || page.querySelector(apart)) return null;
  const loaded = page.querySelectorAll("script[src], link[rel=stylesheet]");
  return [...loaded].map((element) => element.getAttribute("src") ?? element.getAttribute("href")).join();
}

const ownMakeUp = makeUp(document);
const addressOf = ({ pathname, search }) => pathname + search;
let shownAddress = addressOf(location); // null between two pages
let fetching = new AbortController();

// The page, if this document can show it.
async function fetchPage(url, fits) {
  const { signal } = fetching;
  const main = document.querySelector("main");
  main.dataset.busy = "";
  const slow = new Promise((resolve) => setTimeout(resolve, NEXT_PAGE_MS, ""));
  const text = fetch(url, { signal }).then((response) => (response.ok ? response.text() : ""));
  const page = new DOMParser().parseFromString(await Promise.race([text.catch(() => ""), slow]), "text/html");
  delete main.dataset.busy;
  return makeUp(page) === ownMakeUp && fits(page) ? page : null;
}

function replaceHead(head) {
  const fresh = new Map([...head.children].map((element) => [element.outerHTML, element]));
  for (const old of document.head.querySelectorAll("title, meta, link")) {
    if (!fresh.delete(old.outerHTML)) old.remove();
  }
  document.head.append(...[...fresh.values()].filter((element) => element.matches("title, meta, link")));
}

function show(page) {
  for (const note of page.querySelectorAll("noscript")) note.remove();
  document.documentElement.lang = page.documentElement.lang;
  replaceHead(page.head);
  document.body = page.body;
  shownAddress = addressOf(location);
  holdWakeLock();
  startPage();
}

// A browser's own Back finds a page as it was left. For each entry: the folds that were open, and
// how far down the reader was.
const leftAs = new Map();
const foldsIn = (cell) => [...cell.querySelectorAll("details")];

function leave() {
  if (!shownAddress) return;
  shownAddress = null;
  const cells = [...document.querySelectorAll(".hb-cell")];
  const folds = new Map(cells.map((cell) => [cell.id, foldsIn(cell).map(({ open }) => open)]));
  leftAs.set(navigation.currentEntry.key, { folds, top: scrollY });
  endPage();
}

// The place on the page is restored after this, so the panels must have their heights by then.
async function restore(entry) {
  const until = performance.now() + RESTORING_MS;
  while (document.querySelector(".hb-panel[inert]") && performance.now() < until) {
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
  for (const cell of document.querySelectorAll(".hb-cell")) {
    foldsIn(cell).forEach((fold, index) => (fold.open = leftAs.get(entry)?.folds.get(cell.id)?.[index] ?? fold.open));
  }
}

// Scrolls by script, since Safari's own scrolling after `intercept` can offset taps from what is
// drawn (WebKit bug 309542). With no `top`, the place is the address's anchor, or else the start.
async function scrollOnArrival(top) {
  try {
    await navigation.transition.finished;
  } catch {
    return; // the reader has gone on
  }
  if (top === undefined) scrollTo({ top: 0, left: 0, behavior: "instant" });
  // A folded lesson shows while it is the `:target`, which only going to its anchor makes it.
  if (location.hash) location.replace(location.href);
  if (top !== undefined) scrollTo({ top, behavior: "instant" });
}

// The address changes only once the page has come, as with any link.
async function followLink(event, fits) {
  event.preventDefault();
  const { signal } = fetching;
  const { url } = event.destination;
  const page = await fetchPage(url, fits);
  if (!signal.aborted) navigation.navigate(url, { history: event.navigationType, info: { page } });
}

function goThroughHistory(event, fits) {
  const { url, key } = event.destination;
  const { signal } = fetching;
  leave();
  event.intercept({
    scroll: "manual",
    async handler() {
      const page = ownMakeUp && (await fetchPage(url, fits));
      if (signal.aborted) return;
      if (!page) return location.reload();
      show(page);
      await restore(key);
      if (!signal.aborted) scrollOnArrival(leftAs.get(key)?.top);
    },
  });
}

// `fits` says whether a page, given as a document, can share this one's Python.
export function keepOneDocument(fits) {
  window.navigation?.addEventListener("navigate", (event) => {
    const { destination, navigationType, info } = event;
    const url = new URL(destination.url);
    const traversal = navigationType === "traverse";
    if (destination.sameDocument && !traversal && !event.hashChange) return; // only the entry's state changes
    fetching.abort();
    fetching = new AbortController();
    if (!event.canIntercept || event.downloadRequest !== null || navigationType === "reload") return;
    if (traversal || (event.hashChange && !shownAddress)) {
      if (addressOf(url) !== shownAddress) goThroughHistory(event, fits);
    } else if (info?.page) {
      leave();
      event.intercept({
        scroll: "manual",
        async handler() {
          show(info.page);
          scrollOnArrival();
        },
      });
    } else if (!info && ownMakeUp && !event.hashChange && !destination.sameDocument) {
      if (new URL("..", url).href === siteRoot && url.pathname.endsWith(".html")) followLink(event, fits);
    }
  });
}
