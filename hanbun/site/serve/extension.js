// A JupyterLab extension, as Voila loads them, that draws plotly's figures inside an `Output`.

{
  let shared;
  (window._JUPYTERLAB ??= {}).hanbun = {
    init: (scope) => (shared = scope),
    async get() {
      const { Widget } = (await Object.values(shared["@lumino/widgets"])[0].get())();
      const figure = await customElements.whenDefined("hanbun-figure");
      return () => ({ id: "hanbun:figures", rendererFactory: figure.rendererFactory(Widget), rank: 0 });
    },
  };
}
