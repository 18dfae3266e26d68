// Connects a published page's panels to Python in a worker, and keeps the site for offline use.

import { hosts, showStatus } from "../../static/page.js";

const embedded = document.body.dataset.page.startsWith("embed-");

function keepForOffline() {
  // Not from inside someone else's page. Where it is refused, the site still works online.
  if (!embedded) navigator.serviceWorker?.register("../offline.js").catch(() => {});
}

function startPython(job) {
  for (const name of ["worker", "pyodide", "stdlib", "hanbun"]) job[name] = new URL(job[name], location).href;
  const worker = new Worker(job.worker, { type: "module" });
  const listeners = new Map();
  const modelFor = (key) => ({
    get: () => key,
    on: (_, listener) => listeners.set(key, listener),
    send: (message) => worker.postMessage({ key, message }),
  });
  worker.onerror = () => showStatus("lost");
  worker.onmessage = ({ data: { ready, key, frame } }) => {
    if (ready) {
      for (const key of hosts.keys()) window.hanbun.render({ model: modelFor(key) });
      keepForOffline();
    } else if (frame) {
      listeners.get(key)(frame);
      if (frame.fault) throw new Error(frame.fault);
    }
  };
  worker.postMessage(job);
}

if (hosts.size) startPython(JSON.parse(document.getElementById("hanbun-job").textContent));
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
