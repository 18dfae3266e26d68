"""Runs one page's cells in a process of this Python, with only the libraries that a browser has.

It reads `job.json` and writes `result.json`, as `build.mjs` does under Pyodide.
"""

import json
import sys
from collections.abc import Collection
from importlib import import_module
from pathlib import Path


class _Only:
    def __init__(self, libraries: Collection[str]) -> None:
        self._allowed = {*sys.stdlib_module_names, *libraries}

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name.partition(".")[0] not in self._allowed:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def main() -> None:
    job, result = json.loads(Path("job.json").read_bytes()), Path("result.json").resolve()
    sys.meta_path.insert(0, _Only(job["libraries"]))
    bridge = import_module(job["bridge"])
    bridge.install(job["settings"])
    names, outputs = bridge.new_page(), []
    for source in job["cells"]:
        if "error" in (ran := json.loads(bridge.render_cell(source, names))):
            return
        outputs.append(ran["outputs"])
    result.write_text(json.dumps({"outputs": outputs, "models": json.loads(bridge.models())}))


if __name__ == "__main__":
    main()
