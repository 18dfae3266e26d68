// Python, off the page's thread. The first message says what to load and which cells to run.

const fetchFromHost = fetch.bind(self);

// Tells the page of each piece, so that it can tell a slow download from a stalled one.
async function downloadOnce({ url, size }, cache, stallMs) {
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
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    postMessage({ stage: "downloading" });
    waitAfresh();
  }
  clearTimeout(timer);
  const whole = new Blob(pieces);
  // Some hosts answer for a missing file with a page, and call that a success.
  if (whole.size !== size) throw new Error(`${url}: ${whole.size} bytes, not ${size}`);
  return whole.arrayBuffer();
}

// The browser's cache may be what holds the bad copy.
const download = (file, stallMs) =>
  downloadOnce(file, "default", stallMs).catch(() => downloadOnce(file, "reload", stallMs));
const load = (url) => import(url).catch(() => import(`${url}?${Date.now()}`));

async function loadPython({ scripts, files, packages, lock }) {
  const [{ loadPyodide }, runtime, wasm, stdlib, ...archives] = await Promise.all([
    load(scripts.loader),
    load(scripts.runtime),
    download(files.wasm),
    download(files.stdlib),
    ...packages.map((name) => download(files[name])),
  ]);
  // Pyodide only warns when a download of its own fails, and needs the host to know wasm's type.
  const arrived = {
    [files.wasm.url]: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    [files.stdlib.url]: new Response(stdlib),
  };
  self.fetch = async (url) => arrived[url];
  const python = await loadPyodide({
    indexURL: new URL(".", files.wasm.url).href,
    stdLibURL: files.stdlib.url,
    lockFileContents: lock,
    createPyodideModule: runtime.default,
  });
  self.fetch = fetchFromHost;
  for (const archive of archives) python.unpackArchive(archive, "zip");
  return python;
}

async function start(job) {
  const python = await loadPython(job);
  postMessage({ stage: "running" });
  const bridge = python.pyimport(job.bridge);
  bridge.install(job.settings);
  bridge.open_page(JSON.stringify(job.cells), (text) => postMessage({ fromComm: text }));

  async function answer({ key, message }) {
    const ask = () => JSON.parse(bridge.receive(key, JSON.stringify(message)));
    const frame = ask();
    if (!frame?.needs_decoder) return frame;
    try {
      python.unpackArchive(await download(job.files.decoder, job.stallMs), "zip");
    } catch (error) {
      if (message.kind === "tap") return frame;
      throw error; // it was a link, which stays in the address for another try
    }
    python.pyimport("importlib").invalidate_caches();
    return ask();
  }

  onmessage = ({ data }) => answer(data).then((frame) => postMessage({ key: data.key, frame }), fail);
  postMessage({ stage: "ready" });
}

function fail(error) {
  console.error(error);
  postMessage({ stage: "failed" });
}

onmessage = ({ data }) => start(data).catch(fail);
