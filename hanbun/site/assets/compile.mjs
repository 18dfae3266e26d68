// Runs `bytecode.py` under Node, in a folder that `archives.py` prepared.

import { readFileSync, writeFileSync } from "node:fs";
import { startPython } from "./node.mjs";

const python = await startPython({ HANBUN_SITE: "{}" });
python.unpack(readFileSync("sources.zip"));
writeFileSync("compiled.zip", (await python.pyimport("hanbun.site.assets.bytecode").compiled()).toJs());
process.exit();
