// Python, off the page's thread. The first message says what to load and which cells to run.

async function start({ pyodide, stdlib, hanbun, house, cells }) {
  const archive = fetch(hanbun).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${pyodide}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: pyodide, stdLibURL: stdlib });
  python.unpackArchive(await archive, "zip");
  const bridge = python.pyimport("hanbun.site.publish.bridge");
  bridge.install(house);
  bridge.open_page(JSON.stringify(cells));
  onmessage = ({ data: { key, message } }) => {
    postMessage({ key, frame: JSON.parse(bridge.receive(key, JSON.stringify(message))) });
  };
  postMessage({ ready: true });
}

// A rejected promise wouldn't reach the page, but a reported error does.
onmessage = ({ data }) => start(data).catch(reportError);
