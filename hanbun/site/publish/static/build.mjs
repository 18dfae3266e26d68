// Runs under Node, in a folder that `cells.py` prepared. Each line printed is one JSON report.

import { readFileSync, writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { loadPyodide } from "./pyodide.mjs";

// The input closes when the build is killed. A thread waits for that, since a cell may never end.
const END_WITH_THE_BUILD = `
  const input = new (require("node:net").Socket)({ fd: 0, writable: false });
  input.on("close", () => process.kill(process.pid, "SIGKILL")).resume();
`;
new Worker(END_WITH_THE_BUILD, { eval: true }).unref();

const report = (message) => writeFileSync(1, `${JSON.stringify(message)}\n`);
const job = JSON.parse(readFileSync("job.json", "utf8"));

const python = await loadPyodide({ stdout() {}, stdin: () => null, env: { PYTHONHASHSEED: "0" } });
for (const name of job.packages) python.unpackArchive(new Uint8Array(readFileSync(`${name}.zip`)), "zip");
const bridge = python.pyimport(job.bridge);
bridge.install(job.settings);

function runPage(page, sources) {
  const names = bridge.new_page();
  const outputs = [];
  for (const [cell, source] of sources.entries()) {
    report({ page, cell });
    const result = JSON.parse(bridge.render_cell(source, names));
    if (result.error) return { cell, error: result.error };
    outputs.push(result.outputs);
  }
  return { outputs, models: JSON.parse(bridge.models()) };
}

writeFileSync("results.json", JSON.stringify(job.pages.map((sources, page) => runPage(page, sources))));

report({ compiling: true });
const bytecode = python.pyimport("hanbun.site.publish.bytecode");
function copiedIn(name) {
  python.FS.writeFile(`/tmp/${name}.zip`, readFileSync(`${name}.zip`));
  return `/tmp/${name}.zip`;
}
for (const name of job.compile) {
  bytecode.rewrite(copiedIn(name), "/tmp/compiled.zip", name === "hanbun", name !== "plotly");
  if (name === "widgets") bytecode.supplement("/tmp/compiled.zip", copiedIn("python_stdlib"), copiedIn("compiled-python_stdlib"));
  writeFileSync(`compiled-${name}.zip`, python.FS.readFile("/tmp/compiled.zip"));
}
