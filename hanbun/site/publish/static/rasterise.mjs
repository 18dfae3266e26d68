// Runs under Node, in a folder that `posters.py` prepared: makes each named PNG from NAME.svg.

import { readFileSync, writeFileSync } from "node:fs";
import { Resvg, initWasm } from "./index.mjs";

await initWasm(readFileSync("index_bg.wasm"));
for (const name of process.argv.slice(2)) {
  writeFileSync(name, new Resvg(readFileSync(`${name}.svg`, "utf8")).render().asPng());
}
