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

export default {
  render({ model, el }) {
    el.innerHTML = model.get("page");
    const removed = new AbortController();
    const host = new Host(el.firstElementChild, () => plotlyFromKernel(model), removed.signal);
    // Charts need a width, which the element has only once it is in the page.
    requestAnimationFrame(() => host.connect(model));
    return () => removed.abort();
  },
};
