// Connects a published page's panels to Python in a worker, and keeps the site for offline use.

import { hasStarted, hosts, onEachPage, showStatus } from "../../render/static/page.js";
import { PanelModel, loadFrames } from "./frames.js";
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

// Joins the page's panels to a worker.
function panelLink(job, signal) {
  const panels = [...hosts].map(([root, host]) => ({ root, host, key: root.dataset.model, model: new PanelModel() }));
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

// Says that a callback failed, under the cell that the reader last touched.
function noteOfFaults(words, signal) {
  const note = Object.assign(document.createElement("p"), { className: "hb-hint hb-fault", role: "alert" });
  let cell = document.querySelector(".hb-cell:has([data-model])") ?? document.querySelector("main");
  function touched({ target }) {
    cell = target.closest?.(".hb-cell") ?? cell;
    note.remove();
  }
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, touched, { signal, capture: true });
  return (cause) => cell.append(Object.assign(note, { textContent: `${words} ${cause}` }));
}

// Joins an author's page to `shell.py`. The widget manager comes only once there is work for it.
function shellLink({ python: { scripts }, stock, fault }, signal) {
  const [held, showFault] = [[], noteOfFaults(fault, signal)];
  let manager;
  const load = () =>
    (manager ??= import(scripts.stock)
      .catch(() => import(`${scripts.stock}?${Date.now()}`))
      .then((module) => module.link(askPython, scripts)));
  if (stock) load().catch(() => showStatus("failed"));
  return {
    start: () => manager?.then((opened) => opened.drawn()),
    receive({ fromShell }) {
      if (!fromShell) return;
      const message = JSON.parse(fromShell);
      if (message.kind === "fault") return showFault(message.data);
      held.push(message);
      if (manager || message.kind === "show") load().then((opened) => held.splice(0).forEach(opened.receive), () => {});
    },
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
  const panels = panelLink(job, signal);
  const links = job.python.scripts.stock ? [panels, shellLink(job, signal)] : [panels];
  const report = statusOfStart(Boolean(job.frames), signal);
  const stages = {
    downloading: ({ done, total }) => report({ mayStall: true, share: done / total }),
    running: () => report({}),
    async ready() {
      report({ mayStall: true });
      try {
        await Promise.all(links.map((link) => link.start()));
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
  if (panels.prepared) await Promise.race([panels.prepared, new Promise((resolve) => setTimeout(resolve, FRAMES_FIRST_MS))]);
  openInPython(job, (data) => (data.stage ? stages[data.stage](data) : links.forEach((link) => link.receive(data))), signal);
}

onEachPage((signal) => {
  const job = readJob(document);
  if (job.python) return runInPython(job, signal);
  // Any panels here are still, and have nothing to ask.
  for (const host of hosts.values()) host.connect(new PanelModel());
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
