// Watches the page's kernel. The tab holds every panel's state, so a reload always recovers.

import { hosts, showStatus } from "./page.js";

const PING_MS = 4000;
const SILENCE_MS = 2500;
const RELOAD_MS = 7000;

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "null");

async function askServer() {
  try {
    const url = `${config.baseUrl}api/kernels/${config.kernelId}`;
    const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) });
    return response.ok ? "alive" : response.status === 404 ? "gone" : "unreachable";
  } catch {
    return "unreachable";
  }
}

function reload() {
  location.reload();
  return new Promise((resolve) => setTimeout(resolve, RELOAD_MS));
}

let lastPing = 0;

async function watch() {
  if (document.hidden) return;
  if (document.body.dataset.status === "starting") {
    // A tab opened in the background may have lost its kernel before it ever connected.
    if (performance.now() > RELOAD_MS && (await askServer()) === "gone") await reload();
    return;
  }
  const now = Date.now();
  const silence = Math.max(...[...hosts.values()].map((host) => now - (host.waitingSince ?? now)));
  showStatus(silence > SILENCE_MS ? "lost" : "ready");
  if (silence > SILENCE_MS) {
    const kernel = await askServer();
    if (kernel === "gone" || (kernel === "alive" && silence > RELOAD_MS)) await reload();
  } else if (now - lastPing > PING_MS) {
    lastPing = now;
    hosts.values().next().value.ping();
  }
}

async function keepWatching() {
  await watch();
  setTimeout(keepWatching, 500);
}

if (hosts.size) keepWatching();
