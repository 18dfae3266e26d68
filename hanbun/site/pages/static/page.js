// Brings our own pages to life. Panels are in the HTML already, and take taps before Python is up.

import { Host } from "../../../widgets/static/host.js";

const findPlotly = async () => document.querySelector("meta[name=hanbun-plotly]").content;
const panels = [...document.querySelectorAll(".hb-panel[data-model]")];
export const hosts = new Map(panels.map((root) => [root, new Host(root, findPlotly)]));
const unconnected = new Set(panels);
export const hasStarted = () => !document.querySelector("[data-model]:not([data-ready])");

// "starting", "ready", "lost" (Python stopped answering) or "failed" (it never started).
export function showStatus(status) {
  document.body.dataset.status = status;
}

export function connectPanel(root, model) {
  hosts.get(root).connect(model);
  if (hasStarted()) showStatus("ready");
}

// What a panel's widget calls, where there is a widget manager.
window.hanbun = {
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

showStatus(hasStarted() ? "ready" : "starting");
for (const button of document.querySelectorAll(".hb-status button")) {
  button.addEventListener("click", () => location.reload());
}
