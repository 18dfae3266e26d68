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
python.unpackArchive(new Uint8Array(readFileSync("hanbun.zip")), "zip");
const bridge = python.pyimport("hanbun.site.publish.bridge");
bridge.install(job.settings);

const results = [];
for (const [page, sources] of job.pages.entries()) {
  const names = bridge.new_page();
  results.push([]);
  for (const [cell, source] of sources.entries()) {
    report({ page, cell });
    const result = JSON.parse(bridge.render_cell(source, names));
    if (result.error) {
      report({ page, cell, ...result });
      process.exit(1);
    }
    results[page].push(result.outputs);
  }
}
writeFileSync("outputs.json", JSON.stringify(results));

report({ compiling: true });
const bytecode = python.pyimport("hanbun.site.publish.bytecode");
for (const name of ["python_stdlib.zip", "hanbun.zip"]) {
  python.FS.writeFile("/tmp/source.zip", readFileSync(name));
  bytecode.rewrite("/tmp/source.zip", "/tmp/compiled.zip", name === "hanbun.zip");
  writeFileSync(`compiled-${name}`, python.FS.readFile("/tmp/compiled.zip"));
}
