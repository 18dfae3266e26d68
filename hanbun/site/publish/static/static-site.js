// Connects a published page's panels to Python in a worker, and keeps the site for offline use.

import { hosts, showStatus } from "../../pages/static/page.js";

const STALL_MS = 20_000;
const embedded = document.body.dataset.page.startsWith("embed-");

function keepForOffline() {
  // Not from inside someone else's page. Where it is refused, the site still works online.
  if (!embedded) navigator.serviceWorker?.register("../offline.js").catch(() => {});
}

function readJob() {
  const job = JSON.parse(document.getElementById("hanbun-job").textContent);
  const absolute = (url) => new URL(url, location).href;
  for (const name in job.scripts) job.scripts[name] = absolute(job.scripts[name]);
  for (const file of Object.values(job.files)) file.url = absolute(file.url);
  return job;
}

function startPython(job, query = "") {
  const worker = new Worker(job.scripts.worker + query, { type: "module" });
  const listeners = new Map();
  const modelFor = (key) => ({
    get: () => key,
    on: (_, listener) => listeners.set(key, listener),
    send: (message) => worker.postMessage({ key, message }),
  });

  // The worker carries on through a stall, so the page recovers if the download does.
  let stall;
  const awaitProgress = () => (stall = setTimeout(() => showStatus("failed"), STALL_MS));
  const stages = {
    downloading() {
      if (listeners.size) return;
      showStatus("starting");
      awaitProgress();
    },
    running: () => showStatus("starting"),
    ready() {
      for (const key of hosts.keys()) window.hanbun.connect({ model: modelFor(key) });
      keepForOffline();
    },
    failed() {
      worker.onmessage = null;
      worker.terminate();
      showStatus("failed");
    },
  };
  worker.onerror = () => {
    clearTimeout(stall);
    if (query || listeners.size) return stages.failed();
    // Another address gets past a failure that the browser has cached.
    worker.terminate();
    startPython(job, `?${Date.now()}`);
  };
  worker.onmessage = ({ data: { stage, key, frame } }) => {
    clearTimeout(stall);
    if (stage) stages[stage]();
    if (frame) listeners.get(key)(frame);
    if (frame?.fault) throw new Error(frame.fault);
  };
  worker.postMessage({ ...job, stallMs: STALL_MS });
  awaitProgress();
}

if (hosts.size) startPython(readJob());
else keepForOffline();

if (embedded) {
  const tell = () => parent.postMessage({ hanbunHeight: document.documentElement.offsetHeight }, "*");
  new ResizeObserver(tell).observe(document.documentElement);
  addEventListener("message", ({ data }) => data === "hanbunHeight?" && tell());
}

for (const snippet of document.querySelectorAll("[data-snippet]")) {
  snippet.value = snippet.value.replaceAll("SITE/", new URL("..", location).href);
  snippet.addEventListener("focus", () => snippet.select());
}
