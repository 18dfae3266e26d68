"""Imports run one way, and the engine needs only the standard library."""

import subprocess
import sys

SCRIPT = """
import sys
before = set(sys.modules)
import hanbun
print(*set(sys.modules) - before)
"""


def test_the_engine_loads_only_itself_and_the_standard_library():
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"hanbun"}
    assert not [name for name in loaded if name.startswith(("hanbun.widgets", "hanbun.site"))]
