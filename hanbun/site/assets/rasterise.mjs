// Runs under Node, in a folder that `posters.py` prepared: draws each NAME.svg as NAME.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { Resvg, initWasm } from "./index.mjs";

await initWasm(readFileSync("index_bg.wasm"));
for (const file of readdirSync(".").filter((name) => name.endsWith(".svg"))) {
  writeFileSync(file.replace(/\.svg$/, ""), new Resvg(readFileSync(file, "utf8")).render().asPng());
}
