// Draws each [data-figure] with plotly.js, which is loaded once a page, when first needed.

const drawn = new WeakMap();
const SLOW_PLOTLY_MS = 20_000;

function runPlotly(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onerror: reject });
    script.onload = () => (window.Plotly ? resolve(window.Plotly) : reject());
    document.head.append(script);
  });
}

export function loadPlotly(findUrl) {
  window.hanbunPlotly ??= findUrl()
    // The second address gets past a failure that the browser has cached.
    .then((src) => runPlotly(src).catch(() => runPlotly(`${src}?${Date.now()}`)))
    .catch((error) => {
      window.hanbunPlotly = null;
      throw error;
    });
  return window.hanbunPlotly;
}

// Null if it can't be had. Then, and while it is very slow, each chart offers another try.
async function plotlyOrRetry(root, findUrl) {
  const offerRetry = (offered) => {
    for (const offer of root.querySelectorAll(".hb-redraw")) {
      offer.hidden = !offered;
      offer.firstElementChild.onclick = () => {
        window.hanbunPlotly = null;
        offerRetry(false);
        drawCharts(root, findUrl);
      };
    }
  };
  const slow = setTimeout(() => offerRetry(!window.Plotly), SLOW_PLOTLY_MS);
  const plotly = await loadPlotly(findUrl).catch(() => null);
  clearTimeout(slow);
  offerRetry(!plotly);
  return plotly;
}

// How to draw each panel or figure that waits for one of the page's charts to near the screen.
const unseen = new Map();
const watcher = new IntersectionObserver(
  (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    for (const draw of unseen.values()) draw();
    unseen.clear();
    watcher.disconnect();
  },
  { rootMargin: "25%" },
);

export function onceSeen(owner, charts, draw) {
  if (window.hanbunPlotly) return draw();
  for (const chart of charts) {
    unseen.set(owner, draw);
    watcher.observe(chart);
  }
}

export const drawChartsOnceSeen = (root, findUrl) =>
  onceSeen(root, root.querySelectorAll("[data-figure]"), () => drawCharts(root, findUrl));

export async function drawCharts(root, findUrl) {
  if (!root.querySelector("[data-figure]")) return;
  const plotly = await plotlyOrRetry(root, findUrl);
  if (!plotly) return;
  for (const element of root.querySelectorAll("[data-figure]")) {
    const style = getComputedStyle(element);
    const width = element.clientWidth;
    const wanted = [element.dataset.figure, width, style.color].join();
    if (!width || drawn.get(element) === wanted) continue;
    drawn.set(element, wanted);
    const { data, layout } = JSON.parse(element.dataset.figure);
    Object.assign(layout, {
      width,
      height: element.clientHeight,
      font: { color: style.color, family: style.fontFamily, size: parseFloat(style.fontSize) },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
    });
    Object.assign(layout.yaxis, { gridcolor: style.borderTopColor, zerolinecolor: style.color });
    // A static plot has no toolbar, and doesn't trap a scrolling finger.
    plotly.react(element, data, layout, { staticPlot: true });
  }
}
