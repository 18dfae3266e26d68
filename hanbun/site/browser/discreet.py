"""An IPython extension that keeps the author's paths and unpublished lines out of a page.

Errors and warnings give their kind and their message, and nothing of where they arose.
"""

import re
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

# As `traceback.print_exc` and `logging.exception` write a call: its place, and then its source.
_PRINTED_CALL = re.compile(r'^([ |]+)File "[^\n]*", line \d+[^\n]*\n(?:\1  [^\n]*\n)*', re.M)


def without_paths(folder: Path) -> Callable[[str], str]:
    """Makes paths start from the notebook's folder, or else from a word for their place."""
    places = {
        Path.home(): "~",
        Path(tempfile.gettempdir()): "(temporary)",
        Path(sys.base_prefix): "(Python)",
        Path(sys.prefix): "(Python)",
        Path(__file__).parents[3]: "(Python)",
        folder.resolve().parent: "..",
        folder.resolve(): ".",
    }
    words = {
        spelling: word
        for place, word in places.items()
        # `/tmp` and `/usr` are on every machine, and may be in an address or a sentence.
        if len(place.parts) > 2 or place == Path.home() != place.parent
        for spelling in (str(place), place.as_posix(), str(place).replace("\\", "\\\\"))
    }
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(rf"(?<![\w.+~-])(?:{longest_first})(?![\w-])")
    return partial(pattern.sub, lambda path: words[path[0]])


def without_calls(printed: str) -> str:
    """A traceback that code has printed by itself, less its files and lines."""
    return _PRINTED_CALL.sub("", printed)


def cleaned(outputs: Any, folder: Path) -> Any:
    """Outputs or widgets' states, with every text in them made fit to show."""
    scrub = without_paths(folder)

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return type(value)({key: clean(inner) for key, inner in value.items()})
        if isinstance(value, list | tuple):
            return list(map(clean, value))
        return scrub(without_calls(value)) if isinstance(value, str) else value

    return clean(outputs)


def load_ipython_extension(shell: Any) -> None:
    scrub, show = without_paths(Path.cwd()), shell._showtraceback

    def show_error(kind: type[BaseException], error: BaseException, lines: object) -> None:
        unread = isinstance(error, SyntaxError) and f"{error.msg} (line {error.lineno})"
        cause = scrub(unread or str(error))
        show(kind, cause, [f"\x1b[31m{kind.__name__}\x1b[39m: {cause}"])

    def worded(message: object, category: type[Warning], *place: object, **more: object) -> str:
        return f"{category.__name__}: {scrub(str(message))}\n"

    shell.InteractiveTB.set_mode("Minimal")  # so that no source is read
    shell._showtraceback = show_error
    warnings.formatwarning = worded
