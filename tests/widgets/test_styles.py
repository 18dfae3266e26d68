"""The stylesheets keep to what Safari on iOS 16 understands."""

import re
from pathlib import Path

import pytest

import hanbun

SHEETS = sorted(Path(hanbun.__file__).parent.rglob("*.css"))
# Each came to Safari after 16.0, and a page would lose colour or layout without it.
TOO_NEW = {
    "colour functions": r"\b(light-dark|color-mix|contrast-color)\(",
    "relative colours": r"\(\s*from\s",
    "nesting": r"&|^(?!\s*@)[^{}\n]*\{[^{}]*\{",
    "range media queries": r"@media[^{]*[<>]",
    "at-rules": r"@(scope|starting-style|property|counter-style|view-transition|position-try)\b",
    "style queries": r"@container[^{]*style\(",
    "selectors": r":(popover-open|user-valid|user-invalid|dir\(|state\(|open\b|details-content)",
    "units": r"\d(r?lh|r?cap|rex|rch|ric)\b",
    "properties": r"(?<![\w-])(anchor-name|position-anchor|field-sizing|content-visibility)\s*:",
    "unprefixed properties": r"(?<![\w-])(backdrop-filter|user-select|hyphens)\s*:",
}


def too_new(css):
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    # These are fine beside the spelling that Safari knows.
    css = re.sub(r"-webkit-([\w-]+):[^;]*;\s*\1:", "", css)
    return [kind for kind, pattern in TOO_NEW.items() if re.search(pattern, css, re.MULTILINE)]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_stylesheet_needs_nothing_newer_than_ios_16(sheet):
    assert too_new(sheet.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "css",
    [
        "a { color: light-dark(#000, #fff); }",
        "a {\n  b { color: red; }\n}",
        "@media (width >= 600px) {}",
        "a { user-select: none; }",
    ],
)
def test_newer_css_is_noticed(css):
    assert too_new(css)
