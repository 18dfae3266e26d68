// Draws each [data-figure] with plotly.js, which is loaded once a page, when first needed.

const drawn = new WeakMap();

export function loadPlotly(findUrl) {
  window.hanbunPlotly ??= findUrl().then(
    (src) =>
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src, onerror: reject });
        script.onload = () => resolve(window.Plotly);
        document.head.append(script);
      }),
  );
  return window.hanbunPlotly;
}

export async function drawCharts(root, findUrl) {
  if (!root.querySelector("[data-figure]")) return;
  const plotly = await loadPlotly(findUrl);
  for (const element of root.querySelectorAll("[data-figure]")) {
    const style = getComputedStyle(element);
    const width = element.clientWidth;
    const wanted = [element.dataset.figure, width, style.color].join();
    if (!width || drawn.get(element) === wanted) continue;
    drawn.set(element, wanted);
    const { data, layout } = JSON.parse(element.dataset.figure);
    Object.assign(layout, {
      width,
      font: { color: style.color, family: style.fontFamily, size: 12 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
    });
    Object.assign(layout.yaxis, { gridcolor: style.borderTopColor, zerolinecolor: style.color });
    // A static plot has no toolbar, and doesn't trap a scrolling finger.
    plotly.react(element, data, layout, { staticPlot: true });
  }
}
