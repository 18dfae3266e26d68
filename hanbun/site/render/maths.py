"""Finds TeX where JupyterLab would. MathJax, as there, draws it in the page."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from bs4 import BeautifulSoup
from bs4.element import NavigableString

_MATHJAX = files("mathjax") / "static" / "mathjax"
_VERSION = "3.2.2"
FOLDER = f"mathjax-{_VERSION}"
SCRIPT = f"{FOLDER}/tex-chtml-full.js"

# No formula runs past a blank line.
_STEP = r"(?:\\.|(?!\n[ \t]*\n)[^\\])"
_DOLLARS_OR_COMMAND = rf"""
    \$\$ {_STEP}+? \$\$ | \$ (?!\$) {_STEP}+? \$
  | \\begin\{{(?P<name>[A-Za-z]+\*?)\}} {_STEP}*? \\end\{{(?P=name)\}}
  | \\(?:eq)?ref\{{[^{{}}]*\}}"""
# Markdown takes one backslash of a pair, so there the brackets are written with two.
_IN_MARKDOWN = re.compile(
    rf"""(?P<code> ^[ \t]*(?P<fence>`{{3,}}|~{{3,}})[^`\n]*\n .*? (?:^[ \t]*(?P=fence)|\Z)
      | (?<!`)(?P<ticks>`+)(?!`) (?:(?!\n[ \t]*\n).)+? (?<!`)(?P=ticks)(?!`) )
    | (?P<doubled> \\\\\( {_STEP}+? \\\\\) | \\\\\[ {_STEP}+? \\\\\] | \\\\\$ )
    | \\\$ | @@\d+@@ | {_DOLLARS_OR_COMMAND}""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_IN_TEXT = re.compile(
    rf"\\\$ | \\\( {_STEP}+? \\\) | \\\[ {_STEP}+? \\\] | {_DOLLARS_OR_COMMAND}",
    re.VERBOSE | re.DOTALL,
)
_NEVER_IN = ("code", "pre", "script", "style", "textarea", "select", "noscript", "svg", "math")


def set_aside(markdown: str) -> tuple[str, Callable[[str, bool], str]]:
    """Markdown with a number for each formula, lest a bar in one split a table's cell.

    Also gives what puts them back in a piece of text, told whether that is code.
    """
    formulas: list[re.Match[str]] = []

    def number(found: re.Match[str]) -> str:
        if found["code"]:  # stays, but for what could be taken for a number
            return re.sub(r"@@\d+@@", lambda alike: _IN_MARKDOWN.sub(number, alike[0]), found[0])
        formulas.append(found)
        return f"@@{len(formulas) - 1}@@"

    def put_back(text: str, is_code: bool) -> str:
        def formula(place: re.Match[str]) -> str:
            found = formulas[int(place[1])] if int(place[1]) < len(formulas) else None
            if found and found["doubled"] and not is_code:
                return re.sub(r"\\(\\[])])$", r"\1", found[0][1:])
            return (found or place)[0]

        return re.sub(r"@@(\d+)@@", formula, text)

    return _IN_MARKDOWN.sub(number, markdown), put_back


def mark(tree: BeautifulSoup) -> None:
    """Puts each formula in an element for MathJax to find, and makes `\\$` a dollar sign."""
    for text in tree.find_all(string=_IN_TEXT):
        if type(text) is not NavigableString or text.find_parent(_NEVER_IN):
            continue
        end = 0
        for found in _IN_TEXT.finditer(text):
            formula = tree.new_tag("span", attrs={"class": "hb-maths"}, string=found[0])
            text.insert_before(text[end : found.start()], "$" if found[0] == r"\$" else formula)
            end = found.end()
        text.replace_with(text[end:])


@cache
def library() -> dict[str, bytes]:
    """MathJax's script, which has every TeX package, and the fonts that it asks for by name."""
    built, fonts = _MATHJAX / "es5", "output/chtml/fonts/woff-v2"
    every = sorted((built / fonts).iterdir(), key=lambda font: font.name)
    found = {f"{FOLDER}/{fonts}/{font.name}": font.read_bytes() for font in every}
    return {SCRIPT: (built / "tex-chtml-full.js").read_bytes(), **found}


def notice() -> str:
    licence = (_MATHJAX / "LICENSE").read_text(encoding="utf-8")
    return f"MathJax {_VERSION}, under this licence:\n\n{licence}"
