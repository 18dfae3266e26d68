// Runs under Node, in a folder that `cells.py` prepared. Each line printed is one JSON report.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const report = (message) => writeFileSync(1, `${JSON.stringify(message)}\n`);
const job = JSON.parse(readFileSync("job.json", "utf8"));

const python = await loadPyodide({ stdout() {}, stdin: () => null, env: { PYTHONHASHSEED: "0" } });
python.unpackArchive(new Uint8Array(readFileSync("hanbun.zip")), "zip");
const bridge = python.pyimport("hanbun.site.publish.bridge");
bridge.install(job.house);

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
