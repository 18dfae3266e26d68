// A cell that the reader can change and run. The code has a worker of its own, apart from the
// page's panels, so that stopping it loses nothing else.

const absolute = (url) => new URL(url, location.href).href;
let session = null; // the worker, while one is up

function readJob() {
  const job = JSON.parse(document.getElementById("hanbun-editing").textContent);
  for (const name in job.python.scripts) job.python.scripts[name] = absolute(job.python.scripts[name]);
  for (const file of Object.values(job.python.files)) file.url = absolute(file.url);
  return job;
}

// A draft outlasts a reload, and is never run until the reader asks.
function draft(index, text) {
  const key = `hanbun-draft:1:${location.pathname}:${index}`;
  try {
    if (text === undefined) return sessionStorage.getItem(key);
    text === null ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, text);
  } catch {
    return null;
  }
}

class Session {
  #job = readJob();
  #worker = new Worker(this.#job.python.scripts.worker, { type: "module" });
  #ran = new Set();
  #manager;
  running = null; // the cell whose code is under way

  constructor() {
    const { scripts } = this.#job.python;
    const post = (message) => this.#worker.postMessage({ ...message, page: 1 });
    this.#manager = import(scripts.stock).then(({ link }) => link(post, scripts));
    this.#manager.catch(() => this.end("failed"));
    this.#worker.onerror = () => this.end("failed");
    this.#worker.onmessage = ({ data }) => this.#hear(data);
  }

  run(cell) {
    const editors = [...document.querySelectorAll("hanbun-editor")];
    const due = this.#job.cells.filter(({ index }) => index === cell.index || (index < cell.index && !this.#ran.has(index)));
    const cells = due.map(({ index, source }) => ({ index, source: editors.find((each) => each.index === index)?.source ?? source }));
    for (const { index } of cells) this.#ran.add(index);
    this.running = cell;
    this.#worker.postMessage({ page: 1, job: { ...this.#job, cells } });
  }

  async #hear({ stage, fromShell }) {
    if (stage === "failed") return this.end("failed");
    const manager = await this.#manager;
    if (this !== session) return;
    const message = fromShell && JSON.parse(fromShell);
    if (message?.kind === "show") this.running.show("running");
    if (message && message.kind !== "fault") manager.receive(message);
    if (stage !== "ready") return;
    await manager.drawn();
    this.running?.show("done");
    this.running = null;
  }

  end(why) {
    this.#worker.terminate();
    if (this !== session) return;
    session = null;
    this.running?.show(why);
    // Their controls have no Python behind them now.
    for (const each of document.querySelectorAll("hanbun-editor .hb-edited")) each.inert = true;
  }
}

async function makeEditor(place, value, onUpdate) {
  const { editor: urls } = readJob();
  if (!document.querySelector(`link[href="${urls.style}"]`)) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: urls.style }));
  }
  const [{ createEditor }, commands] = await Promise.all(urls.scripts.map((url) => import(absolute(url))));
  // Tab moves on, as everywhere else on the page. Enter indents, and so does Ctrl+].
  commands.setIgnoreTab(true);
  const options = { language: "python", value, tabSize: 4, lineNumbers: true, onUpdate };
  return createEditor(place, options, commands.editorCommands(commands.defaultKeymap), commands.editHistory());
}

class Editor extends HTMLElement {
  #editor;
  #original;

  get index() {
    return Number(this.dataset.index);
  }

  get source() {
    return this.#editor?.value ?? draft(this.index) ?? this.#original;
  }

  connectedCallback() {
    this.#original = readJob().cells.find(({ index }) => index === this.index).source;
    const near = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && (near.disconnect(), this.#open()), { rootMargin: "300px" });
    near.observe(this);
    const actions = { run: () => this.#run(), stop: () => session?.end("stopped"), reset: () => this.#reset() };
    this.addEventListener("click", ({ target }) => actions[target.dataset.does]?.());
    this.addEventListener("keydown", (event) => this.#runByKeys(event), { capture: true });
    this.show("idle");
  }

  disconnectedCallback() {
    session?.end("stopped");
  }

  async #open() {
    const place = document.createElement("div");
    const keep = (text) => draft(this.index, text === this.#original ? null : text);
    this.#editor = await makeEditor(place, this.source, keep);
    this.#editor.textarea.setAttribute("aria-label", this.dataset.label);
    this.querySelector(".hb-source").replaceWith(place);
  }

  #runByKeys(event) {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey) || event.target !== this.#editor?.textarea) return;
    event.preventDefault();
    event.stopPropagation();
    this.#run();
  }

  #run() {
    if (session?.running) session.end("stopped");
    this.querySelector(".hb-edited").inert = false;
    this.show(session ? "running" : "starting");
    (session ??= new Session()).run(this);
  }

  #reset() {
    session?.end("stopped");
    draft(this.index, null);
    this.#editor?.setOptions({ value: this.#original });
    this.show("idle");
  }

  show(state) {
    this.dataset.state = state;
    this.querySelector("[data-does=stop]").disabled = !["starting", "running"].includes(state);
    this.querySelector("[role=status]").textContent = readJob().words[state] ?? "";
  }
}

customElements.define("hanbun-editor", Editor);
