// Draws plotly's figures in the page's own colours, at the page's width, and tends stock widgets.

import { drawChartsOnceSeen, loadPlotly, onceSeen } from "../../../../widgets/static/charts.js";

const FIGURE = "application/vnd.plotly.v1+json";
const NARROW = 520;
const STEADY_MS = 600;
const findUrl = async () => document.querySelector("meta[name=hanbun-plotly]").content;
const dark = matchMedia("(prefers-color-scheme: dark)");

// The page's look goes in the template, so that whatever the author set outright still holds.
function applyTheme({ data, layout }, style, narrow) {
  // Other axes make their own room.
  const labelsOutside = data.some(({ type }) => /polar|ternary|smith|parc|indicator/.test(type));
  const [ink, line, clear] = [style.color, style.borderTopColor, "rgba(0,0,0,0)"];
  const theme = ((layout.template ??= {}).layout ??= {});
  const lines = { gridcolor: line, linecolor: line, zerolinecolor: line };
  const merge = (name, more) => (theme[name] = { ...theme[name], ...more });
  Object.assign(theme, { paper_bgcolor: clear, plot_bgcolor: clear });
  merge("font", { color: ink, family: style.fontFamily });
  for (const axis of ["xaxis", "yaxis"]) merge(axis, { ...lines, automargin: true });
  merge("polar", { bgcolor: clear, angularaxis: lines, radialaxis: lines });
  merge("ternary", { bgcolor: clear, aaxis: lines, baxis: lines, caxis: lines });
  merge("annotationdefaults", { arrowcolor: ink });
  merge("shapedefaults", { line: { color: ink } });
  const cells = { fill: { color: clear }, line: { color: line } };
  (layout.template.data ??= {}).table = [{ cells, header: cells }];
  const edge = labelsOutside ? 44 : 12;
  merge("margin", { l: edge, r: edge, b: edge, t: layout.title?.text ? 56 : 28 });
  if (!narrow) return;
  merge("legend", { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" });
  const slim = { thickness: 10, xpad: 4, outlinewidth: 0, ticks: "", title: { side: "right" } };
  merge("coloraxis", { colorbar: slim });
  for (const kind of ["heatmap", "contour", "histogram2d", "histogram2dcontour"]) {
    layout.template.data[kind] = [{ ...layout.template.data[kind]?.[0], colorbar: slim }];
  }
}

class Figure extends HTMLElement {
  #drawn = "";
  #caption = document.createElement("figcaption");
  #plot = document.createElement("div");
  #resized = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));

  // For JupyterLab's registry of renderers, whose `Widget` each host has its own copy of.
  static rendererFactory(Widget) {
    class Renderer extends Widget {
      async renderModel({ data }) {
        const figure = new Figure();
        figure.dataset.plot = JSON.stringify(data[FIGURE]);
        this.node.replaceChildren(figure);
      }
    }
    return { safe: true, mimeTypes: [FIGURE], createRenderer: () => new Renderer() };
  }

  connectedCallback() {
    this.replaceChildren(this.#caption, this.#plot);
    this.#resized.observe(this);
    this.draw();
  }

  disconnectedCallback() {
    this.#resized.disconnect();
    this.#drawn = "";
    window.Plotly?.purge(this.#plot);
  }

  async draw() {
    const style = getComputedStyle(this);
    const room = this.clientWidth;
    const wanted = [room, style.color].join();
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const { data = [], layout = {}, frames, config } = JSON.parse(this.dataset.plot);
    const narrow = room < NARROW;
    // plotly cuts off a long title, where a caption wraps.
    const captioned = narrow && layout.title?.text && !layout.title.subtitle && !/[<&]/.test(layout.title.text);
    this.#caption.textContent = captioned ? layout.title.text : "";
    if (captioned) delete layout.title;
    layout.width = Math.min(layout.width ?? room, room);
    layout.height ??= narrow ? 340 : 420;
    this.#plot.style.height = `${layout.height}px`;
    if (!room) return;
    applyTheme({ data, layout }, style, narrow);
    // A finger scrolls the page, and a tap still shows a value.
    if (matchMedia("(any-pointer: coarse)").matches) layout.dragmode = false;
    await new Promise((seen) => onceSeen(this, [this], seen));
    const plotly = await loadPlotly(findUrl).catch(() => null);
    if (!plotly) return this.#offerRetry();
    if (wanted !== this.#drawn) return;
    // The toolbar links to a cloud service.
    plotly.react(this.#plot, { data, layout, frames, config: { displayModeBar: false, scrollZoom: false, ...config } });
  }

  #offerRetry() {
    const offer = document.querySelector(".hb-status .hb-failed button").cloneNode(true);
    offer.onclick = () => {
      for (const figure of document.querySelectorAll("hanbun-figure")) {
        figure.#drawn = "";
        figure.draw();
      }
    };
    this.#caption.replaceChildren(offer);
  }
}

customElements.define("hanbun-figure", Figure);

// A stock slider's handle has no name for a screen reader.
function nameSliders() {
  for (const handle of document.querySelectorAll(".noUi-handle")) {
    const label = handle.closest(".widget-slider")?.querySelector(".widget-label")?.textContent;
    if (label) handle.setAttribute("aria-label", label);
  }
}

// As in a page's own text, a link to a notebook leads to its page.
function linkToPages() {
  for (const link of document.querySelectorAll(".hb-widget a[href*='.ipynb']")) {
    link.setAttribute("href", link.getAttribute("href").replace(/^(?!\/\/)([^:#?]+)\.ipynb(?=[#?]|$)/, "$1.html"));
  }
}

// An `Output` is empty for a moment as it changes, which would pull the page from under a finger.
function keepSteady(place) {
  let [height, release] = [0];
  new ResizeObserver(() => (height = place.offsetHeight)).observe(place);
  return () => {
    place.style.minHeight = `${height}px`;
    clearTimeout(release);
    release = setTimeout(() => (place.style.minHeight = ""), STEADY_MS);
  };
}

for (const place of document.querySelectorAll(".hb-widget")) {
  for (const react of [nameSliders, linkToPages, keepSteady(place)]) {
    new MutationObserver(react).observe(place, { childList: true, subtree: true });
  }
}

function drawAll() {
  for (const figure of document.querySelectorAll("hanbun-figure")) figure.draw();
  for (const still of document.querySelectorAll(".hb-still")) drawChartsOnceSeen(still, findUrl);
}
dark.addEventListener("change", drawAll);
addEventListener("resize", drawAll);
drawAll();
