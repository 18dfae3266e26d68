// Brings our own pages to life. Panels are in the HTML already, and take taps before Python is up.

import { Host } from "../../../widgets/static/host.js";

const findPlotly = async () => document.querySelector("meta[name=hanbun-plotly]").content;
const panels = [...document.querySelectorAll(".hb-panel[id]")];
export const hosts = new Map(panels.map((root) => [root.id, new Host(root, findPlotly)]));

// "starting", "ready", "lost" (Python stopped answering) or "failed" (it never started).
export function showStatus(status) {
  document.body.dataset.status = status;
}

window.hanbun = {
  connect({ model }) {
    hosts.get(model.get("key"))?.connect(model);
    if (!panels.every((root) => "ready" in root.dataset)) return;
    showStatus("ready");
  },
};

showStatus(panels.length ? "starting" : "ready");
for (const button of document.querySelectorAll(".hb-status button")) {
  button.addEventListener("click", () => location.reload());
}
