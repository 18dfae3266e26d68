// The widget's entry point in someone's own notebook, where there is no page of ours around it.

import { Host } from "./host.js";

function plotlyFromKernel(model) {
  return new Promise((resolve) => {
    model.on("msg:custom", ({ plotly }) => {
      if (plotly) resolve(URL.createObjectURL(new Blob([plotly], { type: "text/javascript" })));
    });
    model.send({ kind: "plotly" });
  });
}

// A plain link would load all of JupyterLab again, so ask it to open the notebook itself.
// `neighbours` maps the name of each notebook beside this one to its path in JupyterLab.
function linkWithinLab(root, neighbours) {
  for (const link of root.querySelectorAll("a[href*='.ipynb']")) {
    const [name, anchor] = link.getAttribute("href").split("#");
    if (name in neighbours) {
      link.dataset.commandlinkerCommand = "rendermime:handle-local-link";
      link.dataset.commandlinkerArgs = JSON.stringify({ path: neighbours[name], id: anchor && `#${anchor}` });
    } else {
      link.removeAttribute("href");
    }
  }
}

// JupyterLab counts paths from its own folder, which it writes with a ~ for the home folder.
function labPaths({ home, folder, notebooks }) {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const top = config.serverRoot?.replace(/^~/, home).replaceAll("\\", "/").replace(/\/$/, "");
  if (top === undefined || !`${folder}/`.startsWith(`${top}/`)) return {};
  return Object.fromEntries(notebooks.map((name) => [name, `${folder}/${name}`.slice(top.length + 1)]));
}

export default {
  render({ model, el }) {
    el.innerHTML = model.get("page");
    const root = el.firstElementChild;
    const removed = new AbortController();
    // Two notebooks may show the same panel, and each has its own state.
    const host = new Host(root, () => plotlyFromKernel(model), { signal: removed.signal, name: model.get("instance") });
    const neighbours = labPaths(model.get("surroundings"));
    linkWithinLab(root, neighbours);
    // Charts need a width, which the element has only once it is in the page.
    requestAnimationFrame(() => {
      host.connect(model);
      model.on("msg:custom", () => linkWithinLab(root, neighbours));
    });
    return () => removed.abort();
  },
};
