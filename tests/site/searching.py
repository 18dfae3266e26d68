"""Runs the pages' own search script, under Node, for the tests and the benchmark."""

import json
import subprocess

from hanbun.site.render import rule_files
from hanbun.site.render.bundle import STATIC

DRIVER = """
import { readFileSync } from "node:fs";
const [file, queries] = JSON.parse(readFileSync(0, "utf8"));
const search = searcher(file);
const brief = ({ rule, question }) => ({ rule, question });
console.log(JSON.stringify(queries.map((query) => search(query).map(brief))));
"""


def search(game, language, queries):
    """For each query, its results: the `rule`, and the `question`'s name if it is one."""
    script = (STATIC / "search.js").read_text(encoding="utf-8") + DRIVER
    given = json.dumps([json.loads(rule_files.content(game, language)), list(queries)])
    command = ["node", "--input-type=module", "--eval", script]
    ran = subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(ran.stdout)
