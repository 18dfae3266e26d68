// Connects a published page's panels to Python in a worker, and keeps the site for offline use.

import { connectPanel, hasStarted, hosts, showStatus } from "../../pages/static/page.js";

const STALL_MS = 20_000;
const embedded = document.body.dataset.page.startsWith("embed-");

function keepForOffline() {
  // Not from inside someone else's page. Where it is refused, the site still works online.
  if (embedded) return;
  navigator.serviceWorker?.register("../offline.js").catch(() => {});
  navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("visited"));
}

function readJob() {
  const job = JSON.parse(document.getElementById("hanbun-job").textContent);
  const absolute = (url) => new URL(url, location).href;
  for (const name in job.scripts) job.scripts[name] = absolute(job.scripts[name]);
  for (const file of Object.values(job.files)) file.url = absolute(file.url);
  return job;
}

// Joins the page to a worker. `stock.js` has one of these too, for a page with stock widgets.
function panelLink(post) {
  const listeners = [];
  const modelFor = (key) => ({
    on: (_, listener) => listeners.push({ key, listener }),
    send: (message) => post({ key, message }),
  });
  return {
    start() {
      for (const root of hosts.keys()) connectPanel(root, modelFor(root.dataset.model));
    },
    receive({ key, frame }) {
      if (frame) for (const one of listeners) if (one.key === key) one.listener(frame);
      if (frame?.fault) throw new Error(frame.fault);
    },
  };
}

function stockLink(post, { scripts }) {
  const link = import(scripts.stock)
    .catch(() => import(`${scripts.stock}?${Date.now()}`))
    .then((stock) => stock.link(post, scripts));
  link.catch(() => showStatus("failed"));
  return {
    start: () => link.then((opened) => opened.start()),
    receive: (data) => link.then((opened) => opened.receive(data), () => {}),
  };
}

function startPython(job) {
  let worker;
  let running = false;
  const link = (job.scripts.stock ? stockLink : panelLink)((message) => worker.postMessage(message), job);

  // The worker carries on through a stall, so the page recovers if the download does.
  let stall;
  const awaitProgress = () => (stall = setTimeout(() => showStatus("failed"), STALL_MS));
  const stages = {
    downloading() {
      if (running) return;
      showStatus("starting");
      awaitProgress();
    },
    running() {
      running = true;
      showStatus("starting");
    },
    async ready() {
      const slow = setTimeout(() => showStatus("failed"), STALL_MS);
      try {
        await link.start();
      } catch (error) {
        console.error(error);
        return stages.failed();
      } finally {
        clearTimeout(slow);
      }
      if (hasStarted()) showStatus("ready");
      keepForOffline();
    },
    failed() {
      worker.onmessage = null;
      worker.terminate();
      showStatus("failed");
    },
  };
  function open(query) {
    worker = new Worker(job.scripts.worker + query, { type: "module" });
    worker.onerror = () => {
      clearTimeout(stall);
      if (query || running) return stages.failed();
      // Another address gets past a failure that the browser has cached.
      worker.terminate();
      open(`?${Date.now()}`);
    };
    worker.onmessage = ({ data }) => {
      clearTimeout(stall);
      if (data.stage) stages[data.stage]();
      else link.receive(data);
    };
    worker.postMessage({ ...job, stallMs: STALL_MS });
    awaitProgress();
  }
  open("");
}

if (hasStarted()) keepForOffline();
else startPython(readJob());

if (embedded) {
  const tell = () => parent.postMessage({ hanbunHeight: document.documentElement.offsetHeight }, "*");
  new ResizeObserver(tell).observe(document.documentElement);
  addEventListener("message", ({ data }) => data === "hanbunHeight?" && tell());
}

for (const snippet of document.querySelectorAll("[data-snippet]")) {
  snippet.value = snippet.value.replaceAll("SITE/", new URL("..", location).href);
  snippet.addEventListener("focus", () => snippet.select());
}
