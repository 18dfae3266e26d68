// Python, off the page's thread. It serves one page after another: a message with a `job` says
// what a page needs loaded and which cells to run.

const fetchFromHost = fetch.bind(self);
let page; // the number of the page on show
const tell = (message) => postMessage({ page, ...message });
// The files that a page is waiting for, with the bytes of each that have come.
const awaited = new Map();

function tellProgress() {
  const sum = (numbers) => [...numbers].reduce((a, b) => a + b, 0);
  tell({ stage: "downloading", done: sum(awaited.values()), total: sum([...awaited.keys()].map(({ size }) => size)) });
}

// Tells the page of each piece, so that it can tell a slow download from a stalled one.
async function downloadOnce(file, cache, stallMs) {
  const { url, size } = file;
  const stalled = new AbortController();
  let timer;
  const waitAfresh = () => {
    clearTimeout(timer);
    if (stallMs) timer = setTimeout(() => stalled.abort(), stallMs);
  };
  waitAfresh();
  const response = await fetchFromHost(url, { cache, signal: stalled.signal });
  const reader = response.body.getReader();
  const pieces = [];
  for (let piece, bytes = 0; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    bytes += piece.value.length;
    if (awaited.has(file)) {
      awaited.set(file, bytes);
      tellProgress();
    }
    waitAfresh();
  }
  clearTimeout(timer);
  const whole = new Blob(pieces);
  // Some hosts answer for a missing file with a page, and call that a success.
  if (whole.size !== size) throw new Error(`${url}: ${whole.size} bytes, not ${size}`);
  if (!url.endsWith(".bin")) return whole.arrayBuffer();
  return new Response(whole.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

// The browser's cache may be what holds the bad copy.
const download = (file, stallMs) =>
  downloadOnce(file, "default", stallMs).catch(() => downloadOnce(file, "reload", stallMs));
const load = (url) => import(url).catch(() => import(`${url}?${Date.now()}`));

let setup, python, host;
const unpacked = new Set();
const lacking = (names) => names.filter((name) => setup.files[name] && !unpacked.has(name));
const fetchPackages = (names, stallMs) => Promise.all(names.map((name) => download(setup.files[name], stallMs)));

function unpack(names, archives) {
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: "/site" });
  for (const name of names) unpacked.add(name);
  // Not `invalidate_caches`, which imports much.
  python.runPython("__import__('sys').path_importer_cache.clear()");
}

// For an import in an author's code, or a solved table, which can't wait for a promise.
function fetchNow(...wanted) {
  for (const name of lacking(wanted)) {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", setup.files[name].url, false);
    request.send();
    unpack([name], [python.pyimport("zlib").decompress(python.toPy(new Uint8Array(request.response))).toJs()]);
  }
}

// Resolves, once Python's own files have come, to a function that starts it.
async function fetchPython({ scripts, files, lock, settings }) {
  const [{ loadPyodide }, runtime, wasm, stdlib] = await Promise.all([
    load(scripts.loader),
    load(scripts.runtime),
    download(files.wasm),
    download(files.stdlib),
  ]);
  // Pyodide only warns when a download of its own fails, and needs the host to know wasm's type.
  const arrived = {
    [files.wasm.url]: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    [files.stdlib.url]: new Response(stdlib),
  };
  return async () => {
    self.fetch = async (url) => arrived[url];
    python = await loadPyodide({
      indexURL: new URL(".", files.wasm.url).href,
      stdLibURL: files.stdlib.url,
      env: { PYTHONPATH: "/site", PLOTLY_RENDERER: "plotly_mimetype", HANBUN_SITE: settings },
      lockFileContents: lock,
      createPyodideModule: runtime.default,
    });
    self.fetch = fetchFromHost;
  };
}

async function open({ page: opening, job }) {
  if (opening !== page) return;
  setup ??= job.python;
  const names = lacking(job.packages);
  for (const name of python ? names : ["wasm", "stdlib", ...names]) awaited.set(setup.files[name], 0);
  const startPython = python ? null : await fetchPython(setup);
  // The packages come while Python starts.
  const [archives] = await Promise.all([fetchPackages(names), startPython?.()]);
  awaited.clear();
  if (opening === page) tell({ stage: "running" });
  unpack(names, archives);
  if (opening !== page) return;
  host ??= python.pyimport(setup.host);
  await host.open_page(JSON.stringify(job.cells), { post: (text) => tell({ fromShell: text }), fetchNow });
  tell({ stage: "ready" });
}

async function answer({ page: asking, key, message, stallMs }) {
  const ask = () => JSON.parse(host.receive(key, JSON.stringify(message)));
  let frame = ask();
  for (let names; (names = lacking(frame?.needs ?? [])).length; frame = ask()) {
    const archives = await fetchPackages(names, stallMs).catch((error) => {
      // A link stays in the address for another try.
      if (message.kind !== "tap" && asking === page) throw error;
    });
    if (asking !== page) return;
    if (!archives) break;
    unpack(names, archives);
  }
  tell({ key, frame });
}

function fail(error) {
  console.error(error);
  tell({ stage: "failed" });
}

let opened = Promise.resolve();
onmessage = ({ data }) => {
  if (!data.job) return answer(data).catch(fail);
  page = data.page;
  opened = opened.then(() => open(data)).catch(fail);
};
