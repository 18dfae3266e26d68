// Joins Jupyter's own widget manager to `comms.py`, in place of a kernel's connection.

const WIDGET = "application/vnd.jupyter.widget-view+json";

function runOnce(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
// The second address gets past a failure that the browser has cached.
const run = (src) => runOnce(src).catch(() => runOnce(`${src}?${Date.now()}`));

// The manager comes as named AMD modules in one file, with its fonts beside it.
async function loadModules(uri) {
  const makers = new Map();
  const made = new Map([["module", { uri }]]);
  window.define = (name, needs, make) => makers.set(name, () => make(...needs.map(need)));
  await run(uri);
  delete window.define;
  function need(name) {
    if (!made.has(name)) made.set(name, makers.get(name)());
    return made.get(name);
  }
  need("@jupyter-widgets/html-manager/dist/libembed-amd"); // for its style sheets
  return { base: need("@jupyter-widgets/base"), ...need("@jupyter-widgets/html-manager") };
}

// Our panels, which are anywidgets elsewhere.
function panelClasses({ DOMWidgetModel, DOMWidgetView }) {
  class PanelView extends DOMWidgetView {
    render() {
      this.once("remove", window.hanbun.render({ model: this.model, el: this.el }));
    }
  }
  return { PanelModel: DOMWidgetModel, PanelView };
}

async function teachToDraw(manager, scripts) {
  const registry = manager.renderMime;
  const Widget = Object.getPrototypeOf(registry.createRenderer(WIDGET).constructor);
  await import(document.querySelector("script[src*='/rich.']").src); // the page's own, or its failure
  registry.addFactory(customElements.get("hanbun-figure").rendererFactory(Widget), 0);
  registry.markdownParser = { render: async (text) => (await import(scripts.marked)).marked.parse(text) };
  registry.latexTypesetter = { typeset: window.hanbun.typeset };
  manager._rendermime = registry; // where a label looks for the typesetter
}

const toBytes = (text) => new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
function toBase64(data) {
  const bytes = new Uint8Array(data.buffer ?? data, data.byteOffset, data.byteLength);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

let modules; // shared by the page's manager and an edited cell's

export async function link(post, scripts) {
  modules = modules?.catch(() => loadModules(scripts.manager)) ?? loadModules(scripts.manager);
  const { base, HTMLManager } = await modules;
  const ours = panelClasses(base);
  const manager = new HTMLManager({ loader: async () => ours });
  await teachToDraw(manager, scripts);
  const comms = new Map();
  // The callbacks of each message that Python has yet to finish with.
  const unanswered = new Map();
  const showBusy = () => document.querySelectorAll(".hb-widget").forEach((place) => place.toggleAttribute("data-busy", unanswered.size > 0));
  let sent = 0;
  let drawn = Promise.resolve();

  function newComm(id) {
    // Messages may come before the model that they are for is listening.
    const comm = {};
    comms.set(id, {
      comm_msg: new Promise((resolve) => (comm.on_msg = resolve)),
      comm_close: new Promise((resolve) => (comm.on_close = resolve)),
    });
    return {
      ...comm,
      comm_id: id,
      close() {},
      send(data, callbacks, metadata, buffers = []) {
        const request = String(++sent);
        unanswered.set(request, callbacks);
        showBusy();
        post({ key: id, message: { request, data, buffers: buffers.map(toBase64) } });
        return request;
      },
    };
  }

  // In place of what the build drew there, which is several elements for text printed in pieces.
  async function show(name, id) {
    let [place, ...rest] = document.querySelectorAll(`[data-place="${name}"]`);
    const view = await manager.create_view(await manager.get_model(id));
    if (place.matches(".hb-panel")) place.replaceWith((place = document.createElement("section")));
    rest.push(...place.childNodes);
    place.classList.add("hb-shown", "hb-widget");
    await manager.display_view(view, place);
    for (const node of rest) node.remove();
    Object.assign(place.dataset, { place: name, ready: "" });
  }

  return {
    drawn: () => drawn,

    receive({ kind, id, place, request, data, metadata, buffers }) {
      if (kind === "show") return (drawn = drawn.then(() => show(place, id)));
      const message = { content: { comm_id: id, data }, metadata, buffers: (buffers ?? []).map(toBytes), parent_header: { msg_id: request } };
      if (kind === "comm_open") return manager.handle_comm_open(newComm(id), message);
      if (kind !== "idle") return comms.get(id)?.[kind].then((hear) => hear(message));
      const callbacks = unanswered.get(request);
      unanswered.delete(request);
      // A dragged slider sends its latest value only now.
      callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
      showBusy();
    },
  };
}
