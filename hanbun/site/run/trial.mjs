// Runs under Node, in a folder that `pyodide.py` prepared. A line in is a job for `trial.py`, and
// a line out is the number of a cell that is starting, or "done" once the job's report is written.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { jobs, startPython } from "./node.mjs";

const say = (line) => writeFileSync(1, `${line}\n`);
const python = await startPython({ HANBUN_SITE: readFileSync("settings.json", "utf8") });
function fetchNow(...names) {
  for (const file of names.map((name) => `${name}.bin`).filter(existsSync)) python.unpack(inflateSync(readFileSync(file)));
}
fetchNow("hanbun", "shell", "trial");
const trial = python.pyimport("hanbun.site.run.trial");
trial.connect({ post() {}, fetchNow });
for await (const [job] of jobs) {
  writeFileSync("report.json", await trial.run(job, say));
  say("done");
}
