// Connects a published page's panels to Python in a worker, and keeps the site for offline use.

import { hasStarted, hosts, onEachPage, showStatus } from "../../render/static/page.js";
import { Understudy, loadFrames } from "./frames.js";
import { STALL_MS, askPython, canShareWorker, openInPython } from "./python.js";
import { keepOneDocument } from "./visit.js";

// Python's files wait this long for the frames, which would otherwise share the line with them.
const FRAMES_FIRST_MS = 2000;
const embedded = document.body.dataset.page.startsWith("embed-");
const pageLoaded = new Promise((resolve) =>
  document.readyState === "complete" ? resolve() : addEventListener("load", resolve),
);

async function keepForOffline() {
  // Not from inside someone else's page. Where it is refused, the site still works online.
  if (embedded) return;
  await pageLoaded;
  navigator.serviceWorker?.register("../offline.js").catch(() => {});
  navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("visited"));
}

function readJob(page) {
  const job = JSON.parse(page.getElementById("hanbun-job")?.textContent ?? "{}");
  const { scripts = {}, files = {} } = job.python ?? {};
  const absolute = (url) => new URL(url, location).href;
  for (const name in scripts) scripts[name] = absolute(scripts[name]);
  for (const file of Object.values(files)) file.url = absolute(file.url);
  return job;
}

// Joins the page to a worker. `stock.js` has one of these too, for a page with stock widgets.
function panelLink(job, signal) {
  const panels = [...hosts].map(([root, host]) => ({ root, host, key: root.dataset.model, model: new Understudy() }));
  for (const { host, model } of panels) host.connect(model, { ready: false });
  const learn = (frames) => panels.forEach(({ key, model }) => frames[key] && model.learn(frames[key]));
  return {
    prepared: job.frames && loadFrames(job.frames, signal).then(learn),
    start() {
      for (const { root, key, model } of panels) {
        model.handOver((message) => askPython({ key, message }));
        root.dataset.ready = "";
      }
    },
    receive({ key, frame }) {
      if (frame) for (const panel of panels) if (panel.key === key) panel.model.fromPython(frame);
      if (frame?.fault) throw new Error(frame.fault);
    },
  };
}

function stockLink({ python: { scripts } }) {
  const link = import(scripts.stock)
    .catch(() => import(`${scripts.stock}?${Date.now()}`))
    .then((stock) => stock.link(askPython, scripts));
  link.catch(() => showStatus("failed"));
  return {
    start: () => link.then((opened) => opened.start()),
    receive: (data) => link.then((opened) => opened.receive(data), () => {}),
  };
}

// A page that has frames works without Python, so it speaks of trouble only once a reader waits.
function statusOfStart(hasFrames, signal) {
  const note = document.querySelector(".hb-starting");
  const bar = note.appendChild(document.createElement("progress"));
  bar.setAttribute("aria-label", note.textContent);
  let troubled = false;
  let stall;
  function update() {
    const unnoticed = hasFrames && !hasStarted() && !document.querySelector("[data-awaited]");
    showStatus(troubled && !unnoticed ? "failed" : hasStarted() ? "ready" : "starting");
  }
  const watcher = new MutationObserver(() => troubled && update());
  watcher.observe(document.body, { subtree: true, attributeFilter: ["data-awaited"] });
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    clearTimeout(stall);
  });
  // The worker carries on through a stall, so the page recovers if the download does.
  return function report({ failed = false, mayStall = false, share = null }) {
    if (signal.aborted) return;
    troubled = failed;
    clearTimeout(stall);
    if (mayStall) stall = setTimeout(() => report({ failed: true }), STALL_MS);
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
    update();
  };
}

async function runInPython(job, signal) {
  const link = (job.python.scripts.stock ? stockLink : panelLink)(job, signal);
  const report = statusOfStart(Boolean(job.frames), signal);
  const stages = {
    downloading: ({ done, total }) => report({ mayStall: true, share: done / total }),
    running: () => report({}),
    async ready() {
      report({ mayStall: true });
      try {
        await link.start();
      } catch (error) {
        console.error(error);
        return stages.failed();
      }
      report({});
      keepForOffline();
    },
    failed: () => report({ failed: true }),
  };
  report({ mayStall: true, share: 0 });
  if (link.prepared) await Promise.race([link.prepared, new Promise((resolve) => setTimeout(resolve, FRAMES_FIRST_MS))]);
  openInPython(job, (data) => (data.stage ? stages[data.stage](data) : link.receive(data)), signal);
}

onEachPage((signal) => {
  const job = readJob(document);
  if (job.python) return runInPython(job, signal);
  // Any panels here are still, and have nothing to ask.
  for (const host of hosts.values()) host.connect(new Understudy());
  showStatus("ready");
  keepForOffline();
});

onEachPage(() => {
  for (const snippet of document.querySelectorAll("[data-snippet]")) {
    snippet.value = snippet.value.replaceAll("SITE/", new URL("..", location).href);
    snippet.addEventListener("focus", () => snippet.select());
  }
});

if (embedded) {
  const tell = () => parent.postMessage({ hanbunHeight: document.documentElement.offsetHeight }, "*");
  new ResizeObserver(tell).observe(document.documentElement);
  addEventListener("message", ({ data }) => data === "hanbunHeight?" && tell());
} else {
  keepOneDocument((page) => canShareWorker(readJob(page)));
}
