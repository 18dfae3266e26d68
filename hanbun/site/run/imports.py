"""The modules that a notebook's code imports, whether or not that code is reached."""

import ast
from collections.abc import Iterable
from contextlib import suppress

from IPython.core.inputtransformer2 import TransformerManager


def imported(sources: Iterable[str]) -> set[str]:
    """By their top-level names."""
    names: list[str] = []
    for source in sources:
        # A cell magic would turn the code below it into a string.
        body = source.partition("\n")[2] if source.startswith("%%") else source
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(TransformerManager().transform_cell(body))):
                if isinstance(node, ast.Import):
                    names += (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    names.append(node.module or "")
    return {name.partition(".")[0] for name in names}
