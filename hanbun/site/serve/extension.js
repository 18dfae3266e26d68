// A JupyterLab extension, as Voila loads them, that has stock widgets drawn as a published page's are.

{
  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  const plugins = {
    async "./figures"() {
      const { Widget } = await load("@lumino/widgets");
      const figure = await customElements.whenDefined("hanbun-figure");
      return { id: "hanbun:figures", rendererFactory: figure.rendererFactory(Widget), rank: 0 };
    },
    // The page's MathJax knows the macros of its prose, and Voila's own would undo its styles.
    async "./maths"() {
      const { ILatexTypesetter } = await load("@jupyterlab/rendermime");
      const activate = (app, typesetter) => void (typesetter.typeset = window.hanbun.typeset);
      return { id: "hanbun:maths", autoStart: true, requires: [ILatexTypesetter], activate };
    },
  };
  (window._JUPYTERLAB ??= {}).hanbun = {
    init: (scope) => (shared = scope),
    async get(name) {
      const plugin = await plugins[name]();
      return () => plugin;
    },
  };
}
