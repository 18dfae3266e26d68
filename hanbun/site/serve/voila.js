// Watches the page's kernel. The tab holds every panel's state, so a reload always recovers.

import { hasStarted, hosts, showStatus } from "../render/static/page.js";

const WATCH_MS = 250;
const PING_MS = 2000;
const SILENCE_MS = 2500;
const RELOAD_MS = 7000;
// A start has failed when nothing has arrived for this long, and nothing is on its way.
const STUCK_MS = 20_000;
const DOWNLOAD_MS = 180_000;

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "null");

function noteWidgets() {
  for (const place of document.querySelectorAll(".hb-widget:has(.jupyter-widgets)")) place.dataset.ready = "";
}

// Asking also keeps the kernel for a page that is slow to connect.
async function askServer(patience) {
  try {
    const url = `${config.baseUrl}claim/${config.kernelId}`;
    const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(patience) });
    return response.ok ? "alive" : response.status === 404 ? "gone" : "unreachable";
  } catch {
    return "unreachable";
  }
}

// Voila gives up the kernel as the reader leaves, which is no outage.
let leftAt = -Infinity;
const isLeaving = () => Date.now() - leftAt < RELOAD_MS;
addEventListener("beforeunload", () => (leftAt = Date.now()));

// Only once until Python answers again, so that a fault which a reload can't mend makes no loop.
const markReloaded = (reloaded) => history.replaceState({ ...history.state, reloaded }, "");
function reloadOnce() {
  if (history.state?.reloaded || isLeaving()) return;
  markReloaded(true);
  leftAt = Date.now();
  location.reload();
}

let progressAt = Date.now();
let askedAt = 0;
let doomed = false;
// This script may be a second try, which arrives after the others.
const settledScripts = new WeakSet(document.readyState === "complete" ? document.scripts : []);
const isVoilas = (element) => element.matches?.("script[src*='/voila/']");

function noteScript({ type, target }) {
  if (!isVoilas(target)) return;
  settledScripts.add(target);
  progressAt = Date.now();
  doomed ||= type === "error";
}

async function watchTheStart() {
  const downloading = [...document.scripts].some((script) => isVoilas(script) && !settledScripts.has(script));
  if (doomed || Date.now() - progressAt > (downloading ? DOWNLOAD_MS : STUCK_MS)) showStatus("failed");
  if (doomed || Date.now() - askedAt < PING_MS) return;
  askedAt = Date.now();
  if ((await askServer(STUCK_MS)) !== "gone") return;
  // A tab opened in the background may have lost its kernel before it ever connected.
  doomed = true;
  reloadOnce();
}

// Voila keeps its connection to itself, and a tap must be refused from the moment that it drops.
let dropped = false;
window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    this.addEventListener("open", () => (dropped = false));
    this.addEventListener("close", ({ wasClean }) => {
      dropped ||= !wasClean;
      if (dropped && hasStarted() && !isLeaving()) showStatus("lost");
    });
  }
};

let pingedAt = 0;

async function watchTheKernel() {
  const now = Date.now();
  const sent = [...hosts.values()].map((host) => host.waitingSince).filter(Boolean);
  const silence = now - Math.min(now, ...sent);
  const lost = dropped || silence > SILENCE_MS;
  showStatus(lost ? "lost" : "ready");
  if (lost) {
    const kernel = await askServer(SILENCE_MS);
    if (kernel === "gone" || (kernel === "alive" && silence > RELOAD_MS)) reloadOnce();
  } else if (pingedAt && !sent.length && history.state?.reloaded) {
    markReloaded(false);
  }
  if (now - pingedAt > PING_MS) {
    pingedAt = now;
    if (hosts.size) hosts.values().next().value.ping();
    else if ((await askServer(SILENCE_MS)) === "gone") reloadOnce();
  }
}

async function keepWatching() {
  noteWidgets();
  if (document.hidden) progressAt = Date.now();
  else if (!isLeaving()) await (hasStarted() ? watchTheKernel() : watchTheStart());
  setTimeout(keepWatching, WATCH_MS);
}

if (document.getElementById("hanbun-unfinished")) {
  showStatus("failed");
} else if (!hasStarted()) {
  for (const type of ["load", "error"]) document.addEventListener(type, noteScript, true);
  keepWatching();
}
