// What the build's scripts share under Node. Their folder has Pyodide's files.

import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { loadPyodide } from "./pyodide.mjs";

// The input closes when the build is killed. A thread waits for that, since a cell may never end.
const LISTEN = `
  const input = new (require("node:net").Socket)({ fd: 0, writable: false });
  input.on("close", () => process.kill(process.pid, "SIGKILL"));
  require("node:readline").createInterface({ input })
    .on("line", (line) => require("node:worker_threads").parentPort.postMessage(line));
`;
export const jobs = on(new Worker(LISTEN, { eval: true }), "message");

// Node's own report would bury Python's under a line of Pyodide's source.
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});

// As `worker.js` starts it.
export async function startPython(env) {
  const python = await loadPyodide({
    // Left to itself, Pyodide reads its folder from a stack trace, and trips on a bracket.
    indexURL: `${process.cwd()}/`,
    env: { PYTHONHASHSEED: "0", PYTHONPATH: "/site", PLOTLY_RENDERER: "plotly_mimetype", ...env },
    stdout() {},
    stdin: () => null,
  });
  python.unpack = (zip) => {
    python.unpackArchive(new Uint8Array(zip), "zip", { extractDir: "/site" });
    python.runPython("__import__('sys').path_importer_cache.clear()");
  };
  return python;
}
